"""The ways to an exact count that find its remainders by many primes."""

import pytest

from fastnono import LimitExceeded
from fastnono._base.effort import Effort
from fastnono._lines.exact import carry_out
from fastnono._lines.remainders import PRIME_BITS, _Remainders, _Task
from fastnono._native.core import OwnedLine, plans_of, whole_of
from tests.counting.forcing import largest_plan
from tests.support import random_text

PRIME = 10**9 + 7


@pytest.mark.parametrize("way", PRIME_BITS)
def test_an_answer_past_the_memory_limit_is_refused_before_any_prime(way, memory_limit):
    plan = largest_plan(*random_text(1, 4000, 0.1))
    assert plan.insist(way)
    memory_limit(int(plan.bits) - 1)
    with pytest.raises(LimitExceeded, match="the exact count needs about"):
        carry_out(plan, Effort.of(1, None))


@pytest.mark.parametrize("way", PRIME_BITS)
def test_an_executor_may_take_the_pieces_in_any_order(way):
    (left_clue, left), (right_clue, right) = random_text(1, 4000, 0.1), random_text(2, 4000, 0.1)
    line = OwnedLine([*left_clue, 99, *right_clue], f"{left}.{'#' * 99}.{right}")
    pieces = [plan.piece for plan in plans_of(whole_of(line)) if plan.way != "light"]
    assert len(pieces) == 2
    work = _Remainders(line)
    for piece in pieces * 2:
        assert work(_Task(piece.first, way, [PRIME], 99)) == [piece.count(PRIME, None)]
