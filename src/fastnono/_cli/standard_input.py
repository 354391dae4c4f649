"""Standard input, read whole or a line at a time."""

import codecs
import io
import sys
from collections.abc import Iterator

from fastnono import InvalidInput, LimitExceeded
from fastnono._base.limits import MAX_FILE_BYTES

NAME = "standard input"

# No text holds half of a surrogate pair, so that can stand for bytes that are no text.
UNDECODABLE = "\udcff"


def _mark_undecodable(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    return UNDECODABLE, error.end


codecs.register_error("fastnono.mark", _mark_undecodable)


def shown(name: str) -> str:
    """Returns what messages call an input."""
    return NAME if name == "-" else name


def read(most_bytes: int = -1) -> bytes:
    _check_open()
    return sys.stdin.buffer.read(most_bytes)


def arriving_lines(
    encoding: str | None, newline: str | None = None
) -> Iterator[tuple[int, str | InvalidInput]]:
    """Yields each line that is not blank, with its number, without waiting for the next.

    A line that cannot be read comes as an error, and the lines after it are still read.
    `newline` is as for `open`.
    """
    _check_open()
    encoding = encoding or "UTF-8"
    stream = io.TextIOWrapper(sys.stdin.buffer, encoding, "fastnono.mark", newline)
    number = 0
    try:
        while text := stream.readline(MAX_FILE_BYTES):
            number += 1
            if _is_cut_short(text):
                while _is_cut_short(text):
                    text = stream.readline(MAX_FILE_BYTES)
                reason = f"the line is past the limit of {MAX_FILE_BYTES:,} characters"
                yield number, LimitExceeded(reason, limit=MAX_FILE_BYTES)
            elif UNDECODABLE in text:
                yield number, InvalidInput(f"the line is not in {encoding}; see --encoding")
            elif text := text.lstrip("\ufeff").strip():
                yield number, text
    except UnicodeError as error:  # as when UTF-16 comes with no byte order mark
        raise InvalidInput(f"{NAME} is not in {encoding}: {error}") from None
    finally:
        stream.detach()


def _is_cut_short(text: str) -> bool:
    return len(text) == MAX_FILE_BYTES and not text.endswith("\n")


def _check_open() -> None:
    if sys.stdin is None:
        raise InvalidInput(f"{NAME} is closed")
