"""Which puzzles get a page to play, and what its source gives away."""

import base64
import json
import re

import pytest

from fastnono import Contradiction, InvalidInput, Puzzle, render, save_image, solutions
from fastnono._drawing import html, seal
from fastnono._model.puzzle import replaced
from tests.support import hard_puzzle, small_puzzle


def data_of(puzzle):
    return json.loads(
        re.search('application/json">(.*)</script>', render(puzzle, format="html"))[1]
    )


def opened(data, grid):
    cells = [cell for row in grid for cell in row]
    key = bytes(cell for i, cell in enumerate(cells) if i not in data["sealed"]["skipped"])
    return seal._rc4(data["id"].encode() + key, base64.b64decode(data["sealed"]["text"]))


def test_the_goal_is_not_in_the_page():
    one, other = (Puzzle.from_grid(goal, metadata={"title": "X"}) for goal in ("#./.#", ".#/#."))
    assert render(one, format="html") == render(other, format="html")
    with pytest.raises(InvalidInput, match="no other grid"):
        render(one, one.goal, format="html")


def test_only_a_solution_opens_the_title_and_the_reveal_colours():
    secrets = {"title": "A lighthouse", "reveal": [["#123456", "#abcdef"], ["#123456", None]]}
    puzzle = Puzzle.from_grid("##/#.", metadata=secrets)
    data = data_of(puzzle)
    readable = render(puzzle, format="html").encode() + base64.b64decode(data["sealed"]["text"])
    for text in (readable, opened(data, [[1, 1], [1, 1]]), opened(data, [])):
        assert not re.search(b"lighthouse|123456|abcdef", text)
    assert json.loads(opened(data, puzzle.goal)) == secrets
    short = data_of(replaced(puzzle, metadata={"title": "A"}))
    assert len(short["sealed"]["text"]) == len(data["sealed"]["text"])


@pytest.mark.parametrize("most_solutions", [1, seal.MOST_SOLUTIONS])
def test_every_solution_opens_them(most_solutions, rng, monkeypatch):
    monkeypatch.setattr(seal, "MOST_SOLUTIONS", most_solutions)
    others = 0
    for _ in range(150):
        rows, columns, givens = small_puzzle(rng)
        puzzle = Puzzle(rows=rows, columns=columns, givens=givens, metadata={"title": "\u732b"})
        if found := list(solutions(puzzle)):
            data = data_of(puzzle)
            assert {json.loads(opened(data, grid))["title"] for grid in found} == {"\u732b"}
            others += len(found) - 1
    assert others > 10


def test_the_key_of_a_unique_puzzle_is_all_of_it_even_past_line_logic():
    puzzle = Puzzle.from_grid("..#../#...#/.###.", metadata={"title": "Boat"})
    assert data_of(puzzle)["sealed"]["skipped"] == []


@pytest.mark.parametrize(
    "puzzle",
    [
        Puzzle(rows=[[2], [2]], columns=[[1], [1]]),
        Puzzle(rows=[[1], [1]], columns=[[1], []], goal="#./#."),
        Puzzle.from_grid("#./.#", givens="#?/?."),
    ],
)
def test_an_impossible_puzzle_gets_no_page(puzzle, tmp_path):
    with pytest.raises(Contradiction):
        render(puzzle, format="html")
    with pytest.raises(Contradiction):
        save_image(puzzle, tmp_path / "page.html")
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("limits", [{}, {"MOST_OPEN": 10**4, "MOST_CONFLICTS": 1}])
def test_a_puzzle_too_hard_to_settle(limits, monkeypatch):
    for name, value in limits.items():
        monkeypatch.setattr(seal, name, value)
    monkeypatch.setattr(html, "SOLVING_SECONDS", 0.01)
    puzzle = replaced(hard_puzzle(), metadata={"title": "Noise"})
    data = data_of(puzzle)
    data["sealed"]["skipped"] = set(data["sealed"]["skipped"])
    assert json.loads(opened(data, puzzle.goal))["title"] == "Noise"
    with pytest.warns(UserWarning, match="may have no solution"):
        render(replaced(puzzle, goal=None), format="html")
