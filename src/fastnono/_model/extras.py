"""What a puzzle's metadata holds that several formats write: its credits, and further pictures."""

from collections.abc import Sequence
from typing import Any

from fastnono._base.errors import InvalidInput
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle, saved_grid, tables_under


def credits_of(puzzle: Puzzle) -> dict[str, str]:
    """Returns those of the title, author, copyright and license that a puzzle has, as text."""
    metadata = {"license": puzzle.metadata.get("licence"), **puzzle.metadata}
    values = {key: metadata.get(key) for key in ("title", "author", "copyright", "license")}
    return {key: str(value) for key, value in values.items() if type(value) in (str, int, float)}


def goals_of(puzzle: Puzzle) -> list[Grid]:
    """Returns the goal, and then any other solutions that the puzzle's file stored."""
    others = _grids_under(puzzle, "other_goals")
    return [puzzle.goal, *others] if puzzle.goal else []


def saved_games(puzzle: Puzzle) -> list[Grid]:
    """Returns a player's progress, and then any other games that the puzzle's file stored."""
    first, others = saved_grid(puzzle), _grids_under(puzzle, "other_saved")
    return [first, *others] if first else others


def extras_for(goals: Sequence[Grid], games: Sequence[Grid]) -> dict[str, Any]:
    """Returns the metadata that keeps all the saved games, and all the goals but the first."""
    extras: dict[str, Any] = {"saved": games[0]} if games else {}
    for key, grids in (("other_goals", goals[1:]), ("other_saved", games[1:])):
        if grids:
            extras[key] = [list(map(list, grid)) for grid in grids]
    return extras


def _grids_under(puzzle: Puzzle, key: str) -> list[Grid]:
    try:
        return list(map(Grid, tables_under(puzzle, key)))
    except (InvalidInput, TypeError):  # the key holds something else of the user's
        return []
