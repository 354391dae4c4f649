"""Checks of plain arguments."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from operator import index
from typing import Any

from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_SIDE, MAX_WORKERS

DEDUCTIONS = ("overlap", "line", "probe")
METHODS = (*DEDUCTIONS, "search")  # from the weakest


def integer(value: Any, name: str, least: int | None = None) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    number = int(index(value))
    if least is not None and number < least:
        raise InvalidInput(f"{name} must be at least {least}, not {show(number)}")
    return number


def amount(value: Any, name: str, least: int | None = None) -> int:
    """Checks an integer, which may be written as a float such as 1e6 while floats count by ones."""
    if isinstance(value, float) and value.is_integer():
        if abs(value) > 2**53:
            raise TypeError(f"{name} must be an integer, since a float such as {value} is rounded")
        value = int(value)
    return integer(value, name, least)


def one_of(value: object, name: str, choices: Collection[str]) -> str:
    if not isinstance(value, str):
        raise TypeError(f"{name} must be a string, not {show(value)}")
    if value not in choices:
        raise InvalidInput(f"{name} must be one of {', '.join(choices)}; not {show(value)}")
    return value


def check_workers(workers: object) -> int:
    workers = integer(workers, "workers", 1)
    if workers > MAX_WORKERS:
        raise LimitExceeded(
            f"{show(workers)} workers are past the limit of {MAX_WORKERS}", limit=MAX_WORKERS
        )
    return workers


def check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_SIDE:
        raise LimitExceeded(
            f"a grid of {show(width)}x{show(height)} is past the limit of {MAX_SIDE} cells a side",
            limit=MAX_SIDE,
        )
    if min(width, height) < 1:
        raise InvalidInput(
            f"a grid needs at least one row and one column, not {show(width)}x{show(height)}"
        )


@contextmanager
def blaming(place: str) -> Iterator[None]:
    """Says where in a larger input a fault lies."""
    try:
        yield
    except (InvalidInput, TypeError) as error:
        error.args = (f"{place}: {error}",)
        raise
