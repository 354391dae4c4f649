"""solve_line, solve_masks, overlap and block_ranges."""

from itertools import pairwise

import numpy
import pytest
from hypothesis import given

from fastnono import (
    Contradiction,
    block_ranges,
    count,
    overlap,
    placements,
    solve_line,
    solve_masks,
)
from tests import reference
from tests.support import WORD_EDGES, blocky_line, listable_line, random_line, small_lines


def or_none(function, *arguments):
    try:
        return function(*arguments)
    except Contradiction:
        return None


def masks_of(line):
    return reference.mask_of(line), reference.mask_of([cell == 0 for cell in line])


def check_against_oracle(clue, line):
    solved = reference.solve_line(clue, line)
    assert or_none(solve_line, clue, line) == solved
    assert or_none(overlap, clue, line) == reference.overlap(clue, line)
    if all(color == 1 for _, color in clue) and max(line, default=0) <= 1:
        expected = None if solved is None else masks_of(solved)
        assert or_none(solve_masks, clue, len(line), *masks_of(line)) == expected

    found = list(reference.all_starts(clue, line))
    ranges = or_none(block_ranges, clue, line)
    assert (ranges is None) == (not found)
    for j, block in enumerate(ranges or ()):
        places = [set(range(start, start + block.length)) for start in {s[j] for s in found}]
        might, must = set.union(*places), set.intersection(*places)
        assert (block.length, block.color) == clue[j]
        assert (block.start, block.stop) == (min(might), max(might) + 1)
        around = range(block.start - 2, block.stop + 2)
        assert {i for i in around if block.might_have(i)} == might
        assert {i for i in around if block.must_have(i)} == must


@given(small_lines())
def test_small_lines(case):
    check_against_oracle(*case)


@pytest.mark.parametrize("length", [*WORD_EDGES, pytest.param(400, marks=pytest.mark.slow)])
@pytest.mark.parametrize("colors", [1, 3])
def test_lengths_around_word_edges(length, colors, rng):
    for _ in range(25):
        check_against_oracle(*listable_line(rng, length, colors))


@pytest.mark.parametrize("gap", range(12, 19))
@pytest.mark.parametrize("clue", [[(1, 1), (2, 1)], [(1, 1), (2, 2)], [(1, 1), (70, 1)]])
def test_all_the_slack_in_one_gap(clue, gap):
    first, second = ([color] * size for size, color in clue)
    space = [0] * gap
    check_against_oracle(clue, [*space, *first, 0, *second])
    check_against_oracle(clue, [*first, *space, *second])
    check_against_oracle(clue, [*first, 0, *second, *space])
    check_against_oracle([], space)


@pytest.mark.parametrize(
    ("clue", "before", "after"),
    [
        ([2, 2], "?#??.???", "?#?..?#?"),
        ([1, 1], "?????", "?????"),
        ([], "?????", "....."),
        ([0], "???", "..."),
        ([], "", ""),
        ([1] * 15, "#" + "?" * 59, "#." + "?" * 58),
        ([(2, 19), (1, 3)], "???", "rrb"),
        ([(2, 19), (1, 3)], "????", "?r??"),
    ],
)
def test_known_answers(clue, before, after):
    assert solve_line(clue, before) == after


def test_overlap_compares_each_block_with_itself():
    assert overlap([1, 1, 1], 5) == "#.#.#"
    assert overlap([1, 1], 5) == "?????"


def test_the_result_takes_the_form_of_the_line():
    assert solve_line([2], 3) == "?#?"
    assert solve_line([2], [None, True, False]) == (1, 1, 0)
    array = numpy.array([-1, 9, -1, 9, 0, 9], dtype=">i4")[::2]
    array.flags.writeable = False
    solved = solve_line(numpy.array([2], numpy.uint8), array)
    assert (solved.dtype, solved.tolist(), array.tolist()) == ("int8", [1, 1, 0], [-1, -1, 0])


@pytest.mark.parametrize("colors", [1, 2])
def test_a_long_line_is_solved_completely(colors, rng):
    """It is long enough that rows are recomputed from checkpoints."""
    clue, line = random_line(rng, 30_000, colors, known=0.3)
    solved = solve_line(clue, line)
    assert count(clue, solved, mod=2**61 - 1) == count(clue, line, mod=2**61 - 1)
    assert solved.count(-1) < line.count(-1)
    for i in rng.sample([i for i, cell in enumerate(solved) if cell < 0], 10):
        tries = [(*line[:i], value, *line[i + 1 :]) for value in range(colors + 1)]
        assert sum(or_none(overlap, clue, attempt) is not None for attempt in tries) > 1


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("spare", [0, 1, 2, 5])
def test_a_long_blank_line_is_solved_like_any_other(colors, spare, rng):
    clue, _ = random_line(rng, 400, colors)
    length = spare + sum(size for size, _ in clue) + sum(a[1] == b[1] for a, b in pairwise(clue))
    assert solve_line(clue, length) + "." == solve_line(clue, "?" * length + ".")


def test_masks_that_overlap_contradict():
    with pytest.raises(Contradiction):
        solve_masks([1], 3, 0b1, 0b1)


def test_block_ranges_of_a_known_line():
    first, second = block_ranges([1, 2], 5)
    assert (first.start, first.stop, second.start, second.stop) == (0, 2, 2, 5)
    assert [i for i in range(5) if second.must_have(i)] == [3]


def reach(block):
    return "".join(
        "#" if block.must_have(i) else "?" if block.might_have(i) else "." for i in range(12)
    )


def test_without_tightens_the_span():
    [block] = block_ranges([3], 12)
    assert reach(block.without([1, 6, 10, -5, 10**30])) == "..????.???.."
    assert (block.without([1, 10]).start, block.without([1, 10]).stop) == (2, 10)
    assert reach(block.without([4, 7, 9])) == "?##?........"
    with pytest.raises(Contradiction):
        block.without([2, 5, 8, 11])


@pytest.mark.parametrize(
    ("run", "left"),
    [
        ((4, 2, 2), "????..??????"),
        ((4, 4), "???......???"),
        ((4, 3), "???.???.????"),
        ((4, 2), "????????????"),
        ((0, 3), "???.????????"),
    ],
)
def test_beside_run(run, left):
    assert reach(block_ranges([3], 12)[0].beside_run(*run)) == left


@pytest.mark.parametrize("colors", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_wide_rows_in_vector_lanes(colors, level, rng):
    """A cell can take a value if some placement is left once it has that value."""
    for clue, line in (
        blocky_line(rng, 4000, colors, 0.01, blocks=12, longest=150),
        blocky_line(rng, 4000, colors, 0.05, blocks=30, longest=9),
        blocky_line(rng, 6000, colors, 0.001, blocks=60, longest=70),
    ):
        solved, cells = solve_line(clue, line), numpy.array(line)
        for i in range(len(line)):
            values = range(colors + 1) if line[i] < 0 else [line[i]]
            trials = (numpy.concatenate([cells[:i], [value], cells[i + 1 :]]) for value in values)
            left = [trial[i] for trial in trials if placements(clue, trial)]
            assert solved[i] == (left[0] if len(left) == 1 else -1)
        starts = placements(clue, line).sample(30, seed=1, form="starts").T
        for block, own in zip(block_ranges(clue, line), starts, strict=True):
            assert all(block.might_have(start) for start in own.tolist())


def test_a_blank_piece_needs_no_rows(memory_limit):
    memory_limit(50_000_000)
    line = "#" + "?" * 10**6
    assert solve_line([3] * 200_000, line) == "###." + line[4:]
    assert next(placements([3] * 200_000, line).starts())[:2] == (0, 4)
