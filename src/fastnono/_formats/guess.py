"""Reads a file with no telling name: signs.py finds its readers, and readings.py chooses."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain

from fastnono._base.errors import FormatError
from fastnono._formats import FORMATS, Format, plain_clues
from fastnono._formats.json_text import MalformedJson
from fastnono._formats.readings import Offer, Reading, choose
from fastnono._formats.signs import HINTS, MARKS, is_json
from fastnono._formats.source import Source, WrongSyntax, at_line
from fastnono._model.puzzle import Puzzle

NAME_THEIR_SIDES = {*MARKS, "source", "non"}
LOOK_LIKE_CODE = ("toml", "yaml")
PHOTOS = re.compile(
    rb"""(?sx) \xff\xd8\xff     # JPEG
    | GIF8[79]a
    | RIFF....WEBP
    | II\*\0 | MM\0\*           # TIFF
    | BM....\0\0\0\0
    """
)


def guess(source: Source) -> tuple[Format, Iterator[Puzzle]]:
    if PHOTOS.match(source.data):
        raise FormatError(
            "this is an image, not a puzzle; use `fastnono make` or Puzzle.from_image"
        )
    if source.is_binary:
        return _read_as("png" if source.data.startswith(b"\x89PNG") else "pbm", source)
    source.is_guessed = True
    if is_json(source.text):
        # What JSON's own parser takes is JSON, though the slower languages would take it too.
        with suppress(MalformedJson, WrongSyntax):
            return _begun_as_json(source)
    worded = re.sub(r"\n[\d \t\n]*\n", "\n", source.text)  # lines of clues hold no mark
    marked = [name for name, test in MARKS.items() if test(worded)]
    if len(marked) == 1 and marked[0] not in LOOK_LIKE_CODE:
        return _read_as(marked[0], source)
    offers = _nearest_first(marked, source)
    if all(map(_is_far, offers)):
        offers = _with_hinted(offers, marked, source)
    unknown = FormatError("cannot tell the format from the content; name the format")
    reading = choose([*offers, unknown])
    if reading.layout:
        source.assume_layout(reading.layout)
    return FORMATS[reading.format], iter(reading.puzzles)


def _read_as(name: str, source: Source) -> tuple[Format, Iterator[Puzzle]]:
    """Hands a file to its one reader, which yields the puzzles as it comes to them."""
    return FORMATS[name], FORMATS[name].read(source)


def _begun_as_json(source: Source) -> tuple[Format, Iterator[Puzzle]]:
    """Reads the first puzzle at once, so that a text which is not JSON can go to other readers."""
    format, puzzles = _read_as("json", source)
    try:
        return format, chain([next(puzzles)], puzzles)
    except FormatError as error:
        if source.text.lstrip().startswith(("{", "[")):
            raise
        raise WrongSyntax(error.reason) from None  # the object may be part of something else


def _with_hinted(marked: list[Offer], tried: list[str], source: Source) -> list[Offer]:
    hinted = [name for name, test in HINTS.items() if name not in tried and test(source.text)]
    others = _nearest_first(hinted, source)
    # Source code only looks like TOML or YAML, so its own fault says more.
    return others + marked if "source" in hinted else marked + others


def _nearest_first(names: list[str], source: Source) -> list[Offer]:
    return sorted((offer for name in names for offer in _offers(name, source)), key=_is_far)


def _is_far(offer: Offer) -> bool:
    return isinstance(offer, WrongSyntax)


def _offers(name: str, source: Source) -> list[Offer]:
    """Lists a reader's readings, or its fault. Only plain clues may have more than one."""
    before = len(source.assumptions)
    try:
        if name == "plain":
            with at_line(None):
                return plain_clues.offers(source)
        puzzles = list(FORMATS[name].read(source))
    except FormatError as error:
        return [error]
    finally:  # what a reader assumes is told only if its reading is chosen
        layouts = [assumption.choice for assumption in source.assumptions[before:]]
        del source.assumptions[before:]
    layout = layouts[0] if layouts else ""
    is_explicit = name in NAME_THEIR_SIDES and not layout
    return [Reading(puzzles, name, layout, is_explicit, option=name)]
