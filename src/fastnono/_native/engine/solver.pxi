# Propagation and search on one puzzle.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t

from fastnono._errors import Contradiction

from fastnono._kernel.bits cimport set_bit
from fastnono._kernel.board cimport MAX_SIDE, Board, open_board, settle, store_board
from fastnono._kernel.deduce cimport LINE_LOGIC, OVERLAP
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, TIMED_OUT, Job, Status, now, release
from fastnono._kernel.line cimport Block
from fastnono._kernel.probe cimport Refutation, find_refutation, next_unknown, probe
from fastnono._kernel.search.search cimport (
    find_solution, flip_last_guess, forbid_guesses, require_any
)
from fastnono._kernel.search.setup cimport close_search, open_search
from fastnono._kernel.search.state cimport Search
from fastnono._kernel.verify cimport is_solution
from fastnono._native.jobs cimport Flag, begin, raise_for


@cython.final
@cython.no_gc
cdef class Solver:
    """One puzzle's board, and once it is needed its search. For one thread at a time.

    `clues` come from `pack_clues`, rows first. `seconds` is the time for all calls together.
    """
    cdef Job job
    cdef Board board
    cdef Search search
    cdef bytes clues
    cdef bytes givens
    cdef Flag cancelled
    cdef int width, height
    cdef double seconds
    cdef bint opened, searching
    cdef Status status  # once it is not DONE, it stays

    def __cinit__(
        self, bytes clues not None, int width, int height, bytes givens, double seconds,
        Flag cancelled=None, bint restless=False,
    ):
        begin(&self.job)
        if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
            raise ValueError("the puzzle's size is out of range")
        self.clues, self.width, self.height = clues, width, height
        self.givens = self.whole_grid(givens) if givens is not None else None
        self.seconds, self.cancelled, self.search.restless = seconds, cancelled, restless
        if cancelled is not None:
            self.job.cancelled = &cancelled.raised

    def __dealloc__(self):
        close_search(&self.search)
        release(&self.job)

    cdef bytes whole_grid(self, bytes cells):
        if len(cells) != self.width * self.height:
            raise ValueError("the cells do not match the puzzle's size")
        return cells

    cdef const int8_t* given_cells(self) noexcept:
        return NULL if self.givens is None else <int8_t*>PyBytes_AS_STRING(self.givens)

    cdef void start_clock(self) noexcept:
        self.job.deadline = now() + self.seconds

    cdef bint stop_clock(self) except -1:
        """Whether there may still be a solution. Raises if the job was stopped."""
        self.seconds = self.job.deadline - now()
        if self.job.stopped:
            raise_for(&self.job, self.job.stopped)
        return self.status == DONE

    @property
    def stats(self):
        return self.board.solved, self.search.guesses, self.search.conflicts

    @property
    def is_complete(self):
        return self.opened and self.status == DONE and next_unknown(&self.board, 0) < 0

    def cells(self):
        """The board, one byte a cell. Only after a call that returned True."""
        assert self.opened and self.status == DONE
        cdef bytes cells = PyBytes_FromStringAndSize(NULL, self.width * self.height)
        store_board(&self.board, <int8_t*>PyBytes_AS_STRING(cells))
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
        cdef const Block* clues = <const Block*>PyBytes_AS_STRING(self.clues)
        cdef const int8_t* givens = self.given_cells()
        cdef bint by_overlap = method == "overlap", by_probing = method == "probe"
        self.start_clock()
        with nogil:
            if not self.opened:
                self.opened = True
                self.status = open_board(
                    &self.job, &self.board, clues, self.width, self.height, givens
                )
            if self.status == DONE and by_probing:
                self.status = probe(&self.board)
            elif self.status == DONE:
                self.status = settle(&self.board, OVERLAP if by_overlap else LINE_LOGIC)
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

    def give_up_after(self, int conflicts):
        """A time limit that is the same on every machine."""
        self.search.most_conflicts = conflicts

    cdef Status ensure_search(self) noexcept nogil:
        if self.status == DONE and not self.searching:
            self.searching = True
            self.status = TIMED_OUT if now() >= self.job.deadline else DONE
            self.job.stopped = self.status
            self.status = self.status or open_search(&self.search, &self.board)
        return self.status

    def find(self):
        """The cells of a solution, checked against the clues and givens, or None."""
        if not self.opened:
            self.propagate("line")
        if self.searching or not self.is_complete:
            self.start_clock()
            with nogil:
                self.status = self.ensure_search() or find_solution(&self.search)
            if not self.stop_clock():
                return None
        cdef bytes cells = self.cells()
        if not is_solution(
            <const Block*>PyBytes_AS_STRING(self.clues), self.width, self.height,
            self.given_cells(), <const int8_t*>PyBytes_AS_STRING(cells),
        ):
            raise AssertionError("fastnono found a wrong solution; please report this puzzle")
        return cells

    def skip(self, bint for_listing):
        """Rules out the solution just found. A solver is either for listing or not."""
        if self.status == DONE and not (
            self.searching
            and (flip_last_guess(&self.search) if for_listing else forbid_guesses(&self.search))
        ):
            self.status = IMPOSSIBLE

    def require_any(self, bytes cells not None, bint equal):
        """Later solutions must match `cells`, or else differ from them, in some known cell."""
        cdef const int8_t* wanted = <const int8_t*>PyBytes_AS_STRING(self.whole_grid(cells))
        assert self.opened
        self.start_clock()
        with nogil:
            if self.ensure_search() == DONE and not require_any(&self.search, wanted, equal):
                self.status = IMPOSSIBLE
        self.stop_clock()
