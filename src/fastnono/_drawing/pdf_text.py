"""Measuring, breaking and writing the texts of a PDF, in embedded fonts."""

import hashlib
import io
from pathlib import Path

from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from fastnono._drawing.lettering import (
    FontPath,
    cannot_shape,
    font_paths,
    letter_to_shape,
    runs,
    unusable_font,
    visible,
)

LEAST_SIZE = 7  # points
LONGEST_LINE, LONGEST_PARAGRAPH = 400, 1000  # letters


class _Font:
    def __init__(self, path: str) -> None:
        data = Path(path).read_bytes()
        digest = hashlib.sha256(data).hexdigest()[:8]
        self.name = f"fastnono-{digest}"
        try:
            font = ttfonts.TTFont(self.name, io.BytesIO(data))
        except Exception as error:  # a damaged file fails in many ways
            raise unusable_font(path, error) from None
        # ReportLab takes two fonts with one face name for the same, as it would take the whole of
        # DejaVu Sans for our part of it.
        font.face.name += f"-{digest}".encode()
        pdfmetrics.registerFont(font)
        self._glyphs = font.face.charToGlyph

    def has(self, letter: str) -> bool:
        return bool(self._glyphs.get(ord(letter)))  # glyph 0 is the box


class Typesetter:
    def __init__(self, font: FontPath | None) -> None:
        self._fonts = [_Font(path) for path in font_paths(font)]
        self.clue_font = self._fonts[-1].name

    def width(self, text: str, size: float) -> float:
        parts = self._runs(visible(text[:LONGEST_LINE]))
        return sum(pdfmetrics.stringWidth(run, font.name, size) for font, run in parts)

    def wrap(self, text: str, size: float, room: float) -> list[str]:
        """Breaks a text at spaces, or between letters where a line has none, as in Chinese."""
        lines = []
        for paragraph in text[:LONGEST_PARAGRAPH].splitlines():
            rest = visible(paragraph)
            while rest:
                end = self._letters_within(rest, size, room)
                if end < len(rest) and " " in rest[: end + 1]:
                    end = rest.rindex(" ", 0, end + 1)
                lines.append(rest[:end])
                rest = rest[end:].lstrip()
        return lines

    def write(
        self, canvas: Canvas, text: str, middle: float, top: float, size: float, room: float
    ) -> None:
        """Writes one centred line. A long text shrinks, and is then cut short."""
        text = visible(text)[:LONGEST_LINE]
        size = max(LEAST_SIZE, min(size, room / max(self.width(text, 1), 1)))
        if self.width(text, size) > room + 0.01:
            end = self._letters_within(text, size, room - self.width("\u2026", size))
            text = f"{text[:end]}\u2026"
        line = canvas.beginText(middle - self.width(text, size) / 2, top - size)
        for font, run in self._runs(text):
            line.setFont(font.name, size)
            line.textOut(run)
        canvas.setFillColor("#000000")
        canvas.drawText(line)

    def _runs(self, text: str) -> list[tuple[_Font, str]]:
        if letter := letter_to_shape(text):
            raise cannot_shape(text, letter, "which fastnono cannot do in a PDF")
        return runs(text, self._fonts)

    def _letters_within(self, text: str, size: float, room: float) -> int:
        """Counts the first letters that fit the room. One always does."""
        fonts = [font for font, run in self._runs(text) for _ in run]
        for count, (font, letter) in enumerate(zip(fonts, text, strict=True)):
            room -= pdfmetrics.stringWidth(letter, font.name, size)
            if room < 0:
                return max(count, 1)
        return len(text)
