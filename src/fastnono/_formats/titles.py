"""The title that may stand above a file's data."""

from collections.abc import Callable, Sequence

from fastnono._formats.source import Line, without_comments


def split_title(
    lines: Sequence[Line], is_data: Callable[[str], object]
) -> tuple[dict[str, str], Sequence[Line]]:
    """Returns the metadata from the text above the data, and the lines from the data on."""
    start = next((i for i, (_, text) in enumerate(lines) if is_data(text)), len(lines))
    above = [text for _, text in without_comments(lines[:start]) if text]
    return {"title": above[0]} if above else {}, lines[start:]
