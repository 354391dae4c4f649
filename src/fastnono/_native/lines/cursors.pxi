# The iterators over a line's placements.
#
# Each makes its item first, and only then takes the row. So whatever is raised on the way, the next
# call gives the item that this one would have.
#
# Uses values/containers.pxi, values/jobs.pxi, values/levels.pxi, values/cells.pxi, lines/owned.pxi,
# lines/forms.pxi.

cimport cython
from cpython.ref cimport Py_INCREF
from cpython.tuple cimport PyTuple_New, PyTuple_SET_ITEM
from libc.stdint cimport int8_t, int64_t, uint64_t

from fastnono._base.errors import InvalidInput

from fastnono._base.thresholds cimport FILL_STEPS, MOST_PAIRS
from fastnono._kernel.job cimport DONE, Job, Status, release, spend
from fastnono._kernel.level cimport FillRows
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.expansion cimport suits_expansion
from fastnono._kernel.listing.forms cimport CELLS, MASKS, STARTS, RowForm, row_bytes
from fastnono._kernel.listing.lister cimport has_due, open_lister, show_row, take_row, turn
from fastnono._kernel.listing.tails cimport Lister, expect_rows


cdef inline int keep_alive(Job* job, int64_t steps) except -1:
    """Lets Ctrl-C through where compiled code, such as sum(), drains an iterator."""
    cdef Status status = spend(job, steps)
    if status:
        job.stopped = DONE  # the iterator is intact, and may go on
        raise_for(job, status)
    return 0


@cython.no_gc
cdef class Cursor:
    """Steps through the placements of a line that has some: from the first, or from some shifts."""
    cdef Job job
    cdef OwnedLine owner
    cdef const Line* line
    cdef Lister lister

    def __dealloc__(self):
        release(&self.job)

    def __iter__(self):
        return self

    cdef int open(self, OwnedLine owner, start, RowForm form, bint shows_rows) except -1:
        begin(&self.job)
        self.owner, self.line = owner, owner.masks()
        assert owner.has_placement
        cdef const int* shifts = owner.whole.low
        if start is not None:
            shifts = shifts_in(start, owner.blocks)
        open_lister(&self.job, &self.lister, &owner.whole, shifts, form, shows_rows)
        return raise_for(&self.job, self.job.stopped)


cdef inline int show_or_stop(Cursor cursor) except -1:
    """Brings the lister's row up to the next placement."""
    keep_alive(&cursor.job, 100 + cursor.lister.size)
    if not show_row(&cursor.job, &cursor.lister):
        raise StopIteration
    return 0


cdef int turn_or_stop(Job* job, Lister* lister) except -1:
    keep_alive(job, 5000)
    if not (has_due(lister) or turn(job, lister)):  # a signal handler may have taken a turn
        raise StopIteration
    return 0


@cython.final
@cython.no_gc
cdef class WordMasks(Cursor):
    """Gives the masks of a line of up to 64 cells, which need no row."""

    def __cinit__(self, OwnedLine owner not None, start):
        assert owner.length <= 64
        self.open(owner, start, MASKS, shows_rows=False)

    def __next__(self):
        cdef Lister* lister = &self.lister
        cdef object mask
        with cython.critical_section(self):
            if not has_due(lister):
                turn_or_stop(&self.job, lister)
            mask = (<uint64_t*>lister.head)[0] | (<uint64_t*>lister.table)[lister.due.first]
            lister.due.first += 1
            return mask


@cython.final
@cython.no_gc
cdef class Masks(Cursor):
    def __cinit__(self, OwnedLine owner not None, start):
        self.open(owner, start, MASKS, shows_rows=True)

    def __next__(self):
        with cython.critical_section(self):
            show_or_stop(self)
            mask = int_of_row(self.lister.row, self.lister.size)
            take_row(&self.lister)
        return mask


@cython.final
@cython.no_gc
cdef class Starts(Cursor):
    def __cinit__(self, OwnedLine owner not None, start):
        self.open(owner, start, STARTS, shows_rows=True)

    def __next__(self):
        # Making a tuple may run the garbage collector, and so other threads. Making an int cannot.
        starts = PyTuple_New(self.line.blocks)
        cdef int j
        with cython.critical_section(self):
            show_or_stop(self)
            for j in range(self.line.blocks):
                start = <object>(<int64_t*>self.lister.row)[j]
                Py_INCREF(start)
                PyTuple_SET_ITEM(starts, j, start)
            take_row(&self.lister)
        return starts


@cython.final
@cython.no_gc
cdef class Spans(Cursor):
    """Gives lists of (start, length). They share the pairs, which are kept if there are few."""
    cdef list spans     # of the last placement
    cdef bytearray starts   # their starts, as C ints; at first -1
    cdef list pairs     # for each block and shift
    cdef uint64_t given  # how many lists so far

    def __cinit__(self, OwnedLine owner not None, start):
        self.open(owner, start, STARTS, shows_rows=True)
        cdef int64_t pairs = <int64_t>self.line.blocks * (slack_of(self.line) + 1)
        self.spans = [None] * self.line.blocks
        self.starts = bytearray(b"\xff") * (self.line.blocks * sizeof(int))
        self.pairs = [None] * pairs if pairs <= MOST_PAIRS else None

    cdef inline object pair(self, size_t j, int start):
        if self.pairs is None:
            return start, self.line.block[j].size
        cdef size_t at = (start - self.line.block[j].offset) * self.line.blocks + j
        pair = self.pairs[at]
        if pair is None:
            pair = self.pairs[at] = start, self.line.block[j].size
        return pair

    cdef inline list spans_of_row(self):
        cdef int* shown = <int*><char*>self.starts
        cdef const int64_t* row = <int64_t*>self.lister.row
        cdef size_t j
        cdef int start
        for j in range(<size_t>self.line.blocks):
            start = row[j]
            if shown[j] != start:
                self.spans[j] = self.pair(j, start)
                shown[j] = start
        return self.spans[:]

    def __next__(self):
        cdef uint64_t given
        with cython.critical_section(self):
            while True:
                show_or_stop(self)
                given = self.given
                spans = self.spans_of_row()
                if given == self.given:  # or the garbage collector let another thread take the row
                    take_row(&self.lister)
                    self.given += 1
                    return spans


@cython.final
@cython.no_gc
cdef class Strings(Cursor):
    def __cinit__(self, OwnedLine owner not None, start):
        cdef int last_color = owner.masks().values - 1
        if last_color >= len(SYMBOLS):
            raise InvalidInput(
                f"text has no letter for colour {last_color}, only for those up to "
                f'{len(SYMBOLS) - 1}; use starts(), or form="cells" in to_array or chunks'
            )
        self.open(owner, start, CELLS, shows_rows=True)

    def __next__(self):
        with cython.critical_section(self):
            show_or_stop(self)
            if self.line.values == 2:
                text = text_of_filled(<const int8_t*>self.lister.row, self.line.length)
            else:
                text = text_of_cells(<const int8_t*>self.lister.row, self.line.length)
            take_row(&self.lister)
        return text


@cython.final
@cython.no_gc
cdef class Filler(Cursor):
    """Writes placements to fresh arrays."""
    cdef cython.pymutex lock
    cdef RowForm form
    cdef object array   # that is being filled; it waits here while an exception passes
    cdef size_t written

    def __cinit__(self, OwnedLine owner not None, start, form):
        self.form = read_form(form)
        if self.form == CELLS and suits_expansion(owner.masks()):
            self.open(owner, start, MASKS, shows_rows=False)
        else:
            self.open(owner, start, self.form, shows_rows=False)

    cdef void fill(self, char* rows, size_t room) noexcept nogil:
        """Goes on until the array is full, the placements end or the job stops."""
        cdef size_t size = row_bytes(self.line, self.form), wanted, count
        cdef size_t steps_each = 1 + size // 16
        cdef FillRows fill_rows = level.fill_rows
        if self.lister.form != self.form:
            fill_rows = level.fill_expanded
        while self.written < room:
            wanted = min(room - self.written, 1 + <size_t>FILL_STEPS // steps_each)
            count = fill_rows(&self.job, &self.lister, rows + self.written * size, wanted)
            self.written += count
            if spend(&self.job, 1000 + count * steps_each) or count < wanted:
                return

    cpdef object take(self, size_t room):
        """Gives an array of the next `room` placements, or of as many as are left."""
        cdef char* rows
        with self.lock:
            if self.array is None:
                self.array, self.written = new_rows(self.owner, self.form, room), 0
                expect_rows(&self.lister, room)
            rows = <char*>data_of(self.array)
            with nogil:
                self.fill(rows, room)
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
