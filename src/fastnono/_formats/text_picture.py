"""Pictures typed as text, printed by `fastnono solve`, or saved from a spreadsheet."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from string import ascii_lowercase

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import check_width, with_whole_numbers
from fastnono._formats.plain_lines import LABEL
from fastnono._formats.source import Line, Source, WrongSyntax, at_line
from fastnono._formats.titles import check_title
from fastnono._model.puzzle import Puzzle

EMPTY = ".0_-\u00b7\u2591\u25a1\u25cb\u2b1c"
FILLED = "#1*@\u2588\u2593\u25a0\u25cf\u2b1b"
EITHER = "xXoO\u00d7\u2715"  # whichever the picture has no other sign for
SIGNS = re.escape(EMPTY + FILLED + EITHER)
ROW = re.compile(rf'[{SIGNS}\s,;"|]++')
CODE = re.compile(r"\{$|\w\(.*\)[:;]?$|\w ?= ?\S")
COLOR_ROW = re.compile(r"[.#a-z ]++")  # as a Grid prints itself


def read(source: Source) -> Iterator[Puzzle]:
    lines = [(number, _plain(text)) for number, text in source.lines if not text.startswith("```")]
    first = _first_row(lines)
    pictures = _pictures(lines[first:])
    metadata = _metadata(lines[:first], pictures[0])
    if source.is_guessed and len(pictures[0][0]) == 1:
        raise WrongSyntax("one column of signs may be clues; name the format")
    typed = {line.rstrip() for line in source.text.split("\n") if ROW.fullmatch(line.strip())}
    if len(pictures) == 1 and not "".join(pictures[0]).strip("#") and _are_spaced_apart(typed):
        raise FormatError("ambiguous: the spaces may be empty cells; write . for those")
    for rows in pictures:
        yield Puzzle.from_grid(rows, metadata=metadata)


def picture_in(lines: Sequence[Line]) -> list[str]:
    """Reads lines that are all rows of one picture."""
    rows = [_row(line, has_blanks=False) for line in lines]
    return _picture(rows, _meanings(rows))


def _are_spaced_apart(rows: set[str]) -> bool:
    """Tells whether rows with the same signs have them in different places."""
    return len(rows) > len({row.replace(" ", "") for row in rows})


def _plain(text: str) -> str:
    """Writes a spreadsheet's 1.0 and 1E+00 as 1."""
    check_width(text)
    return with_whole_numbers(text)


def width_of(text: str) -> int:
    return len(re.sub(r'[\s,;"|]', "", text))


def _first_row(lines: Sequence[Line]) -> int:
    """Finds the first row. A line with letters is one only if it is as wide as the last."""
    rows = [text for _, text in lines if ROW.fullmatch(text) or COLOR_ROW.fullmatch(text)]
    rows = [text for text in rows if not _is_comment(text)]
    if not any(re.search(f"[{re.escape(EMPTY + FILLED)}]|[xX][,;]", text) for text in rows):
        raise WrongSyntax("expected rows of 0 and 1, or of . and #")
    for i, (_, text) in enumerate(lines):
        is_size = re.fullmatch(r"1[01]?[\s,x]++1[01]|1[01][\s,x]++1", text)
        is_rule = re.fullmatch(r"-++|_++", text) and len(text) != width_of(rows[-1])
        if ROW.fullmatch(text) and not (is_size or is_rule):
            return i
        if (
            COLOR_ROW.fullmatch(text)
            and width_of(text) == width_of(rows[-1])
            and not _is_comment(text)
        ):
            return i
    raise WrongSyntax("expected rows of 0 and 1, or of . and #")


def _pictures(lines: Sequence[Line]) -> list[list[str]]:
    """Parts the pictures at blank lines, unless those follow every row, or every fifth."""
    lines = [line for line in lines if not _is_comment(line[1])]
    # A spreadsheet may leave empty cells blank, but then it does not also write 0.
    has_blanks = not any(re.search("[0.]", text) for _, text in lines)
    parts = []
    for is_filled, group in groupby(lines, lambda line: bool(line[1])):
        if is_filled and (rows := [row for line in group if (row := _row(line, has_blanks))[1]]):
            parts.append(rows)
    if not parts:
        raise WrongSyntax("expected rows of 0 and 1, or of . and #")
    heights = {len(part) for part in parts[:-1]}
    if heights == {len(parts[-1])} == {1} or (heights == {5} and len(parts[-1]) < 5):
        parts = [[row for part in parts for row in part]]
    meanings = _meanings([row for part in parts for row in part])
    pictures = [_picture(part, meanings) for part in parts]
    if len({len(rows[0]) for rows in pictures}) == 1 and len(pictures) > 1:
        is_even = len(set(map(len, pictures))) == 1
        if not is_even or (heights == {5} and len(set(map(Puzzle.from_grid, pictures))) > 1):
            raise FormatError(
                "ambiguous: a blank line may part two pictures, or be spacing within one",
                line=parts[1][0][0] - 1,
            )
    return pictures


def _row(line: Line, has_blanks: bool) -> Line:
    number, text = line
    if not (ROW.fullmatch(text) or COLOR_ROW.fullmatch(text)):
        raise FormatError(f"expected a row of a picture, found {show(text)}", line=number)
    text = text.replace('"', "")
    fields = re.split(r"\s*+[,;]\s*+", text if has_blanks else text.rstrip(",; "))
    if len(fields) == 1:
        fields = re.findall(r"[^\s|]++", fields[0])
    if len(fields) > 1 and not all(len(one) == 1 or (has_blanks and not one) for one in fields):
        raise FormatError(f"expected one cell in each field, found {show(text)}", line=number)
    return number, "".join(field or "." for field in fields)


def _meanings(rows: Sequence[Line]) -> dict[int, str]:
    """Finds one sign for empty and one for filled, or else `.`, `#` and colours from `a` on."""
    signs = {sign for _, row in rows for sign in row}
    colors = signs - {".", "#"}
    if colors == set(ascii_lowercase[: len(colors)]):
        return {}
    empty, filled = signs & set(EMPTY), signs & set(FILLED)
    either = signs & set(EITHER)
    if len({sign.lower() for sign in either}) == 1 and not (empty and filled):
        empty, filled = (either, filled) if filled else (empty, either)
    elif either or len(empty) > 1 or len(filled) > 1:
        empty = filled = set()
    if signs != empty | filled:
        rarest = Counter("".join(row for _, row in rows)).most_common()[-1][0]
        raise FormatError(
            f"ambiguous: the signs {' '.join(sorted(signs))} may be colours, or unknown cells",
            line=next(number for number, row in rows if rarest in row),
        )
    return {ord(sign): "." if sign in empty else "#" for sign in signs}


def _picture(rows: Sequence[Line], meanings: dict[int, str]) -> list[str]:
    for number, row in rows:
        with at_line(number):
            if len(row) != len(rows[0][1]):
                raise FormatError(
                    f"this row has {len(row)} cells, but the first has {len(rows[0][1])}"
                )
    return [row.translate(meanings) for _, row in rows]


def _metadata(above: Sequence[Line], rows: list[str]) -> dict[str, str]:
    """Finds the title. Numbers above a picture must be its size, and a spoilt row is refused."""
    titles = []
    for number, text in above:
        if not text.strip("-_") or _is_comment(text) or re.match(r'(?i);|"?sep=."?$', text):
            continue
        if LABEL.fullmatch(text) or CODE.search(text):
            raise WrongSyntax(f"expected a title, found {show(text)}", line=number)
        if re.fullmatch(r"[\d\s,x]++", text):
            if set(re.findall(r"\d+", text)) != {str(len(rows)), str(len(rows[0]))}:
                raise WrongSyntax(f"expected the picture's size, found {show(text)}", line=number)
        elif _is_spoilt_row(text, len(rows[0])):
            raise FormatError(
                f"expected a row of a picture, as on line {len(above) + 1}, found {show(text)}",
                line=number,
            )
        elif not text.startswith("#"):
            check_title(text, number)
            titles.append(text.rstrip(",;"))
    return {"title": titles[0]} if titles else {}


def _is_mostly_cells(text: str) -> bool:
    cells = len(re.findall(f"[{re.escape(EMPTY + FILLED)}]", text))
    return 2 * cells > width_of(text) > 2


def _is_comment(text: str) -> bool:
    is_row = ROW.fullmatch(text) or re.fullmatch(r"(?:[.#a-z] )++[.#a-z]", text)
    return text.startswith(("//", "# ")) and not is_row and not _is_mostly_cells(text)


def _is_spoilt_row(text: str, width: int) -> bool:
    lone_cells = re.findall(r"(?<!\w)[01.#](?!\w)|(?<=[01])[01]", text)
    return 2 * len(lone_cells) >= width > 2 or (width_of(text) == width and _is_mostly_cells(text))
