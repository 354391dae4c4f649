"""A puzzle as one page on which it can be played, put together from the files in play/."""

import hashlib
import json
import warnings
from pathlib import Path
from string import Template

from fastnono._base.errors import LimitExceeded, SolveTimeout
from fastnono._base.limits import MAX_PLAYED_CELLS
from fastnono._drawing.seal import sealed
from fastnono._drawing.sheet import Sheet, ink_on
from fastnono._model.puzzle import Puzzle, reveal_colors, valid_goal
from fastnono._solving.single import solve

SCRIPTS = ("rules.js", "seal.js", "progress.js", "board.js", "viewport.js", "input.js")  # in order
SOLVING_SECONDS = 10


def as_html(puzzle: Puzzle) -> str:
    if puzzle.width * puzzle.height > MAX_PLAYED_CELLS:
        raise LimitExceeded(
            f"a page to play is limited to {MAX_PLAYED_CELLS:,} cells", limit=MAX_PLAYED_CELLS
        )
    _require_solution(puzzle)
    sheet = Sheet.of(puzzle, None)
    task = {
        "rows": sheet.rows,
        "columns": sheet.columns,
        "givens": list(sheet.grid) if puzzle.givens else None,
    }
    # Browsers keep players' progress under this name, so it must stay the same in every release.
    name = hashlib.sha256(json.dumps(task).encode()).hexdigest()[:16]
    secrets = {"title": sheet.title, "reveal": reveal_colors(puzzle)}
    data = task | {
        "id": name,
        "palette": sheet.palette,
        "inks": [ink_on(color) for color in sheet.palette],
        "sealed": sealed(secrets, puzzle, name) if any(secrets.values()) else None,
    }
    return Template(_part("page.html")).substitute(
        style=_part("page.css"),
        script="\n".join(map(_part, SCRIPTS)),
        data=json.dumps(data, separators=(",", ":")),  # it holds no text of the user's
    )


def _require_solution(puzzle: Puzzle) -> None:
    if valid_goal(puzzle):
        return
    try:
        solve(puzzle, timeout=SOLVING_SECONDS)
    except SolveTimeout:
        warnings.warn(
            f"the puzzle may have no solution: none was found in {SOLVING_SECONDS} s", stacklevel=5
        )


def _part(name: str) -> str:
    return Path(__file__).with_name("play").joinpath(name).read_text("utf-8")
