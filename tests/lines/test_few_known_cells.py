"""Long lines with few known cells, and lines whose bands are slow to find in the plain way."""

import pytest

from fastnono import Contradiction, SparseLine, count, overlap, solve_line, solve_sets
from tests import reference


def reversed_mask(mask, bits):
    return int(f"{mask:0{bits}b}"[::-1], 2)


def from_the_left(clue, may):
    """For each block, the starts that the cells to its left allow; and for each number of blocks,
    the lengths of the line's beginning that can hold just those."""

    def walked(origins):
        return ((origins & may[0]) + may[0]) ^ may[0] | origins

    starts, reached = [], [walked(1)]
    for j, (size, color) in enumerate(clue):
        fits = (reached[j] & may[0]) << 1 if j and clue[j - 1][1] == color else reached[j]
        for i in range(size):
            fits &= may[color] >> i
        starts.append(fits)
        reached.append(walked(fits << size))
    return starts, reached


def values_used(clue, sets):
    """For each cell, the set of the values that some placement gives it; None if there is none."""
    length, values = len(sets), range(max(color for _, color in clue) + 1)
    pictures = ["".join(str(cell >> value & 1) for cell in sets) for value in values]
    may = [int(picture[::-1], 2) for picture in pictures]
    starts, reached = from_the_left(clue, may)
    if not reached[-1] >> length:
        return None
    stops, finishing = (
        [reversed_mask(mask, length + 1) for mask in masks[::-1]]
        for masks in from_the_left(clue[::-1], [int(picture, 2) for picture in pictures])
    )
    used = [0 for _ in values]
    for before, after in zip(reached, finishing, strict=True):
        used[0] |= before & may[0] & after >> 1
    for (size, color), start, stop in zip(clue, starts, stops, strict=True):
        for i in range(size):
            used[color] |= (start & stop >> size) << i
    columns = zip(*(f"{mask:0{length}b}"[::-1] for mask in used[::-1]), strict=True)
    return [int("".join(column), 2) for column in columns]


def line_with_windows(rng, length, blocks, colors, sizes):
    """A clue, and sets that are open but for a few short windows, which may contradict it."""
    clue = [(rng.choice(sizes), rng.randint(1, colors)) for _ in range(blocks)]
    clue[rng.randrange(blocks)] = (max(sizes) + 2, colors)
    spare = length - sum(size + 1 for size, _ in clue)
    cells, shifts = [], sorted(rng.choices(range(spare), k=rng.choice([3, blocks])))
    for j, (size, color) in enumerate(clue):
        gap = shifts[j] - shifts[j - 1] if 0 < j < len(shifts) else 0
        cells += [0] * (shifts[0] if j == 0 else gap + 1) + [color] * size
    cells += [0] * (length - len(cells))
    everything = (2 << colors) - 1
    sets = [everything] * length
    filled = [i for i, cell in enumerate(cells) if cell]
    for _ in range(rng.randint(1, 6)):
        start = rng.choice([rng.choice(filled), rng.randrange(length)])
        for i in range(start, min(length, start + rng.choice([1, 4, 12]))):
            sets[i] = 1 << cells[i] | rng.choice([0, 0, 0, rng.randint(0, everything)])
    if rng.random() < 0.3:
        start = rng.randrange(length - max(sizes) - 3)
        for i in range(start, start + max(sizes) + rng.randint(1, 3)):
            sets[i] = 1 << colors
    return clue, sets


def check_sets(clue, sets):
    expected = values_used(clue, sets)
    if expected is None:
        with pytest.raises(Contradiction):
            solve_sets(clue, sets)
    else:
        assert list(solve_sets(clue, sets)) == expected


def test_the_oracle_for_long_lines_agrees_with_the_plain_one(rng):
    for _ in range(300):
        clue = [(rng.randint(1, 3), rng.randint(1, 2)) for _ in range(2)] + [(1, 2)]
        line = rng.choices([-1, 0, 1, 2], [12, 1, 1, 1], k=11)
        used = values_used(clue, [7 if cell < 0 else 1 << cell for cell in line])
        cells = used and tuple({1: 0, 2: 1, 4: 2}.get(cell, -1) for cell in used)
        assert cells == reference.solve_line(clue, line)


@pytest.mark.parametrize("colors", [1, 2, 6])
@pytest.mark.parametrize("sizes", [[1], [2], [1, 2, 3], [1, 1, 1, 30], [2] * 20 + [150]], ids=str)
def test_a_long_line_with_a_few_windows(colors, sizes, rng):
    for _ in range(2):
        check_sets(*line_with_windows(rng, 16_000, 150, colors, sizes))


@pytest.mark.parametrize("run", [2, 3, 700])
def test_a_run_of_empty_cells_beside_a_forced_place(run):
    clue = [(2, 1), (1, 1), (2, 2)] * 60
    for window in ([2, 2, 3] + [1] * run + [7, 4], [2] + [1] * run + [7] + [1] * run + [2, 2]):
        check_sets(clue, [7] * 8000 + window + [7] * 8000)


def test_a_long_block_across_two_known_cells():
    clue = [(1, 1)] * 100 + [(400, 1)] + [(1, 1)] * 100
    for apart in (300, 395, 396, 397):
        window = [2, 2] + [3] * apart + [2, 2]
        check_sets(clue, [3] * 8000 + window + [3] * 8000)


@pytest.mark.parametrize(
    ("clue", "window", "solved"),
    [
        ([1], "???#???", "??.#.??"),
        ([2], "??.?.??", "??...??"),
        ([1, 2], "?.#.#??", "?.#.##."),
        ([1, 3, 2], "??###??", "?.###.?"),
        ([(2, 1), (1, 2)], "???##???", "???##???"),
    ],
)
def test_forced_places_in_a_million_cells(clue, window, solved):
    blank = "?" * 90_000
    line = blank + (window + blank) * 10
    assert solve_line(clue * 30_000, line) == blank + (solved + blank) * 10


def hard_bands(k):
    """Each has a long chain of blocks that cover known cells, or a long train that must move."""
    return {
        "a chain that small blocks cannot cover": ([2] * k + [1] * k, ".##" * (k // 2)),
        "the same, open at the ends": ([2] * k + [1] * k, "?##" * (k // 2)),
        "every other block fits": ([2] * k + [1, 2] * k, ".##" * (k // 2)),
        "large blocks": ([2] * k + [3] * k, ".##" * (k // 2) + "."),
        "a fault at the chain's end": ([3] + [1, 2] * k, ".###" + ".#.##" * (k // 4)),
        "one block for a pair": ([1] * k + [5] + [1] * k, ("#" + "?" * k) * 3 + "?##"),
        "no room for miles": ([1] + [2] * k, ".#." + "?." * k),
        "no placement": ([1, 2] * k, ".#.##" * (k // 4) + ".#.#."),
    }


@pytest.mark.parametrize("name", hard_bands(1))
def test_bands_that_are_slow_to_find(name):
    (sizes, middle), blank = hard_bands(300)[name], "?" * 3000
    for step in (1, -1):
        clue, line = sizes[::step], (blank + middle + blank)[::step]
        sets = [{"?": 3, ".": 1, "#": 2}[cell] for cell in line]
        check_sets([(size, 1) for size in clue], sets)
        known = {i: ".#".index(cell) for i, cell in enumerate(line) if cell != "?"}
        sparse = SparseLine(len(line), known)
        assert count(clue, sparse, mod=2**61 - 1) == count(clue, line, mod=2**61 - 1)


def test_overlap_of_a_long_chain():
    k = 20_000
    line = "?" * 10 * k + ".##" * (k // 2) + "?" * 3 * k
    assert overlap([2] * k + [1] * k, line) == line
    with pytest.raises(Contradiction):
        overlap([2] * (k // 2 - 1) + [1] * k, line)
