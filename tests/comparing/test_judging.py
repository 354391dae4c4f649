"""Who gets credit for an answer."""

import pytest

from fastnono import Puzzle, check, placements
from fastnono._bench import results
from fastnono._bench.answers import Claim, as_picture
from fastnono._bench.generators import unique_noise
from fastnono._bench.judging import judge
from fastnono._bench.peers import Fastnono
from fastnono._bench.tasks import Case
from fastnono._bench.worker import Attempt
from tests.support import random_picture

HARD = unique_noise(1, 12)
SHOWN = Claim(1, (as_picture(HARD.goal),))
TWO = Puzzle(rows=[[1], [1]], columns=[[1], [1]])
LEFT, RIGHT = as_picture("#./.#"), as_picture(".#/#.")


def judged(task, item, *answers, **known):
    named = {name: (one,) for name, one in zip(["fastnono", "a", "b"], answers, strict=False)}
    outcomes, verdict = judge(Case("", "", task, [item], **known), named)
    return [*outcomes.values(), verdict] if isinstance(item, Puzzle) else list(outcomes.values())


@pytest.mark.parametrize(("task", "good", "bad"), [("remainder", 1, 2), ("line", "#?", "#.")])
def test_a_claim_needs_a_majority_and_nobody_wins_a_tie(task, good, bad):
    assert judged(task, None, good) == ["unchecked"]
    assert judged(task, None, good, bad) == ["disputed"] * 2
    assert judged(task, None, bad, good, good) == ["wrong", "right", "right"]
    assert judged(task, None, good, bad, good) == ["right", "wrong", "right"]
    assert "disputed" not in results.SOLVED


def test_an_enumeration_is_checked_without_a_vote(rng):
    for _ in range(30):
        item = [rng.randint(1, 3) for _ in range(rng.randint(1, 3))], rng.randint(11, 15)
        count, total = placements(*item).size, sum(placements(*item))
        found = judged("enumerate", item, (count, total + 1), (count, total + 1), (count, total))
        assert found == ["wrong", "wrong", "right"]


def test_uniqueness_is_refereed_where_line_logic_can(rng):
    outcomes = set()
    for _ in range(60):
        puzzle = Puzzle.from_grid(random_picture(rng, 7, 6, rng.choice([1, 2]), 0.4))
        answers = (Claim(1, (as_picture(puzzle.goal),)),)
        forms = dict.fromkeys(["fastnono", "fastnono (program)"], answers)
        outcome = judge(Case("", "", "check", [puzzle]), forms).outcomes["fastnono"]
        assert outcome == ("right" if check(puzzle).line_solvable else "unchecked")
        outcomes.add(outcome)
    assert len(outcomes) == 2


def test_a_bare_word_earns_nothing_until_it_is_confirmed():
    assert "unproven" not in results.SOLVED
    assert judged("check", HARD, Claim(2)) == ["unproven", None]
    assert judged("check", HARD, Claim(1)) == ["unproven", None]
    assert judged("check", HARD, SHOWN, Claim(2)) == ["unchecked", "unproven", "unique"]
    assert judged("check", HARD, SHOWN, Claim(1)) == ["right", "right", "unique"]
    assert judged("check", TWO, Claim(2, (LEFT, RIGHT)), Claim(2)) == ["right", "right", "multiple"]


def test_no_vote_makes_a_second_solution():
    found = judged("check", HARD, SHOWN, Claim(2), Claim(2))
    assert found == ["unchecked", "unproven", "unproven", "unique"]
    found = judged("check", HARD, SHOWN, Claim(2), Claim(2), is_unique=True)
    assert found == ["right", "wrong", "wrong", "unique"]


def test_different_pictures_from_two_solvers_refute_both():
    found = judged("check", TWO, Claim(1, (LEFT,)), Claim(1, (RIGHT,)))
    assert found == ["wrong", "wrong", "multiple"]
    assert judged("check", TWO, Claim(2, (LEFT, LEFT)))[0] == "wrong"


@pytest.mark.parametrize(
    ("second", "outcome"),
    [(Claim(1, (RIGHT,)), "right"), (Claim(0), "wrong"), (Claim(1, (((1, 1),) * 2,)), "wrong")],
)
def test_every_repeat_is_judged(monkeypatch, second, outcome):
    attempts = iter(Attempt("answered", answers=(one,)) for one in (Claim(1, (LEFT,)), second))
    monkeypatch.setattr(results, "attempt", lambda *_: next(attempts))
    [result] = results.race([Fastnono()], Case("", "", "solve", [TWO]), 1, 2)
    assert result.outcome == outcome
