"""Between an index and the shifts of a blank piece, by the combinatorial number system
(Knuth, TAOCP 7.2.1.3).

With r blocks still to place and d cells still to spare, comb(d - 1 + r, r) placements put the next
block further right. So the sum of those over the blocks is how many placements come later.
"""

import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial

from fastnono._base.control import Deadline
from fastnono._lines.binomials import Binomials
from fastnono._lines.integers import Number

LOG_ERROR = 1e-5  # more than lgamma's, on any line that has masks


def rank(shifts: Sequence[int], slack: int, size: int) -> int:
    binomial, blocks = Binomials(Deadline(None)), len(shifts)
    later = (binomial(blocks - j, slack - s - 1) for j, s in enumerate(shifts) if s < slack)
    return int(size - 1 - sum(later))


def unrank(index: int, blocks: int, slack: int, size: int) -> Iterator[int]:
    binomial, later, spare = Binomials(Deadline(None)), size - 1 - index, slack
    for left in range(blocks, 0, -1):
        log = _log(later) + math.lgamma(left + 1) + LOG_ERROR
        spare = bisect_right(range(spare), log, key=partial(_log_arrangements, left))
        while spare:  # the logarithms may leave it a little high
            passed = binomial(left, spare - 1)
            if passed <= later:
                later -= passed
                break
            spare -= 1
        yield slack - spare


def _log_arrangements(blocks: int, slack: int) -> float:
    return math.lgamma(blocks + slack + 1) - math.lgamma(slack + 1)


def _log(number: Number) -> float:
    if not number:
        return -math.inf
    dropped = max(0, number.bit_length() - 64)
    return math.log(int(number >> dropped)) + dropped * math.log(2)
