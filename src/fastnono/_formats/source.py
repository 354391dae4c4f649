"""A file's content as text and as lines, however it was saved."""

import re
from collections.abc import Sequence
from functools import cached_property
from types import TracebackType
from typing import NamedTuple

from fastnono._base.decoding import decoded
from fastnono._base.errors import FileTooLarge, FormatError, InvalidInput, LimitExceeded
from fastnono._base.limits import MAX_FILE_BYTES, MAX_LINES

Line = tuple[int, str]  # its number from 1, and its text without the space around it

COMMENT_STARTS = ("#", "//", ";")


class Assumption(NamedTuple):
    """A choice between readings that the file's content left open."""

    topic: str  # "layout", "encoding" or "scale"
    choice: str  # such as "the rows, then the columns", or "cp1252"

    def __str__(self) -> str:
        return f"the encoding {self.choice}" if self.topic == "encoding" else self.choice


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
    """The content of one file, and what has been assumed of it so far."""

    def __init__(self, content: str | bytes, encoding: str | None = None) -> None:
        check_length(len(content))
        if isinstance(content, bytes) and content.startswith(b"\x1f\x8b"):
            content = _gunzip(content)
        self.content, self.encoding = content, encoding
        self.is_guessed = False  # whether no name told the format
        self.assumptions: list[Assumption] = []

    def assume_layout(self, layout: str) -> None:
        self.assumptions.append(Assumption("layout", layout))

    @property
    def is_binary(self) -> bool:
        """Tells whether it is a PNG or a raw PBM, which have no text to decode."""
        head = self.data[:64] if isinstance(self.content, bytes) else b""
        return head.startswith(b"\x89PNG") or head.lstrip()[:3].upper().rstrip(b" \t\r\n#") == b"P4"

    @cached_property
    def text(self) -> str:
        text = self.content
        if isinstance(text, bytes):
            text, assumed = decoded(text, self.encoding or _declared_encoding(text))
            if assumed:
                self.assumptions.append(Assumption("encoding", assumed))
        text = text.strip("\ufeff\x1a")
        return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text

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


def is_row_of_givens(text: str) -> bool:
    """Tells whether a line is cells such as `#??` or `# ? ?`, which start as a comment does."""
    return "?" in text and bool(re.fullmatch(r"#[#.?]++|#(?: [#.?]){2,}+", text))


def is_comment(text: str) -> bool:
    return text.startswith(COMMENT_STARTS) and not is_row_of_givens(text)


def without_comments(lines: Sequence[Line]) -> list[Line]:
    return [line for line in lines if not is_comment(line[1])]


class at_line:
    """Makes what `Puzzle` refuses a fault of the file, at this line unless it has its own."""

    def __init__(self, number: int | None, file: str | None = None) -> None:
        self.number, self.file = number, file

    def __enter__(self) -> None:
        pass

    def __exit__(
        self, kind: object, error: BaseException | None, traceback: TracebackType | None
    ) -> None:
        if not isinstance(error, InvalidInput):
            return
        if isinstance(error, FormatError):
            error.line, error.file = error.line or self.number, error.file or self.file
        elif isinstance(error, LimitExceeded):
            larger = FileTooLarge(str(error), file=self.file, line=self.number)
            larger.limit = error.limit
            raise larger from None
        else:
            raise FormatError(str(error), file=self.file, line=self.number) from None


def _declared_encoding(data: bytes) -> str | None:
    """Returns the encoding that XML declares, unless the bytes cannot be in it."""
    if b"<?xml" not in data[:200]:
        return None
    found = re.search(rb"""<\?xml[^>]*encoding\s*=\s*["']([\w.:-]+)""", data[:400])
    if not found or data.startswith(b"\xef\xbb\xbf"):  # an editor has saved it again as UTF-8
        return None
    name = found[1].decode()
    try:
        return name if found[0].decode() in data.decode(name) else None
    except (LookupError, UnicodeError):
        return None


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
