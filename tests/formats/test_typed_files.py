"""Layouts without a standard, each on puzzles of many shapes, and the faults that were reported."""

import gzip
import json
from pathlib import Path

import pytest

from fastnono import (
    Contradiction,
    FormatError,
    Grid,
    LimitExceeded,
    Puzzle,
    check,
    dumps,
    load,
    load_all,
    loads,
    solve,
)
from fastnono._formats.files import read_all
from fastnono._model.puzzle import replaced
from tests.formats.test_formats import HABITS, mutate
from tests.support import SHARED, needs_shared, random_picture

pytestmark = pytest.mark.filterwarnings("ignore::fastnono.FormatWarning")

REPORTED = SHARED / "reported"
SAMPLE = Puzzle.from_grid("#.###/##..#/.###./#...#")


def lines(clues, between=" ", shape="{}", pad=0):
    spelled = (
        between.join(map(str, [0] * (pad - len(c)) + list(c or [0] * (not pad)))) for c in clues
    )
    return "".join(shape.format(text) + "\n" for text in spelled)


def counted(clues):
    return lines([(len(clue), *clue) for clue in clues])


def fives(clues, spacer):
    return spacer.join(lines(clues[i : i + 5], ",") for i in range(0, len(clues), 5))


def lists(clues):
    return json.dumps(clues)


def picture(puzzle, cells, between=""):
    return "".join(between.join(cells[c] for c in row) + "\n" for row in puzzle.goal)


LAYOUTS = {
    "width first": lambda p, r, c: f"{p.width} {p.height}\n{lines(r + c)}",
    "height first": lambda p, r, c: f"{p.height} {p.width}\n{lines(r + c, ', ')}",
    "tabs": lambda p, r, c: f"{p.width}\t{p.height}\n" + lines(r + c, "\t"),
    "a product": lambda p, r, c: f"Cat\n{p.width}x{p.height}\n{lines(r)}\n{lines(c)}",
    "counted": lambda p, r, c: f"{p.height}\n{p.width}\n\n{counted(r)}\n{counted(c)}",
    "ampersand": lambda p, r, c: f"* Cat\n{lines(r)}&\n{lines(c)}",
    "two blocks": lambda p, r, c: f"{lines(r)}\n{lines(c)}",
    "a dash": lambda p, r, c: f"{lines(r, ',')}-\n{lines(c, ',')}",
    "ended by 0": lambda p, r, c: f"1\n{p.height} {p.width}\n{lines(r + c, shape='{} 0')}",
    "padded": lambda p, r, c: f"{p.width} {p.height}\n{lines(r + c, pad=9)}",
    "other labels": lambda p, r, c: f"topNumbers:\n{lines(c)}sideNumbers:\n{lines(r)}",
    "hash labels": lambda p, r, c: (
        f"# row clues\n{lines(r)}# col clues\n{lines(c)}# answer\n{picture(p, '01', ' ')}"
    ),
    "brackets": lambda p, r, c: (
        f"GRID Cat\nROWS\n{lines(r, shape='[ {} ]')}COLUMNS\n{lines(c, ',', '{{{}}}')}"
    ),
    "fives": lambda p, r, c: (
        f"width {p.width},height {p.height}\n\nrows\n{fives(r, chr(10))}\ncolumns\n"
        + fives(c, "-\n")
    ),
    "columns by size": lambda p, r, c: f"width: {p.width}\nheight: {p.height}\n{lines(c + r)}",
    "json keys": lambda p, r, c: json.dumps({"RowCount": 1, "row-rules": r, "ColumnRules": c}),
    "yaml": lambda p, r, c: f"columns:\n{lines(c, ', ', '  - [{}]')}rows:\n{lines(r, ' ', '- {}')}",
    "yaml, nested": lambda p, r, c: f"name: Cat\nclues:\n  rows: {lists(r)}\n  cols: {lists(c)}\n",
    "ini": lambda p, r, c: (
        f"[clues]\ncolumns =\n{lines(c, shape='    {}')}\n; now\nrows = "
        + lines(r).strip().replace("\n", ", ")
    ),
    "toml": lambda p, r, c: f'[clues]\nrows = """\n{lines(r)}"""\ncolumns = {lists(c)}\n',
    "python": lambda p, r, c: f"ROW_CLUES = {r}  # across\nCOL_CLUES = {c}\n",
    "java": lambda p, r, c: "".join(
        f"int[][] {name} = {lists(clues).replace('[', '{').replace(']', '}')};\n"
        for name, clues in (("rows", r), ("cols", c))
    ),
    "digits": lambda p, r, c: picture(p, "01"),
    "hashes": lambda p, r, c: "Cat\n" + picture(p, ".#"),
    "stars": lambda p, r, c: picture(p, ".*", " "),
    "csv": lambda p, r, c: picture(p, "01", ","),
    "csv with margins": lambda p, r, c: (
        "Cat,,\n,,\n" + picture(p, ["0.0", "1.0"], ",").replace("\n", ",\n") + ",,,\n"
    ),
    "sparse csv": lambda p, r, c: picture(p, ["", "x"], ";"),
    "csplib": lambda p, r, c: "".join(
        f"{a}s = {len(clues)};\n{a}_rule_len = 9;\n"
        f"{a}_rules = array2d(1..{a}s, 1..{a}_rule_len, [{lines(clues, ',', '{},', 9)}]);\n"
        for a, clues in (("row", r), ("col", c))
    ),
    "gno": lambda p, r, c: (
        f"[Description]\nCat\n\n[Dimensions]\n{p.height}\n{p.width}\n[Row clues]\n{lines(r, ',')}"
        f"[Column clues]\n{lines(c, ',')}[Solution]\n{picture(p, '12', ' ')}[State]\nGAME\n"
    ),
}


def write_samples(folder):
    """Seeds for the fuzzer."""
    for name, spell in LAYOUTS.items():
        Path(folder, name).write_text(spell(SAMPLE, SAMPLE.rows, SAMPLE.columns))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_a_mutated_file_gives_a_puzzle_or_a_format_error(layout, rng):
    text, outcomes = LAYOUTS[layout](SAMPLE, SAMPLE.rows, SAMPLE.columns), set()
    for _ in range(300):
        try:
            outcomes.update(map(type, read_all(mutate(rng, text.encode()), None, None)[1]))
        except FormatError:
            outcomes.add(FormatError)
    assert outcomes == {Puzzle, FormatError}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("habit", HABITS)
def test_each_layout_as_people_save_it(layout, habit):
    text = LAYOUTS[layout](SAMPLE, SAMPLE.rows, SAMPLE.columns)
    assert loads(HABITS[habit](text)) == SAMPLE


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.slow
def test_each_layout(layout, rng):
    for _ in range(60):
        width, height = rng.sample(range(4, 15), 2)
        puzzle = Puzzle.from_grid(random_picture(rng, width, height, fill=0.6))
        if () in (puzzle.rows[-1], puzzle.columns[0], puzzle.columns[-1], puzzle.rows[0]):
            continue  # there the size alone may not tell where the rows end
        text = LAYOUTS[layout](puzzle, puzzle.rows, puzzle.columns)
        assert loads(text) == loads(text.replace("\n", "\r\n").encode("utf-16")) == puzzle, text


@pytest.mark.parametrize("layout", ["width first", "height first", "ampersand", "two blocks"])
def test_a_lost_or_mistyped_line_is_never_read_past(layout, rng):
    for _ in range(100):
        puzzle = Puzzle.from_grid(random_picture(rng, 9, 7, fill=0.7))
        rows = list(puzzle.rows)
        rows[3:4] = rng.choice([[], [(*rows[3], 1)], [rows[3]] * 2])
        with pytest.raises(FormatError, match="layout is not known"):
            loads(LAYOUTS[layout](puzzle, tuple(rows), puzzle.columns))


@pytest.mark.parametrize(
    ("spoilt", "whole"),
    [("#DIV/0!,1,0,0,1", "0,1,1,1,0"), ("#.o##", ".###."), ("# . o # #", ". # # # .")],
)
@pytest.mark.parametrize("place", [0, 1, 3])
def test_a_spoilt_row_is_no_comment(spoilt, whole, place):
    rows = [whole] * 3
    rows.insert(place, spoilt)
    for format in (None, "picture"):
        with pytest.raises(FormatError):
            loads("\n".join(rows), format=format)


def test_a_spoilt_row_that_starts_with_a_blank_field_is_no_comment():
    with pytest.raises(FormatError, match="line 2"):
        loads("x; ; x\n; x; o\nx; x; x\n", format="picture")


def test_comments_and_exponents_in_a_picture():
    text = "# 1 = filled, 0 = empty\n#cat\n1E+00,0,1.0e0\n# the rest\n0,1,1\n"
    assert loads(text) == Puzzle.from_grid("#.#/.##")


def test_an_assumption_is_told_only_where_the_file_leaves_it_open():
    for text, expected in [
        ("2 1\n1\n1\n0\n", ["the width and the height, the rows, then the columns"]),
        ("row\n1\ncolumn\n1\n0\n", []),
    ]:
        told = []
        assert list(read_all(text, None, None, told.append)[1]) == [Puzzle.from_grid(["#."])]
        assert list(map(str, told)) == expected


@pytest.mark.parametrize(
    ("text", "format"),
    [
        ("2 2\n2\n1\n2\n1\n\n1 1\n1\n1\n", "nin"),
        ("2 2\n2\n1\n2\n1\n\n1 1\n1\n1\n", None),
        ("GRID a\nROWS\n[2]\n[1]\nCOLUMNS\n[2]\n[1]\nGRID b\nROWS\n[1]\nCOLUMNS\n[1]\n", None),
        (": rows\n2\n1\n: columns\n2\n1\n: end\n: columns\n1\n: rows\n1\n: end\n", None),
        ("One\nB A\nB A\n--number 2\nA\nA\n", None),
        ("rows: [[2], [1]]\ncols: [[2], [1]]\n---\nrows: [&a [1]]\ncols: [*a]\n", None),
    ],
)
def test_several_puzzles(text, format):
    expected = [Puzzle.from_grid("##/#."), Puzzle.from_grid("#")]
    assert list(read_all(text, format, None)[1]) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"rows": [null], "cols": [[1]]}', "missing clue"),
        ('{"rowA": [[1]], "rowB": [[1]], "cols": [[1]]}', "ambiguous"),
        ("1\n0\n0\n1\n", "ambiguous"),
        ("1\n1\n\n1\n&\n3\n", "layout is not known"),
        ("rows = [[__import__('os')]]\ncols = [[1]]", "lists of numbers"),
        ("rows:\n- [1\ncols:\n- [1]", "malformed YAML"),
        ("n/a,0,1,1\n1,0,1,0\n0,1,0,1\n", "line 2"),
        (",0,1,1\n1,0,1,0\n0,1,0,1\n", "line 1: expected one cell in each field"),
        ("#.#\n.#\n", "line 2: this row has 2 cells"),
        ("X = 2; Y = 1; maxlen = 1; rows = [|1|]; cols = [|1|];", "2 times 1 numbers"),
        (b"\xff\xd8\xff\xe0 JFIF", "an image"),
    ],
)
def test_refusals(text, message):
    with pytest.raises(FormatError, match=message):
        loads(text)


def test_yaml_aliases_count_for_what_they_stand_for():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(9))
    with pytest.raises(LimitExceeded, match="values"):
        loads(f"a0: &a0 [1]\n{levels}rows:\n- [1]\ncols:\n- [1]\n")


def test_colours_in_ini():
    text = "[colors]\nr = (red) %\nb = (0, 0, 255) *\n[clues]\nrows = 1r 1b 1\ncolumns = 1r, 1b, 1"
    assert loads(text) == Puzzle.from_grid(["#ab"])
    assert loads(text).palette == {1: "#ff0000", 2: "#0000ff", 3: "#000000"}


@pytest.mark.parametrize("title", ["By the sea", "Rows of tulips", "Goal keeper", "Color wheel"])
def test_a_title_that_starts_like_a_keyword(title):
    assert loads(f"{title}\nrows\n1\ncolumns\n1\n", format="non").metadata == {"title": title}


@pytest.mark.parametrize("title", ["#1", "// a", "; b", ": c", "#t", "#d", "a\x1b[31m"])
@pytest.mark.parametrize("format", ["olsak", "non"])
def test_titles_survive(title, format):
    text = dumps(Puzzle.from_grid(["#a"], metadata={"title": title}), format)
    assert loads(text).metadata["title"] == title
    assert format != "non" or "\x1b" not in text


def test_one_awkward_colour_name_costs_no_other():
    names = ["navy\u00a0blue", "bad\n", "red"]
    puzzle = Puzzle.from_grid(["#ab"], metadata={"color_names": names})
    for format in ("xml", "ipuz"):
        assert loads(dumps(puzzle, format)).metadata["color_names"] == [names[0], "A", "red"]


def test_ipuz_keeps_its_markup_until_the_text_changes():
    fields = json.loads(dumps(Puzzle.from_grid(["#"]), "ipuz")) | {"title": "<i>A &amp; B</i>"}
    puzzle = loads(json.dumps(fields | {"dimensions": {"width": 1.0, "height": 1.0}}))
    assert json.loads(dumps(puzzle, "ipuz")) == fields
    changed = replaced(puzzle, metadata={**puzzle.metadata, "title": "<b>"})
    assert json.loads(dumps(changed, "ipuz"))["title"] == "&lt;b&gt;"


def test_a_gzipped_file_goes_by_its_inner_suffix(tmp_path):
    (tmp_path / "a.nin.gz").write_bytes(gzip.compress(b"1 1\n1\n0\n"))
    assert check(load(tmp_path / "a.nin.gz")).verdict == "impossible"


@pytest.mark.parametrize(
    ("rows", "columns", "reason"),
    [
        ([[1], [1]], [[1], [2]], "the rows fill 2 cells, but the columns 3"),
        ([[(1, 2)]], [[1]], "the rows fill 0 cells with colour 1, but the columns 1"),
        ([[1, 1]], [[1], [1]], "the clue of row 0 needs 3 cells of 2"),
    ],
)
def test_impossible_says_why(rows, columns, reason):
    with pytest.raises(Contradiction, match=reason):
        solve(Puzzle(rows=rows, columns=columns))


@needs_shared
def test_the_numbered_reports():
    table = dict(
        row.split("\t") for row in (REPORTED / "expected.tsv").read_text().splitlines()[1:]
    )
    for name, solutions in table.items():
        if name[:2] == "15":
            with pytest.raises(FormatError, match="layout is not known"):
                load(REPORTED / name)
        elif name[:2] not in ("22", "23"):
            puzzles = [p.transposed() if name[:2] == "01" else p for p in load_all(REPORTED / name)]
            assert list(map(solve, puzzles)) == list(map(Grid, solutions.split())), name


@needs_shared
@pytest.mark.parametrize(
    ("names", "picture"),
    [
        ("nin-with-tabs.txt", "#.#/#.."),
        ("columns-first.g", "###/#.."),
        ("nonny-export.g", "#./#."),
        ("indented-colon.g unknown-line.non grey2-transparent.png grey16-transparent.png", "##/#."),
        ("puzzlink-query.txt puzzlink-editor.txt pattern-link.txt shift-jis.xml", "##/#."),
        ("nonny-goal.non case-sensitive-colours.non symbol-colours.non", "#a"),
        ("bare-and-named.json hex-names.json", "#a"),
        ("givens-key.json", "#./.#"),
        ("dots.non title-above.non title-color-wheel.non", "##.#./#..##/...../###.."),
    ],
)
def test_the_other_reports(names, picture):
    for name in names.split():
        puzzle = load(REPORTED / name)
        assert check(puzzle).solutions == (Grid(picture),), name
        assert puzzle.goal in (None, Grid(picture))


@pytest.mark.parametrize("format", ["non", "olsak", "xml"])
def test_valid_utf_8_is_always_read_as_utf_8(format, rng):
    scripts = [(0x61, 0x7A), (0xC0, 0x17F), (0x391, 0x3A1), (0x410, 0x44F), (0x4E00, 0x9FA0)]
    for _ in range(200):
        letters = (chr(rng.randint(*rng.choice(scripts))) for _ in range(rng.randint(1, 6)))
        title = "".join(letters) + rng.choice(["", " encoding=latin_1"])
        text = dumps(Puzzle.from_grid(["#"], metadata={"title": title}), format)
        assert loads(text.replace(' encoding="UTF-8"', "").encode()).metadata["title"] == title
