"""An exact count is refused for its work or for its answer, and never for the size of a table."""

import json
import math
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from fastnono import (
    EMPTY,
    LimitExceeded,
    SolveTimeout,
    SparseLine,
    count,
    count_many,
    log_count,
    placements,
)
from fastnono._base import limits
from fastnono._base.effort import Effort
from fastnono._cli import main
from fastnono._lines import exact
from tests.counting.forcing import largest_plan
from tests.support import on_every_level, random_line, random_text


@pytest.mark.parametrize("known", [0.01, 0.1])
@pytest.mark.parametrize("limit", [150_000, 300_000, 700_000])
def test_a_table_that_does_not_fit_is_no_reason_to_refuse(limit, known, memory_limit):
    case = random_text(1, 8000, known)
    total = count(*case)
    memory_limit(limit)
    assert count(*case) == count(*case, workers=2) == total


def test_every_level_counts_under_a_low_limit(memory_limit, rng):
    case = random_line(rng, 5000, 2, 0.08)
    total = count(*case)
    memory_limit(300_000)
    assert on_every_level(lambda: count(*case)) == {total}


def test_less_memory_means_fewer_primes_at_once(memory_limit):
    chosen = []
    for limit in (2**30, 2**24 - 2**21, 2**23):
        memory_limit(limit)
        plan = largest_plan(*random_text(1, 60_000, 0.1))
        plan.choose(Effort.of(1, None))
        chosen.append((plan.way, plan.primes_at_once))
    assert [way for way, _ in chosen] == ["hops", "prime hops", "prime hops"]
    assert chosen[1][1] > chosen[2][1]


@pytest.mark.parametrize("blocks", [2, 40])
def test_a_small_count_of_a_long_row_needs_no_room_for_digits(blocks, memory_limit, rng):
    case = [1, 2] * blocks, "".join(rng.choices("?.", [9, 1], k=60_000))
    total = count(*case)
    memory_limit(2_000_000)
    assert count(*case) == total


@pytest.mark.parametrize(
    ("length", "color", "limit"),
    [
        (600_000, 1, 2**18),
        (600_000, 1, 325_000),  # the masks would just fit, but not the landings of hops too
        (600_000, 1, 2**21),
        (600_000, 127, 2**23),
        (200_000, 1, 2**20),
    ],
)
def test_a_sparse_line_needs_no_room_for_each_cell(length, color, limit, memory_limit):
    """The recurrence would be quickest, but its masks or its layers do not fit."""
    known = dict.fromkeys(range(99, length, 550), EMPTY)
    case = [(2, color), (1, 1)] * 8, SparseLine(length, known)
    total = count(*case)
    memory_limit(limit)
    assert count(*case) == total
    assert count(*case, mod=997) == total % 997
    assert log_count(*case) == pytest.approx(math.log(total), rel=1e-9)


def test_an_answer_that_does_not_fit_is_refused_even_with_an_executor(memory_limit):
    memory_limit(500_000)
    with ThreadPoolExecutor(1) as executor, pytest.raises(LimitExceeded, match="mod=") as caught:
        count([1] * 30_000, 10**18, executor=executor)
    assert caught.value.limit == 500_000


@pytest.mark.parametrize("colors", [1, pytest.param(3, marks=pytest.mark.slow)])
def test_a_million_cells_with_a_tenth_known_are_within_the_limit(colors, rng):
    case = random_text(1, 10**6, 0.1) if colors == 1 else random_line(rng, 10**6, colors, 0.1)
    with pytest.raises(SolveTimeout):
        count(*case, timeout=0.2)


@pytest.mark.parametrize(
    "call",
    [
        count,
        lambda clue, line: count(clue, line, workers=64),
        lambda clue, line: placements(clue, line).size,
        lambda clue, line: count_many([clue], [line], dtype=object),
    ],
    ids=["count", "workers", "size", "count_many"],
)
def test_a_vast_count_is_refused_before_a_pass_over_it(call, monkeypatch):
    """Every pass, even the one that measures the count, is made by `_choose_and_count`."""
    monkeypatch.setattr(exact, "_choose_and_count", lambda *_: pytest.fail("it began the work"))
    with pytest.raises(LimitExceeded, match="hours of one core.*mod= or log_count") as caught:
        call(*random_text(1, 3 * 10**6, 0.1))
    assert caught.value.limit == limits.MAX_COUNT_HOURS
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_the_limit_is_on_all_the_pieces_together_and_an_executor_lifts_it(monkeypatch):
    clue, line = random_text(1, 4000, 0.1)
    total, hours = count(clue, line), largest_plan(clue, line).nanoseconds / 3600e9
    thrice = [*clue, 99, *clue, 99, *clue], f".{'#' * 99}.".join([line] * 3)
    monkeypatch.setattr(limits, "MAX_COUNT_HOURS", 2 * hours)
    assert count(clue, line) == total
    with pytest.raises(LimitExceeded, match="executor="):
        count(*thrice)
    assert count(*thrice, mod=997) == total**3 % 997
    with ThreadPoolExecutor(1) as executor:
        assert count(*thrice, executor=executor) == total**3


def test_the_command_line_names_its_own_remedies(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr(limits, "MAX_COUNT_HOURS", 0)
    clue, line = random_text(1, 4000, 0.1)
    clue, rows = ",".join(map(str, clue)), tmp_path / "rows.txt"
    rows.write_text(f"{line} {clue}\n")
    for words in (["count", clue, line], ["list", clue, line, "--limit", "1"]):
        assert main(words) != 0
        message = capsys.readouterr().err
        assert "--mod or --log" in message
        assert "mod=" not in message
    assert main(["count", "--file", str(rows), "--json"]) != 0
    assert json.loads(capsys.readouterr().out)["error"].endswith("use --mod or --log")
    assert main(["count", clue, line, "--log"]) == 0
