# Propagation and search on one puzzle.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t, int64_t

from fastnono._base.errors import Contradiction

from fastnono._kernel.bits cimport set_bit
from fastnono._kernel.grid.board cimport Board, open_board, settle, store_board
from fastnono._kernel.grid.probe cimport Refutation, find_refutation, next_unknown, probe
from fastnono._kernel.grid.verify cimport is_solution
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, TIMED_OUT, Job, Status, now, release
from fastnono._kernel.limits cimport MAX_SIDE
from fastnono._kernel.line cimport Block
from fastnono._kernel.search.search cimport (
    DIFFERENCE, MATCH, Relation, find_solution, flip_last_guess, forbid_guesses, require_any
)
from fastnono._kernel.search.setup cimport close_search, open_search
from fastnono._kernel.search.state cimport Search
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, OVERLAP
from fastnono._native.jobs cimport begin, heed, raise_for


cdef enum Deduction:
    BY_OVERLAP
    BY_LINES
    BY_PROBING

cdef dict DEDUCTIONS = {"overlap": BY_OVERLAP, "line": BY_LINES, "probe": BY_PROBING}


@cython.final
@cython.no_gc
cdef class Solver:
    """One puzzle's board, and once it is needed its search. For one thread at a time.

    `clues` come from `pack_clues`, rows first. It has `seconds` from now; if it is `pausing`, the
    time between its calls does not count.
    """
    cdef Job job
    cdef Board board
    cdef Search search
    cdef const Block* clues
    cdef const int8_t* givens
    cdef tuple owners
    cdef int width, height
    cdef readonly double seconds
    cdef bint pausing, opened, searching, wrong
    cdef Status status  # once it is not DONE, it stays

    def __cinit__(
        self, bytes clues not None, int width, int height, bytes givens, double seconds,
        bytearray cancelled=None, *, bint pausing=False, bint restless=False,
    ):
        begin(&self.job)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError("the puzzle's size is out of range")
        self.owners, self.width, self.height = (clues, givens, cancelled), width, height
        self.clues = <const Block*>PyBytes_AS_STRING(clues)
        if givens is not None:
            self.givens = self.whole_grid(givens)
        self.seconds, self.search.restless = seconds, restless
        self.pausing, self.job.deadline = pausing, now() + seconds
        heed(&self.job, cancelled)

    def __dealloc__(self):
        close_search(&self.search)
        release(&self.job)

    cdef int8_t* whole_grid(self, bytes cells) except NULL:
        if len(cells) != self.width * self.height:
            raise ValueError("the cells do not match the puzzle's size")
        return <int8_t*>PyBytes_AS_STRING(cells)

    cdef bytes new_grid(self):
        return PyBytes_FromStringAndSize(NULL, self.width * self.height)

    cdef void start_clock(self) noexcept:
        if self.pausing:
            self.job.deadline = now() + self.seconds

    cdef bint stop_clock(self) except -1:
        """Whether there may still be a solution. Raises if the job was stopped."""
        self.seconds = self.job.deadline - now()
        if self.wrong:
            raise AssertionError("fastnono found a wrong solution; please report this puzzle")
        raise_for(&self.job, self.job.stopped)
        return self.status == DONE

    cdef Status deduce(self, Deduction deduction) noexcept nogil:
        if not self.opened:
            self.opened = True
            self.status = open_board(
                &self.job, &self.board, self.clues, self.width, self.height, self.givens
            )
        if self.status == DONE and deduction == BY_PROBING:
            self.status = probe(&self.board)
        elif self.status == DONE:
            self.status = settle(&self.board, OVERLAP if deduction == BY_OVERLAP else LINE_LOGIC)
        return self.status

    cdef bint is_filled_in(self) noexcept nogil:
        return self.opened and self.status == DONE and next_unknown(&self.board, 0) < 0

    cdef Status ensure_search(self) noexcept nogil:
        if self.status == DONE and not self.searching:
            self.searching = True
            self.job.stopped = TIMED_OUT if now() >= self.job.deadline else DONE
            self.status = self.job.stopped or open_search(&self.search, &self.board)
        return self.status

    cdef bint next_solution(self, int8_t* cells) noexcept nogil:
        if not self.opened:
            self.deduce(BY_LINES)
        if self.searching or not self.is_filled_in():
            self.status = self.ensure_search() or find_solution(&self.search)
        if self.status:
            return False
        store_board(&self.board, cells)
        self.wrong |= not is_solution(
            &self.job, self.clues, self.width, self.height, self.givens, cells
        )
        self.status = self.job.stopped
        return self.status == DONE

    cdef void forbid(self) noexcept nogil:
        if self.status == DONE and not (self.searching and forbid_guesses(&self.search)):
            self.status = IMPOSSIBLE

    @property
    def lines_solved(self):
        return self.board.solved

    @property
    def guesses(self):
        return self.search.guesses

    @property
    def conflicts(self):
        return self.search.conflicts

    @property
    def is_complete(self):
        return self.is_filled_in()

    def cells(self):
        """The board, one byte a cell. Only after a call that returned True."""
        assert self.opened and self.status == DONE
        cdef bytes cells = self.new_grid()
        store_board(&self.board, self.whole_grid(cells))
        return cells

    def contradiction(self):
        """The error to raise after a call that returned False."""
        if self.searching or self.board.failed_side < 0:
            return Contradiction("the puzzle has no solution")
        side = "column" if self.board.failed_side else "row"
        return Contradiction(
            f"{side} {self.board.failed_line} has no placement that agrees with the rest of the "
            "puzzle",
            **{side: self.board.failed_line},
        )

    def propagate(self, str method):
        """Deduces what the method can; False on a contradiction. Comes before any search."""
        cdef Deduction deduction = DEDUCTIONS[method]
        self.start_clock()
        with nogil:
            self.deduce(deduction)
        return self.stop_clock()

    def mute(self, int side, unsigned number):
        """Makes `propagate` do without a row, for side 0, or a column."""
        set_bit(self.board.side[side & 1].muted, number % MAX_SIDE)

    def refute(self):
        """After `propagate`: a cell, its one value that survives, and where another fails."""
        cdef Refutation found
        assert self.opened and self.status == DONE
        self.start_clock()
        with nogil:
            self.status = find_refutation(&self.board, &found)
        self.stop_clock()
        return None if found.cell < 0 else <object>(found.cell, found.value, found.side, found.line)

    def allow_conflicts(self, int conflicts):
        """A limit that is the same on every machine. `find` raises BudgetSpent at it."""
        self.search.most_conflicts = conflicts

    def find(self):
        """The cells of a solution, checked against the clues and givens, or None."""
        cdef bytes solution = self.new_grid()
        cdef int8_t* cells = self.whole_grid(solution)
        self.start_clock()
        with nogil:
            self.next_solution(cells)
        return solution if self.stop_clock() else None

    def forbid_solution(self):
        """Rules out the solution just found, and leaves the search free."""
        self.forbid()

    def step_past_solution(self):
        """Rules it out in no memory. A solver that does so can only go on listing."""
        if self.status == DONE and not (self.searching and flip_last_guess(&self.search)):
            self.status = IMPOSSIBLE

    def count(self, int64_t limit):
        """The solutions, up to a limit. Like `step_past_solution`, it leaves nothing else to do."""
        cdef int64_t found = 0
        self.start_clock()
        with nogil:
            if self.deduce(BY_LINES) == DONE and self.is_filled_in():
                found = 1
            elif self.ensure_search() == DONE:
                while found < limit and find_solution(&self.search) == DONE:
                    found += 1
                    if not flip_last_guess(&self.search):
                        break
        self.stop_clock()
        return min(found, limit)

    def examine(self, int wanted):
        """Up to `wanted` solutions, 1 or 2, whether line logic sufficed, and whether time ran out.

        It lets go of the GIL only once, which matters to threads on easy puzzles.
        """
        cdef list solutions = [self.new_grid(), self.new_grid()]
        cdef int8_t* first = self.whole_grid(solutions[0])
        cdef int8_t* second = self.whole_grid(solutions[1])
        cdef bint by_lines
        cdef int found
        self.start_clock()
        with nogil:
            by_lines = self.deduce(BY_LINES) == DONE and self.is_filled_in()
            found = self.next_solution(first)
            if found and wanted > 1:
                self.forbid()
                found += self.next_solution(second)
        if self.job.stopped != TIMED_OUT or self.wrong:
            self.stop_clock()
        return solutions[:found], by_lines, self.job.stopped == TIMED_OUT

    def require_match(self, bytes cells not None):
        """Later solutions must agree with some known cell of these."""
        self.require(cells, MATCH)

    def require_difference(self, bytes cells not None):
        """Later solutions must differ from some known cell of these."""
        self.require(cells, DIFFERENCE)

    cdef int require(self, bytes cells, Relation relation) except -1:
        cdef const int8_t* wanted = self.whole_grid(cells)
        assert self.opened
        self.start_clock()
        with nogil:
            if self.ensure_search() == DONE and not require_any(&self.search, wanted, relation):
                self.status = IMPOSSIBLE
        return self.stop_clock()
