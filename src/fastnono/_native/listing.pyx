"""The placements of a line, as a lazy sequence."""

import sys

cimport cython
from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.number cimport PyIndex_Check
from libc.stdint cimport uint64_t

from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._native.cursors import Chunks, LongMasks, Spans, Starts, Strings
from fastnono._native.jobs import get_memory_limit

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.count.arithmetic cimport LIMBS
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, release
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.odometer cimport draw_mask, read_shifts
from fastnono._kernel.listing.ranks cimport Completions, count_completions, rank, unrank
from fastnono._kernel.solve.bands cimport place_leftmost
from fastnono._native.cells cimport read_integer, read_mask, spell_mask
from fastnono._native.counting cimport count_line
from fastnono._native.cursors cimport Course, Filler, OwnedLine, ShortMasks
from fastnono._native.jobs cimport allocate_or_raise, begin, raise_for


@cython.final
@cython.internal
cdef class Ranking:
    """Converts between a placement's index and its shifts, which are packed in bytes."""
    cdef Job job
    cdef Completions ways
    cdef int blocks
    cdef object size

    def __cinit__(self, OwnedLine owner not None):
        cdef Status status
        cdef const Line* line = &owner.line
        begin(&self.job)
        with nogil:
            status = count_completions(&self.job, &self.ways, line, LIMBS)
        raise_for(&self.job, status)
        self.blocks = line.blocks
        self.size = spell_mask(self.ways.total + 1, self.ways.total[0])

    def __dealloc__(self):
        release(&self.job)

    cdef bytes shifts_at(self, index):
        cdef bytes shifts = PyBytes_FromStringAndSize(NULL, self.blocks * sizeof(int))
        cdef bytearray number = bytearray(8 * self.ways.stride)
        cdef uint64_t* limbs = <uint64_t*><char*>number
        read_mask(index, index.bit_length(), limbs + 1)
        limbs[0] = words_for(index.bit_length())
        unrank(&self.ways, self.blocks, limbs, <int*><char*>shifts)
        return shifts

    cdef object index_of(self, bytes shifts):
        cdef bytearray number = bytearray(8 * self.ways.stride)
        cdef uint64_t* limbs = <uint64_t*><char*>number
        rank(&self.ways, self.blocks, <const int*><const char*>shifts, limbs)
        return spell_mask(limbs + 1, limbs[0])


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


cdef object mask_at(const Line* line, bytes shifts):
    cdef bytearray mask = bytearray(8 * line.words)
    draw_mask(line, <const int*><const char*>shifts, 0, line.blocks, <uint64_t*><char*>mask)
    return spell_mask(<uint64_t*><char*>mask, words_for(line.length))


cdef bytes shifts_of(const Line* line, mask):
    """None unless `mask` is a placement."""
    cdef bytearray words = bytearray(8 * line.words)
    cdef bytes shifts = PyBytes_FromStringAndSize(NULL, line.blocks * sizeof(int))
    if not PyIndex_Check(mask) or not read_mask(int(mask), line.length, <uint64_t*><char*>words):
        return None
    return shifts if read_shifts(line, <uint64_t*><char*>words, <int*><char*>shifts) else None


cdef int check_room(count, const Line* line, str advice) except -1:
    limit = get_memory_limit()
    if count * 8 * max(1, words_for(line.length)) > limit:
        raise LimitExceeded(
            f"{show(count)} placements do not fit the memory limit of {limit:,} bytes; {advice}",
            limit=limit,
        )
    return 0


@cython.final
cdef class Placements:
    """The placements of a clue in a line, ordered by their starts, leftmost first.

    Iterating gives masks. Each table is built when it is first needed, and then kept.

    >>> p = placements([2, 1], 5)
    >>> [bin(mask) for mask in p], p[-1], p.index(0b10011), 0b111 in p
    (['0b1011', '0b10011', '0b10110'], 22, 1, False)
    """
    cdef OwnedLine owner
    cdef bint exists
    cdef dict kept

    def __cinit__(self, clue, line):
        self.owner = OwnedLine(clue, line)
        self.exists = has_placement(&self.owner.line)
        self.kept = {}

    cdef object table(self, kind):
        if kind not in self.kept:
            self.kept[kind] = kind(self.owner)
        return self.kept[kind]

    cdef object cursor(self, kind, start):
        if not self.exists or (start and start >= self.size):
            return iter(())
        return kind(self.table(Course), self.shifts_at(start) if start else None)

    cdef bytes shifts_at(self, index):
        return (<Ranking>self.table(Ranking)).shifts_at(index)

    def __repr__(self):
        return f"<Placements of {self.owner.line.blocks} blocks in {self.owner.line.length} cells>"

    def __bool__(self):
        return self.exists

    def __iter__(self):
        return self.cursor(ShortMasks if self.owner.line.length <= 64 else LongMasks, 0)

    def starts(self):
        """An iterator of tuples that hold each block's start."""
        return self.cursor(Starts, 0)

    def strings(self):
        """An iterator of strings such as "##.#."."""
        return self.cursor(Strings, 0)

    @property
    def size(self):
        """The number of placements, also where `len()` would overflow."""
        if int not in self.kept:
            self.kept[int] = count_line(&self.owner.line, None) if self.exists else 0
        return self.kept[int]

    def __len__(self):
        if self.size > sys.maxsize:
            raise OverflowError("there are too many placements for len(); use .size")
        return self.size

    def __contains__(self, mask):
        return self.exists and shifts_of(&self.owner.line, mask) is not None

    def __getitem__(self, index):
        index = read_integer(index, "an index")
        size = (<Ranking>self.table(Ranking)).size if self.exists else 0
        if not -size <= index < size:
            raise IndexError(f"index {show(index)} is outside the {show(size)} placements")
        return mask_at(&self.owner.line, self.shifts_at(index % size))

    def index(self, mask):
        """The position of a mask among the placements; `InvalidInput` if it is none of them."""
        mask = read_integer(mask, "a mask")
        shifts = shifts_of(&self.owner.line, mask) if self.exists else None
        if shifts is None:
            raise InvalidInput(f"the mask {show(mask)} is not one of the placements")
        return (<Ranking>self.table(Ranking)).index_of(shifts)

    def sample(self, n, *, seed=None):
        """A list of `n` masks, drawn exactly uniformly and with replacement."""
        from random import Random
        n = read_integer(n, "n")
        if n < 0:
            raise InvalidInput(f"cannot draw {show(n)} samples")
        check_room(n, &self.owner.line, "draw fewer at a time")
        draw = Random(int(seed) if PyIndex_Check(seed) else seed).randrange
        cdef Ranking ranking = self.table(Ranking)
        cdef list masks = []
        for _ in range(n):
            masks.append(mask_at(&self.owner.line, ranking.shifts_at(draw(ranking.size))))
            PyErr_CheckSignals()
        return masks

    def to_array(self, start=0, stop=None):
        """The masks from `start` to `stop`, as in a slice: uint64 rows, low word first."""
        start = read_integer(start, "start")
        stop = None if stop is None else read_integer(stop, "stop")
        if start or stop is None or not 0 <= stop <= 1 << 16:
            start, stop, _ = slice(start, stop).indices(self.size)
        if start >= stop or not self.exists:
            import numpy
            return numpy.empty((0, max(1, words_for(self.owner.line.length))), "uint64")
        check_room(stop - start, &self.owner.line, "take a part with start and stop, or use chunks")
        first = self.shifts_at(start) if start else None
        return Filler(self.table(Course), first, stop - start).take(stop - start)

    def chunks(self, size=16384):
        """An iterator of fresh arrays like those of `to_array`, of up to `size` placements."""
        size = read_integer(size, "size")
        if size < 1:
            raise InvalidInput(f"a chunk holds at least 1 placement, not {show(size)}")
        if not self.exists:
            return iter(())
        if size > 16384 or self.owner.line.length <= 64:  # counting a short line costs nothing
            size = min(size, self.size)
        check_room(size, &self.owner.line, "ask for smaller chunks")
        return Chunks(Filler(self.table(Course), None, size), size)


def placements(clue, line):
    """Every way to place the clue in the line, lazily: see `Placements`.

    >>> list(placements([2, 1], 5).strings())
    ['##.#.', '##..#', '.##.#']
    """
    return Placements(clue, line)


def spans(Placements found not None, start=0):
    """An iterator of lists of (start, length), from the placement with that index on."""
    return found.cursor(Spans, start)
