"""Captioned sheets on the pages of a vector PDF, centred in equal slots."""

import io
import warnings
from collections.abc import Sequence
from itertools import takewhile
from typing import Any, NamedTuple

from reportlab.pdfgen.canvas import Canvas

from fastnono._base.markup import for_terminal
from fastnono._drawing.lettering import FontPath
from fastnono._drawing.page import CELL, Page
from fastnono._drawing.pdf_text import LEAST_SIZE, Typesetter
from fastnono._drawing.sheet import Sheet

# All in points.
GUTTER = 18  # more margin on the side that is bound
GAP, LINE = 14, 13
LEAST_CLUE = 6
SWATCH, LEAST_ENTRY = 10, 30  # the side of a colour in the key, and its width with its name
LAYOUTS = [(3, 4), (2, 3), (2, 2), (1, 2), (1, 1)]  # slots across and down, from the densest

Key = list[tuple[str, str]]  # each colour's value and name


class Figure(NamedTuple):
    sheet: Sheet
    captions: list[str]  # a heading, and notes
    key: Key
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
    def __init__(self, size: tuple[float, float], title: str, font: FontPath | None) -> None:
        self.typesetter = Typesetter(font)
        self.file, (self.width, self.height) = io.BytesIO(), size
        self.margin = min(size) / 14
        # Its first font would otherwise be Helvetica, which is not embedded.
        first: Any = self.typesetter.clue_font  # which the stubs take for a number
        self.canvas = Canvas(self.file, size, invariant=1, pageCompression=1, initialFontName=first)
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
        """Starts on a fresh page. Each page takes as many figures as stay large enough."""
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
        is_bound_on_left = self.canvas.getPageNumber() % 2 == 1
        left = self.margin + GUTTER if is_bound_on_left else self.margin
        width, height = self.width - 2 * self.margin - GUTTER, self.height - 2 * self.margin
        return Area(left, self.height - self.margin, width, height)

    def _turn_page(self) -> Area:
        footer = self._free_area()._replace(top=self.margin * 0.75)
        self._write(str(self.canvas.getPageNumber()), footer, 8)
        self.canvas.showPage()
        return self._free_area()

    def _slots_for(self, figures: Sequence[Figure], area: Area) -> list[Area] | None:
        """Chooses the roomiest of the layouts that hold most of these figures, in order."""

        def is_large_enough(figure_and_slot: tuple[Figure, Area]) -> bool:
            figure, slot = figure_and_slot
            return self._cell_in(figure, slot) >= figure.cells[0]

        choices = []
        for across, down in LAYOUTS:
            slots = area.slots(across, down)
            held = len(list(takewhile(is_large_enough, zip(figures, slots, strict=False))))
            if held == min(len(slots), len(figures)):
                choices.append((held, -len(slots), slots[:held]))
        return max(choices)[2] if choices else None

    def _place(self, figure: Figure, slot: Area) -> None:
        page, scale = Page(figure.sheet).drawn(), self._cell_in(figure, slot) / CELL
        if page.labels and (size := scale * min(one.size for one in page.labels)) < LEAST_CLUE:
            warnings.warn(
                f"{figure.captions[0]} has clues of {size:.1f} points, below {LEAST_CLUE} points; "
                "use larger paper",
                stacklevel=4,
            )
        slot = slot.below((slot.height - self._text_height(figure, slot) - scale * page.height) / 2)
        for number, caption in enumerate(figure.captions):
            self._write(caption, slot, 9 if number else 11)
            slot = slot.below(LINE)
        self._draw(page, slot.left + (slot.width - scale * page.width) / 2, slot.top, scale)
        self._draw_key(figure.key, slot.below(scale * page.height))

    def _cell_in(self, figure: Figure, slot: Area) -> float:
        page, height = Page(figure.sheet), max(1, slot.height - self._text_height(figure, slot))
        return min(figure.cells[1], CELL * slot.width / page.width, CELL * height / page.height)

    def _text_height(self, figure: Figure, slot: Area) -> float:
        _, rows = self._key_rows(figure.key, slot.width)
        return LINE * (len(figure.captions) + len(rows))

    def _key_rows(self, key: Key, room: float) -> tuple[float, list[Key]]:
        """Returns a width that holds any one colour with its name, and the key in rows."""
        widest = max((self.typesetter.width(name, LEAST_SIZE) for _, name in key), default=0)
        step = min(room, max(LEAST_ENTRY, SWATCH + widest + 8))
        across = int(room / step)
        return step, [key[first : first + across] for first in range(0, len(key), across)]

    def _draw_key(self, key: Key, area: Area) -> None:
        step, rows = self._key_rows(key, area.width)
        self.canvas.setLineWidth(0.5)
        for row in rows:
            left = area.left + (area.width - step * len(rows[0])) / 2
            for value, name in row:
                self.canvas.setFillColor(value)
                self.canvas.rect(left, area.top - SWATCH, SWATCH, SWATCH, fill=1)
                width = min(self.typesetter.width(name, LEAST_SIZE), step - SWATCH - 3)
                self._write(name, Area(left + SWATCH + 3, area.top - 0.5, width, LINE), LEAST_SIZE)
                left += step
            area = area.below(LINE)

    def _paragraph(self, text: str, area: Area, size: float) -> Area:
        """Writes a text in as many lines as it needs, and returns the room below it."""
        lines = self.typesetter.wrap(text, size, area.width)
        for line in lines:
            self._write(line, area, size)
            area = area.below(1.35 * size)
        return area.below(GAP / 2) if lines else area

    def _write(self, text: str, area: Area, size: float) -> None:
        """Writes one line, centred at the top of an area."""
        middle = area.left + area.width / 2
        self.typesetter.write(self.canvas, text, middle, area.top, size, area.width)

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
            canvas.setFont(self.typesetter.clue_font, size)
            canvas.drawCentredString(x, -y, text)
        canvas.restoreState()
