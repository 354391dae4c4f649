# The iterators over a line's placements.

cimport cython
from libc.stdint cimport int8_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport ARRAY_TAILS, FILL_STEPS, ITERATOR_TAILS, MOST_PAIRS
from fastnono._kernel.bits cimport words_for
from fastnono._kernel.job cimport DONE, Job, Status, release, spend
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.forms cimport RowForm, draw_row, row_bytes, suits_tails
from fastnono._kernel.listing.odometer cimport advance, draw_cells, draw_mask, first_placement
from fastnono._kernel.listing.tails cimport Tails, open_tails, turn


@cython.no_gc
cdef class Cursor:
    """Steps through the placements of a line that has some: from the first, or from some shifts."""
    cdef Job job
    cdef OwnedLine owner
    cdef const Line* line
    cdef int* shift
    cdef uint64_t* mask
    cdef bint started

    def __cinit__(self, OwnedLine owner not None, start, *_):
        begin(&self.job)
        self.owner, self.line = owner, owner.masks()
        assert owner.has_placement
        self.shift = first_placement(&self.job, &owner.whole)
        self.mask = <uint64_t*>allocate_or_raise(&self.job, self.line.words, 8)
        raise_for(&self.job, self.job.stopped)
        if start is not None:
            memcpy(self.shift, shifts_in(start, owner.blocks), owner.blocks * sizeof(int))

    def __dealloc__(self):
        release(&self.job)

    def __iter__(self):
        return self

    cdef int step(self) noexcept nogil:
        """Moves to the next placement. Returns the first block that moved, or -1 at the end."""
        if self.started:
            return advance(&self.owner.whole, self.shift, self.line.blocks)
        self.started = True
        return 0


cdef inline int keep_alive(Job* job, int steps) except -1:
    """Lets Ctrl-C through where compiled code, such as sum(), drains an iterator."""
    cdef Status status = spend(job, steps)
    if status:
        job.stopped = DONE  # the iterator is intact, and may go on
        raise_for(job, status)
    return 0


@cython.final
@cython.no_gc
cdef class ShortMasks(Cursor):
    """Masks of a line of up to 64 cells."""
    cdef Tails tails

    def __cinit__(self, *_):
        cdef int capacity = ITERATOR_TAILS * (slack_of(self.line) // 2 + 1)
        open_tails(&self.job, &self.tails, &self.owner.whole, self.shift, capacity)
        raise_for(&self.job, self.job.stopped)

    def __next__(self):
        cdef uint64_t mask
        with cython.critical_section(self):
            while self.tails.next == self.tails.stop:
                keep_alive(&self.job, 1000)
                if not turn(&self.tails, &self.owner.whole, self.shift):
                    raise StopIteration
            mask = self.tails.head | self.tails.table[self.tails.next]
            self.tails.next += 1
        return mask


cdef inline int step_or_stop(Cursor cursor) except -1:
    keep_alive(&cursor.job, 100 + cursor.line.length)
    cdef int moved = cursor.step()
    if moved < 0:
        raise StopIteration
    return moved


@cython.final
@cython.no_gc
cdef class LongMasks(Cursor):
    def __next__(self):
        with cython.critical_section(self):
            draw_mask(self.line, self.shift, step_or_stop(self), self.line.blocks, self.mask)
            return int_of_words(self.mask, words_for(self.line.length))


@cython.final
@cython.no_gc
cdef class Starts(Cursor):
    def __next__(self):
        cdef int j
        with cython.critical_section(self):
            step_or_stop(self)
            starts = [self.line.block[j].offset + self.shift[j] for j in range(self.line.blocks)]
        return tuple(starts)


@cython.final
@cython.no_gc
cdef class Spans(Cursor):
    """Lists of (start, length). They share the pairs, which are kept if there are few enough."""
    cdef list spans
    cdef list pairs     # for each block and shift

    def __cinit__(self, *_):
        cdef Py_ssize_t pairs = <Py_ssize_t>self.line.blocks * (slack_of(self.line) + 1)
        self.spans = [None] * self.line.blocks
        self.pairs = [None] * pairs if pairs <= MOST_PAIRS else None

    cdef inline object pair(self, int j):
        cdef int at = self.shift[j] * self.line.blocks + j if self.pairs is not None else -1
        pair = self.pairs[at] if at >= 0 else None
        if pair is None:
            pair = (self.line.block[j].offset + self.shift[j], self.line.block[j].size)
            if at >= 0:
                self.pairs[at] = pair
        return pair

    def __next__(self):
        cdef int j
        with cython.critical_section(self):
            for j in range(step_or_stop(self), self.line.blocks):
                self.spans[j] = self.pair(j)
            return self.spans[:]


@cython.final
@cython.no_gc
cdef class Strings(Cursor):
    cdef int8_t* cells

    def __cinit__(self, *_):
        self.cells = <int8_t*>allocate_or_raise(&self.job, self.line.length, 1)

    def __next__(self):
        with cython.critical_section(self):
            draw_cells(self.line, self.shift, step_or_stop(self), self.cells)
            if self.line.values == 2:
                return text_of_filled(self.cells, self.line.length)
            return text_of_cells(self.cells, self.line.length)


@cython.final
@cython.no_gc
cdef class Filler(Cursor):
    """Writes placements to fresh arrays. `expected` is about how many are wanted in all."""
    cdef Tails tails
    cdef cython.pymutex lock
    cdef object new_array, dtype
    cdef RowForm form
    cdef size_t columns
    cdef char* row      # the last placement, unless the tails are used
    cdef object array   # that is being filled; it waits here while an exception passes
    cdef size_t written

    def __cinit__(self, owner, start, name, Py_ssize_t expected):
        import numpy
        cdef RowForm form = read_form(name)
        empty = new_rows(owner, form, 0)
        self.form, self.new_array = form, numpy.empty
        self.dtype, self.columns = empty.dtype, empty.shape[1]
        if suits_tails(self.line, form):
            open_tails(
                &self.job, &self.tails, &self.owner.whole, self.shift,
                max(1, min(expected, ARRAY_TAILS)),
            )
            raise_for(&self.job, self.job.stopped)
        else:
            self.row = <char*>allocate_or_raise(&self.job, row_bytes(self.line, form), 1)

    cdef size_t fill(self, char* rows, size_t room) noexcept nogil:
        cdef size_t written, size = row_bytes(self.line, self.form)
        cdef int moved
        if not self.row:
            return level.fill_rows(
                &self.tails, &self.owner.whole, self.shift, self.form, rows, room
            )
        for written in range(room):
            moved = self.step()
            if moved < 0:
                return written
            draw_row(self.line, self.shift, moved, self.form, self.row)
            memcpy(rows + written * size, self.row, size)
        return room

    cpdef object take(self, size_t room):
        """An array of the next `room` placements, or of as many as are left."""
        cdef size_t size = row_bytes(self.line, self.form), steps = 1 + size // 16
        cdef size_t wanted = 0, count = 0
        cdef char* rows
        with self.lock:
            if self.array is None:
                self.array, self.written = self.new_array((room, self.columns), self.dtype), 0
            rows = <char*>data_of(self.array)
            with nogil:
                while self.written < room and count == wanted:
                    wanted = min(room - self.written, 1 + <size_t>FILL_STEPS // steps)
                    count = self.fill(rows + self.written * size, wanted)
                    self.written += count
                    if spend(&self.job, 1000 + count * steps):
                        break
            keep_alive(&self.job, 0)
            array = self.array if self.written == room else self.array[:self.written].copy()
            self.array = None
        return array


@cython.final
cdef class Chunks:
    cdef Filler filler
    cdef size_t size

    def __cinit__(self, Filler filler not None, size_t size):
        self.filler, self.size = filler, size

    def __iter__(self):
        return self

    def __next__(self):
        chunk = self.filler.take(self.size)
        if not len(chunk):
            raise StopIteration
        return chunk
