"""A process that stays answers each line before it is sent the next."""

import json
import os
import subprocess
import threading
from contextlib import contextmanager

import pytest

from fastnono import dumps
from fastnono._cli import standard_input
from tests.cli.running import PUZZLES, start

BAD_LINES = [b"\xff\xfe\x00bad", b"caf\xc3", b"{", b"[]", b"7", b'{"rows": [[1]]}', b"[" * 9999]
LINES = {name: dumps(puzzle, "jsonl").strip().encode() for name, puzzle in PUZZLES.items()}


@contextmanager
def process(command, status):
    """Gives a function that sends one line and waits for the answer."""

    def ask(line):
        child.stdin.write(line + b"\n")
        child.stdin.flush()
        return json.loads(child.stdout.readline())

    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with start(*command.split(), env={**os.environ, "PYTHONUNBUFFERED": ""}, **pipes) as child:
        watchdog = threading.Timer(60, child.kill)  # an answer that never comes fails the test
        watchdog.start()
        try:
            yield ask
            assert (*child.communicate(), child.returncode) == (b"", b"", status)
        finally:
            watchdog.cancel()


def assert_bad_lines_are_answered(ask, first_number):
    for number, line in enumerate(BAD_LINES, first_number):
        answer = ask(line)
        assert answer == {"line": number, "error": answer["error"]}
        assert answer["error"].encode()


def test_count():
    with process("count --file - --json", 2) as ask:
        assert_bad_lines_are_answered(ask, 1)
        assert ask(b"?###???????? 3,2,1\r") == {"line": 8, "count": 10}
        assert ask(b"\n? 2") == {"line": 10, "count": 0}


def test_line():
    with process("line --file - --json", 2) as ask:
        assert ask(b"\xef\xbb\xbf?#??.??? 2,2") == {"number": 1, "line": "?#?..?#?"}
        assert_bad_lines_are_answered(ask, 2)
        assert ask(b"#.? 2") == {"number": 9, "line": None}


@pytest.mark.parametrize(
    ("command", "key", "easy", "impossible"),
    [
        ("solve", "grid", ["##", "#."], "verdict"),
        ("check --jobs 2", "verdict", "unique", "verdict"),
        ("grade --jobs 2", "method", "overlap", "error"),
    ],
)
def test_puzzles(command, key, easy, impossible):
    with process(f"{command} - --from jsonl --json", 2) as ask:
        assert ask(LINES["easy"])[key] == easy
        assert_bad_lines_are_answered(ask, 2)
        answer = ask(LINES["none"])
        assert (answer["line"], impossible in answer) == (9, True)
        assert ask(LINES["easy"])[key] == easy


def test_a_carriage_return_within_json_is_a_space(cli):
    """With two answers for one line, the caller would take each later one for the wrong puzzle."""
    lines = b'{\r"rows": [[1]],\r"columns": [[1]]\r}\r\r\n' + LINES["none"]
    answers = map(json.loads, cli("check - --from jsonl --json", lines)[1].splitlines())
    verdicts = [(answer["line"], answer.get("verdict")) for answer in answers]
    assert verdicts == [(1, "unique"), (2, "impossible")]


def test_a_timeout_is_one_answer(cli):
    lines = LINES["hard"] + b"\n" + LINES["easy"]
    status, printed, _ = cli("check - --from jsonl --json --timeout 0.2", lines)
    verdicts = [json.loads(line)["verdict"] for line in printed.splitlines()]
    assert (status, verdicts) == (4, ["timeout", "unique"])


def test_a_line_past_the_limit_is_one_error(cli, monkeypatch):
    monkeypatch.setattr(standard_input, "MAX_FILE_BYTES", 10)
    printed = cli("count --file - --json", f"{'?' * 28} 1\n?? 1\n")[1]
    first, second = map(json.loads, printed.splitlines())
    assert ("past the limit" in first["error"], second) == (True, {"line": 2, "count": 2})


def test_a_warning_is_part_of_the_answer(cli):
    """On standard error, many would fill a pipe that nobody reads, and stop the process."""
    wrong_goal = '{"rows": [[1]], "columns": [[1]], "goal": ["."]}'
    status, printed, message = cli("check - --from jsonl --json", wrong_goal)
    assert (status, message) == (0, "")
    assert "goal does not fit" in json.loads(printed)["warning"]
