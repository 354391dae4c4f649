# Counting many light lines in one call. Short ones wait in a queue for the vector lanes.
#
# Uses values/containers.pxi, values/jobs.pxi, values/levels.pxi, values/cells.pxi,
# lines/counting.pxi, lines/batch.pxi.

cimport cython
from libc.stdint cimport uint64_t
from libc.stdlib cimport free, malloc

from fastnono._base.errors import InvalidInput

from fastnono._base.thresholds cimport BATCHED_CELLS, LINE_STEPS, QUEUED_LINES, QUICK_STEPS
from fastnono._kernel.batch cimport line_at
from fastnono._kernel.count.arithmetic cimport EXACT, MODULAR, Arithmetic
from fastnono._kernel.count.plan cimport AT_ONCE, IN_LANES, Handling, count_line, handling_of
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.count.short cimport Queue, enqueue
from fastnono._kernel.job cimport Job, release, spend
from fastnono._kernel.line cimport Line


@cython.final
cdef class Counter:
    """Fills a uint64 array with counts, on one thread.

    `larger` gets the counts that overflow, by their line. `left` gets the lines that it leaves
    alone, because they are long or faulty.
    """
    cdef Job job
    cdef Queue* queue
    cdef Arithmetic arithmetic
    cdef uint64_t* count
    cdef Py_ssize_t lines
    cdef tuple owners
    cdef readonly dict larger
    cdef readonly list left

    def __cinit__(self, counts, mod, bytearray cancelled):
        begin(&self.job)
        heed(&self.job, cancelled)
        self.owners, self.larger, self.left = (counts, cancelled), {}, []
        self.count, self.lines = <uint64_t*>data_of(counts), len(counts)
        self.queue = <Queue*>malloc(sizeof(Queue))
        if not self.queue:
            raise MemoryError
        self.arithmetic = EXACT if mod is None else MODULAR
        self.queue.size, self.queue.modulus = 0, 0 if mod is None else read_modulus(mod)

    def __dealloc__(self):
        release(&self.job)
        free(self.queue)

    cdef void flush(self) noexcept nogil:
        level.kernels.count_short(self.queue.order, self.queue.size, self.queue.modulus)
        self.queue.size = 0

    cdef int take(self, const Line* line, Py_ssize_t i) except -1 nogil:
        cdef Handling handling = handling_of(&self.job, line)
        cdef Product product
        if handling == IN_LANES:
            enqueue(self.queue, line, self.count + i)
            if self.queue.size == QUEUED_LINES:
                self.flush()
        elif handling == AT_ONCE:
            begin_product(&product, self.arithmetic, self.queue.modulus)
            if count_line(&self.job, &product, line, &level.kernels):
                return 0  # the caller's next `spend` finds that the job has stopped
            self.count[i] = product.word
            if product.limbs:
                with gil:
                    self.larger[i] = value_of(&self.job, &product)
        else:
            with gil:
                self.left.append(i)
        return 0

    def count_batch(self, Batch batch not None):
        cdef Line line
        cdef int i
        assert batch.lines.lines == self.lines
        with nogil:
            for i in range(batch.lines.lines):
                if line_at(&self.job, &batch.lines, i, &line):
                    self.take(&line, i)
                else:
                    with gil:
                        self.left.append(i)
                if spend(&self.job, LINE_STEPS):
                    break
                release(&self.job)
            self.flush()
        raise_for(&self.job, self.job.stopped)

    def count_lists(self, list clues not None, list lines not None):
        cdef Line line
        cdef Cells cells
        cdef Py_ssize_t i
        for i in range(self.lines):
            try:
                if not is_brief(lines[i]):
                    self.left.append(i)
                    continue
                read_line(&self.job, &line, &cells, clues[i], lines[i])
            except (InvalidInput, TypeError):
                self.left.append(i)
                continue
            if <uint64_t>line.blocks * line.length < 4 * QUICK_STEPS:
                self.take(&line, i)
            else:
                with nogil:
                    self.take(&line, i)
            if spend(&self.job, LINE_STEPS):
                raise_for(&self.job, self.job.stopped)
            release(&self.job)
        self.flush()


cdef bint is_brief(line) except -1:
    if type(line) is str or is_sequence(line):
        return len(line) <= BATCHED_CELLS
    return (line.length if is_sparse(line) else line) <= BATCHED_CELLS
