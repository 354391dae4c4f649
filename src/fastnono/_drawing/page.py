"""A sheet laid out as boxes and labels, for SVG, PNG and PDF alike."""

from itertools import groupby
from typing import NamedTuple
from unicodedata import east_asian_width

from fastnono._drawing.sheet import UNKNOWN_PAINT, Sheet, ink_on
from fastnono._model.grid import cell_colors
from fastnono._model.palette import BLACK, WHITE, channels

CELL = 20
BORDER = 10
TITLE_HEIGHT = 30
RULE, FAINT, TINT, MARK = "#303030", "#b0b0b0", "#ffe9b8", "#ff8c00"
LEAST_PALE = 232  # a colour with no channel below this cannot be told from the paper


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
        self.head = BORDER + TITLE_HEIGHT if sheet.title else BORDER
        self.top = self.head + CELL * max((len(clue) or 1 for clue in sheet.columns), default=0)
        self.width = self.left + CELL * sheet.grid.width + BORDER
        self.height = self.top + CELL * sheet.grid.height + BORDER
        self.boxes = [Box(0, 0, self.width, self.height, WHITE)]
        self.labels: list[Label] = []  # the clues' numbers
        self.title: Label | None = None
        self.is_shaded = False

    def drawn(self) -> "Page":
        """Fills in the boxes and labels. Until then only the size is known, which is quick."""
        if title := " ".join(self.sheet.title.split()):
            ems = sum(1 if east_asian_width(letter) in ("W", "F") else 2 / 3 for letter in title)
            size = min(16, (self.width - BORDER) / ems)
            self.title = Label(self.width / 2, BORDER + 16, title, size, BLACK)
        self._shade_unknown_cells()
        self._add_tints()
        self._add_cells()
        self._add_clues()
        self._add_rules()
        self._add_marks()
        return self

    def _shade_unknown_cells(self) -> None:
        """Unknown cells are bare paper, unless some filled cells look like that too."""
        grid, palette = self.sheet.grid, self.sheet.palette
        if grid.is_complete:
            return
        if any(min(channels(palette[color])) >= LEAST_PALE for color in cell_colors(grid)):
            size = CELL * grid.width, CELL * grid.height
            self.boxes.append(Box(self.left, self.top, *size, UNKNOWN_PAINT))
            self.is_shaded = True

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
                if paint and (paint != WHITE or self.is_shaded):
                    self.boxes.append(Box(x, y, width, CELL, paint))
                x += width
            if not dotted:
                continue
            for column, cell in enumerate(sheet.grid[row]):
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
            ink = ink_on(paper)
        size = min(12, 28 / len(str(length)))
        self.labels.append(Label(x + CELL / 2, y + CELL / 2 + 0.36 * size, str(length), size, ink))

    def _add_rules(self) -> None:
        """Every fifth rule is heavier, and so are the edges. They run on through the margins."""
        width, height = self.sheet.grid.width, self.sheet.grid.height
        heavy_rows, heavy_columns = {*range(0, height, 5), height}, {*range(0, width, 5), width}
        faint_rows, faint_columns = {*range(height)} - heavy_rows, {*range(width)} - heavy_columns
        self._add_rules_at(faint_rows, faint_columns, FAINT, weight=1)
        self._add_rules_at(heavy_rows, heavy_columns, RULE, weight=2)

    def _add_rules_at(self, rows: set[int], columns: set[int], color: str, weight: int) -> None:
        half = weight // 2
        across, down = self.width - 2 * BORDER + half, self.height - BORDER - self.head + half
        for row in sorted(rows):
            self.boxes.append(Box(BORDER, self.top + CELL * row - half, across, weight, color))
        for column in sorted(columns):
            self.boxes.append(Box(self.left + CELL * column - half, self.head, weight, down, color))
