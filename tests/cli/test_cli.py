import gzip
import json
import math
import os
import re
import subprocess
import sys

import pytest

from fastnono import Grid, check, count, dumps, load, load_all, save
from fastnono._cli import COMMANDS, main, parser_of
from fastnono._model.puzzle import replaced
from fastnono._native.core import LEVEL
from tests.cli.running import PUZZLES, on_a_terminal, start
from tests.support import ROOT, run_python


@pytest.mark.parametrize(
    ("command", "status", "printed", "message"),
    [
        ("list 2,1 5", 0, "|A|A|_|B|_|\n|A|A|_|_|B|\n|_|A|A|_|B|\n3 placements\n", ""),
        ("list 2,1 5 --style hashes --limit 1", 0, "|#|#|_|#|_|\n3 placements\n", ""),
        ("list 2,1 5 --style plain --start 2", 0, ".##.#\n3 placements\n", ""),
        ("list 2,1 5 --start 3", 0, "3 placements\n", ""),
        ("list 0 2", 0, "|_|_|\n1 placement\n", ""),
        ("list 2r,1b 3 --json", 0, '{"starts": [0, 2], "line": "rrb"}\n{"total": 1}\n', ""),
        ("list 2,3 5", 1, "", "the blocks need 6 cells"),
        ("count 2,3 5", 0, "0\n", "the blocks need 6 cells"),
        ("count 3,2,1 ?###????????", 0, "10\n", ""),
        ("count 3,2,1 ?###???????? --repeat 5 --mod 1000", 0, "250\n", ""),
        ("count 1 1000000000000 --json", 0, '{"count": 1000000000000}\n', ""),
        ("count 2,1 5 --log --jobs 2 --timeout 9", 0, f"{math.log(3)}\n", ""),
        ("count 2,3 5 --log", 0, "-inf\n", "the blocks need 6 cells"),
        ("count 2,3 5 --log --json", 0, '{"log": null}\n', "the blocks need 6 cells"),
        ("count 1 5 --log --mod 7", 2, "", "not allowed with"),
        ("count 2,1 ???#??? --repeat 9000 --timeout 0", 4, "", "time ran out"),
        ("list 1 .? --repeat 2 --style plain", 0, ".#..#\n..#.#\n2 placements\n", ""),
        ("list 1 99999999 --sample 1", 2, "", "past the limit"),
        ("count 2,0,1 5", 2, "", "block 1 of the clue is 0,"),
        ("line 0,2,1a,0 3", 0, "##a\n", ""),
        ("count 1.5 5", 2, "", "'1.5'"),
        ("count -1 5", 2, "", "'-1'"),
        ("count 1 -5", 2, "", "-5"),
        ("count 1 ?x", 2, "", "'x'"),
        ("count 1", 2, "", "a clue and a line"),
        ("count 1 ? --repeat 99999999999", 2, "", "past the limit"),
        ("line 2,2 ?#??.???", 0, "?#?..?#?\n", ""),
        ("line 2 #.?", 1, "", "no placement"),
        ("solve easy.non", 0, "##\n#.\n", ""),
        ("solve stuck.non --method line", 3, "..#..\n??.??\n??#??\n", "stuck with 8 of 15"),
        ("solve easy.non -o out.nin", 2, "", "cannot hold a solution"),
        ("solve easy.non -o out.cwd", 2, "", "read but not written"),
        ("solve none.non", 1, "", "no placement"),
        ("solve hard.non --timeout 0.01", 4, "", "time ran out"),
        ("solve hard.non --all --timeout 0.01", 4, "", "out of time"),
        ("solve absent.non easy.non", 2, "easy.non\n##\n#.\n\n", "absent.non: No such file"),
        ("check easy.non", 0, "easy.non: unique; line logic suffices\n", ""),
        ("check stuck.non", 0, "stuck.non: unique; line logic does not suffice\n", ""),
        ("check none.non", 1, "none.non: impossible\n", "the rows fill 2"),
        ("convert easy.non - --to pattern", 0, "2x2:2/1/2/1\n", ""),
        ("convert none.non out.ipuz", 1, "", "no solution"),
        ("convert easy.non out.what", 2, "", "cannot tell the format"),
        ("render easy.non --solution", 0, "   2 1\n2  # #\n1  # .\n", ""),
        ("hint easy.non --grid ##/#.", 0, "The puzzle is solved.\n", ""),
        ("hint two.non --grid ??./??.", 3, "No other cell is forced.\n", ""),
        pytest.param("generate 2x2 --method search", 2, "", "no unique", marks=pytest.mark.slow),
        ("generate big", 2, "", "15x10"),
        ("", 2, "", "usage"),
        ("fly", 2, "", "invalid choice"),
    ],
)
def test_commands(cli, command, status, printed, message):
    got = cli(command)
    assert got[:2] == (status, printed)
    assert message in got[2] if message else not got[2]


@pytest.mark.parametrize("command", COMMANDS)
def test_help(cli, command):
    assert cli(f"{command} --help")[1].startswith(f"usage: fastnono {command}")


def test_version(cli):
    assert f"({LEVEL})" in cli("--version")[1]


def test_more_than_26_blocks(cli):
    assert cli(f"list {','.join('1' * 28)} 55")[1].splitlines()[0].endswith("|Z |__|AA|__|AB|")


def test_samples(cli):
    _, printed, _ = cli("list 2,1 9 --style plain --sample 30 --seed 4")
    assert printed == cli("list 2,1 9 --style plain --sample 30 --seed 4")[1]
    assert [count([2, 1], line) for line in printed.splitlines()[:-1]] == [1] * 30


@pytest.mark.slow
def test_a_count_of_a_million_digits(cli):
    digits = cli("count 1 9 --repeat 750000")[1].strip()
    assert len(digits) > 10**6
    assert int(digits[-9:]) == count([1] * 750_000, 7_499_999, mod=10**9)


def test_counting_a_file(cli):
    lines = "\ufeff?###???????? 3,2,1\r\n\r\n??? 1\r\n"
    assert cli("count --file -", lines)[:2] == (0, "10\n3\n")
    assert cli("count --file - --sum --repeat 5 --mod 1000000", lines)[1] == f"{506250 + 3003}\n"
    assert float(cli("count --file - --sum --log", lines)[1]) == pytest.approx(math.log(13))
    status, printed, message = cli("count --file -", "?? 1\n??\n? 1\n")
    assert (status, printed) == (2, "2\n1\n")
    assert "line 2" in message


def test_a_folder_on_threads(cli, tmp_path):
    (tmp_path / "bad.nin").write_text("1 1\nx\n")
    status, printed, message = cli("check . --json --jobs 2 --timeout 0.3")
    results = {line["file"]: line.get("verdict") for line in map(json.loads, printed.splitlines())}
    assert list(results.values()) == [None, "unique", "timeout", "impossible", "unique", "multiple"]
    assert status == 4
    assert "bad.nin" in message


def test_all_solutions(cli):
    status, printed, message = cli("solve two.non --all")
    assert set(map(Grid, printed.strip().split("\n\n"))) == {Grid("#../.#."), Grid(".#./#..")}
    assert (status, message) == (0, "fastnono: two.non: 2 solutions\n")


def test_check_marks_cells(cli):
    status, printed, _ = cli("check two.non")
    assert (status, printed.count("[")) == (3, 4)
    assert cli("check stuck.non --ambiguous")[1].count("[") == 8
    assert cli("check two.non --ambiguous")[1].count("[") == 8


def test_tournament_questions_in_and_answers_out(cli, tmp_path):
    assert cli("solve - --output answers.txt", "$1\n2\n1\n2\n1\n$2\n\n1\n1\n\n")[:2] == (0, "")
    assert (tmp_path / "answers.txt").read_text() == "$1\n1\t1\n1\t0\n$2\n0\t1\n0\t0\n"
    assert cli("solve absent.txt --output answers.txt")[0] == 2
    assert (tmp_path / "answers.txt").read_text().startswith("$1")


@pytest.mark.parametrize("suffix", [".non", ".xml", ".ipuz", ".json", ".pbm"])
def test_a_solution_is_saved_as_the_goal(cli, suffix):
    assert cli(f"solve easy.non -o out{suffix}") == (0, "", "")
    assert load(f"out{suffix}").goal == Grid("##/#.")


def test_convert_solves_first_and_warns(cli):
    assert cli("convert easy.non out.ipuz") == (0, "", "")
    assert load("out.ipuz").goal == Grid("##/#.")
    assert "not unique" in cli("convert two.non out.ipuz")[2]


def test_pictures(cli, tmp_path):
    assert cli("render easy.non a.svg")[0] == cli("solve easy.non -o b.svg")[0] == 0
    assert len((tmp_path / "a.svg").read_text()) < len((tmp_path / "b.svg").read_text())


def test_hint_uses_saved_progress(cli):
    text = dumps(replaced(PUZZLES["easy"], metadata={"saved": Grid("##/??")}), "xml")
    assert json.loads(cli("hint - --json", text)[1])["cells"] == [[1, 0, 1]]
    assert "[#]" in cli("hint -", text)[1]


def test_generate(cli):
    assert cli("generate 7x5 --seed 1 --count 3 --output set.xml")[0] == 0
    assert cli("generate 7x5 --seed 1 --count 3 --output one.ipuz")[0] == 0
    puzzles = list(load_all("set.xml"))
    assert puzzles == [load(f"one-{number}.ipuz") for number in (1, 2, 3)]
    assert [check(puzzle).verdict for puzzle in set(puzzles)] == ["unique"] * 3
    assert len(cli("generate 4 --count 2 --json")[1].splitlines()) == 2


def test_counting_imports_nothing_heavy():
    script = "import sys, fastnono._cli as c; c.main(['count', '2,1', '5']); print(*sys.modules)"
    printed, *modules = run_python("-c", script).stdout.split()
    assert (printed, "fastnono._cli" in modules) == ("3", True)
    assert not {"numpy", "gmpy2", "fastnono._model", "fastnono._base.effort"} & set(modules)


def test_solving_imports_no_pictures_and_no_hints(tmp_path):
    (tmp_path / "dot.non").write_text('title "Dot"\nwidth 1\nheight 1\nrows\n1\ncolumns\n1\n')
    script = "import sys, fastnono._cli as c; c.main(['solve', sys.argv[1]]); print(*sys.modules)"
    printed, *modules = run_python("-c", script, str(tmp_path / "dot.non")).stdout.split()
    assert (printed, "fastnono._formats" in modules) == ("#", True)
    assert not {"numpy", "html", "fastnono._drawing", "fastnono._play.hints"} & set(modules)
    assert not {"shutil", "fastnono._formats.tournament", "fastnono._cli.guard"} & set(modules)


@pytest.mark.slow
def test_a_closed_pipe_and_ctrl_c_end_quietly():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with start("list", "1,1,1,1,1,1,1,1", "60", **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)
    script = (
        "import sys, fastnono._cli as c, tests.support as s; s.interrupt_in(0.5); "
        "sys.exit(c.main(['list', '1,1,1,1,1,1,1,1', '60']))"
    )
    pipes["stdout"] = subprocess.DEVNULL
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, timeout=60, **pipes)
    assert (done.stderr, done.returncode) == (b"", 130)


def test_a_closed_standard_output(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert main(["solve", "easy.non"]) == 0


def test_colour_only_on_a_terminal_that_wants_it():
    path = str(ROOT / "examples" / "lighthouse.non")
    assert "\x1b[38;2;" in on_a_terminal("solve", path)
    assert "\x1b" not in on_a_terminal("solve", path, NO_COLOR="1")


@pytest.mark.slow
def test_a_long_run_shows_a_progress_bar(cli):
    assert "puzzle/s" in on_a_terminal("check", "hard.non", "--timeout", "2.2")
    shown = on_a_terminal("count", "2,1", "???#???", "--repeat", "9000", "--timeout", "2.2")
    assert re.search(r"counting +\d+%", shown)


@pytest.mark.slow
@pytest.mark.parametrize("option", [[], ["--sum"]])
def test_many_quick_counts_show_the_time_left(tmp_path, monkeypatch, option):
    (tmp_path / "rows").write_text("???#??? 2,1\n" * 20)
    (tmp_path / "sitecustomize.py").write_text(
        "import time, fastnono\n"
        "count = fastnono.count\n"
        "fastnono.count = lambda *line, **options: time.sleep(0.1) or count(*line, **options)\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path), prepend=os.pathsep)
    shown = on_a_terminal("count", "--file", str(tmp_path / "rows"), *option)
    assert re.search(r"counting +[1-9]\d%.*<\d\d:\d\d", shown)


def test_listing_to_a_file(cli, tmp_path):
    printed = cli("list 1,2 40 --style plain")[1]
    assert cli("list 1,2 40 --style plain --output all.txt") == (0, "", "")
    assert cli("list 2,3 5 --output all.txt")[0] == 1
    assert (tmp_path / "all.txt").read_text() == printed


@pytest.mark.parametrize(
    ("command", "status", "printed", "message"),
    [
        ("count 2,1 00100", 2, "", "a length or a pattern"),
        ("line 1,1 01010", 2, "", "a length or a pattern"),
        ("count 1 1e6", 0, "1000000\n", ""),
        ("count 1 10^3", 0, "1000\n", ""),
        ("count easy.non", 2, "", "fastnono check"),
        ("convert easy.non a.svg", 2, "", "fastnono render"),
        ("sovle easy.non", 2, "", "did you mean solve"),
        (
            "check none.non",
            1,
            "none.non: impossible\n",
            "the rows fill 2 cells, but the columns 0",
        ),
        ("solve none.non --all", 1, "", "the rows fill 2 cells"),
    ],
)
def test_typed_input(cli, command, status, printed, message):
    result = cli(command)
    assert result[:2] == (status, printed)
    assert message in result[2]


def test_the_help_command(cli):
    assert cli("help") == cli("--help")
    assert cli("help count") == cli("count --help")


def test_a_guessed_layout_is_named_and_can_be_turned(cli):
    status, printed, message = cli("solve -", "2 1\n2\n1\n1\n")
    assert (status, printed, "--transpose" in message) == (0, "##\n", True)
    assert cli("solve - --transpose", "2 1\n2\n1\n1\n") == (0, "#\n#\n", "")


def test_a_closed_standard_input(monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    assert main(["solve", "-"]) == main(["count", "--file", "-"]) == 2
    assert capsys.readouterr().err.count("standard input is closed") == 2


def test_users_text_on_the_way_out(cli, tmp_path):
    title = "\u0645\u06cc\u200c\u062e \x1b[31m"
    save(replaced(PUZZLES["easy"], metadata={"title": title}, palette={0: "#000"}), "a.json")
    assert "\u06cc\u200c\u062e" in cli("render a.json")[1]
    assert "palette" in cli("convert a.json a.nin")[2]
    assert "\x1b" not in on_a_terminal("convert", "a.json", "-", "--to", "olsak")
    ascii_only = {"PYTHONIOENCODING": "ascii"}
    drawn = run_python(
        "-m", "fastnono", "render", tmp_path / "a.json", "--to", "svg", env=ascii_only
    )
    assert "\u06cc" in drawn.stdout


def test_a_folder_s_gzipped_files_are_checked(cli, tmp_path):
    (tmp_path / "set").mkdir()
    (tmp_path / "set" / "a.non.gz").write_bytes(gzip.compress((tmp_path / "easy.non").read_bytes()))
    assert "a.non.gz: unique" in cli("check set")[1]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_says_what_it_means(command):
    assert [action.dest for action in parser_of(command)._actions if not action.help] == []
