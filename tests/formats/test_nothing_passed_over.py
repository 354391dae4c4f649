"""Each kind of file from which a part could be lost, or whose refusal could name a wrong cause."""

import doctest
import json
import re

import pytest

from fastnono import FormatError, Grid, Puzzle, check, dumps, load_all, loads
from fastnono._formats import FORMATS, signs
from fastnono._formats.attempts import tries_to_be_puzzle
from fastnono._formats.files import read_all
from fastnono._formats.json_lines import read_line
from tests.formats.test_typed_files import SAMPLE, lines, lists, picture
from tests.support import SHARED, needs_shared, random_picture

pytestmark = pytest.mark.filterwarnings("ignore::fastnono.FormatWarning")

OTHER = Puzzle.from_grid("##./.##/#.#")
ROWS, COLUMNS = lines(SAMPLE.rows), lines(SAMPLE.columns)
GIVEN = Puzzle(rows=[[1], [1]], columns=[[1], [1], []], givens="#??/???")
YAML = "rows: [[1], [1]]\ncolumns: [[1], [1], []]\n"
TOML = YAML.replace(":", " =")
INI = "[clues]\nrows = 1, 1\ncolumns = 1, 1, 0\n"
JSON = '"rows": [[1], [1]], "columns": [[1], [1], []]'


def all_in(text, format=None):
    return list(read_all(text, format, None)[1])


def drawings(rng, count):
    for _ in range(count):
        width, height = rng.randint(4, 9), rng.randint(4, 9)
        puzzle = Puzzle.from_grid(random_picture(rng, width, height, fill=0.6))
        if () not in puzzle.rows + puzzle.columns:
            yield puzzle


@pytest.mark.parametrize(
    "above",
    ["givens: #????/?????", '"givens" = [[1, -1]]', "?#?.?", "Solve([[4], [2]],", "rows: 3 2,1 4"],
)
@pytest.mark.parametrize(
    "format", ["nin", "mk", "json", "xml", "pbm", "pattern", "non", "puzzlink"]
)
def test_a_line_with_clues_or_givens_is_never_a_title(above, format):
    for named in (format, None):
        with pytest.raises(FormatError):
            loads(f"{above}\n{dumps(SAMPLE, format)}", format=named)


@pytest.mark.parametrize(
    "title",
    ["Puzzle 12", "Cat (5x4)", "Made 2020-01-02", "???", "Given: to Ann", "Cat [2]", "Cat 5 4"],
)
def test_an_ordinary_title_still_is_one(title):
    for body in (f"5 4\n{ROWS}{COLUMNS}", f"{ROWS}\n{COLUMNS}", ROWS + COLUMNS):
        puzzle = loads(f"{title}\n{body}")
        assert (puzzle, puzzle.metadata["title"]) == (SAMPLE, title)


@pytest.mark.parametrize(
    ("text", "format"),
    [
        (f'"givens" = ["#??", "???"]\n{TOML}', "toml"),
        (f"'givens' = '#??/???'\n{TOML}", "toml"),
        (f"A title\n'givens' = '#??/???'\n{TOML}", "toml"),
        ("clues.givens = '#??/???'\n" + re.sub(r"(?m)^(?=\w)", "clues.", TOML), "toml"),
        (f'? givens\n: "#??/???"\n{YAML}', "yaml"),
        (f"%YAML 1.1\n---\n{YAML}givens: [[true, null, ~], [-1, Null, -1.0]]", "yaml"),
        (f"{YAML}givens: # the corner\n  - '#??'\n  - '???'", "yaml"),
        (f'{INI}"givens" = #??/???', "ini"),
        (f'let givens = "#??/???";\n{TOML.replace("]]", "]];")}', "source"),
    ],
)
def test_givens_under_any_syntax(text, format):
    assert loads(text, format=format) == loads(text) == GIVEN


@pytest.mark.parametrize(
    ("text", "format", "message"),
    [
        (f"{YAML}givens: #??/???", "yaml", "givens"),
        (f"{YAML}givens:", "yaml", "givens.*empty"),
        (f"{YAML}initial: #??/???", "yaml", "initial.*comment"),
        (f"{YAML}givens:\n  - #??\n  - ???", "yaml", "givens"),
        (f"{YAML}saved: #??/???", "yaml", "saved.*comment"),
        (f"{TOML}givens = #??/???", "toml", "givens|malformed"),
        (f"{INI}givens =", "ini", "givens.*empty"),
        (f"givens = #??/???\n{INI}", "ini", "givens|malformed"),
        (f'{{{JSON}, "givens": ""}}', "json", "givens.*empty"),
        (f'{{{JSON}, "givens": []}}', "json", "givens.*empty"),
        (f'{{{JSON}, "start": "#??/???"}}', "json", "given cells"),
        ('givens "#?/??"\nrows\n1\n1\ncolumns\n1\n1', "non", "given cells"),
        ("rows\n1\n1\ncolumns\n1\n1\n\n#?\n#.", "non", "given cells"),
        ("* [[4], [2]]\n[[1], [2], [2], [1]]", "plain", "seems to hold clues"),
        ("Across: 4 / 2\n1\n2\n2\n1", "plain", "may be a title, or hold clues"),
        ("[[2.5], [1]]\n[[2], [1]]", "plain", "whole numbers"),
        ("  1\n3 1 2\n\n3\n1 1\n2", "plain", "stacked as on paper"),
        ("2 2\n1\n1\n1\n1\n\n?#\n??", "nin", "given cells"),
        ("1\n1\n\n1\n1\ngivens: #?/??", "plain", "givens"),
        (f'{{{JSON}, "rows": [[1]]}}', "json", "'rows' stands twice"),
        (f'{{{JSON}, "cols": [[1]]}}', "json", "ambiguous"),
        (f'{{{JSON}, "givens": "#??/???", "content": [0, 0, 0, 0, 0, 0]}}', "json", "twice"),
        (f'{{"givens": "#??/???", "a": {{{JSON}, "givens": "???/???"}}}}', "json", "twice"),
        (YAML + YAML, "yaml", "'rows' stands twice"),
        (f"{TOML}givens = [[1]]\ngivens = [[0]]", "toml", "twice"),
        (f"{INI}rows = 1", "ini", "twice"),
        (dumps(SAMPLE, "dzn") + "X = 5;", "dzn", "twice"),
    ],
)
def test_a_part_that_would_be_lost_is_an_error(text, format, message):
    for named in (format, None):
        with pytest.raises(FormatError, match=message):
            all_in(text, named)


def test_null_says_that_there_are_no_givens():
    assert loads(f'{{{JSON}, "givens": null}}').givens is loads(f"{YAML}givens: ~").givens is None


def test_json_lines():
    text = dumps(SAMPLE, "jsonl") + "\n" + dumps(GIVEN, "jsonl")
    assert text.count("\n") == 3
    assert all_in(text) == all_in(text, "jsonl") == all_in(text, "json") == [SAMPLE, GIVEN]
    assert read_line(dumps(GIVEN, "jsonl").encode()) == GIVEN
    for bad in ('{"rows": [[1]]}', '{"rows": [[1]'):
        with pytest.raises(FormatError, match="line [45]"):
            all_in(f"{text}{bad}\n")
    with pytest.raises(FormatError, match="line 1"):
        all_in(text[1:], "jsonl")
    with pytest.raises(FormatError, match="follows the value"):
        read_line(text)


def test_puzzles_under_a_key():
    both = [json.loads(dumps(puzzle, "json")) for puzzle in (SAMPLE, GIVEN)]
    for document in (
        {"title": "Set", "puzzles": both},
        {"title": "Set", "data": {"levels": both}},
        {"title": "Set", "easy": both[:1], "hard": [{"id": 2, "clues": both[1]}]},
    ):
        found = all_in(json.dumps(document))
        assert (found, found[1].metadata["collection"]) == ([SAMPLE, GIVEN], "Set")
    assert len(all_in(f"[[puzzles]]\n{TOML}[[puzzles]]\n{TOML}")) == 2


@pytest.mark.parametrize(
    "document",
    [
        {"goal": list(SAMPLE.goal)},
        {"name": "Cat", "solution": str(SAMPLE.goal).split()},
        {"width": 5, "height": 4, "grid": [list(map(bool, row)) for row in SAMPLE.goal]},
        {"levels": [{"picture": list(SAMPLE.goal)}]},
        {"width": 5, "solution": "10111110010111010001"},
        {"puzzle": {"width": 5, "data": [cell for row in SAMPLE.goal for cell in row]}},
        list(SAMPLE.goal),
    ],
)
def test_a_picture_alone(document):
    puzzle = loads(json.dumps(document), format="json")
    assert (puzzle, puzzle.goal) == (SAMPLE, SAMPLE.goal)


@pytest.mark.parametrize(
    "text",
    [
        '{"grid": [[5, 3], [0, 7]]}',
        '{"x": [[1]], "y": [[1]], "grid": [[1]]}',
        '{"x": [[1]], "y": [[1]], "data": {"grid": [[1]]}}',
    ],
)
def test_other_tables_are_no_picture(text):
    with pytest.raises(FormatError, match="found the keys"):
        loads(text)


def on_one_line(clues, between, within):
    return between.join(within.join(map(str, clue)) for clue in clues)


KINDS = {
    "a count before each side": lambda p, r, c: f"{len(r)}\n{lines(r)}{len(c)}\n{lines(c)}",
    "counts and a gap": lambda p, r, c: f"{len(r)}\n{lines(r)}\n{len(c)}\n{lines(c)}",
    "pyNonogram": lambda p, r, c: (
        f"width:{p.width}\nheight:{p.height}\n"
        f"rows:{on_one_line(r, ' ', ',')}\ncolumns:{on_one_line(c, ' ', ',')}\n"
    ),
    "clues parted by commas": lambda p, r, c: (
        f"rows: {on_one_line(r, ', ', ' ')}\ncolumns: {on_one_line(c, ', ', ' ')}\n"
    ),
    "floats": lambda p, r, c: re.sub(r"(\d+)", r"\1.0", f"{lists(r)}\n{lists(c)}"),
    "exponents": lambda p, r, c: re.sub(
        r"\d+", lambda n: f"{int(n[0]):.3e}", f"{lines(r)}\n{lines(c)}"
    ),
    "an answer": lambda p, r, c: f"{lines(r)}\n{lines(c)}\n{picture(p, '.#')}",
    "an answer in digits": lambda p, r, c: f"{lines(r)}\n{lines(c)}\n{picture(p, '01', ' ')}",
    "an answer, columns first": lambda p, r, c: f"{lines(c)}\n{lines(r)}\n{picture(p, '-X')}",
    "an answer after .non": lambda p, r, c: (
        f"rows\n{lines(r)}columns\n{lines(c)}{picture(p, '.#')}"
    ),
    "an answer under a heading": lambda p, r, c: (
        f"rows\n{lines(r)}cols\n{lines(c)}Solution:\n{picture(p, '01')}"
    ),
}


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind(kind, rng):
    for puzzle in drawings(rng, 25):
        text = KINDS[kind](puzzle, puzzle.rows, puzzle.columns)
        found = loads(text)
        assert found == puzzle, text
        assert found.goal == (puzzle.goal if "answer" in kind else None)


def test_a_picture_that_does_not_solve_the_clues_is_no_answer():
    text = dumps(SAMPLE, "nin")
    assert loads(text + picture(SAMPLE, ".#"), format="nin").goal == SAMPLE.goal
    for format in (None, "nin"):
        with pytest.raises(FormatError, match="given cells"):
            loads(text + picture(SAMPLE, "#."), format=format)


@pytest.mark.parametrize("size", ["{w} {h}\n", "{h} {w}\n", "{h}\n{w}\n"])
@pytest.mark.parametrize("frame", ["{}{}", "2\n{}\n{}", "{}{}0 0\n"])
def test_several_cases(size, frame):
    texts = [
        size.format(w=p.width, h=p.height) + lines(p.rows + p.columns) for p in (SAMPLE, OTHER)
    ]
    assert all_in(frame.format(*texts)) == [SAMPLE, OTHER]
    with pytest.raises(FormatError, match="several cases"):
        all_in(frame.format(texts[0], texts[1].replace("2\n", "", 1)))


def test_many_cases_are_not_one_large_puzzle():
    assert all_in(dumps(SAMPLE, "nin") * 30) == [SAMPLE] * 30


def test_a_broken_second_case_is_not_passed_over():
    text = dumps(SAMPLE, "nin")
    with pytest.raises(FormatError, match="line 11: .*several cases"):
        loads(text + text.removesuffix(lines(SAMPLE.columns[-1:])), format="nin")


def test_two_puzzles_with_no_sizes_are_not_one():
    assert all_in(f"{ROWS}\n{COLUMNS}\n{ROWS}\n{COLUMNS}") == [SAMPLE, SAMPLE]


@pytest.mark.parametrize("divider", ["#", "&", "-", ""])
@pytest.mark.parametrize("side", [2, 3, 4, 6, 8])
def test_clues_that_are_all_1(divider, side):
    half = "1\n" * side
    assert loads(f"{half}{divider}\n{half}") == Puzzle(rows=[[1]] * side, columns=[[1]] * side)


def test_a_typo_is_blamed_under_the_size_that_fits(rng):
    for puzzle in drawings(rng, 30):
        rows = [(*puzzle.rows[0][:-1], puzzle.rows[0][-1] + 1), *puzzle.rows[1:]]
        if min(map(sum, puzzle.rows + puzzle.columns)) == 1:
            continue  # a line of one cell may then fit the other side just as nearly
        shape = f"{puzzle.height} rows and {puzzle.width} columns"
        for size in (f"{puzzle.width} {puzzle.height}", f"{puzzle.height} {puzzle.width}"):
            with pytest.raises(FormatError, match=f"mistyped.*{shape}"):
                loads(f"{size}\n{lines(rows)}{lines(puzzle.columns)}")
    with pytest.raises(FormatError, match="size of 5 by 4 needs 9 clues, not 8"):
        loads(f"5 4\n{ROWS}{lines(SAMPLE.columns[1:])}")


def test_column_clues_stacked_as_on_paper(rng):
    for puzzle in drawings(rng, 30):
        depth = max(map(len, puzzle.columns))
        stack = zip(*((0,) * (depth - len(clue)) + clue for clue in puzzle.columns), strict=True)
        text = f"{lines(stack)}\n{lines(puzzle.rows)}"
        for size in ("", f"{puzzle.width} {puzzle.height}\n"):
            with pytest.raises(FormatError, match="stacked as on paper"):
                loads(size + text)


@pytest.mark.parametrize("block", ["R,{}", "R{}", "r:{}", "{} red", "({},B)", "{}-R", "blue {}"])
def test_a_colour_syntax_is_named(block):
    text = "".join(" ".join(map(block.format, c)) + "\n" for c in SAMPLE.rows + SAMPLE.columns)
    for size in ("", "5 4\n"):
        with pytest.raises(FormatError, match="colour"):
            loads(size + text)


def test_rows_from_the_bottom_with_several_solutions(rng):
    seen = 0
    for _ in range(100):
        puzzle = Puzzle.from_grid(random_picture(rng, 7, 6, fill=0.35))
        upside_down = Puzzle(rows=puzzle.rows[::-1], columns=puzzle.columns)
        if (check(puzzle).verdict, check(upside_down).verdict) == ("multiple", "impossible"):
            seen += 1
            with pytest.raises(FormatError, match="rows reversed"):
                loads(f"{lines(upside_down.rows)}&\n{lines(puzzle.columns)}")
    assert seen > 5


@pytest.mark.slow
def test_two_readings_are_never_described_alike(rng):
    seen = 0
    for _ in range(300):
        side = rng.randint(2, 3)
        clues = [rng.choice(["0", "1", "1 1", ""]) for _ in range(2 * side + rng.randrange(3))]
        try:
            all_in("\n".join([str(side), *clues]))
        except FormatError as error:
            if ways := re.search("it reads as (.*), and as ([^;]*)", str(error)):
                assert ways[1] != ways[2]
                seen += 1
    assert seen


def test_a_link_with_variant_rules():
    link = dumps(SAMPLE, "puzzlink")
    assert loads(link.replace("nonogram/", "nonogram/v:/")) == SAMPLE


def test_json_is_never_given_to_a_slower_parser(monkeypatch):
    monkeypatch.setattr("fastnono._formats.yaml_text.read", None)
    assert loads(f"A title\n{dumps(SAMPLE, 'json')}") == SAMPLE


def test_each_reader_has_a_test_with_an_example():
    tests = {*signs.MARKS.values(), *signs.HINTS.values()}
    assert all(f">>> {test.__name__}(" in test.__doc__ for test in tests)
    assert doctest.testmod(signs).failed == 0
    through_others = {"ipuz", "jsonl", "mk", "cwd", "png"}
    assert {*signs.MARKS, *signs.HINTS} == FORMATS.keys() - through_others


@pytest.mark.parametrize(
    ("name", "text", "tries"),
    [
        ("typo.yaml", "row_clues: [[1],[x]]", True),
        ("two.csv", "1\n0\n0\n1\n", True),
        ("cut.json", '{"rows": [[1], [2', True),
        ("any.non", "nothing", True),
        ("typo.txt", "Cat\nrows\n1\nx\ncolumns\n1\n", True),
        ("README.txt", "These puzzles have\n5 rows and\n5 columns.\n", False),
        ("terminal.ini", "[size]\nrows = 24\ncolumns = 80\n", False),
        ("table.yaml", "columns: [name, age]\n", False),
        ("times.csv", "0.25,1.5\n2.75,3.5\n", False),
        ("rules.mk", "all:\n\tcc a.c\n", False),
    ],
)
def test_what_plainly_tries_to_be_a_puzzle(name, text, tries):
    assert tries_to_be_puzzle(text.encode(), name) is tries


@needs_shared
def test_the_reported_kinds():
    for name, right in json.loads((SHARED / "misread/expected.json").read_bytes()).items():
        try:
            puzzle = next(load_all(SHARED / "misread" / name, encoding=right.get("encoding")))
        except FormatError as error:
            reason = error.reason
        else:
            givens = right.get("givens") and Grid(right["givens"])
            assert puzzle == Puzzle(rows=right["rows"], columns=right["columns"], givens=givens)
            assert puzzle.metadata.get("title") == right.get("title"), name
            continue
        assert re.search(right.get("refuse") or right["or"], reason), name
