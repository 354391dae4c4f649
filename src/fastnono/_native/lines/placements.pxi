# The placements of a line, as a lazy sequence.

import sys

cimport cython

from fastnono._base import thresholds
from fastnono._base.errors import InvalidInput, show
from fastnono._native.core import (
    Chunks, Filler, IndexTable, LongMasks, OwnedLine, ShortMasks, Spans, Starts, Strings,
    check_rows, get_memory_limit, index_bytes, mask_of_shifts, most_rows, no_rows, shifts_of,
    whole_of
)

from fastnono._native.core cimport count_or_defer, read_integer


@cython.final
@cython.internal
cdef class Indexer:
    """Between indices and shifts: by the whole table once that is worth it, and else by pieces."""
    cdef object line, whole, table, size
    cdef double table_bytes, uses
    cdef bint is_whole

    def __cinit__(self, line):
        self.line, self.whole = line, whole_of(line)
        self.table_bytes = index_bytes(self.whole, None)

    cdef int prepare(self) except -1:
        """For one more use."""
        if self.is_whole:
            return 0
        self.uses += 1
        if self.table_bytes <= min(thresholds.TABLE_PER_USE * self.uses, get_memory_limit() // 2):
            self.size = size_of(self.line) if self.size is None else self.size
            self.table, self.is_whole = IndexTable(self.whole, self.size, True), True
        elif self.table is None:
            from fastnono._lines.ranks import Ranks
            table = Ranks(self.whole)
            self.size, self.table = table.size, table
        return 0

    cdef object shifts_at(self, index):
        shifts = bytearray(sizeof(int) * self.line.blocks)
        self.table.unrank(index, shifts)
        return shifts


cdef object size_of(line):
    total = count_or_defer(None, line, None, None)
    if type(total) is int:
        return total
    from fastnono._lines.exact import count_exactly
    return count_exactly(total, None, None)


@cython.final
cdef class Placements:
    """The placements of a clue in a line, ordered by their starts, leftmost first.

    Iterating gives masks: integers whose bit i is set if cell i is filled. `found[i]` and `in`
    work without enumerating.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Notes
    -----
    Enumerating takes little memory. Indexing builds a table when it is first needed, at the cost
    of a few exact counts, and keeps it.

    Examples
    --------
    >>> p = placements([2, 1], 5)
    >>> [bin(mask) for mask in p], p[-1], p.index(0b10011), "##.#." in p
    (['0b1011', '0b10011', '0b10110'], 22, 1, True)
    """
    cdef object line
    cdef bint exists
    cdef dict kept

    def __cinit__(self, clue, line):
        self.line, self.kept = OwnedLine(clue, line), {}
        self.exists = self.line.has_placement

    cdef Indexer indexer(self):
        if Indexer not in self.kept:
            self.kept[Indexer] = Indexer(self.line)
        cdef Indexer indexer = self.kept[Indexer]
        indexer.prepare()
        return indexer

    cdef object shifts_at(self, index):
        """None for the first, which needs no table."""
        return self.indexer().shifts_at(index) if index else None

    cdef object cursor(self, kind, start):
        if not self.exists or (start and start >= self.size):
            self.line.need_masks()
            return iter(())
        return kind(self.line, self.shifts_at(start))

    def __reduce__(self):
        return placements, self.line.arguments()

    def __repr__(self):
        return f"<Placements of {self.line.blocks} blocks in {self.line.length} cells>"

    def __bool__(self):
        return self.exists

    def __iter__(self):
        return self.cursor(ShortMasks if self.line.length <= 64 else LongMasks, 0)

    def starts(self):
        """The placements as positions.

        Returns
        -------
        iterator of tuple of int
            Each block's first cell.
        """
        return self.cursor(Starts, 0)

    def strings(self):
        """The placements as text.

        Returns
        -------
        iterator of str
            Such as `"##.#."`.
        """
        return self.cursor(Strings, 0)

    @property
    def size(self):
        """The number of placements, also where `len()` would overflow."""
        if int not in self.kept:
            self.kept[int] = size_of(self.line)
        return self.kept[int]

    def __len__(self):
        if self.size > sys.maxsize:
            raise OverflowError("there are too many placements for len(); use .size")
        return self.size

    def __contains__(self, placement):
        self.line.need_masks()
        try:
            return bool(shifts_of(self.line, placement))
        except (InvalidInput, TypeError):
            return False

    def __getitem__(self, index):
        index = read_integer(index, "an index")
        if self.exists and not index:
            return next(iter(self))
        self.line.need_masks()
        cdef Indexer indexer = self.indexer() if self.exists else None
        size = indexer.size if self.exists else 0
        if not -size <= index < size:
            raise IndexError(f"index {show(index)} is outside the {show(size)} placements")
        return mask_of_shifts(self.line, indexer.shifts_at(index % size))

    def index(self, mask):
        """The position of a placement in the order.

        Parameters
        ----------
        mask : int, str, sequence or array
            A placement in any form that is given out.

        Returns
        -------
        int
            From 0.

        Raises
        ------
        InvalidInput
            If it is none of these placements.
        """
        found = shifts_of(self.line, mask)
        if not found:
            raise InvalidInput(f"{show(mask)} is not one of the placements")
        if len(found) > 1:
            raise InvalidInput(
                f"{show(mask)} is ambiguous: it holds the starts of one placement, and the mask "
                "words of another; give a mask as an int, or as an array of uint64"
            )
        return self.indexer().table.rank(found[0])

    def sample(self, n, *, seed=None, form="masks"):
        """Placements drawn exactly uniformly, with replacement.

        Parameters
        ----------
        n : int
            How many.
        seed : int or str, optional
            The same seed gives the same result, within one release.
        form : {"masks", "starts", "cells"}
            A placement as uint64 words with the low word first, as an int64 start for each block,
            or as an int8 for each cell.

        Returns
        -------
        list of int, or ndarray
            Masks come as a list, and the other forms as an array.

        Raises
        ------
        Contradiction
            If the clue does not fit the line.
        """
        from fastnono._lines.samples import sample
        n = read_integer(n, "n")
        if n < 0:
            raise InvalidInput(f"cannot draw {show(n)} samples")
        return sample(self.line, n, seed, form)

    def to_array(self, start=0, stop=None, *, form="masks"):
        """A range of the placements, as in a slice.

        Parameters
        ----------
        start, stop : int
            Positions in the order.
        form : {"masks", "starts", "cells"}
            A placement as uint64 words with the low word first, as an int64 start for each block,
            or as an int8 for each cell.

        Returns
        -------
        ndarray
            A row for each placement.

        Raises
        ------
        LimitExceeded
            If it would pass the memory limit.
        """
        nothing = no_rows(self.line, form)
        start = read_integer(start, "start")
        stop = None if stop is None else read_integer(stop, "stop")
        if start or stop is None or not 0 <= stop <= 1 << 16:
            start, stop, _ = slice(start, stop).indices(self.size)
        if start >= stop or not self.exists:
            return nothing
        count = stop - start
        check_rows(self.line, form, count, "take a part with start and stop, or use chunks")
        return Filler(self.line, self.shifts_at(start), form, count).take(count)

    def chunks(self, size=16384, *, form="masks"):
        """All the placements, as arrays. This is the quickest way to enumerate.

        Parameters
        ----------
        size : int
            The most placements in an array.
        form : {"masks", "starts", "cells"}
            A placement as uint64 words with the low word first, as an int64 start for each block,
            or as an int8 for each cell.

        Returns
        -------
        iterator of ndarray
            Fresh arrays like those of `to_array`.
        """
        self.line.need_masks()
        most = most_rows(self.line, form)
        size = read_integer(size, "size")
        if size < 1:
            raise InvalidInput(f"a chunk holds at least 1 placement, not {show(size)}")
        if not self.exists:
            return iter(())
        if size > 16384 or self.line.length <= 64:  # counting a short line costs nothing
            size = min(size, self.size)
        if size <= 16384:  # a chunk of the usual size is no reason to refuse a long line
            size = max(1, min(size, most))
        check_rows(self.line, form, size, "ask for smaller chunks")
        return Chunks(Filler(self.line, None, form, size), size)


def placements(clue, line):
    """Every way to place a clue in a line, lazily.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Returns
    -------
    Placements
        Empty if the clue does not fit.

    Examples
    --------
    >>> list(placements([2, 1], 5).strings())
    ['##.#.', '##..#', '.##.#']
    """
    return Placements(clue, line)


placements.__module__ = "fastnono"  # what the pickle of a Placements names


def spans(Placements found not None, start=0):
    """An iterator of lists of (start, length), from the placement with that index on."""
    return found.cursor(Spans, start)


def strings(Placements found not None, start):
    return found.cursor(Strings, start)
