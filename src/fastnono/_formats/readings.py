"""The one rule by which a file that can be read in several ways is read.

A *reading* accounts for the whole file. It is *sound* if each clue fits its line and the totals
agree. One sound reading is the puzzle, two different ones are ambiguous, and with none the nearest
is refused.
"""

from collections.abc import Iterable
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._model.flaws import flaw_in
from fastnono._model.puzzle import Puzzle


class TwoReadings(FormatError):
    """Two different sound readings."""


class Reading(NamedTuple):
    puzzles: list[Puzzle]
    format: str  # that reads the file in this way, if there is one
    layout: str = ""  # what it assumes; empty where the file itself tells rows from columns
    is_explicit: bool = False  # the file leaves no doubt, so a flaw is the puzzle's own

    def shape(self) -> str:
        first, more = self.puzzles[0], len(self.puzzles) - 1
        return f"{first.height} rows and {first.width} columns" + f", and {more} more" * bool(more)

    def flaw(self) -> str:
        return next(filter(None, (flaw_in(one.rows, one.columns) for one in self.puzzles)), "")


def choose(offers: Iterable[Reading | FormatError]) -> Reading:
    """The offers come nearest first, and one with the rows first before its transpose."""
    sound: list[Reading] = []
    impossible: list[Reading] = []
    faults = []
    for offer in offers:
        if isinstance(offer, FormatError):
            faults.append(offer)
        elif not (flaw := offer.flaw()):
            sound.append(offer)
        elif offer.is_explicit:
            impossible.append(offer)
        else:
            faults.append(FormatError(f"the layout is not known: read as {offer.shape()}, {flaw}"))
    if not (readings := sound or impossible):
        raise faults[0]
    first = readings[0]
    for fault in faults:
        if isinstance(fault, TwoReadings) and not first.is_explicit:  # of one reader
            raise fault
    for other in readings[1:]:
        if other.puzzles != first.puzzles and not (first.layout and _is_transpose(other, first)):
            raise _ambiguous(first, other)
    return first


def _is_transpose(one: Reading, other: Reading) -> bool:
    return [puzzle.transposed() for puzzle in one.puzzles] == other.puzzles


def _ambiguous(one: Reading, other: Reading) -> FormatError:
    ways = [
        way.shape() + f" (--from {way.format})" * bool(way.format and one.format != other.format)
        for way in (one, other)
    ]
    can_choose = one.format and other.format and one.format != other.format
    advice = "" if can_choose else "; label the rows and the columns, and write 0 for an empty clue"
    return TwoReadings(f"ambiguous: it reads as {ways[0]}, and as {ways[1]}{advice}")
