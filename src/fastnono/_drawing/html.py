"""A puzzle as one page on which it can be played, put together from the files in play/."""

import hashlib
import json
from pathlib import Path
from string import Template

from fastnono._base.errors import LimitExceeded
from fastnono._base.limits import MAX_PLAYED_CELLS
from fastnono._drawing.sheet import Sheet
from fastnono._model.palette import BLACK, WHITE, is_dark
from fastnono._model.puzzle import Puzzle, reveal_colors


def as_html(puzzle: Puzzle) -> str:
    if puzzle.width * puzzle.height > MAX_PLAYED_CELLS:
        raise LimitExceeded(
            f"a page to play is limited to {MAX_PLAYED_CELLS:,} cells", limit=MAX_PLAYED_CELLS
        )
    sheet = Sheet.of(puzzle, None)
    task = {
        "rows": sheet.rows,
        "columns": sheet.columns,
        "givens": puzzle.givens and list(sheet.grid),
    }
    data = task | {
        "id": hashlib.sha256(json.dumps(task).encode()).hexdigest()[:16],
        "palette": sheet.palette,
        "inks": [WHITE if is_dark(color) else BLACK for color in sheet.palette],
        "title": sheet.title,
        "reveal": reveal_colors(puzzle),
    }
    page, style, script = (
        Path(__file__).with_name("play").joinpath(f"page.{suffix}").read_text("utf-8")
        for suffix in ("html", "css", "js")
    )
    text = json.dumps(data, separators=(",", ":")).replace("<", "\\u003c")  # so no tag can end it
    return Template(page).substitute(style=style, script=script, data=text)
