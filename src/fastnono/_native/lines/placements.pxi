# The placements of a line, as a lazy sequence.
#
# Uses lines/indexer.pxi.

import sys

cimport cython

from fastnono._base import thresholds
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._native.core import (
    Chunks, Filler, Masks, OwnedLine, Spans, Starts, Strings, WordMasks, get_memory_limit,
    mask_of_shifts, most_rows, no_rows, shifts_of, too_many_rows
)

from fastnono._native.core cimport read_integer

cdef Py_ssize_t USUAL_CHUNK = 16384  # the default of `chunks`
cdef object PAST_ANY_LEN = sys.maxsize + 1


@cython.final
@cython.no_gc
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
    of a few exact counts, and keeps it. A small index needs only a table of the last few blocks.

    Examples
    --------
    >>> p = placements([2, 1], 5)
    >>> [bin(mask) for mask in p], p[-1], p.index(0b10011), "##.#." in p
    (['0b1011', '0b10011', '0b10110'], 22, 1, True)
    """
    cdef object line
    cdef bint exists, is_one_word
    cdef Indexer indexer

    def __cinit__(self, clue, line):
        self.line = OwnedLine(clue, line)
        self.exists = self.line.has_placement
        self.is_one_word = self.line.length <= 64
        self.indexer = indexer_of(self.line)

    cdef object cursor(self, kind, start):
        """Makes an iterator of that kind, from the placement with the index `start` on."""
        if self.exists and not start:
            return kind(self.line, None)
        self.line.need_masks()
        if self.indexer.count_up_to(start + 1) <= start:
            return iter(())
        return kind(self.line, self.indexer.shifts_at(start))

    def __reduce__(self):
        return placements, self.line.arguments()

    def __repr__(self):
        return f"<Placements of {self.line.blocks} blocks in {self.line.length} cells>"

    def __bool__(self):
        return self.exists

    def __iter__(self):
        return self.cursor(WordMasks if self.is_one_word else Masks, 0)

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

        Raises
        ------
        InvalidInput
            If a block has a colour past 53, for which text has no letter.
        """
        return self.cursor(Strings, 0)

    @property
    def size(self):
        """The number of placements, also where `len()` would overflow."""
        return self.indexer.size()

    def __len__(self):
        size = self.indexer.count_up_to(PAST_ANY_LEN)
        if size == PAST_ANY_LEN:
            raise OverflowError("there are too many placements for len(); use .size")
        return size

    def __contains__(self, placement):
        self.line.need_masks()
        try:
            return bool(shifts_of(self.line, placement))
        except LimitExceeded as error:
            if error.limit == get_memory_limit():  # which says nothing about the value
                raise
            return False
        except (InvalidInput, TypeError):
            return False

    def __getitem__(self, index):
        index = read_integer(index, "an index")
        self.line.need_masks()
        shifts = self.indexer.shifts_at(index)
        if shifts is None:
            raise IndexError(f"index {show(index)} is outside the {show(self.size)} placements")
        return mask_of_shifts(self.line, shifts)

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
        return self.indexer.index_of(found[0])

    def sample(self, n, *, seed=None, form="masks"):
        """Placements sampled exactly uniformly, with replacement.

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
            raise InvalidInput(f"cannot take {show(n)} samples")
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
        self.line.need_masks()
        most = most_rows(self.line, form)
        start = read_integer(start, "start")
        stop = None if stop is None else read_integer(stop, "stop")
        if start == 0 and stop is not None and 0 < stop <= min(most, USUAL_CHUNK) and self.exists:
            return Filler(self.line, None, form).take(stop)  # so few rows are not worth a count
        # With more placements than this, the slice would be no different, or else too long.
        reach = abs(start) + abs(stop or 0)
        if start >= 0 and (stop is None or stop < 0):
            reach += most + 1
        size = self.indexer.count_up_to(reach)
        first, last, _ = slice(start, stop).indices(size)
        if first >= last:
            return no_rows(self.line, form)
        if last - first > most:
            raise too_many_rows(most, "take a part with start and stop, or use chunks")
        shifts = self.indexer.shifts_at(first - size if start < 0 else first) if start else None
        return Filler(self.line, shifts, form).take(last - first)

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
        if size > USUAL_CHUNK or self.is_one_word:  # whose count takes less time than spare rows
            size = self.indexer.count_up_to(size)
        if size > max(most, USUAL_CHUNK):
            raise too_many_rows(most, "ask for smaller chunks")
        if most == 0:
            raise too_many_rows(most, "raise it with set_memory_limit()")
        # A chunk of the usual size is no reason to refuse a long line.
        return Chunks(Filler(self.line, None, form), min(size, most))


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
    """Makes an iterator of lists of (start, length), from the placement with that index on."""
    return found.cursor(Spans, start)


def strings(Placements found not None, start):
    """Makes an iterator of text, from the placement with that index on."""
    return found.cursor(Strings, start)
