"""Parts that stand twice, stand empty or stand in an odd place, and files that are nearly sound."""

import io
import json

import pytest

from fastnono import FormatError, FormatWarning, Puzzle, dumps, loads
from fastnono._formats.attempts import tries_to_be_puzzle
from tests.formats.test_nothing_passed_over import GIVEN, INI, JSON, TOML, YAML, all_in
from tests.formats.test_typed_files import SAMPLE, lines

pytestmark = pytest.mark.filterwarnings("error")

NON = dumps(SAMPLE, "non")
PLAIN = f"{lines(SAMPLE.rows)}\n{lines(SAMPLE.columns)}"


@pytest.mark.parametrize("format", ["plain", "non", "nin", "mk", "json", "xml", "pattern", "pbm"])
@pytest.mark.parametrize("cells", ["#????", "# ? ? . ?"])
def test_givens_that_start_like_a_comment_are_not_passed_over(format, cells):
    text = f"{cells}\n" + "?????\n" * 3 + (PLAIN if format == "plain" else dumps(SAMPLE, format))
    for named in (format, None):
        with pytest.raises(FormatError, match="given"):
            loads(text, format=named)


@pytest.mark.parametrize("comment", ["# ???", "# why?", "#####", "# ?"])
def test_a_comment_may_have_a_question_mark(comment):
    assert loads(f"{comment}\n{NON}") == SAMPLE
    assert loads(f"{comment}\n{dumps(SAMPLE, 'nin')}", format="nin") == SAMPLE


@pytest.mark.parametrize("key", ["givens", "Givens", 'givens ""', "givens:"])
@pytest.mark.parametrize("frame", ["{key}\n{body}", "{body}{key}\n"])
def test_an_empty_keyword_for_givens(key, frame):
    body = f"rows\n{lines(SAMPLE.rows)}columns\n{lines(SAMPLE.columns)}"
    for named in ("non", "plain", None):
        with pytest.raises(FormatError, match="[Gg]iven"):
            loads(frame.format(key=key, body=body), format=named)


@pytest.mark.parametrize("text", [f"initial =\n{TOML}", f"{TOML}prefilled =\n"])
def test_an_empty_assignment_of_givens(text):
    with pytest.raises(FormatError, match="empty"):
        loads(text)


def test_a_text_that_stands_twice_in_non_is_kept_whole():
    puzzle = loads(f'By the sea\ntitle "Sea"\ntitle "Sea"\nby "Ann"\nby "Bob"\n{NON}')
    assert puzzle.metadata == {"title": "Sea", "author": "Ann\nBob"}


@pytest.mark.parametrize("twice", ['title "a"\ntitle "b"', "color r #ff0000\ncolor r #00ff00"])
def test_a_second_title_or_value_of_a_colour_in_non(twice):
    for named in ("non", None):
        with pytest.raises(FormatError, match="line 2: .*twice"):
            loads(f"{twice}\n{NON}", format=named)


@pytest.mark.parametrize("picture", [["#..##", "#####"], ["..", "..", "##"], [".", "#"]])
def test_a_size_on_two_lines_beats_a_count_before_each_side(picture):
    puzzle = Puzzle.from_grid(picture)
    text = f"{puzzle.height}\n{puzzle.width}\n{lines(puzzle.rows + puzzle.columns)}"
    with pytest.warns(FormatWarning, match="height and the width.*a count before each side"):
        assert loads(text) == puzzle


def test_a_gap_before_the_second_count_shows_that_it_is_one():
    with pytest.warns(FormatWarning, match="assumed a count before each side"):
        assert loads("3\n2\n0\n0\n\n2\n1\n1\n") == Puzzle.from_grid("##/../..")


@pytest.mark.parametrize(
    "text",
    [
        f'{{{JSON}, "givens": [["#", "?", "?"], ["?", "?", "?"]]}}',
        f"{TOML}givens = [[True, None, None], [None, None, None]]",
        f"{TOML}givens = '#??\\n???';",
    ],
)
def test_cells_as_programs_write_them(text):
    assert loads(text) == GIVEN


@pytest.mark.parametrize(
    "text",
    [
        "# A cat\n---\ntitle: Cat\npicture:\n"
        + "".join(f'  - "{r}"\n' for r in str(SAMPLE.goal).split()),
        "solution:\n" + "".join(f"- {list(row)}\n" for row in SAMPLE.goal),
        f'name = "Cat"\ngrid = {json.dumps(list(SAMPLE.goal))}\n',
        json.dumps({"pattern": [list(row) for row in str(SAMPLE.goal).split()]}),
    ],
)
def test_a_picture_alone_needs_no_ending(text):
    assert loads(text).goal == SAMPLE.goal


def test_json_lines_joined_from_files_with_byte_order_marks():
    assert all_in(dumps(GIVEN, "jsonl").encode("utf-8-sig") * 2) == [GIVEN, GIVEN]


def test_a_byte_order_mark_beats_the_code_page_that_is_named():
    data = f'title "\u00e9"\n{NON}'.encode("utf-8-sig")
    assert loads(data, encoding="cp1251").metadata == {"title": "\u00e9"}


def test_small_pixel_art_in_squares_says_so():
    image = pytest.importorskip("PIL.Image")

    def png(scale):
        file = io.BytesIO()
        small = image.frombytes("L", (3, 2), bytes([0, 255, 0, 0, 0, 255]))
        small.resize((3 * scale, 2 * scale), image.Resampling.NEAREST).save(file, "png")
        return file.getvalue()

    puzzle = Puzzle.from_grid("#.#/##.")
    with pytest.warns(FormatWarning, match="squares of 3 pixels.*from_image"):
        assert loads(png(3)) == puzzle
    assert loads(png(1)) == loads(png(50)) == puzzle


@pytest.mark.parametrize(
    ("name", "text", "tries"),
    [
        ("cut.ipuz", '{"version": "http://ipuz.org/v2", "kind": [', True),
        ("words.ipuz", '{"kind": ["http://ipuz.org/crossword#1"]}', False),
        ("cut.dzn", "X = 3;\nY = ;\nrows = [| 1", True),
        ("cut.dzn", "X = 3;\nY = 3;\nmaxlen = 3;\n", True),
        ("queens.dzn", "n = 8;\n", False),
        ("typo.g", "#d\n 0: #fff\n: rows\n1z\n", True),
        ("grammar.g", "table\n  : rows\n  | empty\n  ;\n", False),
        ("typo.txt", '{"rows": [[Z], [1]], "columns": [[2], [1]]}', True),
        ("typo.txt", "2x2:Z/1/2/1", True),
        ("query.json", '{"columns": ["name"], "rows": [["Ann"]]}', False),
    ],
)
def test_a_damaged_file_still_tries_to_be_a_puzzle(name, text, tries):
    assert tries_to_be_puzzle(text, name) is tries


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        (f"{YAML}start: #??/???", "yaml", "comment; put them in quotes"),
        (f"{YAML}board:\n  - #??\n  - #??", "yaml", "comment; put them in quotes"),
        (f"{YAML}givens:\n  - .??\n  - ###", "yaml", "line 5: .*comment; put them in quotes"),
        (f"{YAML}givens:\n  ???\n  #??", "yaml", "comment; put them in quotes"),
        (f"{YAML}saved:\n  #??\n  #??", "yaml", "comment; put them in quotes"),
        (f"{YAML}goal:\n  #..\n  .#.", "yaml", "comment; put them in quotes"),
        (f"{YAML}palette:\n  0: #000033", "yaml", "no value.*quotes"),
        ("rows: [[1r]]\ncolumns: [[1r]]\ncolors:\n  r: #ff8800", "yaml", "no value.*quotes"),
        (INI + INI, "ini", "line 4: .*twice"),
        (f'{{{JSON}, "prefilled": {{"0,0": 1}}}}', "json", "given cells"),
        (f'{{{JSON}, "fixed": {{"row": 0, "col": 0}}}}', "json", "given cells"),
        (f'{{{JSON}, "puzzle": ["#??", "???"]}}', "json", "given cells"),
        (f'{{"example": {{{JSON}}}, "puzzles": [{{{JSON}}}]}}', "json", "both.*hold clues"),
        (f'start "#{"?" * 19}"\n{NON}', "non", "given cells"),
        (f"{PLAIN}{{{JSON}}}", "json", "clues"),
        (PLAIN + dumps(GIVEN, "pattern"), "pattern", "clues"),
    ],
)
def test_a_part_that_would_be_lost_is_named(text, format, message):
    for named in (format, None):
        with pytest.raises(FormatError, match=message):
            all_in(text, named)


@pytest.mark.parametrize(
    "text",
    [
        f"{YAML}givens: |\n  #??\n  ???\n",
        f"{YAML}givens:\n  ######\n  - [yes, ~, ~]\n  - [~, ~, ~]\n",
        f"{INI}givens =\n  # the corner\n  #??\n  ???\n",
        f'{{{JSON}, "givens": "#??/???", "state": "public", "init": {{"seed": 1}}}}',
    ],
)
def test_givens_beside_what_only_looks_like_cells(text):
    assert loads(text) == GIVEN


@pytest.mark.parametrize(
    ("fields", "picture"),
    [
        ({"grid": ["X..", ".XX"]}, "#../.##"),
        ({"grid": [["*", "-", "-"], ["-", "*", "*"]]}, "#../.##"),
        ({"solution": "100/011"}, "#../.##"),
        ({"solution": "100\n011\n"}, "#../.##"),
        ({"solution": [[1, 2, 0]], "palette": ["#ffffff", "#ff0000", "#0000ff"]}, [[1, 2, 0]]),
    ],
)
def test_a_picture_in_a_mapping_has_the_signs_of_any_other(fields, picture):
    assert loads(json.dumps(fields)).goal == Puzzle.from_grid(picture).goal


@pytest.mark.parametrize(("text", "format"), [(YAML, "yaml"), (TOML, "toml")])
def test_no_break_spaces_pasted_from_a_page(text, format):
    assert loads(text.replace(" ", "\u00a0"), format=format) == loads(text)


@pytest.mark.parametrize("text", [f'{{"title": "\u30bd", {JSON}}}', f'title = "\u30bdx"\n{TOML}'])
def test_a_syntax_error_names_the_encoding_that_was_assumed(text):
    data = text.encode("shift_jis")  # in which this letter's second byte is a backslash
    format = "json" if text.startswith("{") else "toml"
    with pytest.raises(FormatError, match="malformed.*not Unicode.*encoding"):
        loads(data, format=format)
    assert loads(data, format=format, encoding="shift_jis").height == 2


@pytest.mark.parametrize("stray", [["n/a", 1], [1, "red"], "1r"])
def test_a_named_colour_does_not_become_a_numbered_one(stray):
    text = json.dumps({"rows": [[stray, [1, 2]]], "columns": [[[1, 1]], [[1, 2]]]})
    with pytest.raises(FormatError, match="by name.*by number"):
        loads(text)


def test_black_may_be_colour_1_beside_numbered_colours():
    text = json.dumps({"rows": [[[1, "black"], [1, 2]]], "columns": [[[1, 1]], [[1, 2]]]})
    assert loads(text) == Puzzle.from_grid("#a")
