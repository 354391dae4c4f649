"""What a format would lose of a puzzle: the parts that are refused, and those that are named."""

from collections.abc import Iterator, Sequence

from fastnono._base.errors import FormatError
from fastnono._formats import Format, Holds
from fastnono._formats.source import Source
from fastnono._model.grid import UNKNOWN_BYTE, cells_of
from fastnono._model.palette import WHITE, can_tell_apart, full_palette, is_dark, lightness
from fastnono._model.puzzle import Puzzle, clue_colors, saved_grid

PROGRESS, REVEAL, PALETTE = "the player's progress", "the reveal colours", "the palette"
# The words for the keys of the metadata that have a meaning of their own.
PARTS = {
    "title": "the title",
    "author": "the author",
    "copyright": "the copyright",
    "license": "the licence",
    "saved": PROGRESS,
    "other_saved": PROGRESS,
    "other_goals": "the other solutions",
    "reveal": REVEAL,
    "color_names": "the colours' names",
}


def check_lossless(puzzles: Sequence[Puzzle], format: Format) -> None:
    """Refuses, by name, the parts that a format may drop only if it is told to."""
    parts = dict.fromkeys(part for puzzle in puzzles for part in _parts_that_matter(puzzle, format))
    if parts:
        raise FormatError(
            f"the {format.name} format cannot hold {' or '.join(parts)}; use json, "
            "or go ahead with lossy=True (--lossy)"
        )


def left_out(puzzles: Sequence[Puzzle], format: Format) -> list[str]:
    """Names all that the puzzles lose in a format, as found by writing and reading them."""
    parts: list[str] = []
    for puzzle in puzzles:
        if puzzle.metadata or puzzle.palette or puzzle.goal:
            parts += _differences(puzzle, _read_back(puzzle, format))
    if format.name == "tournament":  # which numbers the puzzles afresh
        parts = [part for part in parts if part != "'number'"]
    return list(dict.fromkeys(parts))


def _parts_that_matter(puzzle: Puzzle, format: Format) -> Iterator[str]:
    if Holds.ANY_KEY not in format.holds:
        if _loses_progress(puzzle, format):
            yield PROGRESS
        if puzzle.metadata.get("reveal") is not None:
            yield REVEAL
    if Holds.BACKGROUND not in format.holds and _needs_background(puzzle, format):
        yield f"{PALETTE}, without which the picture is wrong"


def _loses_progress(puzzle: Puzzle, format: Format) -> bool:
    saved = saved_grid(puzzle)
    if saved is None and puzzle.metadata.get("saved") is not None:
        return True  # it is in a form of its own, which only a format that holds any key keeps
    has_marks = saved is not None and set(cells_of(saved)) != {UNKNOWN_BYTE}
    has_progress = has_marks or "other_saved" in puzzle.metadata
    return has_progress and Holds.PROGRESS not in format.holds


def _needs_background(puzzle: Puzzle, format: Format) -> bool:
    """Tells whether the picture turns into its negative, or loses a colour, on white paper."""
    if puzzle.palette.get(0, WHITE) == WHITE:
        return False
    used = clue_colors(puzzle)
    palette = full_palette(puzzle.palette, max(used, default=1))
    background, inks = palette[0], [palette[color] for color in used]
    if is_dark(background):
        return True
    if Holds.COLOR not in format.holds:  # the ink becomes black
        return any(lightness(ink) > lightness(background) for ink in inks)
    return any(can_tell_apart(ink, background) and not can_tell_apart(ink, WHITE) for ink in inks)


def _read_back(puzzle: Puzzle, format: Format) -> Puzzle:
    if format.name == "cnf":  # which is never read, and has only the clues and the givens
        return Puzzle(rows=puzzle.rows, columns=puzzle.columns)
    return next(format.read(Source(format.write([puzzle]))))


def _differences(puzzle: Puzzle, copy: Puzzle) -> Iterator[str]:
    kept = {key.lower() for key in copy.metadata}
    if "license" in kept:
        kept.add("licence")
    for key, value in puzzle.metadata.items():
        if key.lower() not in kept and not (isinstance(value, str) and not value.strip()):
            yield PARTS.get(key, repr(key))
    if puzzle.goal and copy.goal != puzzle.goal:
        yield "the goal"
    colors = max([1, *puzzle.palette])
    before, after = (full_palette(one.palette, colors) for one in (puzzle, copy))
    if before[1:] != after[1:]:
        yield PALETTE
    elif before[0] != after[0]:
        yield "the background's colour"
