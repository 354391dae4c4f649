"""Captioned sheets on the pages of a vector PDF, as many to a page as fit."""

import io
from collections.abc import Iterable
from typing import NamedTuple

from reportlab.lib import pagesizes
from reportlab.pdfbase import pdfmetrics, ttfonts
from reportlab.pdfgen.canvas import Canvas

from fastnono._base.markup import for_terminal
from fastnono._drawing.page import BORDER, CELL, FONT, Page
from fastnono._drawing.sheet import Sheet

PAPERS = {"a4": pagesizes.A4, "letter": pagesizes.LETTER}
FONT_NAME = "fastnono"
# All in points.
MARGIN, GAP, CAPTION, LEAST_WIDTH = 42, 16, 28, 110


class Figure(NamedTuple):
    sheet: Sheet
    title: str
    note: str
    cell: float  # the most that a cell may take


class Book:
    def __init__(self, paper: str) -> None:
        pdfmetrics.registerFont(ttfonts.TTFont(FONT_NAME, FONT))
        self.file, (self.width, self.height) = io.BytesIO(), PAPERS[paper]
        self.canvas = Canvas(self.file, PAPERS[paper], invariant=1, pageCompression=1)
        self.canvas.setCreator("fastnono")

    def add_part(self, figures: Iterable[Figure], heading: str = "") -> None:
        """From a fresh page, in rows from the top left."""
        room = self.width - 2 * MARGIN, self.height - 2 * MARGIN - CAPTION * (1 + bool(heading))
        x, top, bottom = float(MARGIN), self.height - MARGIN - CAPTION * bool(heading), self.height
        self._write(heading, MARGIN, self.height - MARGIN - 14, 16, room[0])
        for figure in figures:
            page = Page(figure.sheet).drawn()
            scale = min(figure.cell / CELL, room[0] / page.width, room[1] / page.height)
            width, height = max(scale * page.width, LEAST_WIDTH), scale * page.height + CAPTION
            if x > MARGIN and x + width > self.width - MARGIN + 0.01:
                x, top = MARGIN, bottom - GAP
            if top - height < MARGIN - 0.01:
                self._end_page()
                x, top, bottom = MARGIN, self.height - MARGIN, self.height
            inset = scale * BORDER
            self._write(figure.title, x + inset, top - 12, 11, width - inset)
            self._write(figure.note, x + inset, top - 24, 8, width - inset)
            self._draw(page, x, top - CAPTION, scale)
            x, bottom = x + width + GAP, min(bottom, top - height)
        self._end_page()

    def data(self) -> bytes:
        self.canvas.save()
        return self.file.getvalue()

    def _write(self, text: str, x: float, y: float, size: float, room: float) -> None:
        """Shrinks a long text, and then cuts it short."""
        text = for_terminal(" ".join(text.split())[:400])
        size = max(7, min(size, room / max(pdfmetrics.stringWidth(text, FONT_NAME, 1), 1)))
        while pdfmetrics.stringWidth(text, FONT_NAME, size) > room + 0.01:
            text = f"{text[:-2]}\u2026"
        self.canvas.setFillColor("#000000")
        self.canvas.setFont(FONT_NAME, size)
        self.canvas.drawString(x, y, text)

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

    def _end_page(self) -> None:
        self._write(str(self.canvas.getPageNumber()), self.width / 2, MARGIN / 2, 8, MARGIN)
        self.canvas.showPage()
