"""Loading and saving puzzles."""

import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice

from fastnono._base.atomic import suffix_of, write_atomically
from fastnono._base.checks import one_of
from fastnono._base.decoding import check_encoding
from fastnono._base.errors import FormatError, FormatWarning, show
from fastnono._base.limits import MAX_FILE_BYTES
from fastnono._formats import BY_SUFFIX, FORMATS, Format
from fastnono._formats.source import Assumption, Source, at_line, check_length
from fastnono._model.puzzle import Puzzle, as_puzzle

ADVICE = {
    "layout": "if it comes out turned, use Puzzle.transposed",
    "encoding": "if its text comes out garbled, pass encoding=",
    "scale": "for a cell of each pixel, use Puzzle.from_image with the picture's width",
}


def load(
    path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None
) -> Puzzle:
    """Reads the one puzzle in a file.

    Parameters
    ----------
    path : str or path
        The file.
    format : str, optional
        A format's name, such as `"non"`. By default the file's name tells, or else its content.
    encoding : str, optional
        Such as `"cp1251"`. By default it is the one that XML declares, or else Unicode, or else
        Western European.

    Returns
    -------
    Puzzle
        With whatever goal, palette and metadata the file has.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Warns
    -----
    FormatWarning
        If its layout or its encoding had to be assumed.

    Examples
    --------
    >>> load("examples/lighthouse.non").metadata["title"]
    'Lighthouse'
    """
    name = os.fsdecode(path)
    return _read_one(read_file(name), format, name, encoding)


def load_all(
    path: str | os.PathLike[str], *, format: str | None = None, encoding: str | None = None
) -> Iterator[Puzzle]:
    """Reads every puzzle in a file.

    Parameters
    ----------
    path : str or path
        The file.
    format : str, optional
        A format's name, such as `"non"`. By default the file's name tells, or else its content.
    encoding : str, optional
        Such as `"cp1251"`. By default it is the one that XML declares, or else Unicode, or else
        Western European.

    Returns
    -------
    iterator of Puzzle
        In order.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Warns
    -----
    FormatWarning
        If its layout or its encoding had to be assumed.

    Examples
    --------
    >>> len(list(load_all("examples/lighthouse.non")))
    1
    """
    name = os.fsdecode(path)
    assumed: list[Assumption] = []
    puzzles = read_all(read_file(name), format, name, assumed.append, encoding)[1]
    return _with_warnings(puzzles, assumed, name)


def loads(
    text_or_bytes: str | bytes, *, format: str | None = None, encoding: str | None = None
) -> Puzzle:
    """Reads the one puzzle in a text.

    Parameters
    ----------
    text_or_bytes : str or bytes
        A file's content.
    format : str, optional
        A format's name. By default the content tells.
    encoding : str, optional
        Such as `"cp1251"`. By default it is the one that XML declares, or else Unicode, or else
        Western European.

    Returns
    -------
    Puzzle
        As from `load`.

    Raises
    ------
    FormatError
        If it is no puzzle, or can be read in two ways. The message names the cause.

    Warns
    -----
    FormatWarning
        If its layout or its encoding had to be assumed.

    Examples
    --------
    >>> loads("2x1:1//1").columns
    ((1,), ())
    """
    if not isinstance(text_or_bytes, str | bytes | bytearray | memoryview):
        raise TypeError(f"expected text or bytes, not {show(text_or_bytes)}")
    content = text_or_bytes if isinstance(text_or_bytes, str) else bytes(text_or_bytes)
    return _read_one(content, format, None, encoding)


def dumps(puzzle: Puzzle, format: str, *, lossy: bool = False) -> str:
    """Writes a puzzle as text.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    format : str
        A format's name, such as `"non"`.
    lossy : bool
        Lets the format drop a player's progress, reveal colours, or a palette that matters.

    Returns
    -------
    str
        A file's content.

    Raises
    ------
    FormatError
        If the format cannot hold its colours, givens or shape, or what only `lossy` lets it drop.

    Examples
    --------
    >>> dumps(Puzzle.from_grid(["#."]), "pattern")
    '2x1:1//1\\n'
    """
    return dump_all([as_puzzle(puzzle)], _named(format), lossy=lossy)


def save(
    puzzle: Puzzle, path: str | os.PathLike[str], *, format: str | None = None, lossy: bool = False
) -> None:
    """Writes a puzzle to a file. A failure leaves the old file whole.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    path : str or path
        The file. A name that ends in `.gz` is written compressed.
    format : str, optional
        A format's name. By default the file's name tells.
    lossy : bool
        Lets the format drop a player's progress, reveal colours, or a palette that matters.

    Raises
    ------
    FormatError
        If the format cannot hold its colours, givens or shape, or what only `lossy` lets it drop.

    Examples
    --------
    >>> save(Puzzle.from_grid(["#."]), "dot.ipuz")
    >>> load("dot.ipuz").goal
    Grid(['#.'])
    """
    name = os.fsdecode(path)
    with at_line(None, name):
        text = dump_all([as_puzzle(puzzle)], format_to_write(name, format), lossy=lossy)
    write_atomically(name, text.encode("utf-8", "replace"))


def read_file(name: str) -> bytes:
    # Importing pathlib would be a twentieth of a whole command.
    with open(name, "rb") as file, at_line(None, name):  # noqa: PTH123
        size = os.fstat(file.fileno()).st_size
        check_length(size)
        # Asking for the limit at once would allocate that much. A pipe's size is 0.
        data = file.read(size + 1)
        return data if len(data) <= size else data + file.read(MAX_FILE_BYTES - size)


def read_all(
    content: str | bytes,
    format: str | None,
    name: str | None,
    assume: Callable[[Assumption], object] = lambda assumption: None,
    encoding: str | None = None,
) -> tuple[Format, Iterator[Puzzle]]:
    """Returns a file's format and its puzzles.

    `assume` is told each assumption once, just before the first puzzle that rests on it.
    """
    check_encoding(encoding)
    chosen = _by_name(name or "", format)
    with at_line(None, name):
        source = Source(content, encoding)
        if not source.is_binary and not source.text.strip():
            raise FormatError("the file is empty")
        if chosen is None:
            from fastnono._formats.guess import guess  # which loads many readers

            with _naming_encoding(source):
                chosen, puzzles = guess(source)
        else:
            puzzles = chosen.read(source)
    return chosen, _with_assumptions(puzzles, source, name, assume)


def format_to_write(name: str, format: str | None) -> Format:
    chosen = _by_name(name, format)
    if chosen is None:
        writable = ", ".join(one.name for one in FORMATS.values() if one.holds)
        raise FormatError(f"cannot tell the format from the name; name one of {writable}")
    chosen.check_writable()
    return chosen


def dump_all(puzzles: Sequence[Puzzle], format: Format, *, lossy: bool = False) -> str:
    """Returns the text of a file of puzzles. It refuses one too large to load again."""
    from fastnono._formats.losses import check_lossless  # which only writing needs

    text = format.write(puzzles)
    if not lossy:
        check_lossless(puzzles, format)
    check_length(len(text.encode("utf-8", "replace")))
    return text


def _read_one(
    content: str | bytes, format: str | None, name: str | None, encoding: str | None
) -> Puzzle:
    assumed: list[Assumption] = []
    first, *others = islice(read_all(content, format, name, assumed.append, encoding)[1], 2)
    if others:
        raise FormatError("there are several puzzles here; use load_all", file=name)
    for assumption in assumed:
        warnings.warn(_warning(assumption, name), stacklevel=3)
    return first


def _with_warnings(
    puzzles: Iterator[Puzzle], assumed: list[Assumption], name: str
) -> Iterator[Puzzle]:
    for puzzle in puzzles:
        while assumed:
            warnings.warn(_warning(assumed.pop(0), name), stacklevel=2)
        yield puzzle


def _warning(assumption: Assumption, name: str | None) -> FormatWarning:
    message = f"assumed {assumption}; {ADVICE[assumption.topic]}"
    return FormatWarning(f"{name}: {message}" if name else message)


def _with_assumptions(
    puzzles: Iterator[Puzzle],
    source: Source,
    name: str | None,
    assume: Callable[[Assumption], object],
) -> Iterator[Puzzle]:
    told: set[Assumption] = set()
    with at_line(None, name), _naming_encoding(source):
        for puzzle in puzzles:
            while source.assumptions:
                assumption = source.assumptions.pop(0)
                if assumption not in told:
                    told.add(assumption)
                    assume(assumption)
            yield puzzle


@contextmanager
def _naming_encoding(source: Source) -> Iterator[None]:
    """Adds to a parser's error that the encoding was assumed, since a wrong one can cause it."""
    try:
        yield
    except FormatError as error:
        is_assumed = any(topic == "encoding" for topic, _ in source.assumptions)
        if not (is_assumed and error.reason.startswith("malformed")):
            raise
        advice = "the file is not Unicode, so its encoding may have to be named"
        raise FormatError(f"{error.reason}; {advice}", line=error.line) from None


def _named(format: str) -> Format:
    return FORMATS[one_of(format.lower() if isinstance(format, str) else format, "format", FORMATS)]


def _by_name(name: str, format: str | None) -> Format | None:
    return BY_SUFFIX.get(suffix_of(name)) if format is None else _named(format)
