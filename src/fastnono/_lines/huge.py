"""What `Placements` offers on a line too long to have masks: its size, and samples as starts."""

from functools import cached_property
from random import Random

from fastnono._base.errors import Contradiction
from fastnono._base.sparse import SparseLine
from fastnono._base.types import Array, ClueLike
from fastnono._counting.arithmetic import EXACT
from fastnono._counting.plan import Planner
from fastnono._native.clues import pairs_of
from fastnono._native.sparse import SparseRow


class HugeLine:
    def __init__(self, clue: ClueLike, line: int | SparseLine) -> None:
        self.clue = pairs_of(clue)
        self.line = line if isinstance(line, SparseLine) else SparseLine(line, {})
        self.row = SparseRow.read(self.clue, self.line, None)

    @cached_property
    def size(self) -> int:
        return int(Planner(EXACT).row(self.row))

    def sample(self, n: int, random: Random) -> Array:
        import numpy

        from fastnono._lines.samples import Sampler

        if not self.row.has_placement:
            raise Contradiction("no placement of the clue agrees with the line")
        offsets = numpy.array(self.row.lists()[0][:-1], numpy.int64)
        return Sampler(random).sparse_line(self.row, n) + offsets
