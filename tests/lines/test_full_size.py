"""Answers that only a long line or a tight memory limit reaches, at the size that it takes."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from fastnono import block_ranges, count, count_many, placements
from fastnono._cli import main
from tests.support import run_python

IMPOSSIBLE = [1] * 600, "##" + "?" * 2000


def test_a_heavy_line_without_a_placement_counts_zero(capsys):
    clue, line = IMPOSSIBLE
    assert count(clue, line) == 0
    assert count(clue, line[::-1], workers=2) == 0
    assert count_many([clue], [line], dtype=object).tolist() == [0]
    with ThreadPoolExecutor(2) as pool:
        assert count(clue, line, executor=pool) == 0
    main(["count", ",".join(map(str, clue)), line])
    assert capsys.readouterr().out == "0\n"


def test_indices_under_a_tight_memory_limit(memory_limit):
    clue, line = [1, 2] * 30, "?.##??????" * 20
    roomy = placements(clue, line)
    indices = [0, 1, roomy.size // 3, roomy.size - 1]
    masks = [roomy[i] for i in indices]
    memory_limit(2**16)
    tight = placements(clue, line)
    assert [tight.index(mask) for mask in masks] == indices
    assert [tight[i] for i in indices] == masks


def test_each_blank_piece_has_its_own_block_ranges():
    ranges = block_ranges([1] * 600 + [3000], "?" * 2000 + "." + "?" * 3000)
    assert (ranges[-1].start, ranges[-1].stop) == (2001, 5001)
    assert (ranges[-2].start, ranges[-2].stop) == (1198, 2000)


@pytest.mark.slow
def test_probabilities_past_the_memory_limit_are_refused():
    script = """
from fastnono import LimitExceeded, probabilities
try:
    probabilities([1] * 400_000, "?????????." * 200_000)
except LimitExceeded:
    print("refused")
"""
    assert run_python("-c", script).stdout == "refused\n"
