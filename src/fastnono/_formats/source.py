"""A file's content as text and as lines, however it was saved."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property

from fastnono._base.decoding import decode
from fastnono._base.errors import FileTooLarge, FormatError, InvalidInput, LimitExceeded
from fastnono._base.limits import MAX_FILE_BYTES, MAX_LINES

Line = tuple[int, str]  # its number from 1, and its text without the space around it

_COMMENT_STARTS = ("#", "//", ";")
_XML_ENCODING = re.compile(rb"""<\?xml[^>]*encoding=["']([\w-]+)""")


class NoPuzzle(FormatError):
    """The file is well formed, but about something else."""


class WrongSyntax(FormatError):
    """The file is not in this format at all, unlike one that is but has a fault."""


def too_large(what: str, limit: int, line: int | None = None) -> FileTooLarge:
    error = FileTooLarge(f"{what} is past the limit of {limit:,}", line=line)
    error.limit = limit
    return error


def check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise too_large("the file's size in bytes", MAX_FILE_BYTES)


class Source:
    """`assume` is told of each choice between readings that the content leaves open."""

    def __init__(
        self, content: str | bytes, assume: Callable[[str], object] = lambda layout: None
    ) -> None:
        self.assume, self.is_guessed = assume, False
        check_length(len(content))
        packed = isinstance(content, bytes) and content.startswith(b"\x1f\x8b") and content
        self.content = _gunzip(packed) if packed else content

    @cached_property
    def text(self) -> str:
        text = self.content
        if isinstance(text, bytes):
            text = decode(text, *(name.decode() for name in _XML_ENCODING.findall(text[:200])))
        return text.strip("\ufeff\x1a").replace("\r\n", "\n").replace("\r", "\n")

    @property
    def data(self) -> bytes:
        if isinstance(self.content, bytes):
            return self.content
        return self.content.encode("latin-1", "replace")

    @cached_property
    def lines(self) -> list[Line]:
        if self.text.count("\n") > MAX_LINES:
            raise too_large("the number of lines", MAX_LINES)
        return list(enumerate(map(str.strip, self.text.removesuffix("\n").split("\n")), 1))

    def from_first(self, pattern: str) -> tuple[str, int]:
        """The text from the first line that starts with `pattern`, and the lines before that."""
        found = re.search(rf"(?mi)^[^\S\n]*+(?={pattern})", self.text)
        start = found.end() if found else 0
        return self.text[start:], self.text.count("\n", 0, start)


def without_comments(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not line[1].startswith(_COMMENT_STARTS)]


def split_title(
    lines: Sequence[Line], is_data: Callable[[str], object]
) -> tuple[dict[str, str], Sequence[Line]]:
    """The metadata from the text above the data, and the lines from the data on."""
    start = next((i for i, (_, text) in enumerate(lines) if is_data(text)), len(lines))
    above = [text for _, text in without_comments(lines[:start]) if text]
    return {"title": above[0]} if above else {}, lines[start:]


@contextmanager
def at_line(number: int | None) -> Iterator[None]:
    """Makes what `Puzzle` refuses a fault of the file, at this line unless it has its own."""
    try:
        yield
    except FormatError as error:
        error.line = error.line or number
        raise
    except LimitExceeded as error:
        larger = FileTooLarge(str(error), line=number)
        larger.limit = error.limit
        raise larger from None
    except InvalidInput as error:
        raise FormatError(str(error), line=number) from None


def _gunzip(content: bytes) -> bytes:
    import gzip
    import io
    import zlib

    try:
        data = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_FILE_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise FormatError(f"the gzip data is damaged: {error}") from None
    check_length(len(data))
    return data
