"""Captioned sheets on the pages of a vector PDF, centred in equal slots."""

import io
import warnings
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from fastnono._base.markup import for_terminal
from fastnono._drawing.page import CELL, FONT, Page
from fastnono._drawing.sheet import Sheet

FONT_NAME = "fastnono"
# All in points.
GUTTER = 18  # more margin on the side that is bound
GAP, LINE = 14, 13
LEAST_CLUE = 6
LAYOUTS = [(3, 4), (2, 3), (2, 2), (1, 2), (1, 1)]  # slots across and down, from the densest


class Figure(NamedTuple):
    sheet: Sheet
    captions: list[str]  # a heading, and notes
    key: list[tuple[str, str]]  # each colour's value and name
    cells: tuple[float, float]  # the size below which a cell wants a larger slot, and the largest


class Area(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    def slots(self, across: int, down: int) -> list["Area"]:
        width, height = (self.width + GAP) / across, (self.height + GAP) / down
        return [
            Area(self.left + x * width, self.top - y * height, width - GAP, height - GAP)
            for y in range(down)
            for x in range(across)
        ]

    def below(self, used: float) -> "Area":
        return self._replace(top=self.top - used, height=self.height - used)


class Book:
    def __init__(self, size: tuple[float, float], title: str) -> None:
        pdfmetrics.registerFont(ttfonts.TTFont(FONT_NAME, FONT))
        self.file, (self.width, self.height) = io.BytesIO(), size
        self.margin = min(size) / 14
        # Its first font would otherwise be Helvetica, which is not embedded.
        font: Any = FONT_NAME  # which the stubs take for a number
        self.canvas = Canvas(self.file, size, invariant=1, pageCompression=1, initialFontName=font)
        self.canvas.setCreator("fastnono")
        self.canvas.setTitle(for_terminal(title))
        self.canvas.setAuthor("")
        self.canvas.setSubject("")

    def add_cover(self, title: str, subtitle: str, sheet: Sheet) -> None:
        area = self._free_area()
        area = self._paragraph(title, area.below(area.height / 6), min(34, area.width / 11))
        area = self._paragraph(subtitle, area, 13)
        self._place(Figure(sheet, [], [], (0, 30)), area.below(area.height / 8).slots(1, 2)[0])
        self.canvas.showPage()

    def add_part(self, figures: Sequence[Figure], heading: str, text: str = "") -> None:
        """From a fresh page. Each page takes as many of the next figures as stay large enough."""
        area = self._paragraph(text, self._paragraph(heading, self._free_area(), 16), 9)
        if figures and self._slots_for(figures[:1], area) is None and text:
            area = self._turn_page()
        done = 0
        while done < len(figures):
            coming = figures[done : done + 12]
            slots = self._slots_for(coming, area) or [area]
            for figure, slot in zip(coming, slots, strict=False):
                self._place(figure, slot)
            done, area = done + len(slots), self._turn_page()

    def data(self) -> bytes:
        self.canvas.save()
        return self.file.getvalue()

    def _free_area(self) -> Area:
        left = self.margin + GUTTER * (self.canvas.getPageNumber() % 2)
        width, height = self.width - 2 * self.margin - GUTTER, self.height - 2 * self.margin
        return Area(left, self.height - self.margin, width, height)

    def _turn_page(self) -> Area:
        footer = self._free_area()._replace(top=self.margin * 0.75)
        self._write(str(self.canvas.getPageNumber()), footer, 8)
        self.canvas.showPage()
        return self._free_area()

    def _slots_for(self, figures: Sequence[Figure], area: Area) -> list[Area] | None:
        """The roomiest of the layouts that hold most of these figures, in order."""
        choices = []
        for across, down in LAYOUTS:
            slots = area.slots(across, down)
            pairs = zip(figures, slots, strict=False)
            held = len(list(takewhile(lambda pair: _cell_in(*pair) >= pair[0].cells[0], pairs)))
            if held == min(len(slots), len(figures)):
                choices.append((held, -len(slots), slots[:held]))
        return max(choices)[2] if choices else None

    def _place(self, figure: Figure, slot: Area) -> None:
        page, scale = Page(figure.sheet).drawn(), _cell_in(figure, slot) / CELL
        if page.labels and (size := scale * min(one.size for one in page.labels)) < LEAST_CLUE:
            warnings.warn(
                f"{figure.captions[0]} has clues of {size:.1f} points, below {LEAST_CLUE} points; "
                "use larger paper",
                stacklevel=4,
            )
        slot = slot.below((slot.height - _text_height(figure) - scale * page.height) / 2)
        for number, caption in enumerate(figure.captions):
            self._write(caption, slot, 9 if number else 11)
            slot = slot.below(LINE)
        self._draw(page, slot.left + (slot.width - scale * page.width) / 2, slot.top, scale)
        self._draw_key(figure.key, slot.below(scale * page.height))

    def _draw_key(self, key: list[tuple[str, str]], area: Area) -> None:
        step = min(48, area.width / max(1, len(key)))
        for number, (value, name) in enumerate(key):
            left = area.left + area.width / 2 + step * (number - len(key) / 2)
            self.canvas.setFillColor(value)
            self.canvas.setLineWidth(0.5)
            self.canvas.rect(left + step / 4, area.top - 10, step / 2, 10, fill=1)
            self._write(name, Area(left, area.top - 12, step, LINE), 7)

    def _paragraph(self, text: str, area: Area, size: float) -> Area:
        """Returns the room below it."""
        lines = simpleSplit(for_terminal(text[:1000]), FONT_NAME, size, area.width)
        for line in lines:
            self._write(line, area, size)
            area = area.below(1.35 * size)
        return area.below(GAP / 2 * bool(lines))

    def _write(self, text: str, area: Area, size: float) -> None:
        """Centred at the top. It shrinks a long text, and then cuts it short."""
        text = for_terminal(" ".join(text.split())[:400])
        size = max(7, min(size, area.width / max(pdfmetrics.stringWidth(text, FONT_NAME, 1), 1)))
        while len(text) > 1 and pdfmetrics.stringWidth(text, FONT_NAME, size) > area.width + 0.01:
            text = f"{text[:-2]}\u2026"
        self.canvas.setFillColor("#000000")
        self.canvas.setFont(FONT_NAME, size)
        self.canvas.drawCentredString(area.left + area.width / 2, area.top - size, text)

    def _draw(self, page: Page, left: float, top: float, scale: float) -> None:
        canvas = self.canvas
        canvas.saveState()
        canvas.translate(left, top)
        canvas.scale(scale, scale)
        for x, y, width, height, color in page.boxes[1:]:  # the first is the paper
            canvas.setFillColor(color)
            canvas.rect(x, -y - height, width, height, stroke=0, fill=1)
        for x, y, text, size, color in page.labels:
            canvas.setFillColor(color)
            canvas.setFont(FONT_NAME, size)
            canvas.drawCentredString(x, -y, text)
        canvas.restoreState()


def _text_height(figure: Figure) -> float:
    return LINE * (len(figure.captions) + 2 * bool(figure.key))


def _cell_in(figure: Figure, slot: Area) -> float:
    page, height = Page(figure.sheet), max(1, slot.height - _text_height(figure))
    return min(figure.cells[1], CELL * slot.width / page.width, CELL * height / page.height)
