"""What solvers are asked to do. A *case* is what gets one time limit: a puzzle, or some lines."""

from typing import Any, NamedTuple

MODULUS = 10**9 + 7
INTEGERS, ARRAYS = "enumerate", "enumerate-arrays"
TASKS = {
    "solve": "first solution",
    "check": "uniqueness",
    INTEGERS: "masks as integers",
    ARRAYS: "masks in arrays",
    "count": "exact count",
    "remainder": "count modulo 10^9+7",
    "line": "line solving",
}
WANTED = {"solve": 1, "check": 2}  # the solutions that each task on a puzzle looks for
VERDICTS = {"solve": ("impossible", "solved"), "check": ("impossible", "unique", "multiple")}


class Case(NamedTuple):
    workload: str
    name: str
    task: str
    items: list[Any]  # one puzzle, or pairs of a clue and a line
    seed: int | None = None
    is_unique: bool = False  # whether its puzzle is known to have just one solution


class GaveUp(NotImplementedError):
    """A solver stopped without an answer, and said so."""


class OutOfTime(Exception):
    """A solver stopped at a time limit of its own."""


class NoAnswer(Exception):
    """A program ended, and what it printed does not answer the task."""


class OtherForm(Exception):
    """A function yielded arrays where integers are timed, or the reverse."""
