from itertools import product

import numpy
import pytest

from fastnono import Contradiction, Grid, InvalidInput, Puzzle, load, overlap, propagate, solve
from tests import reference
from tests.support import affordable, hide, random_picture, shared_files, small_puzzle


def propagated(puzzle, **options):
    try:
        return tuple(propagate(puzzle, **options))
    except Contradiction:
        return None


def test_against_the_oracle(level, rng):
    for _ in range(250):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens)
        assert propagated(puzzle) == reference.propagate(rows, columns, givens)


@pytest.mark.slow
def test_probing_against_the_oracle(rng):
    stronger = 0
    while stronger < affordable(25):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens)
        probed = propagated(puzzle, method="probe")
        assert probed == reference.propagate(rows, columns, givens, reference.probe)
        stronger += probed != propagated(puzzle)


def test_overlap_reaches_the_fixed_point_of_its_lines(rng):
    for _ in range(100):
        puzzle = Puzzle.from_grid(random_picture(rng, 9, 7, fill=0.6))
        cells, before = numpy.full((7, 9), -1), None
        while not numpy.array_equal(cells, before):
            before = cells.copy()
            for clues, lines in ((puzzle.rows, cells), (puzzle.columns, cells.T)):
                lines[:] = list(map(overlap, clues, lines))
        assert propagate(puzzle, method="overlap") == Grid(cells)


@pytest.mark.parametrize(
    ("width", "height"), [(30, 31), (62, 63), (64, 5), (65, 126), (127, 130), (3, 300)]
)
@pytest.mark.parametrize("colors", [1, 4])
def test_any_shape(width, height, colors, level, rng):
    picture = random_picture(rng, width, height, colors, fill=0.6)
    marks = [hide(rng, row, 0.5) for row in picture]
    found = [
        numpy.asarray(propagate(Puzzle.from_grid(picture), marks, method=method))
        for method in ("overlap", "line", "probe")
    ]
    known = [(cells >= 0).sum() for cells in found]
    assert all(((cells == picture) | (cells < 0)).all() for cells in found)
    assert 0.6 * width * height < known[0] <= known[1] <= known[2]


def test_two_thousand_cells_a_side():
    y, x = numpy.ogrid[:2000, :2000]
    picture = (x - 1000) ** 2 + (y - 1000) ** 2 < 1100**2
    assert propagate(Puzzle.from_grid(picture)) == Grid(picture)


@pytest.mark.parametrize("colors", [40, 127])
def test_many_colours(colors):
    picture = [list(range(1, colors + 1))]
    assert propagate(Puzzle.from_grid(picture)) == Grid(picture)


@pytest.mark.slow
def test_the_line_solvable_4x4_puzzles():
    rows = ["".join(cells) for cells in product(".#", repeat=4)]
    puzzles = map(Puzzle.from_grid, product(rows, repeat=4))
    assert sum(propagate(puzzle).is_complete for puzzle in puzzles) == 51_234


def test_where_line_logic_stops():
    puzzle = Puzzle(rows=[[1], [1, 1], [3]], columns=[[1], [1], [1, 1], [1], [1]])
    assert propagate(puzzle) == Grid("..#../??.??/??#??")
    assert propagate(puzzle, method="probe") == Grid("..#../#...#/.###.")


def test_a_contradiction_names_its_line():
    with pytest.raises(Contradiction) as caught:
        propagate(Puzzle(rows=[[1], [1]], columns=[[1], [3]]))
    assert (caught.value.row, caught.value.column) == (None, 1)


def test_marks_join_the_givens():
    puzzle = Puzzle(rows=[[1], [1]], columns=[[1], [1]], givens=["#?", "??"])
    assert propagate(puzzle, ["??", "?#"]) == Grid("#./.#")
    with pytest.raises(Contradiction, match="given"):
        propagate(puzzle, [".?", "??"])
    with pytest.raises(InvalidInput, match="method"):
        propagate(puzzle, method="guess")


@pytest.mark.parametrize("path", shared_files("survey/webpbn-*.non"))
def test_no_deduction_contradicts_the_solution(path):
    puzzle = load(path)
    solution = numpy.asarray(puzzle.goal or solve(puzzle))
    for method in ("overlap", "line", "probe"):
        cells = numpy.asarray(propagate(puzzle, method=method))
        assert ((cells == solution) | (cells < 0)).all()
