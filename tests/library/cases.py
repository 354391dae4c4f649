"""One seeded set of questions, Python's answers to them, and their form for C and for node.

An answer is a line of text. It is "-" where nothing fits, and starts with "!" for an error.
"""

import json
import random
from functools import cache
from itertools import accumulate, chain, islice
from typing import NamedTuple

import fastnono
from tests import reference, support

CALLS = ["solve_line", "solve_sets", "count", "placements", "propagate", "solve", "check"]
LISTED = 20  # of a line's placements
SYMBOLS = "?.#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
MODULI = [1, 7, 10**9 + 7, 2**32, 2**61 - 1, 2**64 - 1]


class Case(NamedTuple):
    call: str
    clues: list  # of (length, colour) pairs; one for a line, or else the rows' and the columns'
    cells: list  # by rows; a line is one row
    mod: int = 0


def text_of(cells):
    return "".join(SYMBOLS[cell + 1] for cell in cells)


def puzzle_of(case):
    height = len(case.cells)
    return fastnono.Puzzle(rows=case.clues[:height], columns=case.clues[height:], givens=case.cells)


def ask_python(case):
    clue, line = case.clues[0], case.cells[0]
    if case.call == "solve_line":
        return text_of(fastnono.solve_line(clue, line))
    if case.call == "solve_sets":
        return "".join(f"{cell}," for cell in fastnono.solve_sets(clue, line))
    if case.call == "count":
        total = fastnono.count(clue, line, mod=case.mod or None)
        return str(total) if total < 2**64 else "!overflow"
    if case.call == "placements":
        listed = islice(fastnono.placements(clue, line).starts(), LISTED)
        return "".join("".join(f"{start}," for start in starts) + ";" for starts in listed)
    if case.call == "check":
        return fastnono.check(puzzle_of(case)).verdict
    return text_of(chain(*getattr(fastnono, case.call)(puzzle_of(case))))


def answer_of(case):
    try:
        return ask_python(case)
    except fastnono.Contradiction:
        return "-"
    except fastnono.LimitExceeded:
        return "!limit"
    except fastnono.InvalidInput:
        return "!invalid"


def on_a_line(rng, clue, line):
    for call in ("solve_line", "count", "placements"):
        yield Case(call, [clue], [line])
    yield Case("count", [clue], [line], rng.choice(MODULI))


def on_a_grid(rows, columns, givens=None, calls=("propagate", "solve", "check")):
    for call in calls:
        yield Case(call, [*rows, *columns], givens or reference.blank(rows, columns))


def line_cases(rng):
    for length in [*support.WORD_EDGES, *range(2, 26), 300, 1000] * 3:
        colors, faults = rng.choice([1, 1, 2, 5]), rng.choice([0, 0, 2])
        clue, line = support.random_line(rng, length, colors, rng.choice([0, 0.1, 0.5]), faults)
        yield from on_a_line(rng, clue, line)
        sets = [rng.getrandbits(colors + 1) | rng.getrandbits(colors + 1) for _ in line]
        sets = [own | (1 if cell < 0 else 1 << cell) for own, cell in zip(sets, line, strict=True)]
        yield Case("solve_sets", [clue], [sets])


def heavy_line_cases(rng):
    """Between them, these take each method of counting."""
    for clue, line in (
        support.random_line(rng, 9000, 2, 0.03),
        support.random_line(rng, 30_000, 1, 0.25),
        support.blocky_line(rng, 200_000, 2, 1e-4, blocks=40),
        ([(1, 1)] * 3000, (-1,) * 20_000 + (0,) + (-1,) * 20_000),
        ([(2, 1)] * 3000, (-1,) * 20_000),
        ([(1, 1)] * 3, support.hide(rng, [0] * 100_000, 0.1)),
    ):
        yield from on_a_line(rng, clue, line)
        yield Case("count", [clue], [line], 10**9 + 7)


def grid_cases(rng):
    for _ in range(150):
        yield from on_a_grid(*support.small_puzzle(rng))
    shapes = [(20, 20, 1, 0.45), (25, 25, 1, 0.4), (15, 15, 3, 0.4), (12, 12, 50, 0.3)]
    shapes += [(70, 9, 1, 0.5), (9, 140, 2, 0.7), (150, 150, 1, 0.8)]
    for width, height, colors, fill in shapes * 3:
        picture = support.random_picture(rng, width, height, colors, fill)
        givens = [support.hide(rng, row, rng.choice([0, 0.05])) for row in picture]
        # Floats differ a little between processors, and so may a long search's first solution.
        yield from on_a_grid(*reference.clues_of(picture), givens, ("propagate", "check"))


def invalid_cases(rng):
    good = [(1, 1)]
    for clue in ([(-1, 1)], [(1, 1), (0, 1), (1, 1)], [(1, 0)], [(2, 1), (1, -3)]):
        yield from on_a_line(rng, clue, [-1] * 6)
        yield from on_a_grid([good, clue], [good, good])
    yield from on_a_line(rng, good, [-1, -2, -1])
    yield from on_a_line(rng, [(2**31 - 1, 1)] * 2, [-1] * 3)  # valid, but far too long
    yield from on_a_line(rng, good, [-1, 9, -1])  # valid, but in a colour that the clue lacks
    yield from on_a_grid([good], [good], [[-2]])
    yield from on_a_grid([good], [good], [[9]])
    yield from on_a_grid([good], [good] * 4097)


@cache
def cases():
    rng = random.Random(1)
    kinds = (line_cases, heavy_line_cases, grid_cases, invalid_cases)
    return [case for kind in kinds for case in kind(rng)]


@cache
def answers():
    return list(map(answer_of, cases()))


def case_of(call, puzzle):
    def pairs(clue):
        return [(block, 1) if isinstance(block, int) else block for block in clue]

    givens = puzzle.givens or reference.blank(puzzle.rows, puzzle.columns)
    return Case(call, list(map(pairs, puzzle.rows + puzzle.columns)), list(map(list, givens)))


def input_for_c(some):
    """Writes each case as the numbers that answers.c reads."""
    lines = [str(len(some))]
    for call, clues, cells, mod in some:
        head = [CALLS.index(call), mod, len(cells), len(cells[0]), len(clues)]
        first = accumulate(map(len, clues), initial=0)
        lines.append(" ".join(map(str, chain(head, first, *chain(*clues), *cells))))
    return "\n".join(lines)


def arguments_in_javascript(case, as_text):
    """Cells go as text or else as numbers. A puzzle is then in the JSON that fastnono writes."""
    clues = [[size if color == 1 else [size, color] for size, color in clue] for clue in case.clues]
    height, known = len(case.cells), {-1, 0, 1, *(color for _, color in chain(*case.clues))}
    has_letters = known.issuperset(chain(*case.cells))
    cells = list(map(text_of, case.cells)) if as_text and has_letters else case.cells
    if len(clues) == 1:
        return [clues[0], len(cells[0]) if set(case.cells[0]) == {-1} else cells[0]]
    if as_text or answer_of(case._replace(call="propagate")).startswith("!"):
        return [{"rows": clues[:height], "columns": clues[height:], "givens": cells}]
    return [json.loads(fastnono.dumps(puzzle_of(case), "json"))]


def input_for_node(some):
    return json.dumps(
        [
            [case.call, arguments_in_javascript(case, as_text=i % 2), str(case.mod)]
            for i, case in enumerate(some)
        ]
    )
