"""Changing a few cells of a picture, so that its puzzle needs no givens.

Changes are made greedily until the method gets through, and each that has become needless is then
taken back. After that it tries to trade a few changes for fewer, within a fixed budget of work.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from random import Random

import numpy

from fastnono._base.checks import METHODS, integer, one_of
from fastnono._base.control import Deadline
from fastnono._design.grading import likely_doubts, picture_of
from fastnono._model.grid import cells_of, grid_of
from fastnono._model.puzzle import Puzzle, as_puzzle, bare_puzzle
from fastnono._native.core import left_open
from fastnono._solving.solvers import known_cells

CANDIDATES = 200  # changes that are tried roughly for each one made
FINALISTS = 8  # the best of those, which are tried exactly
ROUGH_TRIES = 10  # cost as much as an exact one
TRIES_FOR_DOUBTS = 5  # exact ones, which cost as much as finding the doubts
TRADING = 1.2  # the tries that trading may take, for each that came before it
LEAST_TRIES = 100
SAMPLE = 50_000  # cells, from which the commonest colour is told
NOWHERE = -1  # the value beyond the edge


def repair(
    puzzle: Puzzle,
    *,
    method: str = "line",
    seed: int | str | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Changes few cells of a puzzle's picture, until it has one solution.

    Parameters
    ----------
    puzzle : Puzzle
        The clues, and any givens.
    method : {"overlap", "line", "probe", "search"}
        The strongest reasoning that solving it may need.
    seed : int or str, optional
        The same seed gives the same result, within one release.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Puzzle
        With no new givens. One that needs no change is returned as it is.

    Raises
    ------
    Contradiction
        If the puzzle has no solution.

    Examples
    --------
    >>> check(repair(Puzzle.from_grid(["#.", ".#"]), seed=1)).line_solvable
    True
    """
    one_of(method, "method", METHODS)
    deadline = Deadline(timeout)
    goal = picture_of(as_puzzle(puzzle), deadline)
    rng = Random(integer(seed, "seed") if hasattr(seed, "__index__") else seed)
    mender = _Mender(puzzle, cells_of(goal), method, rng, deadline)
    if not mender.doubts():
        return puzzle
    mender.improve()
    metadata = {key: value for key, value in puzzle.metadata.items() if key != "saved"}
    picture = grid_of(bytes(mender.cells), puzzle.width)
    return Puzzle.from_grid(
        picture, givens=puzzle.givens, palette=puzzle.palette, metadata=metadata
    )


class _Mender:
    def __init__(
        self, puzzle: Puzzle, picture: bytes, method: str, rng: Random, deadline: Deadline
    ) -> None:
        self.original, self.cells, self.width = picture, bytearray(picture), puzzle.width
        self.givens = known_cells(puzzle)
        self.method, self.rng, self.deadline = method, rng, deadline
        self.deduction = "overlap" if method == "overlap" else "line"
        inked = picture.translate(None, b"\0") or b"\1"
        [(self.ink, _)] = Counter(inked[:: 1 + len(inked) // SAMPLE]).most_common(1)
        self.tries = 0
        self.changed: list[int] = []

    def doubts(self) -> Sequence[int]:
        self.tries += TRIES_FOR_DOUBTS
        puzzle = bare_puzzle(bytes(self.cells), self.width, self.deadline)
        return likely_doubts(puzzle, self.givens, bytes(self.cells), self.method, self.deadline)

    def scores(self, changes: list[tuple[int, int]], *, roughly: bool = False) -> list[int]:
        self.tries += len(changes) // (ROUGH_TRIES if roughly else 1)
        picture = bytes(self.cells), self.width, self.givens
        return left_open(*picture, self.deduction, changes, self.deadline, roughly=roughly)

    def some_of(self, doubts: Sequence[int]) -> Sequence[int]:
        step = len(doubts) // (2 * CANDIDATES) + 1
        return doubts[self.rng.randrange(step) :: step]

    def choices(self, doubts: Sequence[int]) -> list[tuple[int, int]]:
        """Lists changes that make a cell like its neighbours, the most alike first.

        A cell that was changed before can only get the commonest colour, so the changes end.
        """
        cells, width = numpy.frombuffer(self.cells, numpy.int8), self.width
        at = numpy.array(self.some_of(doubts))
        beside = at[:, None] + [-width, width, -1, 1]
        is_inside = (beside >= 0) & (beside < len(cells))
        is_inside[:, 2:] &= beside[:, 2:] // width == at[:, None] // width
        near = numpy.where(is_inside, cells.take(beside, mode="clip"), NOWHERE)
        values = numpy.sort(numpy.column_stack([near, numpy.full(len(at), self.ink)]))
        own, original = cells[at, None], numpy.frombuffer(self.original, numpy.int8)[at, None]
        is_change = (values != own) & (values != NOWHERE)
        is_change &= (own == original) | (values == self.ink)
        is_change[:, 1:] &= values[:, 1:] != values[:, :-1]
        row, column = is_change.nonzero()
        near, value = near[row], values[row, column]
        likeness = (near == value[:, None]).sum(1) - (near == own[row]).sum(1) / 2
        # Long blocks are what gets logic going, so colours count for more.
        noise = numpy.frombuffer(self.rng.randbytes(4 * len(row)), "<u4") / 2**32
        merit = numpy.where(value, likeness + 1, 0.3 * likeness) + noise
        best = (-merit).argsort(kind="stable")[:CANDIDATES]
        return list(zip(at[row[best]].tolist(), value[best].tolist(), strict=True))

    def mend(self, most: int) -> bool:
        """Changes cells until the method gets through. Returns False at `most` changes in all."""
        while doubts := self.doubts():
            if len(self.changed) >= most:
                return False
            inkless = (i for i in self.deadline.each(doubts) if self.cells[i] != self.ink)
            changes = self.choices(doubts) or [(i, self.ink) for i in islice(inkless, CANDIDATES)]
            rough = self.scores(changes, roughly=True)
            changes = [changes[n] for n in sorted(range(len(rough)), key=rough.__getitem__)]
            scores = self.scores(changes[:FINALISTS])
            i, value = changes[scores.index(min(scores))]
            self.cells[i] = value
            self.changed = [j for j in self.changed if j != i]
            if value != self.original[i]:
                self.changed.append(i)
        return True

    def take_back_needless(self) -> None:
        for i in list(self.changed):
            made = self.cells[i]
            [open_without_it] = self.scores([(i, self.original[i])])
            self.cells[i] = self.original[i]
            if open_without_it == 0 or (self.method != self.deduction and not self.doubts()):
                self.changed.remove(i)
            else:
                self.cells[i] = made

    def improve(self) -> None:
        self.mend(len(self.cells) + 1)
        self.take_back_needless()
        budget = self.tries + max(LEAST_TRIES, TRADING * self.tries)
        while self.tries < budget and len(self.changed) > 1:
            cells, changed = self.cells.copy(), self.changed.copy()
            for i in self.rng.sample(changed, 2):
                self.cells[i] = self.original[i]
                self.changed.remove(i)
            if self.mend(len(changed) + 1):
                self.take_back_needless()
                if len(self.changed) <= len(changed):
                    continue
            self.cells, self.changed = cells, changed
