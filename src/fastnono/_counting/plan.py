"""The plan for counting a long line: cut it into pieces, count each, and multiply.

Light pieces are left to _kernel/count/plan.pxd, many at a time. methods.py takes a heavy one.
"""

from fastnono._base.limits import MAX_LENGTH
from fastnono._base.sparse import SparseLine
from fastnono._base.types import ClueLike
from fastnono._counting.arithmetic import Arithmetic, Number
from fastnono._counting.effort import Effort
from fastnono._counting.methods import Piece, cheapest
from fastnono._native.cells import OwnedLine
from fastnono._native.parts import LIGHT, Banded, Part
from fastnono._native.sparse import SparseRow


class Planner:
    """Each of its public methods gives the answer for a line in one form."""

    def __init__(self, arithmetic: Arithmetic, effort: Effort | None = None) -> None:
        self.arithmetic, self.effort = arithmetic, effort or Effort.of(1, None)

    def blank(self, blocks: int, slack: int) -> Number:
        total = self.arithmetic.binomial(blocks, slack) if slack >= 0 else self.arithmetic.zero
        return self.arithmetic.answer(total)

    def line(self, line: OwnedLine) -> Number:
        return self.arithmetic.answer(self._count_line(line, self.effort))

    def sparse_line(self, clue: ClueLike, line: SparseLine) -> Number:
        return self.row(SparseRow.read(clue, line, self.effort.deadline))

    def row(self, row: SparseRow) -> Number:
        if not row.has_placement:
            return self.arithmetic.zero
        parts = row.parts()
        factors = self.effort.share_out(
            lambda blocks, effort: self._count_row(row.crop(blocks), effort),
            parts,
            [len(blocks) ** 2 for blocks in parts],
        )
        return self.arithmetic.answer(self.arithmetic.product(factors))

    def part(self, part: Part) -> Number:
        return self.arithmetic.answer(self._count_part(part, self.effort))

    def _count_line(self, line: OwnedLine, effort: Effort) -> Number:
        banded = Banded(line, effort.deadline)
        if not banded.has_placement:
            return self.arithmetic.zero
        parts = banded.parts(LIGHT)
        weights = [part.blocks if part.is_blank else part.area for part in parts]
        return self.arithmetic.product(effort.share_out(self._count_part, parts, weights))

    def _count_part(self, part: Part, effort: Effort) -> Number:
        if part.area <= LIGHT:
            return part.count(self.arithmetic, effort.deadline)
        if part.is_blank:
            return self.arithmetic.binomial(part.blocks, part.slack)
        return Piece(part, SparseRow.of_part(part)).count(self.arithmetic, effort)

    def _count_row(self, row: SparseRow, effort: Effort) -> Number:
        if row.is_blank:
            return self.arithmetic.binomial(row.blocks, row.slack)
        piece = Piece(None, row)
        # Spelling a row out takes about a nanosecond a cell, and opens up the other methods.
        if row.suits_masks or row.length < min(
            MAX_LENGTH + 1, cheapest(piece.methods(self.arithmetic)).cost
        ):
            return self._count_line(row.spelled_out(), effort)
        return piece.count(self.arithmetic, effort)
