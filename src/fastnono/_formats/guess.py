"""Finds the readers that could apply to a file with no telling name. readings.py chooses."""

import re
from collections.abc import Iterator

from fastnono._base.errors import FormatError
from fastnono._formats import FORMATS, Format, pattern, puzzlink
from fastnono._formats.readings import Reading, choose
from fastnono._formats.source import Source, WrongSyntax
from fastnono._model.puzzle import Puzzle

_KEY = r"[\"']?(?:row|col)[\w-]*+[\"']?[ \t]*+"
# A line that starts so puts a file plainly in the format, unless its parser finds other syntax.
MARKS = {
    "xml": r"<(?:\?xml|puzzle|html|!doctype)",
    "json": r'(?:ipuz\s*+\(\s*+|\[\s*+)?\{\s*+"',  # which hands on to ipuz
    "pbm": r"P1(?:$|\s++[\d#])",
    "tournament": r"\$ ?\d++\s*?$",
    "cnf": r"p cnf \d",
    "olsak": r":",
    "gno": r"\[dim[a-z ]*+\]",
    "dzn": r"(?:\w++\s*+=\s*+\d++;\s*+){,4}(?:maxlen|row_rules)\s*+=",
    "toml": rf"\[clues\]|{_KEY}=\s*+(?:\[|\"\"\")",
    "ini": r"\[clues\]",
    "yaml": rf"(?:- )?{_KEY}:\s*+(?:#.*\s*+)?(?:-[ \t]|\[\s*+\[|[|>&])",
    "puzzlink": rf"(?!#|//|;)[^\n?&]*+[^\n]*?{puzzlink.LINK.pattern.removeprefix('(?i)')}",
    "pattern": pattern.MARK,
}
# A file with no mark is offered to each of these readers that finds such a line.
HINTS = {
    "source": rf"[^\n:]{{,60}}?{_KEY}[][\d ]*+[=:][\w. \[\]]{{,30}}?\s*+[\[({{]\s*+[\[({{]",
    "non": r"(?:rows|columns)[ \t:\d]*+(?:$|#)",
    "tournament": r"[\d\t]*?\d\t\d",
    "plain": r"[\[({ ]*+\d|(?:row|col|[rc] ?\d)",
    "nin": r"\d",
    "picture": r"(?:[^\s2-9a-z]|[xo])[^\n2-9]++$|[a-z ]++[.#][.#a-z ]*+$",
    "rosetta": r"(?-i:[A-Z0]++(?:[ \t]++[A-Z0]++)*+)\s*?$",
}
NAME_THEIR_SIDES = {*MARKS, "source", "non"}
PHOTOS = re.compile(rb"(?s)\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0\0\0\0")


def guess(source: Source) -> tuple[Format, Iterator[Puzzle]]:
    if binary := _binary_format(source.data):
        return binary, binary.read(source)
    source.is_guessed = True
    marked = _found(re.sub(r"\n[\d \t\n]*\n", "\n", source.text), MARKS)  # clues hold no mark
    if len(marked) == 1 and marked[0] not in ("toml", "yaml"):
        return FORMATS[marked[0]], FORMATS[marked[0]].read(source)  # one puzzle at a time
    offers = [_offer(source, name) for name in marked]
    if all(map(_is_far, offers)):
        hinted = _found(source.text, HINTS)
        others = sorted((_offer(source, name) for name in hinted), key=_is_far)
        # Source code only looks like TOML or YAML, so its own fault says more.
        offers = others + offers if "source" in hinted else offers + others
    unknown = FormatError("cannot tell the format from the content; name the format")
    reading = choose([*offers, unknown])
    if reading.layout:
        source.assume_layout(reading.layout)
    return FORMATS[reading.format], iter(reading.puzzles)


def _is_far(offer: Reading | FormatError) -> bool:
    return isinstance(offer, WrongSyntax)


def _binary_format(data: bytes) -> Format | None:
    if PHOTOS.match(data):
        raise FormatError(
            "this is an image, not a puzzle; use `fastnono make` or Puzzle.from_image"
        )
    if data.startswith(b"\x89PNG"):
        return FORMATS["png"]
    return FORMATS["pbm"] if re.match(rb"(?i)\s*P4[\s#]", data) else None


def _found(text: str, signs: dict[str, str]) -> list[str]:
    lines = f"\n{text}"
    return [name for name in signs if re.search(rf"(?mi)\n[^\S\n]*+(?:{signs[name]})", lines)]


def _offer(source: Source, name: str) -> Reading | FormatError:
    before = len(source.assumptions)
    try:
        puzzles = list(FORMATS[name].read(source))
    except FormatError as error:
        return error
    finally:
        layouts = [one.choice for one in source.assumptions[before:]]
        del source.assumptions[before:]
    return Reading(puzzles, name, "".join(layouts[:1]), name in NAME_THEIR_SIDES and not layouts)
