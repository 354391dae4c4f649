import json

import pytest

from fastnono import FormatError, Grid, Puzzle, dumps, loads, render

PLAIN = ["https://libipuz.org/nonogram#1"]
COLOR = [*PLAIN, "https://libipuz.org/nonogram/colornonogram#1"]
STYLES = {"A": {"color": "#ff0000"}, "B": {"color": 255}}


def document(row, kind=PLAIN, **more):
    size = {"width": len(row), "height": 1}
    return {
        "version": "http://ipuz.org/v2",
        "kind": kind,
        "dimensions": size,
        "puzzle": [row],
        **more,
    }


def read(*arguments, **more):
    return loads(json.dumps(document(*arguments, **more)))


def written(puzzle):
    return json.loads(dumps(puzzle, "ipuz"))


@pytest.mark.parametrize(
    "row",
    [
        ["B", 0, "A"],
        ["B", "0", "A"],
        [{"cell": "#", "style": "B"}, None, {"cell": "#", "style": "A"}],
        [{"cell": "B", "style": "B"}, {"cell": 0}, {"cell": "A", "style": "A"}],
    ],
)
def test_every_cell_form(row):
    puzzle = read(row, COLOR, styles=STYLES)
    assert (puzzle.goal, puzzle.palette) == (Grid(["a.#"]), {1: "#ff0000", 2: "#0000ff"})
    assert written(puzzle)["puzzle"] == [["B", 0, "A"]]


def test_groups_are_told_apart_by_name_and_get_distinct_colours():
    same = {"color": "000000"}
    puzzle = read([7, 8, "x", "y"], COLOR, styles={"7": same, "8": same})
    assert puzzle.goal == Grid(["#abc"])
    assert len(set(puzzle.palette.values())) == 3
    assert written(puzzle)["puzzle"] == [["7", "8", "x", "y"]]


def test_givens():
    row = [{"value": "#"}, {"value": 0}, "#"]
    assert read(row).givens == Grid(["#.?"])
    assert written(read(row))["puzzle"] == [row]
    row = [{"value": "#", "style": "B"}, "A"]
    assert read(row, COLOR, styles=STYLES).givens == Grid(["a?"])
    assert written(read(row, COLOR, styles=STYLES))["puzzle"] == [row]


def test_everything_else_survives():
    original = document(
        ["X", "-", "X"],
        block="X",
        empty="-",
        title="Salt &amp; pepper",
        copyright="A & B",
        styles={"sky": {"color": "#87ceeb", "shapebg": "circle"}},
        solution=[[{"cell": "X", "style": "sky"}, None, {"style": {"color": "#123456"}}]],
        saved=[["X", ".", None]],
        solutionimagedata="AAAA",
        **{
            "org.libipuz:solutionimage": "https://example.invalid/a.png",
            "x:mine": {"a": [1, None]},
        },
    )
    puzzle = loads(json.dumps(original))
    assert (puzzle.metadata["title"], puzzle.metadata["saved"]) == ("Salt & pepper", Grid(["#.?"]))
    assert written(puzzle) == original


def test_the_reveal_shows_only_once_solved():
    puzzle = Puzzle.from_grid(["#."], metadata={"reveal": [["#87ceeb", "#123456"]]})
    for copy in (
        loads(dumps(puzzle, "ipuz")),
        read([{"cell": "#", "style": {"color": "87ceeb"}}, 0]),
    ):
        assert "#87ceeb" in render(copy, copy.goal, format="svg")
        assert "#87ceeb" not in render(copy, ["??"], format="svg") + render(copy, format="svg")


def test_a_style_of_the_reveal_is_no_group():
    puzzle = read(["B"], COLOR, styles=STYLES, solution=[["A"]])
    assert (puzzle.rows, puzzle.metadata["reveal"]) == (((1,),), [["#ff0000"]])
    assert loads(dumps(puzzle, "ipuz")).metadata["reveal"] == [["#ff0000"]]


def test_progress_of_another_form_is_kept_as_it_is():
    assert written(read(["#"], saved={"rows": "#"}))["saved"] == {"rows": "#"}


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (document(["#"], ["http://ipuz.org/crossword#1"]), "crossword"),
        (document(["A"]), "'A'"),
        (document([[1]], COLOR), r"\[1\]"),
        (document(["#"], dimensions={"width": 2, "height": 1}), "expected 2 items in row 0"),
    ],
)
def test_refusals(fields, message):
    with pytest.raises(FormatError, match=message):
        loads(json.dumps(fields), format="ipuz")
