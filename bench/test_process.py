"""A process that stays, beside a whole command for each puzzle."""

import json
import subprocess
import sys

from bench.conftest import seconds_of
from fastnono import dumps, generate

CHECK = [sys.executable, "-m", "fastnono", "check", "-", "--from", "jsonl", "--json"]


def test_a_20x20_check_through_the_process_beside_one_command(race):
    puzzles = [generate(width=20, height=20, seed=seed) for seed in range(50)]
    lines = [dumps(puzzle, "jsonl").encode() for puzzle in puzzles]

    def one_command():
        subprocess.run(CHECK, input=lines[0], stdout=subprocess.DEVNULL, check=True)

    def verdict_of(line):
        process.stdin.write(line)
        process.stdin.flush()
        return json.loads(process.stdout.readline())["verdict"]

    with subprocess.Popen(CHECK, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        verdict_of(lines[0])  # it has started
        verdicts = race(
            lambda: set(map(verdict_of, lines)),
            lambda: seconds_of(one_command),
            0.02,
            calls=len(lines),
        )
    assert verdicts == {"unique"}
