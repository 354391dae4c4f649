# The one place that chooses how to get between a placement and its index:
#
#   an index that is small for its line     the same, in an ending of the line
#   a line whose table is small or busy     one table with every node
#   any other line                          a way for each piece, which _lines/ranks.py carries out
#
# Uses lines/counts.pxi.

cimport cython
from libc.math cimport log

from fastnono._base import thresholds
from fastnono._base.errors import LimitExceeded
from fastnono._native.core import (
    LOGARITHM, Ending, IndexTable, count_movable, get_memory_limit, index_bytes, whole_of
)


cdef str way_for(piece, double light_area):
    """Names the way to index a piece, or refuses it without counting it exactly."""
    limit = get_memory_limit()
    if piece.area > light_area and piece.is_blank:
        return "combinations"
    if index_bytes(piece, None) <= min(thresholds.WHOLE_INDEX_BYTES, limit // 4):
        return "whole table"
    most_bytes = min(limit, thresholds.MOST_INDEX_BYTES)
    if piece.area <= light_area or index_bytes(piece, piece.most_bits) <= most_bytes:
        return "checkpoints"
    bits = piece.count(LOGARITHM, None) / log(2) + 1  # which may be far below that bound
    needed = index_bytes(piece, bits)
    if needed <= most_bytes:
        return "checkpoints"

    from fastnono._lines.exact import ANY_MODULUS
    from fastnono._lines.remainders import moduli_needed
    one_count = min(piece.costs(ANY_MODULUS).values()) * moduli_needed(bits)
    if piece.blocks * piece.slack.bit_length() * one_count <= thresholds.BISECTION_NANOSECONDS:
        return "bisection"
    raise LimitExceeded(
        f"this needs at least {int(needed):,} bytes, past the memory limit of {limit:,}; use "
        "sample, or raise it with set_memory_limit() or FASTNONO_MEMORY_LIMIT",
        limit=limit,
    )


cdef object ranks_of(whole):
    """Chooses a way for each piece of a line. Gives the `Ranks`, and the count that they found."""
    from fastnono._lines.ranks import Ranks
    light_area = min(thresholds.INDEXED_TOGETHER, get_memory_limit() // 512)
    pieces = whole.pieces(light_area)
    ranks = Ranks(pieces, [way_for(piece, light_area) for piece in pieces])
    return ranks, ranks.size


cdef bint is_worth_every_node(double table_bytes, double uses) except -1:
    cdef double worth = thresholds.TABLE_PER_USE * uses
    return table_bytes <= min(worth, <double>get_memory_limit() / 2)


cdef list ending_lengths_of(line):
    """Lists the numbers of movable blocks that endings are tried with: 1, 2, 4, up to half."""
    if line.blocks * line.length <= thresholds.ENDINGS_FROM:
        return []
    if not (line.has_placement and line.has_masks):
        return []
    half = count_movable(whole_of(line)) // 2
    return [1 << power for power in range(half.bit_length())]


@cython.final
@cython.internal
@cython.no_gc
cdef class Indexer:
    """Counts and indexes a line, and keeps what it has worked out. Threads may share it."""
    cdef object line        # an OwnedLine
    cdef object ending      # the `Ending` that the line was made of, or None
    cdef object known_size  # these five are None until they are needed
    cdef object table       # an IndexTable, or Ranks
    cdef object table_bytes  # of the table with every node
    cdef list lengths       # of the endings to try
    cdef dict endings       # an Indexer, by its length and by `is_rightmost`
    cdef bint has_every_node
    cdef double uses

    @cython.critical_section
    cdef object size(self):
        if self.known_size is None:
            self.known_size = exact_count_of(self.line)
        return self.known_size

    @cython.critical_section
    cdef list ending_lengths(self):
        if self.lengths is None:
            self.lengths = ending_lengths_of(self.line)
        return self.lengths

    @cython.critical_section
    cdef Indexer indexer_of_ending(self, ending, key):
        if self.endings is None:
            self.endings = {}
        if key not in self.endings:
            self.endings[key] = indexer_within(ending)
        return self.endings[key]

    cdef Indexer ending_with(self, count, bint is_rightmost):
        """Finds a short ending that has at least so many placements, or else gives None."""
        cdef Indexer indexer
        for movable in self.ending_lengths():
            ending = Ending(whole_of(self.line), movable, is_rightmost)
            if ending.most_bits >= count.bit_length():
                indexer = self.indexer_of_ending(ending, (movable, is_rightmost))
                if indexer.size() >= count:
                    return indexer
        return None

    cdef object count_up_to(self, most):
        """Counts the placements, but gives `most` if there are more."""
        if self.known_size is None and self.ending_with(most, False) is not None:
            return most
        return min(self.size(), most)

    @cython.critical_section
    cdef object table_for_one_use(self):
        """Gives the table with every node once that is worth its memory, and else the pieces'."""
        if self.has_every_node:
            return self.table
        cdef object whole = whole_of(self.line)
        if self.table_bytes is None:
            self.table_bytes = index_bytes(whole, None)
        self.uses += 1
        if is_worth_every_node(self.table_bytes, self.uses):
            self.table = IndexTable(whole, self.size(), True)
            self.has_every_node, self.lengths = True, []  # no ending would be quicker
        elif self.table is None:
            self.table, self.known_size = ranks_of(whole)
        return self.table

    cdef object shifts_at(self, index):
        """Finds the shifts at an index, which may be negative. None if it is out of range."""
        if not self.line.has_placement:
            return None
        cdef bint from_last = index < 0
        cdef Indexer part = self.ending_with(-index if from_last else index + 1, from_last)
        if part is not None:
            return part.ending.shifts_in_line(part.shifts_at(index))
        table, size = self.table_for_one_use(), self.size()
        if not -size <= index < size:
            return None
        shifts = bytearray(sizeof(int) * self.line.blocks)
        table.unrank(index % size, shifts)
        return shifts

    cdef object index_of(self, shifts):
        """Finds the index of a true placement."""
        for movable in self.ending_lengths():
            ending = Ending(whole_of(self.line), movable, False)
            own = ending.own_shifts(shifts)
            if own is not None:
                return self.indexer_of_ending(ending, (movable, False)).index_of(own)
        return self.table_for_one_use().rank(shifts)


cdef Indexer indexer_of(line):
    cdef Indexer indexer = Indexer.__new__(Indexer)
    indexer.line = line
    return indexer


cdef Indexer indexer_within(ending):
    cdef Indexer indexer = indexer_of(ending.as_line())
    indexer.ending, indexer.lengths = ending, []  # it is short enough as it is
    return indexer
