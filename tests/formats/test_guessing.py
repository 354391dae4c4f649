"""A guessed file opens as itself, as its transpose with a notice, or not at all."""

import json

import pytest

from fastnono import FormatError, Grid, LimitExceeded, Puzzle, dumps, load_all, loads, render
from fastnono._formats.files import read_all
from tests.formats.test_typed_files import LAYOUTS, lines, lists, picture
from tests.support import SHARED, hide, needs_shared, random_picture

pytestmark = pytest.mark.filterwarnings("ignore::fastnono.FormatWarning")


def blank_for_empty(clues, between=" "):
    return "".join(between.join(map(str, clue)) + "\n" for clue in clues)


def numbered(word, clues):
    return "".join(f"{word} {i}: {lines([clue])}" for i, clue in enumerate(clues, 1))


MORE_LAYOUTS = {
    "hash": lambda p, r, c: f"{blank_for_empty(r)}#\n{blank_for_empty(c)}",
    "tabs and a gap": lambda p, r, c: lines(r, "\t") + "\n" + lines(c, "\t"),
    "bare lists": lambda p, r, c: f"{lists(r)}\n{lists(c)}\n",
    "indented lists": lambda p, r, c: (
        f"[\n{lines(r, ', ', '[{}],')}]\n[\n{lines(c, ', ', '[{}]')}]"
    ),
    "one list": lambda p, r, c: lists([r, c]),
    "numbered": lambda p, r, c: numbered("Row", r) + "\n" + numbered("Column", c),
    "listed": lambda p, r, c: "".join(
        f"{name}:\n" + numbered("", clues).replace(":", ".")
        for name, clues in (("Rows", r), ("Columns", c))
    ),
    "one remark": lambda p, r, c: f"{lines(r)}# columns\n{lines(c)}",
    "javascript": lambda p, r, c: f"const cat = {{rows: {lists(r)}, cols: {lists(c)}}};",
    "underscores": lambda p, r, c: picture(p, "_#"),
    "squares": lambda p, r, c: picture(p, "\u25a1\u25a0", " "),
}
# These lose their margins, or say nothing of which side comes first.
NOT_FOR_EVERY_SHAPE = {"csv with margins", "columns by size"}


def outcome(text):
    notices = []
    try:
        return list(read_all(text, None, None, notices.append)[1]), notices
    except FormatError:
        return None, notices


def any_picture(rng, colors=1):
    width, height = rng.choice([1, 2, 3, 5, 6, 11]), rng.choice([1, 2, 3, 5, 7, 10])
    return random_picture(rng, width, height, colors, rng.choice([0.15, 0.5, 0.5, 0.8]))


@pytest.mark.parametrize("layout", sorted({*LAYOUTS, *MORE_LAYOUTS} - NOT_FOR_EVERY_SHAPE))
@pytest.mark.slow
def test_every_shape_in_every_layout(layout, rng):
    opened = 0
    for _ in range(300):
        puzzle = Puzzle.from_grid(any_picture(rng))
        text = (LAYOUTS | MORE_LAYOUTS)[layout](puzzle, puzzle.rows, puzzle.columns)
        found, notices = outcome(text)
        assert found in (None, [puzzle]) or (notices and found == [puzzle.transposed()]), repr(text)
        opened += found is not None
    assert opened > 150


@pytest.mark.parametrize(
    "spell",
    [
        json.dumps,
        lambda fields: json.dumps({"about": "cats", "data": fields}),
        lambda fields: "".join(f"{key} = {lists(value)}\n" for key, value in fields.items()),
        lambda fields: "".join(f"{key}: {lists(value)}\n" for key, value in fields.items()),
        lambda fields: "".join(f"let {key} = {lists(value)};\n" for key, value in fields.items()),
        lambda fields: "[clues]\n" + "".join(f"{k} = {lists(v)} \n" for k, v in fields.items()),
    ],
)
@pytest.mark.slow
def test_givens_and_colours_are_never_dropped(spell, rng):
    for _ in range(100):
        cells = any_picture(rng, rng.choice([1, 3]))
        puzzle = Puzzle.from_grid(cells, givens=[hide(rng, row, 0.3) for row in cells])
        fields = {"rows": puzzle.rows, "columns": puzzle.columns}
        fields |= {"givens": list(puzzle.givens)} if puzzle.givens else {}
        assert loads(spell(fields)) == puzzle
        if puzzle.givens and len({cell for row in puzzle.givens for cell in row}) > 1:
            fields["initial"] = fields.pop("givens")
            assert outcome(spell(fields))[0] is None


@pytest.mark.slow
def test_what_is_printed_reads_back_or_is_refused(rng):
    opened = 0
    for _ in range(600):
        grid = Grid(any_picture(rng, rng.choice([1, 1, 2, 4])))
        puzzle = Puzzle.from_grid(grid)
        for text, copies in [
            (f"{grid}\n", 1),
            (f"{grid}\n\n{grid}\n", 2 if grid.height > 1 else 0),
            (render(puzzle, grid), 1),
            (render(puzzle), 1),
            (render(puzzle, grid, clues=False), 1),
            (render(puzzle, grid, format="ansi"), 1),
        ]:
            found = outcome(text)[0] if copies else None
            assert found in (None, [puzzle] * copies), repr(text)
            opened += found is not None
    assert opened > 1000


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("int main()\n{\n}\n\nvoid f()\n{\n}\n", "code|cannot tell"),
        ("3 2\n1\n1\n0\n1\n1\n", "ambiguous.*--from nin.*--from cwd"),
        ("#.#\n\n.##\n#..\n", "line 2: ambiguous"),
        ("## \n ##\n", "spaces may be empty cells"),
        ('{"rows": [[1], [1]], "cols": [[1], [1]], "initial": "#???"}', "given cells"),
        ('{"x": [[1]], "y": [[1]]}', "the keys 'x', 'y'"),
        ("1 1\n1 #C03030\n1:A\n1:A\n", "colour"),
        ("rows\n1\n1\ncolumns\n1\n1\n#?\n??\n", "line 8"),
        ("rows = [[1]] * 2\ncols = [[1], [1]]", "lists of numbers"),
        ("rows = [[1]]\ncols = [[1]]\nrows.append([0])", "changes its clues"),
        (f"rows = [[{'9' * 400}+1j]]\ncols = [[1]]", "lists of numbers"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(FormatError, match=message):
        loads(text)


def test_rows_from_the_bottom_are_named():
    puzzle = Puzzle.from_grid("###./#..#/#.##/.##./#..#")
    with pytest.raises(FormatError, match="rows reversed"):
        loads(f"{lines(puzzle.rows[::-1])}\n{lines(puzzle.columns)}")


def test_a_line_that_is_too_long_is_refused_before_the_work():
    with pytest.raises(LimitExceeded, match="length of a line"):
        loads("1 " * 400_000)


def test_dates_quotes_and_colour_names():
    dated = loads("made = 2020-01-02\nrows = [[1]]\ncolumns = [[1]]")
    assert loads(dumps(dated, "json")).metadata == {"made": "2020-01-02"}
    assert loads('[clues]\nrows = "1, 1"\ncolumns = 2 ; tall') == Puzzle.from_grid("#/#")
    pytest.importorskip("PIL")
    assert loads('{"rows": [[["teal", 1]]], "cols": [[["teal", 1]]]}').palette == {1: "#008080"}


@needs_shared
def test_the_reported_kinds():
    for name, right in json.loads((SHARED / "guessed/expected.json").read_text()).items():
        try:
            found = list(load_all(SHARED / "guessed" / name))
        except FormatError:
            assert right == "refuse" or right.get("or") == "refuse", name
            continue
        if right == "refuse":
            assert len(found) > 1, name
            continue
        puzzle = Puzzle(rows=right["rows"], columns=right["columns"], givens=right.get("givens"))
        assert found == [puzzle.transposed() if right.get("or") == "transpose" else puzzle], name
        assert found[0].metadata.get("title") == right.get("title", found[0].metadata.get("title"))


def test_one_readers_limit_does_not_stop_another():
    clues = "{" + "{1},  " * 100 + " " * 200_000 + "}"
    assert loads(f"int rows[][] = {clues};\nint cols[][] = {clues};").width == 100
