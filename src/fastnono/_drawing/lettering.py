"""Choosing a font for each letter of a text, and refusing a text that would come out wrong."""

import os
import re
import unicodedata
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Protocol, TypeAlias, TypeVar

from fastnono._base.errors import InvalidInput, show

FontPath: TypeAlias = str | os.PathLike[str]

# A part of DejaVu Sans, with its Latin, Greek and Cyrillic. Clues are always set in it.
FONT = str(Path(__file__).with_name("font") / "DejaVuSans.ttf")

_JOINERS = "\u200c\u200d"
_CONTROLS = "[\0-\x1f\x7f-\x9f\ud800-\udfff]"
# Soft hyphens, marks of direction, variation selectors, tags and others that have no shape.
_INVISIBLE = (
    "[\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e01ef]"
)
_ACCENTS = "[\u0300-\u036f]"  # which fonts lay over the letter before without help
_JOINING_LEFT_TO_RIGHT = "[\u1100-\u11ff\u1800-\u18af]"  # Hangul's jamo, and Mongolian


class Font(Protocol):
    def has(self, letter: str) -> bool: ...


AnyFont = TypeVar("AnyFont", bound=Font)


def font_paths(font: FontPath | None) -> list[str]:
    """Returns the fonts to take letters from: the user's first, and then our own."""
    if font is None:
        return [FONT]
    if not isinstance(font, str | os.PathLike):
        raise TypeError(f"font must be the path of a TrueType font, not {show(font)}")
    return [os.fsdecode(font), FONT]


def unusable_font(path: str, error: Exception) -> InvalidInput:
    return InvalidInput(f"{path!r} is not a TrueType font that can be used here: {error}")


def visible(text: str, *, keep_joiners: bool = False) -> str:
    """Returns a text on one line, with composed accents and without what has no shape."""
    text = re.sub(_INVISIBLE, "", text)
    if not keep_joiners:
        text = re.sub(f"[{_JOINERS}]", "", text)
    return unicodedata.normalize("NFC", re.sub(_CONTROLS, "\ufffd", " ".join(text.split())))


def letter_to_shape(text: str) -> str | None:
    """Finds a letter that would be wrong if the text were set one by one from the left."""
    for letter in text:
        is_right_to_left = unicodedata.bidirectional(letter) in ("R", "AL")
        is_mark = unicodedata.category(letter).startswith("M") and not re.match(_ACCENTS, letter)
        if is_right_to_left or is_mark or re.match(_JOINING_LEFT_TO_RIGHT, letter):
            return letter
    return None


def cannot_shape(text: str, letter: str, why: str) -> InvalidInput:
    return InvalidInput(
        f"cannot draw {show(text)}: {_named(letter)} belongs to a script that needs shaping or "
        f"right-to-left order, {why}; SVG and the page to play show any script"
    )


def missing_letter(text: str, letter: str) -> InvalidInput:
    return InvalidInput(
        f"cannot draw {show(text)}: the font has no {_named(letter)}; "
        "name a TrueType font that has it, with font= or --font"
    )


def runs(text: str, fonts: Sequence[AnyFont]) -> list[tuple[AnyFont, str]]:
    """Cuts a text into runs of letters, each with the first of the fonts that has them."""

    def font_for(letter: str) -> AnyFont:
        for font in fonts:
            if font.has(letter):
                return font
        raise missing_letter(text, letter)

    return [(font, "".join(letters)) for font, letters in groupby(text, font_for)]


def _named(letter: str) -> str:
    code = f"U+{ord(letter):04X} {unicodedata.name(letter, '')}"
    return f"{letter!r} ({code.strip()})"
