"""Generating unique puzzles.

A random picture is repaired where it is ambiguous: two of those cells trade values, which keeps
the fill, in the way that leaves most neighbours alike. If it is then too easy, random trades that
make it no easier are kept until it has the grade asked for. For fewer stars, it is smoothed.
"""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from fastnono._base.checks import METHODS, check_size, integer, one_of
from fastnono._base.control import Deadline
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR
from fastnono._design.grading import MOST_STARS, SWEEPS_PER_STAR, grade, likely_doubts, sweeps_of
from fastnono._model.grid import grid_of
from fastnono._model.puzzle import Puzzle, bare_puzzle

ATTEMPTS = 30
USUAL_AREA = 900  # a larger grid gets fewer attempts, as each takes longer
REPAIRS = 1000  # in each attempt
CLIMBS = 1000
SMOOTHINGS = 48


def generate(
    *,
    width: int,
    height: int,
    fill: float = 0.5,
    colors: int = 1,
    method: str | None = None,
    stars: int | None = None,
    seed: int | str | None = None,
    timeout: float | None = None,
) -> Puzzle:
    """Makes a random puzzle with one solution and no givens.

    Parameters
    ----------
    width, height : int
        In cells.
    fill : float
        The share of the cells that are filled.
    colors : int
        How many, in equal shares.
    method : str, optional
        The `Grade.method` that it must have.
    stars : int, optional
        The `Grade.stars` that it must have, from 1 to 5.
    seed : int or str, optional
        The same seed gives the same result, within one release.
    timeout : float, optional
        Seconds until it raises `SolveTimeout`.

    Returns
    -------
    Puzzle
        With its picture as the goal.

    Raises
    ------
    InvalidInput
        If it finds none in 30 attempts. Small or full grids have no hard puzzles.

    Examples
    --------
    >>> puzzle = generate(width=8, height=6, method="line", seed=1)
    >>> check(puzzle).verdict, grade(puzzle).method
    ('unique', 'line')
    """
    deadline = Deadline(timeout)
    width, height = integer(width, "width"), integer(height, "height")
    check_size(width, height)
    cells = _cells(width * height, fill, integer(colors, "colors", 1))
    if method is not None:
        one_of(method, "method", METHODS)
    if stars is not None:
        method = _method_for(integer(stars, "stars", 1), method)
    seed = integer(seed, "seed") if hasattr(seed, "__index__") else seed
    draft = _Draft(cells, width, Random(seed), deadline)
    attempts = max(3, min(ATTEMPTS, ATTEMPTS * USUAL_AREA // len(cells)))
    for _ in range(attempts):
        draft.shuffle()
        if draft.reach(method, stars):
            return Puzzle.from_grid(grid_of(bytes(cells), width))
    wanted = f"fill {fill}"
    if stars:
        wanted += f" and {stars} stars"
    elif method:
        wanted += f" and grade {method!r}"
    raise InvalidInput(
        f"found no unique {width}x{height} puzzle with {wanted} in {attempts} attempts; "
        "the harder grades need a larger grid, and a fill near 0.4"
    )


def _method_for(stars: int, method: str | None) -> str | None:
    if stars > MOST_STARS:
        raise InvalidInput(f"stars must be from 1 to {MOST_STARS}, not {show(stars)}")
    is_past_line_logic = stars == MOST_STARS
    if method is None:
        return "probe" if is_past_line_logic else None
    if (method in ("probe", "search")) != is_past_line_logic:
        raise InvalidInput(f"no puzzle of the grade {method!r} has {stars} stars")
    return method


def _cells(area: int, fill: float, colors: int) -> bytearray:
    if isinstance(fill, bool) or not hasattr(fill, "__float__"):
        raise TypeError(f"fill must be a number, not {show(fill)}")
    if not 0 <= fill <= 1:
        raise InvalidInput(f"fill must be from 0 to 1, not {show(fill)}")
    if colors > MAX_COLOR:
        raise LimitExceeded(
            f"{show(colors)} colours are past the limit of {MAX_COLOR}", limit=MAX_COLOR
        )
    filled = round(fill * area)
    if colors > max(filled, 1):
        raise InvalidInput(f"{filled} filled cells cannot show {colors} colours")
    return (bytearray(range(1, colors + 1)) * (filled // colors + 1))[:filled].ljust(area, b"\0")


class _Draft:
    def __init__(self, cells: bytearray, width: int, rng: Random, deadline: Deadline) -> None:
        self.cells, self.width, self.rng, self.deadline = cells, width, rng, deadline

    def puzzle(self) -> Puzzle:
        return bare_puzzle(bytes(self.cells), self.width, self.deadline)

    def shuffle(self) -> None:
        """Shuffles the cells as `Random.shuffle` does, but with an eye on the clock."""
        cells, randrange = self.cells, self.rng.randrange
        for i in self.deadline.each(range(len(cells) - 1, 0, -1)):
            j = randrange(i + 1)
            cells[i], cells[j] = cells[j], cells[i]

    def doubts(self, method: str) -> Sequence[int]:
        return likely_doubts(self.puzzle(), None, bytes(self.cells), method, self.deadline)

    def alike(self, i: int, value: int) -> int:
        """Counts the neighbours of a cell that have this value."""
        cells, width, count = self.cells, self.width, 0
        if i % width > 0 and cells[i - 1] == value:
            count += 1
        if (i + 1) % width > 0 and cells[i + 1] == value:
            count += 1
        if i >= width and cells[i - width] == value:
            count += 1
        if i + width < len(cells) and cells[i + width] == value:
            count += 1
        return count

    def gain(self, pair: tuple[int, int]) -> int:
        i, j = pair
        a, b = self.cells[i], self.cells[j]
        return self.alike(i, b) + self.alike(j, a) - self.alike(i, a) - self.alike(j, b)

    def trade(self, i: int, j: int) -> None:
        self.cells[i], self.cells[j] = self.cells[j], self.cells[i]

    def pairs(self, among: Sequence[int], count: int) -> list[tuple[int, int]]:
        """Samples up to `count` pairs of cells that differ, or none if all these are alike."""
        first = self.cells[among[0]]
        if all(self.cells[i] == first for i in self.deadline.each(among)):
            return []
        while True:
            sampled = zip(
                self.rng.choices(among, k=count), self.rng.choices(among, k=count), strict=True
            )
            if pairs := [(i, j) for i, j in sampled if self.cells[i] != self.cells[j]]:
                return pairs

    def reach(self, method: str | None, stars: int | None) -> bool:
        if stars is None or stars == MOST_STARS:
            return self.repair(method or "search") and (method is None or self.harden(method))
        bounds = (-1, *SWEEPS_PER_STAR, len(self.cells))
        fewest, most = bounds[stars - 1] + 1, bounds[stars]
        is_reached = self.smooth(method or "line", most) and self.lengthen(fewest, most)
        return is_reached and method in (None, grade(self.puzzle()).method)

    def sweeps(self) -> int:
        """Counts the sweeps, or returns -1 where line logic is not enough."""
        sweeps = sweeps_of(self.puzzle(), self.deadline)
        return -1 if sweeps is None else sweeps

    def smooth(self, method: str, most: int) -> bool:
        """Smooths the picture until line logic takes at most so many sweeps."""
        for done in range(SMOOTHINGS):
            if not self.repair(method):
                return False
            if self.sweeps() <= most:
                return True
            self.gather(radius=1 + done // 8)
        return False

    def gather(self, radius: int) -> None:
        """Moves the filled cells with least company to the empty places with most."""
        import numpy
        from numpy.lib.stride_tricks import sliding_window_view

        is_filled = numpy.array(self.cells).reshape(-1, self.width) > 0
        windows = sliding_window_view(numpy.pad(is_filled, radius, "edge"), [2 * radius + 1] * 2)
        company = windows.sum(axis=(2, 3)).ravel().tolist()
        order = sorted(range(len(company)), key=lambda i: company[i] + self.rng.random())
        lonely, gaps = [i for i in order if self.cells[i]], [i for i in order if not self.cells[i]]
        for i, j in zip(lonely[: 1 + len(company) // 40], reversed(gaps), strict=False):
            self.trade(i, j)

    def lengthen(self, fewest: int, most: int) -> bool:
        best = self.sweeps()
        for _ in range(CLIMBS):
            if best >= fewest:
                break
            pairs = self.pairs(range(len(self.cells)), 1)
            if not pairs:
                break
            self.trade(*pairs[0])
            if best <= (sweeps := self.sweeps()) <= most:
                best = sweeps
            else:
                self.trade(*pairs[0])
        return best >= fewest

    def repair(self, method: str) -> bool:
        for done in range(REPAIRS):
            doubts = self.doubts(method)
            if not doubts:
                return True
            # The longer it takes, the choosier the trades, and so the smoother the picture.
            for _ in range(1 + len(doubts) // 40):
                self.deadline.enforce()
                if pairs := self.pairs(doubts, 6 + done):
                    self.trade(*max(pairs, key=self.gain))
        return False

    def hardness(self) -> tuple[int, int]:
        found = grade(self.puzzle(), timeout=self.deadline.timeout())
        return METHODS.index(found.method), found.effort

    def harden(self, method: str) -> bool:
        best = self.hardness()
        for _ in range(CLIMBS):
            pairs = self.pairs(range(len(self.cells)), 1)
            if METHODS[best[0]] == method or not pairs:
                break
            self.trade(*pairs[0])
            if not self.doubts(method) and (hardness := self.hardness()) >= best:
                best = hardness
            else:
                self.trade(*pairs[0])
        return METHODS[best[0]] == method
