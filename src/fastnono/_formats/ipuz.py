"""ipuz nonograms as libipuz defines them: the file holds the picture, and the clues are derived."""

import html
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_COLOR
from fastnono._base.markup import from_html
from fastnono._formats.clue_text import read_size
from fastnono._formats.colors import Colors, names_to_write, palette_to_write
from fastnono._formats.json_text import documents_in, fields_of, format_object, list_of
from fastnono._formats.source import Source
from fastnono._model.grid import Grid
from fastnono._model.palette import BLACK, parse_color
from fastnono._model.puzzle import Puzzle, reveal_colors, saved_grid

VERSION = "http://ipuz.org/v2"
KINDS = ["https://libipuz.org/nonogram#1", "https://libipuz.org/nonogram/colornonogram#1"]
HTML_KEYS = (
    "title",
    "author",
    "editor",
    "publisher",
    "publication",
    "intro",
    "explanation",
    "notes",
)
STRUCTURE = ("version", "kind", "dimensions", "puzzle")
KEYS = (*STRUCTURE, *HTML_KEYS, "block", "empty", "styles", "saved", "solution", "copyright")
LICENSE = "org.libipuz:license"
Reveal = list[list[str | None]]


def _symbols(fields: Mapping[str, Any]) -> tuple[Any, Any, Any]:
    """Returns the signs for a filled cell, an empty one, and one that a player ruled out."""
    space = fields.get("space", fields.get("org.libipuz:space", "."))
    return fields.get("block", "#"), fields.get("empty", 0), space


def read(source: Source) -> Iterator[Puzzle]:
    for _, document in documents_in(source):
        yield read_object(document)


def read_object(document: Any) -> Puzzle:
    return _Reader(fields_of(document, KEYS)).puzzle()


class _Reader:
    def __init__(self, fields: dict[str, Any]) -> None:
        kind = fields.get("kind")
        kinds = [str(name).lower() for name in (kind if isinstance(kind, list) else [kind])]
        if not any("ipuz.org/nonogram" in name for name in kinds):
            found = show(" ".join(kinds).rpartition("/")[2])
            raise FormatError(f"expected an ipuz nonogram, but the kind is {found}")
        self.colored = any("colornonogram" in name for name in kinds)
        size = fields_of(fields.get("dimensions"), ("width", "height"))
        width, height = (str(size.get(name)).removesuffix(".0") for name in ("width", "height"))
        self.width, self.height = read_size(width, height, None)
        self.fields, self.styles = fields, fields_of(fields.get("styles") or {}, ())
        self.block, self.empty, self.space = map(str, _symbols(fields))
        self.colors = Colors()

    def table(self, key: str) -> list[list[Any]]:
        rows = list_of(self.fields.get(key), f'"{key}"', self.height)
        return [list_of(row, f'row {i} of "{key}"', self.width) for i, row in enumerate(rows)]

    def color_of(self, style: Any) -> str | None:
        """Returns the colour of a style, or of the style with this name."""
        style = self.styles.get(str(style)) if isinstance(style, str | int) else style
        value = fields_of(style, ("color",)).get("color") if isinstance(style, dict) else None
        return parse_color(f"{value:06x}" if type(value) is int else value)

    def group(self, cell: Any, key: str = "cell") -> str | None:
        """Returns the name of a cell's group, or None if the cell is empty."""
        style = None
        if isinstance(cell, dict):
            style = cell.get("style")
            cell = cell.get(key, cell.get("value", None if style is None else self.block))
            if cell == self.space:
                return None
        if cell is None or str(cell) == self.empty:
            return None
        if type(cell) not in (str, int) or not (self.colored or str(cell) == self.block):
            raise FormatError(
                f"expected {show(self.block)} or {show(self.empty)} as a cell, found {show(cell)}"
            )
        if self.colored and str(cell) == self.block and style is not None:
            return self.color_of(style) or self.block if isinstance(style, dict) else str(style)
        return str(cell)

    def number(self, group: str | None) -> int:
        if group is None or not self.colored:
            return 0 if group is None else 1
        if group not in self.colors.numbers:
            inline = parse_color(group) if group.startswith("#") else None
            self.colors.number(
                group, self.color_of(group) or (BLACK if group == self.block else inline)
            )
        return self.colors.numbers[group]

    def declare_groups(self, groups: set[str | None]) -> None:
        """Numbers the groups in the styles' order. A style that only paints the reveal is none."""
        overlay = repr(self.fields.get("solution"))
        for name in self.styles:
            spare = len(self.styles) <= MAX_COLOR and self.color_of(name)
            if name in groups or (spare and repr(name) not in overlay):
                self.number(name)

    def paint(self, cell: Any) -> str | None:
        if isinstance(cell, dict):
            names = [cell.get("style"), cell, cell.get("cell"), cell.get("value")]
            return next(filter(None, map(self.color_of, names)), None)
        return self.color_of(cell) or parse_color(cell)

    def reveal(self) -> Reveal | None:
        try:
            reveal = [list(map(self.paint, row)) for row in self.table("solution")]
        except FormatError:  # none, or of a form that is only kept
            rows = () if self.colored else self.table("puzzle")
            reveal = [[self.paint(c) if isinstance(c, dict) else None for c in row] for row in rows]
        return reveal if any(map(any, reveal)) else None

    def mark(self, cell: Any) -> int:
        if cell == self.space:
            return 0
        group = self.group(cell, "value")
        if self.colored and group is not None and group not in self.colors.numbers:
            raise FormatError(f"there is no group {show(group)}")
        return self.number(group) or -1

    def given(self, cell: Any) -> int:
        is_given = isinstance(cell, dict) and cell.get("value") is not None
        if is_given and str(cell["value"]) == self.block and self.group(cell) is not None:
            return self.number(self.group(cell))
        return self.number(self.group(cell, "value")) if is_given else -1

    def metadata(self) -> dict[str, Any]:
        metadata = {key: value for key, value in self.fields.items() if key not in STRUCTURE}
        if LICENSE in metadata and "license" not in metadata:
            metadata["license"] = metadata.pop(LICENSE)
        markup = {key: metadata[key] for key in HTML_KEYS if isinstance(metadata.get(key), str)}
        metadata |= {key: from_html(text) for key, text in markup.items()}
        markup = {key: text for key, text in markup.items() if "<" in text}
        # The palette holds the groups' colours; the rest of the styles is kept here.
        styles = {
            name: style
            for name, style in self.styles.items()
            if not (name in self.colors.numbers and self.color_of(name) and len(style) == 1)
        }
        metadata.pop("styles", None)
        extras = {
            "markup": markup,
            "styles": styles,
            "reveal": self.reveal(),
            **self.colors.names(),
        }
        try:
            extras["saved"] = Grid([list(map(self.mark, row)) for row in self.table("saved")])
        except FormatError:  # none, or of a form that is only kept
            extras["saved"] = None
        return metadata | {key: value for key, value in extras.items() if value}

    def puzzle(self) -> Puzzle:
        cells = self.table("puzzle")
        groups = [list(map(self.group, row)) for row in cells]
        self.declare_groups({group for row in groups for group in row})
        picture = [list(map(self.number, row)) for row in groups]
        givens = [list(map(self.given, row)) for row in cells]
        return Puzzle.from_grid(
            picture, givens=givens, metadata=self.metadata(), palette=self.colors.palette()
        )


def write(puzzles: Sequence[Puzzle]) -> str:
    [puzzle] = puzzles
    assert puzzle.goal
    fields = {key: value for key, value in puzzle.metadata.items() if key not in STRUCTURE}
    if LICENSE not in fields and "license" in fields:
        fields[LICENSE] = fields.pop("license")
    block, empty, space = _symbols(fields)
    if not isinstance(block, str) or type(empty) not in (str, int) or block == str(empty):
        raise FormatError(f"{show(block)} and {show(empty)} cannot serve as block and empty")
    colors = palette_to_write(puzzle)[1:]
    colored = colors != [BLACK]
    size = {"width": puzzle.width, "height": puzzle.height}
    head = {"version": VERSION, "kind": KINDS if colored else KINDS[:1], "dimensions": size}
    groups = names_to_write(puzzle, len(colors), [str(empty), str(space)]) if colored else [block]
    markup = fields.pop("markup") if isinstance(fields.get("markup"), dict) else {}
    for key in HTML_KEYS:
        if isinstance(text := fields.get(key), str):
            is_kept = isinstance(markup.get(key), str) and from_html(markup[key]) == text
            fields[key] = markup[key] if is_kept else html.escape(text, quote=False)
    fields.pop("color_names", None)
    if colored:
        kept = fields["styles"] if isinstance(fields.get("styles"), dict) else {}
        fields["styles"] = {
            name: (kept[name] if isinstance(kept.get(name), dict) else {}) | {"color": color}
            for name, color in zip(groups, colors, strict=True)
        } | {name: style for name, style in kept.items() if name not in groups}
    if reveal := reveal_colors(puzzle):
        del fields["reveal"]
        if _reveal_in(head | fields) != reveal:  # else the file's own way to say it is kept
            fields["solution"] = [[c and {"style": {"color": c}} for c in row] for row in reveal]
    if saved := saved_grid(puzzle):
        fields["saved"] = [[[space, *groups, None][cell] for cell in row] for row in saved]

    bare = [empty, *groups]
    given = [
        {"value": empty},
        *({"value": block} | ({"style": g} if colored else {}) for g in groups),
    ]
    cells = [[bare[cell] for cell in row] for row in puzzle.goal]
    for row, givens in zip(cells, puzzle.givens or (), strict=False):
        row[:] = [cell if n < 0 else given[n] for cell, n in zip(row, givens, strict=True)]
    return format_object(head | fields | {"puzzle": cells})


def _reveal_in(fields: dict[str, Any]) -> Reveal | None:
    try:
        return _Reader(fields).reveal()
    except FormatError:
        return None
