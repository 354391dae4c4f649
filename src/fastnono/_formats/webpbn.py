"""webpbn's XML: sets of puzzles, with colour, a goal and saved progress."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from string import ascii_letters, digits
from typing import Any
from xml.etree.ElementTree import Element

from fastnono._base.checks import check_size
from fastnono._base.errors import FormatError, show
from fastnono._base.markup import for_xml
from fastnono._formats.clue_text import BLOTS, TRIANGLES, read_block, with_whole_numbers
from fastnono._formats.colors import Colors, names_to_write, palette_to_write
from fastnono._formats.source import Source
from fastnono._formats.xml_tree import Document, text_of, word_of
from fastnono._model.extras import credits_of, extras_for, goals_of, saved_games
from fastnono._model.grid import UNKNOWN_BYTE, Grid, cells_of
from fastnono._model.palette import BLACK, WHITE, parse_color
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import pairs_of

TEXTS = ("source", "id", "title", "author", "authorid", "copyright", "description", "note")
LICENSE = "License: "  # starts the last line of the note, since the format has no element for it
BUILT_IN = {"white": (".", WHITE), "black": ("X", BLACK)}
SYMBOLS = ".X" + ascii_letters.replace("X", "") + digits + "".join(map(chr, range(0x100, 0x150)))


def read(source: Source) -> Iterator[Puzzle]:
    document = Document(source)
    root = document.root
    if root.tag not in ("puzzleset", "puzzle"):
        what = "an HTML page" if root.tag == "html" else f"<{root.tag}>"
        raise FormatError(f"expected <puzzleset>, found {what}", line=document.line_of(root))
    inherited = _texts(root) if root.tag == "puzzleset" else {}
    if "title" in inherited:
        inherited["collection"] = inherited.pop("title")
    for node in root.findall("puzzle") if root.tag == "puzzleset" else [root]:
        with document.at(node):
            puzzle = _Reader(document, node).puzzle(inherited | _texts(node))
        yield puzzle


def _texts(node: Element) -> dict[str, Any]:
    texts: dict[str, Any] = {
        tag: "\n".join(text_of(child).strip() for child in node.findall(tag)).strip()
        for tag in dict.fromkeys(child.tag for child in node)
        if tag in TEXTS
    }
    note, found, terms = f"\n{texts.get('note', '')}".rpartition(f"\n{LICENSE}")
    if found:
        del texts["note"]
        texts |= {"note": note[1:], "license": terms} if note else {"license": terms}
    return texts


class _Reader:
    def __init__(self, document: Document, node: Element) -> None:
        kind = word_of(node, "type", "grid")
        if kind != "grid":
            raise FormatError(TRIANGLES if kind == "triddler" else f"unknown type {show(kind)}")
        self.document, self.node, self.colors = document, node, Colors()
        self.background = word_of(node, "backgroundcolor", "white")
        self.default = word_of(node, "defaultcolor", "black")
        self.blocks: dict[tuple[str | None, str | None], tuple[int, int]] = {}  # as they were read
        self.names = {name: name for name in BUILT_IN}  # from lower case
        self.by_symbol = {symbol: name for name, (symbol, _) in BUILT_IN.items()}
        self.colors.values[0] = BUILT_IN.get(self.background, BUILT_IN["white"])[1]
        for color in node.findall("color"):
            with self.document.at(color):
                self.declare(color)

    def declare(self, color: Element) -> None:
        name, value = word_of(color, "name", ""), parse_color(text_of(color))
        if not name or not value:
            found = show(text_of(color))
            raise FormatError(f"expected a colour's name and hex value, found {found}")
        self.names[name] = color.attrib["name"].strip()
        self.by_symbol[color.get("char", "")] = name
        if name == self.background:
            self.colors.values[0] = value
        else:
            self.colors.number(self.names[name], value)

    def number(self, name: str) -> int:
        if name == self.background:
            return 0
        if name not in self.names:
            raise FormatError(f"the colour {show(name)} is not declared")
        return self.colors.number(self.names[name], BUILT_IN[name][1] if name in BUILT_IN else None)

    def block(self, count: Element) -> tuple[int, int]:
        with self.document.at(count):
            size = read_block(with_whole_numbers(text_of(count).strip()), None)
            color = self.number(word_of(count, "color", self.default))
            if not size or not color:
                raise FormatError("a block has the background's colour" if size else BLOTS)
        return size, color

    def clue(self, line: Element) -> list[tuple[int, int]]:
        blocks, stray = [], line.text or ""
        for count in line:
            if count.tail:
                stray += count.tail
            if count.tag != "count":
                stray += text_of(count)
                continue
            key = text_of(count) if len(count) else count.text, count.get("color")
            if key not in self.blocks:
                self.blocks[key] = self.block(count)
            blocks.append(self.blocks[key])
        if stray.strip():
            with self.document.at(line):
                raise FormatError(f"expected <count>, found {show(stray.strip())}")
        return blocks

    def clues(self, kind: str) -> list[list[tuple[int, int]]] | None:
        found = [node for node in self.node.findall("clues") if word_of(node, "type", "") == kind]
        if len(found) > 1:
            with self.document.at(found[1]):
                raise FormatError(f"there is a second set of {kind}")
        return list(map(self.clue, found[0].findall("line"))) if found else None

    def pictures(self, *kinds: str) -> list[tuple[Grid, str]]:
        """Reads the images of these kinds, each with its note."""
        return [
            (self.picture(image), _texts(solution).get("note", ""))
            for kind in kinds
            for solution in self.node.findall("solution")
            if word_of(solution, "type", "goal") == kind
            for image in solution.findall("image")
        ]

    def picture(self, image: Element) -> Grid:
        with self.document.at(image):
            rows = list(filter(None, map(self.squeezed, text_of(image).split("|"))))
            check_size(1, len(rows))
            symbols = [re.findall(r"\[[^][]*]|.", row) if "[" in row else row for row in rows]
            # Colours are numbered as they first appear, so the order matters.
            cells = {symbol: self.cell(symbol) for symbol in dict.fromkeys(chain(*symbols))}
            return Grid([list(map(cells.__getitem__, row)) for row in symbols])

    def squeezed(self, row: str) -> str:
        blank_is_a_cell = " " in self.by_symbol and "\n" not in row
        return row if blank_is_a_cell else "".join(row.split())

    def cell(self, symbol: str) -> int:
        if len(symbol) > 1:
            return self.cell(symbol[1]) if len(symbol) == 3 else -1
        name = self.by_symbol.get(symbol) or self.by_symbol.get(symbol.swapcase())
        if not name and symbol != "?":
            raise FormatError(f"no colour has the character {show(symbol)}")
        return self.number(name) if name else -1

    def puzzle(self, metadata: dict[str, Any]) -> Puzzle:
        rows, columns = self.clues("rows"), self.clues("columns")
        goals, games = self.pictures("goal", "solution"), self.pictures("saved")
        goal = goals[0][0] if goals else None
        metadata |= extras_for([grid for grid, _ in goals], [grid for grid, _ in games])
        for key, pictures in (("goal_notes", goals), ("saved_notes", games)):
            if any(note for _, note in pictures):
                metadata[key] = [note for _, note in pictures]
        palette, metadata = self.colors.palette(), metadata | self.colors.names()
        if rows is not None and columns is not None:
            return Puzzle(rows=rows, columns=columns, goal=goal, palette=palette, metadata=metadata)
        if goal is None:
            raise FormatError("expected clues for both rows and columns, or a goal")
        return Puzzle.from_grid(goal, palette=palette, metadata=metadata)


def write(puzzles: Sequence[Puzzle]) -> str:
    collection = puzzles[0].metadata.get("collection")
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<puzzleset>"]
    if isinstance(collection, str):
        lines.append(f"<title>{for_xml(collection)}</title>")
    for puzzle in puzzles:
        lines += _format_puzzle(puzzle)
    return "\n".join([*lines, "</puzzleset>", ""])


def _format_puzzle(puzzle: Puzzle) -> Iterator[str]:
    palette = palette_to_write(puzzle)
    names = ["white", *map(for_xml, names_to_write(puzzle, len(palette) - 1, ["white"]))]
    if palette[1:] == [BLACK]:
        names[1] = "black"
    yield f'<puzzle type="grid" defaultcolor="{names[1]}">'
    texts = {key: text for key, text in puzzle.metadata.items() if isinstance(text, str)}
    texts |= credits_of(puzzle)
    if terms := texts.get("license"):
        texts["note"] = f"{texts.get('note', '')}\n{LICENSE}{terms}".lstrip()
    for tag in TEXTS:
        if (text := texts.get(tag)) is not None:
            yield f"<{tag}>{for_xml(text)}</{tag}>"
    for name, symbol, value in zip(names, SYMBOLS, palette, strict=False):
        yield f'<color name="{name}" char="{symbol}">{value[1:]}</color>'
    openings = ["", "<count>", *(f'<count color="{name}">' for name in names[2:])]
    for kind, clues in (("columns", puzzle.columns), ("rows", puzzle.rows)):
        yield f'<clues type="{kind}">'
        for clue in clues:
            counts = "".join(f"{openings[color]}{size}</count>" for size, color in pairs_of(clue))
            yield f"<line>{counts}</line>"
        yield "</clues>"
    goals, games = goals_of(puzzle), saved_games(puzzle)
    for place, goal in enumerate(goals):
        yield from _format_image(
            "solution" if place else "goal", goal, _note(puzzle, "goal", place)
        )
    for place, game in enumerate(games):
        yield from _format_image("saved", game, _note(puzzle, "saved", place))
    yield "</puzzle>"


def _note(puzzle: Puzzle, kind: str, place: int) -> str:
    notes = puzzle.metadata.get(f"{kind}_notes")
    return str(notes[place]) if isinstance(notes, list) and place < len(notes) else ""


def _format_image(kind: str, grid: Grid, note: str) -> Iterator[str]:
    symbols = dict(enumerate(SYMBOLS)) | {UNKNOWN_BYTE: "?"}
    text = cells_of(grid).decode("latin-1").translate(symbols)
    yield f'<solution type="{kind}"><image>'
    yield from (f"|{text[i : i + grid.width]}|" for i in range(0, len(text), grid.width))
    yield f"</image><note>{for_xml(note)}</note></solution>" if note else "</image></solution>"
