"""A picture typed as text, or saved from a spreadsheet."""

import re
from collections.abc import Iterator

from fastnono._base.errors import FormatError, show
from fastnono._formats.source import Source, split_title
from fastnono._model.puzzle import Puzzle

ROW = re.compile(r'[01.#*Xx\u2588\u25a0\u25a1\s,;"|]++')
CELLS = str.maketrans("01*Xx\u2588\u25a0\u25a1", ".######.")


def rows_in(source: Source) -> tuple[dict[str, str], list[str]]:
    """The metadata and the rows. A size above them must be theirs."""
    lines = [line for line in source.lines if line[1]]
    first = next((i for i, (_, text) in enumerate(lines) if _is_row(text)), len(lines))
    sizes = [text for _, text in lines[:first] if re.fullmatch(r"[\d\s,x]++", text)]
    metadata, _ = split_title(
        [line for line in lines[:first] if line[1] not in sizes], lambda _: False
    )
    rows: list[str] = []
    for number, text in lines[first:]:
        if not ROW.fullmatch(text):
            if text.startswith(("# ", "//")):
                continue
            raise FormatError(f"expected a row of a picture, found {show(text)}", line=number)
        rows.append(_cells(text))
        if len(rows[-1]) != len(rows[0]):
            raise FormatError(
                f"this row has {len(rows[-1])} cells, but the first has {len(rows[0])}", line=number
            )
    said = sorted(re.findall(r"\d+", " ".join(sizes)))
    if not rows or (said and set(said) != {str(len(rows)), str(len(rows[0]))}):
        raise FormatError("expected rows of 0 and 1, or of . and #")
    return metadata, rows


def _is_row(text: str) -> bool:
    return bool(ROW.fullmatch(text)) and not re.fullmatch(
        r"1[01]?[\s,x]++1[01]|1[01][\s,x]++1", text
    )


def _cells(text: str) -> str:
    """A spreadsheet leaves empty cells blank."""
    fields = re.split(r"[,;]", text.replace('"', ""))
    if len(fields) == 1:
        fields = re.split(r"[\s|]++", fields[0].strip("|"))
    if len(fields) > 1 and any(len(field.strip()) > 1 for field in fields):
        raise FormatError(f"expected one cell in each field, found {show(text)}")
    return "".join(field.strip() or "." for field in fields).translate(CELLS)


def read(source: Source) -> Iterator[Puzzle]:
    metadata, rows = rows_in(source)
    yield Puzzle.from_grid(rows, metadata=metadata)
