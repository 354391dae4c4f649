"""The one rule by which a file that can be read in several ways is read.

A *reading* accounts for the whole file. It is *sound* if each clue fits its line and the totals
agree. One sound reading is the puzzle, two different ones are ambiguous, and with none the nearest
is refused. Readers only offer readings; `choose` alone decides among them.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from fastnono._base.errors import FormatError
from fastnono._formats.trials import has_solution, solves_upside_down
from fastnono._model.flaws import flaw_in
from fastnono._model.puzzle import Puzzle

UNKNOWN_LAYOUT = "a clue is mistyped, or the layout is not known"
UPSIDE_DOWN = (
    "the layout is not known: it has no solution as it stands, but solves with its rows "
    "reversed; list them from the top"
)


@dataclass
class Reading:
    puzzles: list[Puzzle]
    format: str  # of the reader that offers it
    layout: str = ""  # what it assumes; empty where the file itself tells rows from columns
    is_explicit: bool = False  # the file leaves no doubt, so a flaw is the puzzle's own
    option: str = ""  # the format to name in order to get this reading, if there is one
    manner: str = ""  # what sets it apart, such as "with a count before each side"
    is_rival: bool = False  # it takes for counts what may be clues, so solving must bear it out
    gives_way_to: str = ""  # the format whose reading is taken first, if both are borne out
    refusal: str = ""  # why it is not read, if it is a layout that is only recognised

    def shape(self) -> str:
        first = self.puzzles[0]
        shape = f"{_so_many(first.height, 'row')} and {_so_many(first.width, 'column')}"
        if len(self.puzzles) > 1:
            shape = f"several cases ({len(self.puzzles)}) of which the first has {shape}"
        return f"{shape} {self.manner}".rstrip()

    @cached_property
    def flaw(self) -> str:
        for number, puzzle in enumerate(self.puzzles, 1):
            if flaw := flaw_in(puzzle.rows, puzzle.columns):
                return flaw if len(self.puzzles) == 1 else f"in case {number} {flaw}"
        return ""


Offer = Reading | FormatError


def choose(offers: Iterable[Offer]) -> Reading:
    """Returns the reading to take, or raises the fault that is most likely the file's own.

    The offers come nearest first, and one with the rows first before its transpose.
    """
    sound: list[Reading] = []
    impossible: list[Reading] = []
    faults = []
    for offer in offers:
        if isinstance(offer, FormatError):
            faults.append(offer)
        elif not offer.flaw:
            sound.append(offer)
        elif offer.is_explicit:
            impossible.append(offer)
        else:
            nearest = f"read as {offer.shape()}, {offer.flaw}"
            faults.append(FormatError(f"{UNKNOWN_LAYOUT}: {nearest}"))
    explicit = [reading for reading in sound if reading.is_explicit]
    readings = explicit or _after_giving_way(_borne_out(sound)) or impossible
    if not readings:
        raise faults[0]
    first = readings[0]
    for other in readings[1:]:
        if other.puzzles != first.puzzles and not (first.layout and _is_transpose(other, first)):
            raise _ambiguous(first, other)
    if first.refusal:
        raise FormatError(first.refusal)
    if first.layout and solves_upside_down(first.puzzles[0]):
        raise FormatError(UPSIDE_DOWN)
    return first


def _borne_out(sound: list[Reading]) -> list[Reading]:
    """Where a rival is among the sound readings, keeps those that have a solution, if any has."""
    is_contested = any(one.refusal or one.puzzles != sound[0].puzzles for one in sound)
    if not (is_contested and any(reading.is_rival for reading in sound)):
        return sound
    solvable = [reading for reading in sound if all(map(has_solution, reading.puzzles[:4]))]
    return solvable or [reading for reading in sound if not reading.refusal]


def _after_giving_way(readings: list[Reading]) -> list[Reading]:
    """Drops a home-made layout beside a format that it gives way to, whose layout then names it."""
    options = {reading.option for reading in readings if reading.option}
    kept = [reading for reading in readings if reading.gives_way_to not in options]
    for dropped in (reading for reading in readings if reading.gives_way_to in options):
        if dropped.puzzles != kept[0].puzzles:
            doubt = f" (it also reads {dropped.manner}; if that is meant, label the sides)"
            kept[0] = replace(kept[0], layout=kept[0].layout + doubt)
    return kept


def _is_transpose(one: Reading, other: Reading) -> bool:
    return [puzzle.transposed() for puzzle in one.puzzles] == other.puzzles


def _ambiguous(one: Reading, other: Reading) -> FormatError:
    ways = [one.shape(), other.shape()]
    if ways[0] == ways[1]:
        details = _first_difference(one.puzzles, other.puzzles)
        ways = [f"{way} where {detail}" for way, detail in zip(ways, details, strict=True)]
    if one.option != other.option:
        ways = [
            f"{way} (--from {reading.option})" if reading.option else way
            for way, reading in zip(ways, (one, other), strict=True)
        ]
    message = f"ambiguous: it reads as {ways[0]}, and as {ways[1]}"
    if one.option and other.option and one.option != other.option:
        return FormatError(message)
    return FormatError(f"{message}; label the rows and the columns, and write 0 for an empty clue")


def _first_difference(ones: Sequence[Puzzle], others: Sequence[Puzzle]) -> list[str]:
    """Describes, for each of two readings, the first thing in which it differs from the other."""
    place, pair = next(
        (f" of case {number}" if len(ones) > 1 else "", pair)
        for number, pair in enumerate(zip(ones, others, strict=True), 1)
        if pair[0] != pair[1]
    )
    for side, clues in (("row", [p.rows for p in pair]), ("column", [p.columns for p in pair])):
        if len(clues[0]) != len(clues[1]):
            return [f"the number of {side}s{place} is {len(own)}" for own in clues]
        for number, both in enumerate(zip(*clues, strict=True)):
            if both[0] != both[1]:
                return [f"{side} {number}{place} is {' '.join(map(str, c)) or 0}" for c in both]
    return [f"the givens{place} are {'/'.join(str(puzzle.givens).split())}" for puzzle in pair]


def _so_many(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
