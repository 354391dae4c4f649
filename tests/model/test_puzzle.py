import pickle

import numpy
import pytest

import fastnono
from fastnono import Grid, Puzzle


def test_clues_have_one_spelling():
    plain = Puzzle(rows=[[(2, 1)], [0]], columns=numpy.array([[1], [1]]))
    assert (plain.rows, plain.columns) == (((2,), ()), ((1,), (1,)))
    colored = Puzzle(rows=[[1, (1, 2)]], columns=[[1], [[1, 2]]])
    assert (colored.rows, colored.columns) == ((((1, 1), (1, 2)),), (((1, 1),), ((1, 2),)))


def test_equality_is_of_clues_and_givens():
    one, other = Puzzle.from_grid("#./.#", metadata={"title": "A"}), Puzzle.from_grid(".#/#.")
    assert len({one, other, Puzzle.from_grid(".#/#.", givens="??/??")}) == 1
    assert one != Puzzle.from_grid("#./.#", givens="#?/??")


def test_a_puzzle_is_immutable():
    metadata = {"tags": ["a"]}
    puzzle = Puzzle.from_grid(["#"], metadata=metadata, palette=["F00"])
    metadata["tags"].append("b")
    assert (puzzle.metadata, puzzle.palette) == ({"tags": ["a"]}, {1: "#ff0000"})
    with pytest.raises(AttributeError):
        puzzle.rows = ()
    with pytest.raises(TypeError):
        puzzle.metadata["title"] = "B"
    numpy.asarray(puzzle.goal)[0, 0] = 0
    with pytest.raises(ValueError, match="read-only"):
        puzzle.goal.__array__(copy=False)[0, 0] = 0  # only NumPy 2 passes `copy` on
    assert puzzle.goal == Grid("#")


@pytest.mark.parametrize("protocol", [0, pickle.HIGHEST_PROTOCOL])
def test_pickling(protocol):
    puzzle = Puzzle.from_grid("a#/.#", givens="a?/??", palette={2: "#123"}, metadata={"by": [1]})
    assert pickle.loads(pickle.dumps(puzzle, protocol)).__getstate__() == puzzle.__getstate__()
    report = fastnono.check(puzzle)
    assert pickle.loads(pickle.dumps(report, protocol)) == report


def test_a_grid_from_any_form():
    grid = Grid(["#.?", "a.#"])
    cells = [[1, 0, -1], [2, 0, 1]]
    for form in (grid, str(grid), cells, numpy.array(cells), [[True, False, None], "a.#"]):
        assert Grid(form) == grid
    array = numpy.asarray(grid)
    assert (array.dtype, array.tolist(), grid[1, 0], grid[-1, -1]) == ("int8", cells, 2, 1)
    with pytest.raises(IndexError, match="column 3"):
        grid[0, 3]


def test_colours_past_the_letters():
    grid = Grid([[53, 54]])
    assert (str(grid), repr(grid)) == ("53 54", "Grid([(53, 54)])")


def test_every_public_name_exists_with_an_example():
    for name in fastnono.__all__:
        value = getattr(fastnono, name)
        assert isinstance(value, int) or ">>>" in value.__doc__, name


def test_transposed():
    metadata = {"title": "T", "saved": Grid("#??/???"), "reveal": [["#111"] * 3, ["#222"] * 3]}
    puzzle = Puzzle.from_grid(
        "#a./..a", givens="?a?/???", palette=["#123", "#456"], metadata=metadata
    )
    turned = puzzle.transposed()
    assert turned == Puzzle.from_grid("#./a./.a", givens="??/a?/??")
    assert (turned.goal, turned.palette) == (Grid("#./a./.a"), puzzle.palette)
    assert turned.metadata["saved"] == Grid("#?/??/??")
    assert turned.transposed().metadata == metadata
