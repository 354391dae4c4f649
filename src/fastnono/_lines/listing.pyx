"""The placements of a line, as a lazy sequence."""

import sys

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.number cimport PyIndex_Check

from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._native.cursors import Chunks, LongMasks, Spans, Starts, Strings
from fastnono._native.jobs import get_memory_limit

from fastnono._counting.counts cimport count_owned
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, release
from fastnono._kernel.limits cimport MAX_LENGTH
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.forms cimport MASKS, STARTS, RowForm, draw_row, row_bytes
from fastnono._kernel.solve.bands cimport place_leftmost
from fastnono._native.cells cimport OwnedLine, data_of, is_sparse, read_integer, read_owned
from fastnono._native.clues cimport is_sequence
from fastnono._native.cursors cimport Course, Filler, ShortMasks
from fastnono._native.forms cimport mask_at, new_rows, read_form, read_placement
from fastnono._native.jobs cimport allocate_or_raise, begin, raise_for
from fastnono._native.parts cimport Banded, Part
from fastnono._native.tables cimport RankTable, whole_table_bytes

TABLE_PER_USE = 2**23   # bytes of a whole table that one more index is worth
SAMPLED_BY_INDEX = 2**30  # a line whose whole table is no larger is sampled by drawing indices
SHIFTS_AT_ONCE = 2**22


cdef bint has_placement(const Line* line) except -1:
    cdef Job job
    cdef Status status
    cdef int* shift
    begin(&job)
    try:
        shift = <int*>allocate_or_raise(&job, line.blocks + 2, sizeof(int))
        with nogil:
            status = place_leftmost(&job, line, shift + 1)
        raise_for(&job, DONE if status == IMPOSSIBLE else status)
        return status == DONE
    finally:
        release(&job)


cdef bint is_huge(line) except -1:
    if type(line) is str or is_sequence(line):
        return False
    if PyIndex_Check(line):
        return read_integer(line, "a line's length") > MAX_LENGTH
    return is_sparse(line) and line.length > MAX_LENGTH


cdef int check_room(count, size_t bytes_each, str advice) except -1:
    limit = get_memory_limit()
    if count * (bytes_each or 1) > limit:
        raise LimitExceeded(
            f"{show(count)} placements do not fit the memory limit of {limit:,} bytes; {advice}",
            limit=limit,
        )
    return 0


@cython.final
@cython.internal
cdef class Indexer:
    """Between indices and shifts: by the whole table once that is worth it, and else by parts."""
    cdef Banded banded
    cdef Part whole
    cdef size_t table_bytes
    cdef object uses, ranks, size
    cdef RankTable table

    def __cinit__(self, OwnedLine owner not None):
        self.banded = Banded(owner, None)
        self.whole, self.uses = self.banded.as_one_part(), 0
        self.table_bytes = whole_table_bytes(self.whole)

    cdef int prepare(self, uses) except -1:
        if self.table is not None:
            return 0
        self.uses += uses
        if self.table_bytes <= min(TABLE_PER_USE * max(self.uses, 1), get_memory_limit() // 2):
            self.size = count_owned(self.banded.owner) if self.size is None else self.size
            self.table = RankTable(self.whole, self.size, True)
        elif self.ranks is None:
            from fastnono._lines.ranks import Ranks
            ranks = Ranks(self.banded)
            self.size, self.ranks = ranks.size, ranks
        return 0

    cdef bytes shifts_at(self, list indices):
        cdef size_t blocks = self.whole.piece.stop, i
        if self.table is None:
            return self.ranks.unrank(indices).tobytes()
        cdef bytes shifts = PyBytes_FromStringAndSize(NULL, len(indices) * blocks * sizeof(int))
        for i in range(<size_t>len(indices)):
            self.table.unrank_into(indices[i], <int*><char*>shifts + i * blocks)
            PyErr_CheckSignals()
        return shifts

    cdef object index_of(self, bytes shifts):
        if self.table is None:
            from array import array
            return self.ranks.rank(array("i", shifts))
        return self.table.index_of(<const int*><const char*>shifts)

    cdef bytes draw(self, random, n):
        return self.shifts_at([random.randrange(self.size) for _ in range(n)])


@cython.final
cdef class Placements:
    """The placements of a clue in a line, ordered by their starts, leftmost first.

    Iterating gives masks. Each table is built when it is first needed, and then kept.

    >>> p = placements([2, 1], 5)
    >>> [bin(mask) for mask in p], p[-1], p.index(0b10011), "##.#." in p
    (['0b1011', '0b10011', '0b10110'], 22, 1, True)
    """
    cdef OwnedLine owner
    cdef object huge        # in its place, past the limit on cells
    cdef bint exists
    cdef dict kept

    def __cinit__(self, clue, line):
        self.kept = {}
        if is_huge(line):
            from fastnono._lines.huge import HugeLine
            self.huge = HugeLine(clue, line)
            self.exists = self.huge.row.has_placement
        else:
            self.owner = read_owned(clue, line)
            self.exists = has_placement(&self.owner.line)

    cdef const Line* line(self) except NULL:
        if self.huge is not None:
            raise LimitExceeded(
                f"a line of {self.huge.line.length} cells is past the limit of {MAX_LENGTH} for "
                'all but .size and .sample(form="starts")',
                limit=MAX_LENGTH,
            )
        return &self.owner.line

    cdef object table(self, kind):
        if kind not in self.kept:
            self.kept[kind] = kind(self.owner)
        return self.kept[kind]

    cdef Indexer indexer(self, uses):
        cdef Indexer indexer = self.table(Indexer)
        indexer.prepare(uses)
        return indexer

    cdef bytes shifts_at(self, index):
        """None for the first, which needs no table."""
        return self.indexer(1).shifts_at([index]) if index else None

    cdef bytes shifts_of(self, placement):
        cdef const Line* line = self.line()
        cdef bytes shifts = PyBytes_FromStringAndSize(NULL, line.blocks * sizeof(int))
        return shifts if read_placement(line, placement, <int*><char*>shifts) else None

    cdef object cursor(self, kind, start):
        self.line()
        if not self.exists or (start and start >= self.size):
            return iter(())
        return kind(self.table(Course), self.shifts_at(start))

    def __reduce__(self):
        if self.huge is not None:
            return placements, (self.huge.clue, self.huge.line)
        from array import array
        cdef const Line* line = &self.owner.line
        cdef const char* cells = <const char*>self.owner.cells.value
        clue = [(line.block[j].size, line.block[j].color) for j in range(line.blocks)]
        return placements, (clue, array("b", cells[:line.length]) if cells else line.length)

    def __repr__(self):
        if self.huge is not None:
            return f"<Placements of {len(self.huge.clue)} blocks in {self.huge.line.length} cells>"
        return f"<Placements of {self.owner.line.blocks} blocks in {self.owner.line.length} cells>"

    def __bool__(self):
        return self.exists

    def __iter__(self):
        return self.cursor(ShortMasks if self.line().length <= 64 else LongMasks, 0)

    def starts(self):
        """An iterator of tuples that hold each block's start."""
        return self.cursor(Starts, 0)

    def strings(self):
        """An iterator of strings such as "##.#."."""
        return self.cursor(Strings, 0)

    @property
    def size(self):
        """The number of placements, also where `len()` would overflow."""
        if self.huge is not None:
            return self.huge.size
        if int not in self.kept:
            self.kept[int] = count_owned(self.owner) if self.exists else 0
        return self.kept[int]

    def __len__(self):
        if self.size > sys.maxsize:
            raise OverflowError("there are too many placements for len(); use .size")
        return self.size

    def __contains__(self, placement):
        self.line()
        try:
            return self.exists and self.shifts_of(placement) is not None
        except (InvalidInput, TypeError):
            return False

    def __getitem__(self, index):
        cdef const Line* line = self.line()
        index = read_integer(index, "an index")
        size = self.indexer(1).size if self.exists else 0
        if not -size <= index < size:
            raise IndexError(f"index {show(index)} is outside the {show(size)} placements")
        shifts = self.indexer(0).shifts_at([index % size])
        return mask_at(line, <const int*><const char*>shifts)

    def index(self, mask):
        """The position of a placement in any form; `InvalidInput` if it is none of these."""
        shifts = self.shifts_of(mask)
        if shifts is None or not self.exists:
            raise InvalidInput(f"{show(mask)} is not one of the placements")
        return self.indexer(1).index_of(shifts)

    def sample(self, n, *, seed=None, form="masks"):
        """`n` placements, drawn exactly uniformly and with replacement.

        Masks come as a list, and the other forms as an array.
        """
        from random import Random
        cdef RowForm kind = read_form(form)
        n = read_integer(n, "n")
        if n < 0:
            raise InvalidInput(f"cannot draw {show(n)} samples")
        random = Random(int(seed) if PyIndex_Check(seed) else seed)
        if self.huge is not None and kind == STARTS:
            check_room(n, 8 * len(self.huge.clue), "draw fewer at a time")
            return self.huge.sample(n, random)
        check_room(n, row_bytes(self.line(), kind), "draw fewer at a time")
        if not self.exists:
            raise_for(&self.owner.job, IMPOSSIBLE)
        return self.draw(n, random, kind)

    cdef object draw(self, size_t n, random, RowForm form):
        cdef const Line* line = self.line()
        cdef Indexer indexer = self.table(Indexer)
        cdef size_t done = 0, size = row_bytes(line, form), count, i
        cdef const int* shift
        cdef char* row = NULL
        rows = [] if form == MASKS else new_rows(line, form, n)
        if form != MASKS:
            row = <char*>data_of(rows)
        if indexer.table_bytes <= SAMPLED_BY_INDEX:
            indexer.prepare(n)
            sampler = None
        else:
            from fastnono._lines.samples import Sampler
            sampler = Sampler(random)
        while done < n:
            count = min(n - done, <size_t>SHIFTS_AT_ONCE // (line.blocks + 64) + 1)
            shifts = sampler.line(indexer.banded, count) if sampler else indexer.draw(random, count)
            shift = <const int*>data_of(shifts)
            for i in range(count):
                if form == MASKS:
                    rows.append(mask_at(line, shift + i * line.blocks))
                else:
                    draw_row(line, shift + i * line.blocks, 0, form, row + (done + i) * size)
                PyErr_CheckSignals()
            done += count
        return rows

    def to_array(self, start=0, stop=None, *, form="masks"):
        """The placements from `start` to `stop`, as in a slice, with one in each row.

        Masks are uint64 words, low word first. "starts" gives int64, and "cells" int8.
        """
        cdef const Line* line = self.line()
        cdef RowForm kind = read_form(form)
        start = read_integer(start, "start")
        stop = None if stop is None else read_integer(stop, "stop")
        if start or stop is None or not 0 <= stop <= 1 << 16:
            start, stop, _ = slice(start, stop).indices(self.size)
        if start >= stop or not self.exists:
            return new_rows(line, kind, 0)
        count = stop - start
        check_room(count, row_bytes(line, kind), "take a part with start and stop, or use chunks")
        return Filler(self.table(Course), self.shifts_at(start), kind, count).take(count)

    def chunks(self, size=16384, *, form="masks"):
        """An iterator of fresh arrays like those of `to_array`, of up to `size` placements."""
        cdef const Line* line = self.line()
        cdef RowForm kind = read_form(form)
        size = read_integer(size, "size")
        if size < 1:
            raise InvalidInput(f"a chunk holds at least 1 placement, not {show(size)}")
        if not self.exists:
            return iter(())
        if size > 16384 or line.length <= 64:  # counting a short line costs nothing
            size = min(size, self.size)
        if size <= 16384:  # a chunk of the usual size is no reason to refuse a long line
            size = max(1, min(size, get_memory_limit() // (row_bytes(line, kind) or 1)))
        check_room(size, row_bytes(line, kind), "ask for smaller chunks")
        return Chunks(Filler(self.table(Course), None, kind, size), size)


def placements(clue, line):
    """Every way to place the clue in the line, lazily: see `Placements`.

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
