"""Loading and saving puzzles."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path

from fastnono._base.atomic import write_atomically
from fastnono._base.checks import one_of
from fastnono._base.errors import FormatError, show
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._formats import BY_SUFFIX, FORMATS, Format
from fastnono._formats.source import Source, at_line, check_length
from fastnono._model.puzzle import Puzzle, as_puzzle


def load(path: str | os.PathLike[str], *, format: str | None = None) -> Puzzle:
    """Reads the one puzzle in a file.

    Parameters
    ----------
    path : str or path
        The file.
    format : str, optional
        A format's name, such as `"non"`. By default the file's name tells, or else its content.

    Returns
    -------
    Puzzle
        With whatever goal, palette and metadata the file has.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Examples
    --------
    >>> load("examples/lighthouse.non").metadata["title"]
    'Lighthouse'
    """
    return only_puzzle(load_all(path, format=format), os.fsdecode(path))


def load_all(path: str | os.PathLike[str], *, format: str | None = None) -> Iterator[Puzzle]:
    """Reads every puzzle in a file.

    Parameters
    ----------
    path : str or path
        The file.
    format : str, optional
        A format's name, such as `"non"`. By default the file's name tells, or else its content.

    Returns
    -------
    iterator of Puzzle
        In order.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Examples
    --------
    >>> len(list(load_all("examples/lighthouse.non")))
    1
    """
    name = os.fsdecode(path)
    return read_all(read_file(name), format, name)[1]


def loads(text_or_bytes: str | bytes, *, format: str | None = None) -> Puzzle:
    """Reads the one puzzle in a text.

    Parameters
    ----------
    text_or_bytes : str or bytes
        A file's content.
    format : str, optional
        A format's name. By default the content tells.

    Returns
    -------
    Puzzle
        As from `load`.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Examples
    --------
    >>> loads("2x1:1//1").columns
    ((1,), ())
    """
    if not isinstance(text_or_bytes, str | bytes | bytearray | memoryview):
        raise TypeError(f"expected text or bytes, not {show(text_or_bytes)}")
    content = text_or_bytes if isinstance(text_or_bytes, str) else bytes(text_or_bytes)
    return only_puzzle(read_all(content, format, None)[1], None)


def dumps(puzzle: Puzzle, format: str) -> str:
    """Writes a puzzle as text.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    format : str
        A format's name, such as `"non"`.

    Returns
    -------
    str
        A file's content.

    Raises
    ------
    FormatError
        If the format cannot hold its colours, givens or shape.

    Examples
    --------
    >>> dumps(Puzzle.from_grid(["#."]), "pattern")
    '2x1:1//1\\n'
    """
    return spell_all([as_puzzle(puzzle)], _named(format))


def save(puzzle: Puzzle, path: str | os.PathLike[str], *, format: str | None = None) -> None:
    """Writes a puzzle to a file. A failure leaves the old file whole.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    path : str or path
        The file.
    format : str, optional
        A format's name. By default the file's name tells.

    Raises
    ------
    FormatError
        If the format cannot hold its colours, givens or shape.

    Examples
    --------
    >>> save(Puzzle.from_grid(["#."]), "dot.ipuz")
    >>> load("dot.ipuz").goal
    Grid(['#.'])
    """
    name = os.fsdecode(path)
    with _in_file(name):
        text = spell_all([as_puzzle(puzzle)], format_to_write(name, format))
    write_atomically(name, text.encode("utf-8", "replace"))


def read_file(name: str) -> bytes:
    with Path(name).open("rb") as file, _in_file(name):
        check_length(os.fstat(file.fileno()).st_size)
        return file.read(MAX_FILE_BYTES + 1)


def read_all(
    content: str | bytes,
    format: str | None,
    name: str | None,
    assume: Callable[[str], object] = lambda layout: None,
) -> tuple[Format, Iterator[Puzzle]]:
    """`assume` is told the layout that was taken, where its transpose would have done as well."""
    chosen = _by_name(re.sub(r"(?i)\.gz$", "", name or ""), format)
    with _in_file(name):
        source = Source(content, assume)
        if not source.data.startswith(b"\x89PNG") and not source.text.strip():
            raise FormatError("the file is empty")
        if chosen is None:
            from fastnono._formats.guess import guess

            chosen, puzzles = guess(source)
        else:
            puzzles = chosen.read(source)
    return chosen, _named_in_errors(puzzles, name)


def only_puzzle(puzzles: Iterator[Puzzle], name: str | None) -> Puzzle:
    first, *others = islice(puzzles, 2)
    if others:
        raise FormatError("there are several puzzles here; use load_all", file=name)
    return first


def format_to_write(name: str, format: str | None) -> Format:
    chosen = _by_name(name, format)
    if chosen is None:
        raise FormatError(f"cannot tell the format from the name; name one of {', '.join(FORMATS)}")
    chosen.check_writable()
    return chosen


def spell_all(puzzles: Sequence[Puzzle], format: Format) -> str:
    """Refuses what would be too large to load again."""
    text = format.write(puzzles)
    check_length(len(text.encode("utf-8", "replace")))
    return text


def _named(format: str) -> Format:
    return FORMATS[one_of(format.lower() if isinstance(format, str) else format, "format", FORMATS)]


def _by_name(name: str, format: str | None) -> Format | None:
    return BY_SUFFIX.get(Path(name).suffix.lower()) if format is None else _named(format)


def _named_in_errors(puzzles: Iterator[Puzzle], name: str | None) -> Iterator[Puzzle]:
    with _in_file(name):
        yield from puzzles


@contextmanager
def _in_file(name: str | None) -> Iterator[None]:
    try:
        with at_line(None):
            yield
    except FormatError as error:
        error.file = name
        raise
