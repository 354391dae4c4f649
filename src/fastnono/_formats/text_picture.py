"""A picture typed as text, or saved from a spreadsheet."""

import re
from collections.abc import Iterator

from fastnono._base.errors import FormatError, show
from fastnono._formats.source import Source, at_line
from fastnono._model.puzzle import Puzzle

ROW = re.compile(r'[01.#*Xx\u2588\u25a0\u25a1\s,;"|]++')
CELLS = str.maketrans("01*Xx\u2588\u25a0\u25a1", ".######.")


def rows_in(source: Source) -> tuple[dict[str, str], list[str]]:
    """The metadata and the rows. A size above them must be theirs."""
    lines = [
        (number, re.sub(r"\b([01])(?:\.0++)?(?:e[-+]?0++)?\b", r"\1", text, flags=re.IGNORECASE))
        for number, text in source.lines
        if text and not text.startswith("```")
    ]
    first = next((i for i, (_, text) in enumerate(lines) if _is_row(text)), len(lines))
    # A spreadsheet may leave empty cells blank, but then it does not also write 0.
    has_blanks = not any(re.search("[0.]", text) for _, text in lines[first:] if _is_row(text))
    rows: list[str] = []
    for number, text in lines[first:]:
        if not ROW.fullmatch(text) and _is_comment(text):
            continue
        with at_line(number):
            rows += filter(None, [_cells(text, has_blanks)])
            if rows and len(rows[-1]) != len(rows[0]):
                raise FormatError(
                    f"this row has {len(rows[-1])} cells, but the first has {len(rows[0])}"
                )
    if not rows:
        raise FormatError("expected rows of 0 and 1, or of . and #")
    titles = []
    for number, text in lines[:first]:
        if _is_comment(text) or text.startswith(";"):
            continue
        if re.fullmatch(r"[\d\s,x]++", text):
            if set(re.findall(r"\d+", text)) != {str(len(rows)), str(len(rows[0]))}:
                raise FormatError(f"expected the picture's size, found {show(text)}", line=number)
        elif _is_spoilt_row(text, len(rows[0])):
            raise FormatError(f"expected a row of a picture, found {show(text)}", line=number)
        elif not text.startswith("#"):
            titles.append(text.rstrip(",;"))
    return {"title": titles[0]} if titles else {}, rows


def _is_row(text: str) -> bool:
    is_size = re.fullmatch(r"1[01]?[\s,x]++1[01]|1[01][\s,x]++1", text)
    return bool(ROW.fullmatch(text)) and not is_size


def _is_mostly_cells(text: str) -> bool:
    signs = re.sub(r"[\s,;]", "", text)
    return len(signs) > 2 and 2 * len(re.findall(r"[01.#*\u2588\u25a0\u25a1]", signs)) > len(signs)


def _is_comment(text: str) -> bool:
    return text.startswith("//") or (text.startswith("# ") and not _is_mostly_cells(text))


def _is_spoilt_row(text: str, width: int) -> bool:
    """Such a line must not pass for a title."""
    lone_cells = re.findall(r"(?<!\w)[01.#](?!\w)|(?<=[01])[01]", text)
    is_as_wide = len(re.sub(r"[\s,;]", "", text)) == width
    return 2 * len(lone_cells) >= width > 2 or (is_as_wide and _is_mostly_cells(text))


def _cells(text: str, has_blanks: bool) -> str:
    if not ROW.fullmatch(text):
        raise FormatError(f"expected a row of a picture, found {show(text)}")
    text = text.replace('"', "")
    fields = [
        field.strip() for field in re.split(r"[,;]", text if has_blanks else text.rstrip(",; "))
    ]
    if len(fields) == 1:
        fields = re.findall(r"[^\s|]++", fields[0])
    if len(fields) > 1 and not all(
        len(field) == 1 or (has_blanks and not field) for field in fields
    ):
        raise FormatError(f"expected one cell in each field, found {show(text)}")
    return "".join(field or "." for field in fields).translate(CELLS)


def read(source: Source) -> Iterator[Puzzle]:
    metadata, rows = rows_in(source)
    yield Puzzle.from_grid(rows, metadata=metadata)
