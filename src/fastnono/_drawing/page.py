"""A sheet laid out as boxes and labels, for SVG, PNG and PDF alike."""

from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from fastnono._drawing.sheet import Sheet
from fastnono._model.palette import BLACK, WHITE, is_dark

FONT = str(Path(__file__).with_name("font") / "DejaVuSans.ttf")  # its Latin, Greek and Cyrillic
CELL = 20
BORDER = 10
RULE, FAINT, TINT, MARK = "#303030", "#b0b0b0", "#ffe9b8", "#ff8c00"


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    color: str


class Label(NamedTuple):
    x: float  # of its middle
    y: float  # of its baseline
    text: str
    size: float
    color: str


class Page:
    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self.left = BORDER + CELL * max((len(clue) or 1 for clue in sheet.rows), default=0)
        self.head = BORDER + CELL * 3 // 2 * bool(sheet.title)
        self.top = self.head + CELL * max((len(clue) or 1 for clue in sheet.columns), default=0)
        self.width = self.left + CELL * sheet.grid.width + BORDER
        self.height = self.top + CELL * sheet.grid.height + BORDER
        self.boxes = [Box(0, 0, self.width, self.height, WHITE)]
        self.labels: list[Label] = []

    def drawn(self) -> "Page":
        """Fills in the boxes and labels. Until then only the size is known, which is quick."""
        if title := " ".join(self.sheet.title.split()):
            size = min(16, 1.5 * (self.width - BORDER) / len(title))
            self.labels.append(Label(self.width / 2, BORDER + 16, title, size, BLACK))
        self._add_tints()
        self._add_cells()
        self._add_clues()
        self._add_rules()
        self._add_marks()
        return self

    def _add_tints(self) -> None:
        for row in self.sheet.marked_rows:
            self.boxes.append(
                Box(BORDER, self.top + CELL * row, self.width - 2 * BORDER, CELL, TINT)
            )
        for column in self.sheet.marked_columns:
            height = self.height - BORDER - self.head
            self.boxes.append(Box(self.left + CELL * column, self.head, CELL, height, TINT))

    def _add_marks(self) -> None:
        for row, column in sorted(self.sheet.marks):
            x, y, far = self.left + CELL * column, self.top + CELL * row, CELL - 3
            self.boxes += [Box(x, y + down, CELL, 3, MARK) for down in (0, far)]
            self.boxes += [Box(x + across, y, 3, CELL, MARK) for across in (0, far)]

    def _add_cells(self) -> None:
        """While there are unknown cells, an empty one has a dot to tell it from them."""
        sheet, dotted = self.sheet, not self.sheet.grid.is_complete and not self.sheet.reveal
        for row in range(sheet.grid.height):
            x, y = self.left, self.top + CELL * row
            for paint, run in groupby(sheet.paints(row)):
                width = CELL * len(list(run))
                if paint and paint != WHITE:
                    self.boxes.append(Box(x, y, width, CELL, paint))
                x += width
            for column, cell in enumerate(sheet.grid[row] if dotted else ()):
                if cell == 0:
                    self.boxes.append(Box(self.left + CELL * column + 8, y + 8, 4, 4, "#808080"))

    def _add_clues(self) -> None:
        for row, clue in enumerate(self.sheet.rows):
            for back, block in enumerate(reversed(clue or [(0, 0)]), 1):
                self._add_block(self.left - CELL * back, self.top + CELL * row, *block)
        for column, clue in enumerate(self.sheet.columns):
            for back, block in enumerate(reversed(clue or [(0, 0)]), 1):
                self._add_block(self.left + CELL * column, self.top - CELL * back, *block)

    def _add_block(self, x: int, y: int, length: int, color: int) -> None:
        ink = BLACK
        if color and self.sheet.has_colors:
            paper = self.sheet.palette[color]
            self.boxes.append(Box(x + 1, y + 1, CELL - 2, CELL - 2, paper))
            ink = WHITE if is_dark(paper) else BLACK
        size = min(12, 28 / len(str(length)))
        self.labels.append(Label(x + CELL / 2, y + CELL / 2 + 0.36 * size, str(length), size, ink))

    def _add_rules(self) -> None:
        """Every fifth is heavier, and so are the edges. They run on through the margins."""
        width, height = self.sheet.grid.width, self.sheet.grid.height
        right, bottom = self.width - BORDER, self.height - BORDER
        for heavy, color, weight in ((False, FAINT, 1), (True, RULE, 2)):
            for row in range(height + 1):
                if heavy == (row % 5 == 0 or row == height):
                    y = self.top + CELL * row - weight // 2
                    self.boxes.append(Box(BORDER, y, right - BORDER + heavy, weight, color))
            for column in range(width + 1):
                if heavy == (column % 5 == 0 or column == width):
                    x = self.left + CELL * column - weight // 2
                    self.boxes.append(Box(x, self.head, weight, bottom - self.head + heavy, color))
