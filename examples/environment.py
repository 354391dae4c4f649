"""A batch of NumPy game environments, as for reinforcement learning. A step flips one cell of each
board, and is rewarded by how many more lines then match their clues.

Run it to play at random both ways: python examples/environment.py
"""

from collections.abc import Callable
from itertools import groupby

import numpy

import fastnono

Clues = tuple[numpy.ndarray, numpy.ndarray]


def slow_clues(boards: numpy.ndarray) -> Clues:
    most = (max(boards.shape[1:]) + 1) // 2

    def padded(line: list[bool]) -> list[int]:
        runs = [len(list(run)) for filled, run in groupby(line) if filled]
        return runs + [0] * (most - len(runs))

    rows, columns = (
        numpy.array([[padded(line) for line in board] for board in side.tolist()], numpy.int32)
        for side in (boards, boards.transpose(0, 2, 1))
    )
    return rows, columns


fast_clues = fastnono.clues_of


class Environments:
    def __init__(self, pictures: numpy.ndarray, clues_of: Callable[[numpy.ndarray], Clues]) -> None:
        self.clues_of, self.wanted = clues_of, clues_of(pictures)
        self.boards = numpy.zeros(pictures.shape, bool)
        self.score = self.matching_lines()

    def matching_lines(self) -> numpy.ndarray:
        sides = zip(self.clues_of(self.boards), self.wanted, strict=True)
        return sum((own == wanted).all(axis=2).sum(axis=1) for own, wanted in sides)

    def step(self, rows: numpy.ndarray, columns: numpy.ndarray) -> numpy.ndarray:
        self.boards[numpy.arange(len(self.boards)), rows, columns] ^= True
        before, self.score = self.score, self.matching_lines()
        return self.score - before


def play(clues_of: Callable[[numpy.ndarray], Clues], steps: int = 40) -> list[list[int]]:
    rng = numpy.random.default_rng(1)
    games = Environments(rng.random((64, 8, 8)) < 0.3, clues_of)
    return [games.step(*rng.integers(8, size=(2, 64))).tolist() for _ in range(steps)]


if __name__ == "__main__":
    for deriver in (slow_clues, fast_clues):
        print(sum(map(sum, play(deriver))), end="\n\n")
