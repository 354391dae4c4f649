"""Lines long enough to be solved from witnesses, against the full pass behind `block_ranges`."""

import numpy
import pytest

from fastnono import Contradiction, SparseLine, block_ranges, count, log_count, solve_line
from tests import reference
from tests.support import hide, on_every_level, random_line, random_text


def may_be_filled(clue, line):
    cells = numpy.zeros(len(line), bool)
    for block in block_ranges(clue, line):
        data = numpy.frombuffer(block._starts.to_bytes(len(line) // 8 + 1, "little"), "u1")
        starts = block.start + numpy.flatnonzero(numpy.unpackbits(data, bitorder="little"))
        for i in range(block.length):
            cells[starts + i] = True
    return cells


def has_placement(clue, line, i, value):
    return log_count(clue, (*line[:i], value, *line[i + 1 :])) > -1


def with_forced_cells(rng, length, colors, rare):
    """Only a few blocks have 3 cells, and each of those is known, so its neighbours are forced."""
    cells, whole = [], []
    while len(cells) < length:
        size = 3 if rng.random() < rare else rng.randint(1, 2)
        whole += range(len(cells), len(cells) + size * (size == 3))
        cells += [rng.randint(1, colors)] * size + [0] * rng.randint(1, 5)
    line = list(hide(rng, cells, 0.04))
    for i in whole:
        line[i] = cells[i]
    return reference.clue_of(cells), tuple(line)


@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize("rare", [0, 0.0003, 0.05])
def test_a_long_line_is_solved_as_its_mirror_is(colors, rare, level, rng):
    clue, line = with_forced_cells(rng, 70_000, colors, rare)
    assert solve_line(clue[::-1], line[::-1]) == solve_line(clue, line)[::-1]


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 2])
@pytest.mark.parametrize("rare", [0, 0.0003, 0.05])
def test_a_long_line_with_forced_cells(colors, rare, rng):
    clue, line = with_forced_cells(rng, 70_000, colors, rare)
    (solved,) = on_every_level(lambda: solve_line(clue, line))
    assert count(clue, solved, mod=2**61 - 1) == count(clue, line, mod=2**61 - 1)
    ends = [*range(6), *range(len(line) - 6, len(line))]
    beside_runs = [i + 2 for i in range(len(line) - 2) if line[i] == line[i + 1] > 0][:6]
    for i in ends + beside_runs:
        if line[i] < 0:
            values = [v for v in range(colors + 1) if has_placement(clue, line, i, v)]
            assert solved[i] == (values[0] if len(values) == 1 else -1), i


@pytest.mark.slow
def test_every_cell_that_cannot_be_filled_is_found(rng):
    clue, line = with_forced_cells(rng, 50_000, 1, 0.0005)
    assert ((numpy.array(solve_line(clue, line)) != 0) == may_be_filled(clue, line)).all()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_random_line_of_millions_with_forced_cells(seed):
    """Its ends are walled in so that cells are forced there, and then also one in the middle."""
    clue, line = random_text(seed, 2 * 10**6, 0.1)
    solved = solve_line([3, *clue, 2], f"?#??.{line}.??#")
    assert (solved[:5], solved[-4:]) == ("?##?.", "..##")
    assert solved[100:-100] == line[95:-96]
    half = len(line) // 2
    clue_of_half = random_text(seed, half, 0.1)
    twice = solve_line(
        [*clue_of_half[0], 60, *clue_of_half[0]], f"{clue_of_half[1]}?{'#' * 60}?{clue_of_half[1]}"
    )
    assert twice[half : half + 62] == f".{'#' * 60}."


@pytest.mark.slow
def test_one_known_cell_in_millions():
    line = "?" * 2_000_000 + "." + "?" * 2_000_000
    assert solve_line([1] * 400_000, line) == line
    with pytest.raises(Contradiction):
        solve_line([1] * 400_000, SparseLine(4_000_000, {2_000_000: 1, 2_000_001: 1}))


def test_a_long_random_line_in_colour(rng):
    clue, line = random_line(rng, 40_000, 3, 0.03)
    solved = solve_line(clue, line)
    assert log_count(clue, solved) == pytest.approx(log_count(clue, line), rel=1e-13)
    assert solve_line(clue[::-1], line[::-1]) == solved[::-1]
