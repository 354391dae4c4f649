"""Folders, encodings and files of lines."""

import json
import sys
from pathlib import Path

import pytest

from fastnono import count, load, load_all, placements, solve_line

CLUES = "rows\n2\n1\ncolumns\n2\n1\n"
RUSSIAN = 'title "\u041a\u043e\u0442"\nwidth 2\nheight 2\n' + CLUES


def folder_of(**contents):
    Path("set").mkdir()
    for name, text in contents.items():
        Path("set", name.replace("_", ".")).write_text(text)


@pytest.mark.parametrize("command", ["check", "solve", "grade"])
def test_a_failed_try_at_a_puzzle_is_an_error(cli, command):
    folder_of(good_non=CLUES, typo_yaml="row_clues: [[1],[x]]\n", two_csv="1,1\n1\n1\n1,1\n")
    status, printed, message = cli(f"{command} set --json")
    results = {Path(one["file"]).name: one for one in map(json.loads, printed.splitlines())}
    assert {name for name in results if "error" in results[name]} == {"typo.yaml", "two.csv"}
    assert (status, "good.non" in results, "passed over" in message) == (2, True, False)


def test_other_files_are_passed_over_and_counted(cli):
    folder_of(
        good_non=CLUES,
        README_md="# Puzzles\n",
        notes_txt="Ask Ann about the cat.\n",
        package_json='{"name": "puzzles"}',
        pyproject_toml="[project]\nname = 'x'\n",
        broken_yml="a: [\n",
        empty_txt="",
    )
    status, printed, message = cli("check set")
    assert (status, printed.count("\n"), message.count("\n")) == (0, 1, 1)
    assert "set: passed over 6 files" in message
    Path("set/good.non").unlink()
    status, _, message = cli("check set")
    assert (status, "no puzzle files" in message) == (2, True)


def test_a_book_leaves_out_no_broken_puzzle(cli):
    folder_of(good_non=CLUES, typo_yaml="row_clues: [[1],[x]]\n")
    status, _, message = cli("render set book.pdf")
    assert (status, "typo.yaml" in message, Path("book.pdf").exists()) == (2, True, False)


@pytest.mark.parametrize(
    "command", ["solve {}", "check {}", "grade {}", "hint {}", "render {}", "convert {} b.json"]
)
def test_an_assumed_encoding_is_said_once(cli, command):
    Path("a.non").write_bytes(RUSSIAN.encode("cp1251"))
    command = command.format("a.non")
    status, _, message = cli(command)
    assert (status, message.count("\n")) == (0, 1)
    assert message.startswith("fastnono: a.non: assumed the encoding")
    assert "--encoding" in message
    assert cli(f"{command} --encoding cp1251")[::2] == (0, "")


def test_a_named_encoding_is_used(cli):
    assert cli("convert - b.json --encoding koi8-r", RUSSIAN.encode("koi8-r"))[0] == 0
    assert load("b.json").metadata["title"] == "\u041a\u043e\u0442"
    for options in ("", "--json"):
        printed = cli(f"count --file - --encoding cp500 {options}", "??? 1\n".encode("cp500"))[1]
        assert "3" in printed
    status, _, message = cli("check easy.non --encoding klingon")
    assert (status, "klingon" in message) == (2, True)


def test_generated_json_can_be_read_back(cli):
    printed = cli("generate 6x4 --count 2 --seed 1 --json -o both.non")[1]
    assert printed == cli("generate 6x4 --count 2 --seed 1 --json")[1]
    Path("both.json").write_text(printed)
    assert list(load_all("both.json")) == list(load_all("both.non"))
    assert cli("check -", printed)[1].count("unique") == 2


def test_solving_the_lines_of_a_file(cli):
    Path("rows").write_text("?#??.??? 2,2\n\n#.? 2\n?? x\n??? 2a 1b\n", "utf-16")
    status, printed, message = cli("line --file rows")
    assert (status, printed) == (2, "?#?..?#?\naab\n")
    assert [line.split(": ")[1] for line in message.splitlines()] == [
        "rows, line 3",
        "rows, line 4",
    ]


def test_listing_the_lines_of_a_file(cli):
    lines = "??? 2\n? 2\n#? 1\n"
    expected = "##.\n.##\n2 placements\n#.\n1 placement\n"
    assert cli("list --file - --style plain", lines)[:2] == (1, expected)
    results = map(json.loads, cli("list --file - --json --limit 0", lines)[1].splitlines())
    assert [(one["number"], one["total"]) for one in results] == [(1, 2), (2, 0), (3, 1)]


def test_a_row_too_long_for_an_argument(cli):
    clue, line = [2] * 20_000 + [99_990], "?#?.....##." * 10_000 + "?" * 100_000
    Path("row").write_text(f"{line} {','.join(map(str, clue))}\n")
    assert cli("line --file row") == (0, solve_line(clue, line) + "\n", "")
    first, total = cli("list --file row --limit 1 --style plain")[1].splitlines()
    assert first == next(placements(clue, line).strings())
    assert total == f"{count(clue, line)} placements"


@pytest.mark.parametrize("command", ["count", "line", "list"])
def test_a_line_is_typed_or_in_a_file(cli, command):
    for words in ("", "1", "1 2 --file -", "1 --file -"):
        status, _, message = cli(f"{command} {words}")
        assert (status, "either a clue and a line, or --file" in message) == (2, True)


@pytest.mark.skipif(sys.platform == "win32", reason="links take a privilege")
def test_a_link_to_a_folder_is_counted_as_passed_over(cli):
    folder_of(good_non=CLUES)
    Path("set/more").symlink_to("..")
    assert cli("check set")[::2] == (0, "fastnono: set: passed over 1 file: set/more\n")


def test_an_assumed_scale_is_said_with_its_own_remedy(cli):
    image = pytest.importorskip("PIL.Image")
    small = image.frombytes("L", (3, 2), bytes([0, 0, 255, 0, 255, 255]))
    small.resize((9, 6), image.Resampling.NEAREST).save("a.png")
    status, printed, message = cli("solve a.png")
    assert (status, printed) == (0, "##.\n#..\n")
    assert "squares of 3 pixels" in message
    assert ("fastnono make" in message, "--transpose" in message) == (True, False)
