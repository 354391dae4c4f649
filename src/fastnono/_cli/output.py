"""Exit statuses, messages, and numbers and JSON of any size."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

from fastnono import Contradiction, NonogramError, SolveTimeout

EXPECTED_ERRORS = (NonogramError, OSError, ImportError, MemoryError)


class Exit:
    DONE = 0
    IMPOSSIBLE = 1
    BAD_INPUT = 2
    UNDETERMINED = 3
    OUT_OF_TIME = 4
    INTERRUPTED = 130


FAILURES = {Exit.IMPOSSIBLE, Exit.BAD_INPUT, Exit.OUT_OF_TIME}


def say(message: str) -> None:
    if not message.isprintable():
        from fastnono._base.markup import for_terminal

        message = for_terminal(message)
    try:
        print(f"fastnono: {message}", file=sys.stderr, flush=True)
    except OSError:  # there is nowhere left to say it, and the status still tells
        discard(sys.stderr.fileno())


@contextmanager
def warnings_said() -> Iterator[None]:
    """Says each of the library's warnings once, as a plain message with no place in the source."""

    def say_once(message: Warning | str, *place: object) -> None:
        if str(message) not in said:
            said.add(str(message))
            say(f"warning: {message}")

    said: set[str] = set()
    with warnings.catch_warnings():
        warnings.simplefilter("always", UserWarning)
        warnings.showwarning = say_once  # type: ignore[assignment]
        yield


def discard(descriptor: int) -> None:
    """Drops what a stream cannot write, which Python would try again at exit."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)


def describe(error: BaseException) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error) or "out of memory"


def complain(error: BaseException, about: str = "") -> int:
    """Says what went wrong, and returns the status for it."""
    say(f"{about}: {describe(error)}" if about else describe(error))
    return status_for(error)


def status_for(error: BaseException) -> int:
    if isinstance(error, Contradiction):
        return Exit.IMPOSSIBLE
    return Exit.OUT_OF_TIME if isinstance(error, SolveTimeout) else Exit.BAD_INPUT


def counted(number: int, noun: str) -> str:
    """Formats a number with its noun, as in "1 solution" and "2 solutions"."""
    return f"1 {noun}" if number == 1 else f"{decimal(number)} {noun}s"


def decimal(number: int) -> str:
    """Formats an integer of any size, where `str` refuses thousands of digits."""
    if number.bit_length() < 2000:
        return str(number)
    import gmpy2

    return str(gmpy2.mpz(number).digits())


def as_json(**fields: object) -> str:
    import json

    members = (
        f'"{key}": {decimal(value) if type(value) is int else json.dumps(value)}'
        for key, value in fields.items()
    )
    return "{" + ", ".join(members) + "}"
