# Propagation and search on one puzzle.
#
# Uses values/jobs.pxi, values/levels.pxi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, int64_t

from fastnono._base.errors import Contradiction

from fastnono._kernel.bits cimport set_bit
from fastnono._kernel.grid.interface cimport (
    BY_A_CLAUSE, BY_FLIPPING, BY_LINES, BY_OVERLAP, BY_PROBING, DIFFERENCE, MATCH, Change,
    Deduction, GridKernels, Puzzle, Refutation, Relation, Solving
)
from fastnono._kernel.job cimport DONE, TIMED_OUT, Job, now, release
from fastnono._kernel.limits cimport MAX_COLOR, MAX_SIDE
from fastnono._kernel.line cimport Block

cdef dict DEDUCTIONS = {"overlap": BY_OVERLAP, "line": BY_LINES, "probe": BY_PROBING}


cdef int8_t* whole_grid(const Puzzle* puzzle, bytes cells) except NULL:
    if len(cells) != puzzle.width * puzzle.height:
        raise ValueError("the cells do not match the puzzle's size")
    return <int8_t*>PyBytes_AS_STRING(cells)


cdef int read_puzzle(Puzzle* puzzle, int width, int height, bytes givens) except -1:
    """Fills in all of a puzzle but its clues. The caller keeps the givens alive."""
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise ValueError("the puzzle's size is out of range")
    puzzle.width, puzzle.height = width, height
    puzzle.givens = NULL if givens is None else whole_grid(puzzle, givens)
    return 0


@cython.final
@cython.no_gc
cdef class Solver:
    """One puzzle's board, and once it is needed its search. For one thread at a time.

    `clues` come from `pack_clues`, rows first. It has `seconds` from now; if it is `pausing`, the
    time between its calls does not count.
    """
    cdef Solving solving
    cdef const GridKernels* kernels
    cdef tuple owners
    cdef readonly double seconds
    cdef bint pausing

    def __cinit__(
        self, bytes clues not None, int width, int height, bytes givens, double seconds,
        bytearray cancelled=None, *, bint pausing=False, bint restless=False, int workers=1,
    ):
        begin(&self.solving.job)
        self.kernels, self.owners = &level.grids, (clues, givens, cancelled)
        read_puzzle(&self.solving.puzzle, width, height, givens)
        self.solving.puzzle.clues = <const Block*>PyBytes_AS_STRING(clues)
        self.seconds, self.pausing, self.solving.restless = seconds, pausing, restless
        self.solving.job.deadline, self.solving.job.workers = now() + seconds, workers
        heed(&self.solving.job, cancelled)

    def __dealloc__(self):
        if self.kernels:
            self.kernels.close(&self.solving)

    cdef bytes new_grid(self):
        return PyBytes_FromStringAndSize(
            NULL, self.solving.puzzle.width * self.solving.puzzle.height
        )

    cdef void start_clock(self) noexcept:
        if self.pausing:
            self.solving.job.deadline = now() + self.seconds

    cdef bint stop_clock(self) except -1:
        """Whether there may still be a solution. Raises if the job was stopped."""
        self.seconds = self.solving.job.deadline - now()
        if self.solving.is_wrong:
            raise AssertionError("fastnono found a wrong solution; please report this puzzle")
        raise_for(&self.solving.job, self.solving.job.stopped)
        return self.solving.status == DONE

    @property
    def lines_solved(self):
        return self.solving.lines

    @property
    def sweeps(self):
        return self.solving.sweeps

    @property
    def guesses(self):
        return self.solving.guesses

    @property
    def conflicts(self):
        return self.solving.conflicts

    @property
    def is_complete(self):
        return self.solving.is_complete

    def cells(self):
        """Returns the board, one byte a cell. It may only follow a call that returned True."""
        assert self.solving.solver and self.solving.status == DONE
        cdef bytes cells = self.new_grid()
        self.kernels.store(&self.solving, whole_grid(&self.solving.puzzle, cells))
        return cells

    def contradiction(self):
        """Makes the error to raise after a call that returned False."""
        if self.solving.failed_side < 0:
            return Contradiction("the puzzle has no solution")
        side = "column" if self.solving.failed_side else "row"
        return Contradiction(
            f"{side} {self.solving.failed_line} has no placement that agrees with the rest of the "
            "puzzle",
            **{side: self.solving.failed_line},
        )

    def propagate(self, str method):
        """Deduces what the method can, before any search. Returns False on a contradiction."""
        cdef Deduction deduction = DEDUCTIONS[method]
        self.start_clock()
        with nogil:
            self.kernels.deduce(&self.solving, deduction)
        return self.stop_clock()

    def mute(self, int side, unsigned number):
        """Makes `propagate` do without a row, for side 0, or a column. Call this first."""
        set_bit(self.solving.muted[side & 1], number % MAX_SIDE)

    def refute(self):
        """Finds, after `propagate`, a cell of which one value survives, and where another fails."""
        cdef Refutation found
        assert self.solving.solver and self.solving.status == DONE
        self.start_clock()
        with nogil:
            self.kernels.refute(&self.solving, &found)
        self.stop_clock()
        return None if found.cell < 0 else <object>(found.cell, found.value, found.side, found.line)

    def check_against(self, bytes solution not None):
        """Makes a build with assertions hold its reasoning against this solution, for tests."""
        self.solving.known_solution = whole_grid(&self.solving.puzzle, solution)
        self.owners += (solution,)

    def allow_conflicts(self, int conflicts):
        """Sets a limit that is the same on every machine, at which `find` raises BudgetSpent."""
        self.solving.most_conflicts = conflicts

    def find(self):
        """Returns the cells of a solution, checked against the clues and givens, or None."""
        cdef bytes solution = self.new_grid()
        cdef int8_t* cells = whole_grid(&self.solving.puzzle, solution)
        self.start_clock()
        with nogil:
            self.kernels.find_solutions(&self.solving, 1, &cells, 1)
        return solution if self.stop_clock() else None

    def forbid_solution(self):
        """Rules out the solution just found, and leaves the search free."""
        assert self.solving.solver
        self.kernels.rule_out(&self.solving, BY_A_CLAUSE)

    def step_past_solution(self):
        """Rules out the solution just found, in no memory. It can then only go on listing."""
        assert self.solving.solver
        self.kernels.rule_out(&self.solving, BY_FLIPPING)

    def count(self, int64_t limit):
        """Counts the solutions, up to a limit. The solver is then of no further use."""
        cdef int64_t found
        self.start_clock()
        with nogil:
            found = self.kernels.find_solutions(&self.solving, limit, NULL, 0)
        self.stop_clock()
        return found

    def examine(self, int wanted):
        """Returns up to `wanted` solutions, whether line logic sufficed, and whether time ran out.

        It finds two at most. It lets go of the GIL only once, which matters to threads on easy
        puzzles.
        """
        cdef list solutions = [self.new_grid(), self.new_grid()]
        cdef int8_t* kept[2]
        cdef bint by_lines
        cdef int found
        for found in range(2):
            kept[found] = whole_grid(&self.solving.puzzle, solutions[found])
        self.start_clock()
        with nogil:
            self.kernels.deduce(&self.solving, BY_LINES)
            by_lines = self.solving.is_complete
            found = self.kernels.find_solutions(&self.solving, min(wanted, 2), kept, 2)
        if self.solving.job.stopped != TIMED_OUT or self.solving.is_wrong:
            self.stop_clock()
        return solutions[:found], by_lines, self.solving.job.stopped == TIMED_OUT

    def require_match(self, bytes cells not None):
        """Later solutions must agree with some known cell of these."""
        self.require(cells, MATCH)

    def require_difference(self, bytes cells not None):
        """Later solutions must differ from some known cell of these."""
        self.require(cells, DIFFERENCE)

    cdef int require(self, bytes cells, Relation relation) except -1:
        cdef const int8_t* wanted = whole_grid(&self.solving.puzzle, cells)
        assert self.solving.solver
        self.start_clock()
        with nogil:
            self.kernels.require(&self.solving, wanted, relation)
        return self.stop_clock()


def left_open(
    bytes picture not None, int width, bytes givens, str method, pairs, deadline, *,
    bint roughly,
):
    """Tries each (cell, value) in a picture, and counts the cells that the method leaves open."""
    cdef Deduction deduction = DEDUCTIONS[method]
    cdef int count = len(pairs), i
    cdef Change* changes
    cdef Puzzle puzzle
    cdef Job job
    read_puzzle(&puzzle, width, len(picture) // max(width, 1), givens)
    cdef const int8_t* cells = whole_grid(&puzzle, picture)
    begin_until(&job, deadline)
    try:
        changes = <Change*>allocate_or_raise(&job, count + 1, sizeof(Change))
        for i in range(count):
            changes[i].cell, changes[i].value = pairs[i]
            assert 0 <= changes[i].cell < len(picture) and 0 <= changes[i].value <= MAX_COLOR
        with nogil:
            level.grids.try_changes(&job, &puzzle, cells, deduction, roughly, changes, count)
        raise_for(&job, job.stopped)
        return [changes[i].left_open for i in range(count)]
    finally:
        release(&job)
