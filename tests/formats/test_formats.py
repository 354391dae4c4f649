import gzip
import os
import random
import sys
from types import SimpleNamespace

import pytest

from fastnono import (
    FormatError,
    Grid,
    LimitExceeded,
    Puzzle,
    check,
    dumps,
    load,
    load_all,
    loads,
    save,
)
from fastnono._formats import FORMATS, Holds
from fastnono._formats.files import dump_all, read_all
from fastnono._model.puzzle import replaced
from tests.support import SHARED, hide, random_picture, shared_files

pytestmark = pytest.mark.filterwarnings("ignore::fastnono.FormatWarning")

WRITABLE = [name for name, format in FORMATS.items() if format.holds and name != "cnf"]
SAMPLE = Puzzle.from_grid("#.##/..../##.#/.#..")
COLORED = Puzzle.from_grid("a.#/bba/..#", metadata={"title": "Three"})
TEXTS = {name: dumps(SAMPLE, name) for name in WRITABLE} | {
    "cwd": "4\n4\n1 2\n0\n2 1\n1\n\n1 1\n2\n1\n1 1\n",
    "rosetta": "AB 0 BA A\nAA B A AA\n",
}


@pytest.mark.parametrize("format", WRITABLE)
@pytest.mark.slow
def test_round_trips(format, rng):
    holds = FORMATS[format].holds
    for _ in range(150):
        width, height = rng.choice([2, 3, 7, 30]), rng.choice([1, 2, 5, 18])
        height = width if format == "tournament" else height
        colors = rng.choice([1, 2, 5, 26]) if Holds.COLOR in holds else 1
        picture = random_picture(rng, width, height, colors, rng.choice([0, 0.1, 0.5, 0.95]))
        known = rng.choice([0, 0.02, 0.5]) if Holds.GIVENS in holds else 0
        puzzle = Puzzle.from_grid(picture, givens=[hide(rng, row, known) for row in picture])
        text = dumps(puzzle, format)
        copy = loads(text, format=format)
        assert copy == puzzle
        if format == "nin" and () in puzzle.rows + puzzle.columns:
            continue  # without its name, the two sides of the size may then swap
        assert loads(text.encode()) == puzzle
        assert copy.goal == (
            puzzle.goal if format in ("non", "xml", "ipuz", "json", "jsonl", "pbm") else None
        )


@pytest.mark.parametrize("format", ["non", "xml", "ipuz", "json"])
def test_text_palette_and_progress_survive(format):
    nasty = 'A "b" <i>&amp;</i> \\ \u00e9\u4e2d ]]>\nrows'
    metadata = {"title": nasty, "author": "Me", "copyright": "\u00a9", "saved": Grid("a.?/???/??#")}
    puzzle = replaced(COLORED, metadata=metadata, palette=["#010203", "#aabbcc", "#ffffff"])
    copy = loads(dumps(puzzle, format))
    assert (copy, copy.metadata, copy.palette) == (puzzle, metadata, puzzle.palette)


@pytest.mark.parametrize("format", ["xml", "ipuz", "json"])
def test_127_colours_and_awkward_names(format):
    puzzle = Puzzle.from_grid([range(128)])
    assert loads(dumps(puzzle, format)).goal == puzzle.goal
    for names in (['"><x', "#", "&"], ["white", "0", "."], ["a", "A", "a"]):
        assert loads(dumps(replaced(COLORED, metadata={"color_names": names}), format)) == COLORED


@pytest.mark.parametrize(
    "format", [name for name in WRITABLE if Holds.SEVERAL in FORMATS[name].holds]
)
def test_several_puzzles(format, tmp_path):
    puzzles = [SAMPLE, Puzzle.from_grid("#./##"), SAMPLE]
    path = tmp_path / "set"
    path.write_text(dump_all(puzzles, FORMATS[format]))
    assert list(load_all(path)) == puzzles
    with pytest.raises(FormatError, match="load_all"):
        load(path)


HABITS = {
    "byte order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "no last line end": lambda text: text.removesuffix("\n"),
    "stray spaces": lambda text: "".join(f" {line} \t\n" for line in text.splitlines()),
    "blank lines around": lambda text: f"\n\n{text}\n\n",
    "a comment above": lambda text: f"# saved on Monday\n{text}",
    "a title above": lambda text: f"Caf\u00e9 \u201cnoir\u201d 2\n\n{text}".encode("cp1252"),
    "upper case": lambda text: (
        text.upper().replace("<?XML VERSION", "<?xml version").replace("ENCODING", "encoding")
    ),
    "gzip": lambda text: gzip.compress(text.encode()),
}


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.parametrize("habit", HABITS)
def test_files_as_people_save_them(format, habit):
    content = HABITS[habit](TEXTS[format])
    assert loads(content, format=format) == loads(content) == SAMPLE


@pytest.mark.parametrize(
    "format", ["non", "nin", "mk", "cwd", "json", "xml", "ipuz", "pbm", "rosetta"]
)
def test_double_spacing(format):
    assert loads(TEXTS[format].replace("\n", "\n\n")) == SAMPLE


@pytest.mark.parametrize("format", ["non", "nin", "mk", "cwd"])
def test_a_blank_line_as_an_empty_clue(format):
    assert loads(TEXTS[format].replace("\n0\n", "\n\n")) == SAMPLE


def test_nonny_colours():
    text = "color background EEE .\ncolor red F00 #\nrows\nred: 1, black 1\ncolumns\nred 1\n1\n"
    assert loads(text) == Puzzle.from_grid(["#a"])
    assert loads(text).palette == {0: "#eeeeee", 1: "#ff0000", 2: "#000000"}


def test_other_dialects():
    assert loads('```json\n{"rows": [[1.0]], "columns": [["1"]]}\n```') == Puzzle.from_grid(["#"])
    assert loads(
        '{"rows": [[["r", 1], ["b", 1]]], "cols": [[["r", 1]], [["b", 1]]]}'
    ) == Puzzle.from_grid(["#a"])
    assert loads("rows 1\n1\ncolumns 2\n1\n0\ngoal\n1\n0\n").goal == Grid(["#."])
    assert loads("2 1\n1\n1\n0\n5 5\n", format="nin") == Puzzle.from_grid(["#."])
    assert loads(b"P4 # raw\n9 2\n\x23\x80\x0a\x7f").goal == Grid("..#...###/....#.#..")
    only_goal = "<puzzleset><puzzle><solution><image>|X.|</image></solution></puzzle></puzzleset>"
    assert loads(only_goal) == Puzzle.from_grid(["#."])


@pytest.mark.parametrize(
    ("format", "text", "message"),
    [
        (None, " \n", "empty"),
        (None, "Dear diary", "cannot tell the format"),
        ("non", "rows\n1\n\n1\ncolumns\n2\n", "line 3: ambiguous"),
        ("non", "width 1\nheight 2\nrows\n1\n\ncolumns\n2\n", "expected 2 row clues, found 1"),
        ("non", "rows\n1,?\ncolumns\n1\n", "line 2: blotted"),
        ("non", "rows\n1.5\ncolumns\n1\n", "line 2: .*'1.5'"),
        ("non", "rows\n1\ncolumns\n1\ngoal 11\n", "line 5: expected 1 cells"),
        ("nin", "1 1\n1\n1 0\n", "line 3: .* of 0"),
        ("nin", "1 1\n1\n2\n1\n", "line 4: expected 2"),
        ("mk", "1 1\n1\n1\n", "'#'"),
        ("olsak", ":\n1\n:\n1\n\n", "ambiguous"),
        ("olsak", "#T\n:\n1\n:\n1\n", "triangular"),
        ("olsak", "#d\n a:a white/black\n:\n1a\n:\n1a\n", "line 2: triangular"),
        ("olsak", ":\n1z\n:\n1\n", "line 2: .* not declared"),
        ("tournament", "$1\n1\n1\n1\n3\n", "square"),
        ("pattern", "5x5#12345", "seed"),
        ("pattern", "2x1:1//1,e", "account for"),
        ("puzzlink", "https://puzz.link/p?nonogram/1/1/..", "blotted"),
        ("json", '{"ver": [[1]], "hor": [[1]]}', "ambiguous"),
        ("json", '{"rows": [[1.5]], "columns": [[1]]}', "row 0: block 0"),
        ("json", '{\n"rows": [[1]],,}', "line 2: malformed"),
        ("json", '{"rows": [[' + "9" * 5000 + "]]}", "digits"),
        ("xml", '<puzzleset><puzzle type="triddler"/></puzzleset>', "triangular"),
        ("xml", '<!DOCTYPE a [<!ENTITY a "aa">]><puzzleset>&a;</puzzleset>', "entities"),
        ("xml", '<!DOCTYPE a [<!ENTITY a SYSTEM "a.txt">]><puzzleset>&a;</puzzleset>', "entities"),
        ("pbm", b"P4 8 2 \x00", "early"),
    ],
)
def test_refusals(format, text, message):
    with pytest.raises(FormatError, match=message):
        loads(text, format=format)


@pytest.mark.parametrize(
    "make",
    [
        lambda: "width 5000\nrows\n",
        lambda: "P1 99999999999999999999 1 1",
        lambda: '{"rows": ' + "[" * 100_000,
        lambda: "a." * 2000 + "a = 1\nrows = [[1]]",
        lambda: "<puzzleset>" + "<a>" * 100_000,
        pytest.param(lambda: "rows\n" + "\n" * 2**21, marks=pytest.mark.slow),
        lambda: gzip.compress(b" " * (2**26 + 1), 1),
    ],
)
def test_limits(make):
    with pytest.raises(LimitExceeded, match="past the limit") as caught:
        loads(make())
    assert isinstance(caught.value, FormatError)


def test_a_huge_file_is_refused_unread(tmp_path, monkeypatch):
    """Only its size is huge, so reading it would give a puzzle."""
    path = tmp_path / "huge.non"
    save(SAMPLE, path)
    monkeypatch.setattr(os, "fstat", lambda _: SimpleNamespace(st_size=2**36))
    with pytest.raises(LimitExceeded, match="huge.non"):
        load(path)


@pytest.mark.parametrize("format", WRITABLE)
def test_nothing_is_dropped_silently(format):
    for need, puzzle in (
        ("color", COLORED),
        ("givens", replaced(SAMPLE, givens="#???/????/????/????")),
    ):
        if Holds[need.upper()] in FORMATS[format].holds:
            assert loads(dumps(puzzle, format)) == puzzle
        else:
            with pytest.raises(FormatError, match="cannot hold"):
                dumps(puzzle, format)


@pytest.mark.parametrize(
    ("puzzle", "format", "message"),
    [
        (Puzzle.from_grid(["#."]), "tournament", "square"),
        (Puzzle.from_grid(["#" * 256]), "puzzlink", "255"),
        (Puzzle.from_grid([[27]]), "non", "26 colours"),
        (replaced(SAMPLE, goal=None), "ipuz", "solve it first"),
        (replaced(SAMPLE, goal=["####"] * 4), "pbm", "solve it first"),
        (replaced(SAMPLE, metadata={"when": object()}), "json", "cannot be written"),
        (SAMPLE, "cwd", "not written"),
    ],
)
def test_what_cannot_be_written(puzzle, format, message):
    with pytest.raises(FormatError, match=message):
        dumps(puzzle, format)


def test_saving_is_atomic(tmp_path, monkeypatch):
    path, link = tmp_path / "kept.nin", tmp_path / "link.NIN"
    path.touch(0o640)
    mode, links = path.stat().st_mode, [link] * (sys.platform != "win32")  # they take a privilege
    for link in links:
        link.symlink_to(path)
    save(SAMPLE, [path, *links][-1])
    with pytest.raises(FormatError, match="kept.nin"):
        save(COLORED, path)
    monkeypatch.setattr(os, "fsync", lambda _: os.close(-1))
    with pytest.raises(OSError, match="descriptor"):
        save(Puzzle.from_grid(["#"]), path)
    assert (load(path), path.stat().st_mode) == (SAMPLE, mode)
    assert sorted(tmp_path.iterdir()) == [path, *links]


def mutate(rng, data):
    words = [
        b"0",
        b"-1",
        b"9" * 30,
        b"\n",
        b"null",
        b"[]",
        b"{}",
        b'"',
        b"#",
        b"\xff",
        b"\xc2\xb2",
        b" ",
    ]
    for _ in range(rng.randint(1, 3)):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        new = rng.choice([b"", rng.choice(words), data[other : other + rng.randint(1, 20)]])
        data = data[:at] + new + data[at + rng.choice([0, 1, 1, 3, 10]) :]
    return data


@pytest.mark.parametrize("format", TEXTS)
@pytest.mark.slow
def test_a_mutated_file_gives_a_puzzle_or_a_format_error(format):
    rng, outcomes = random.Random(format), set()
    rich = replaced(COLORED, metadata={"saved": Grid("a.?/???/??#")})
    seeds = [
        TEXTS[format],
        *([dumps(rich, format, lossy=True)] if Holds.COLOR in FORMATS[format].holds else []),
    ]
    for _ in range(1500):
        try:
            data = mutate(rng, rng.choice(seeds).encode())
            outcomes.update(map(type, read_all(data, rng.choice([format, None]), None)[1]))
        except FormatError:
            outcomes.add(FormatError)
    assert outcomes == {Puzzle, FormatError}


@pytest.mark.parametrize("path", shared_files("examples/*") + shared_files("awkward/*"))
def test_examples_and_awkward_files(path):
    if path.name in ("p-answer.txt", "p-question.txt"):
        with pytest.raises(FormatError):
            load(path)
        return
    clean = load(SHARED / "examples" / ("q.ipuz" if path.name[0] == "q" else "p.pbm"))
    for puzzle in load_all(path):
        assert (puzzle.rows, puzzle.columns) == (clean.rows, clean.columns)


@pytest.mark.parametrize("path", shared_files("refused/*"))
def test_refused_files(path):
    with pytest.raises(FormatError) as caught:
        load(path)
    assert caught.value.file == str(path)


@pytest.mark.parametrize(
    "path",
    [
        case
        for pattern in ("nonny/*.non", "ianjohnson/*.pbn", "pattern/*.txt", "puzzlink/*.txt")
        for case in shared_files(pattern)
    ],
)
def test_other_collections(path):
    for puzzle in load_all(path):
        assert check(puzzle).verdict in ("unique", "multiple")
        assert loads(dumps(puzzle, "json")) == puzzle
