"""The library without Python, beside the package. All times are the processor's."""

import time

import pytest

import fastnono
from bench import cases
from bench.conftest import note_ratio
from bench.workloads import random_puzzles
from tests.library import builds
from tests.library.cases import answer_of, case_of, input_for_c, input_for_node

ROUNDS = 5


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    prefix = builds.native_prefix(tmp_path_factory)
    return builds.compile_answers(prefix, tmp_path_factory.mktemp("program") / "answers")


def survey():
    return [puzzle for (puzzle,) in cases.survey()] or pytest.skip("the survey is absent")


def seconds_reported(*command, text, expected):
    done = builds.run(*command, input=text)
    assert done.stdout.splitlines() == expected, done.stderr
    return float(done.stderr.splitlines()[-1])


def seconds_in_python(puzzles):
    began = time.process_time()
    for puzzle in puzzles:
        fastnono.solve(puzzle)
    return time.process_time() - began


@pytest.mark.parametrize("name", ["15x15", "survey"])
def test_solve_from_c_beside_python(program, name):
    puzzles = survey() if name == "survey" else random_puzzles(2000, 15, 0.5)
    some = [case_of("solve", puzzle) for puzzle in puzzles]
    given = {"text": input_for_c(some), "expected": list(map(answer_of, some))}
    times = [
        (seconds_reported(program, **given), seconds_in_python(puzzles)) for _ in range(ROUNDS)
    ]
    in_c, in_python = map(min, zip(*times, strict=True))
    note_ratio(f"solve_from_c_beside_python[{name}]", in_c, in_python, 1.1)


def test_webassembly_beside_native(program, tmp_path_factory):
    """The time in node includes reading the puzzles' arrays, and is that of a warm engine."""
    some = [case_of("check", puzzle) for puzzle in survey()]
    expected = list(map(answer_of, some))
    node = ["node", builds.HERE / "answers.mjs", builds.wasm_prefix(tmp_path_factory), ROUNDS]
    in_node = seconds_reported(*node, text=input_for_node(some), expected=expected)
    text = input_for_c(some)
    in_c = min(seconds_reported(program, text=text, expected=expected) for _ in range(ROUNDS))
    note_ratio("webassembly_beside_native[survey]", in_node, in_c, 4)
