# A puzzle's board and, once that is needed, its search. Every caller's solutions come from the one
# loop here, which verifies them.

from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.grid.board cimport Board, open_board, settle, store_board
from fastnono._kernel.grid.interface cimport (
    BY_A_CLAUSE, BY_FLIPPING, BY_LINES, BY_OVERLAP, BY_PROBING, Deduction, Puzzle, Refutation,
    Relation, RulingOut, Solving
)
from fastnono._kernel.grid.probe cimport find_refutation, next_unknown, probe
from fastnono._kernel.grid.verify cimport is_solution
from fastnono._kernel.job cimport (
    DONE, IMPOSSIBLE, PAUSED, TIMED_OUT, Status, allocate, now, release
)
from fastnono._kernel.search.check cimport is_on_board
from fastnono._kernel.search.search cimport (
    find_solution, flip_last_guess, forbid_guesses, handicapped_work, require_any
)
from fastnono._kernel.search.setup cimport close_search, open_search
from fastnono._kernel.search.state cimport Search
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, OVERLAP


cdef struct Solver:
    Board board
    Search search
    bint is_searching


cdef struct Listing:
    int64_t wanted
    int64_t found
    int8_t** kept   # the first `keep` solutions are stored here, and verified
    int keep
    const int64_t* most_work


cdef inline Solver* solver_of(const Solving* solving) noexcept nogil:
    return <Solver*>solving.solver


cdef inline void conclude(Solving* solving, Status status) noexcept nogil:
    """Brings the answers in `solving` up to date."""
    cdef const Solver* solver = solver_of(solving)
    solving.status = status
    solving.is_complete = status == DONE and next_unknown(&solver.board, 0) < 0
    solving.failed_side = -1 if solver.is_searching else solver.board.failed_side
    solving.failed_line, solving.sweeps = solver.board.failed_line, solver.board.sweeps
    solving.lines = solver.board.solved
    solving.guesses, solving.conflicts = solver.search.guesses, solver.search.conflicts


cdef inline Status open_solver(Solving* solving) noexcept nogil:
    cdef const Puzzle* puzzle = &solving.puzzle
    cdef Solver* solver = <Solver*>allocate(&solving.job, 1, sizeof(Solver))
    if not solver:
        return solving.job.stopped
    solving.solver = solver
    memcpy(solver.board.side[0].muted, solving.muted[0], 8 * words_for(puzzle.height))
    memcpy(solver.board.side[1].muted, solving.muted[1], 8 * words_for(puzzle.width))
    return open_board(
        &solving.job, &solver.board, puzzle.clues, puzzle.width, puzzle.height, puzzle.givens
    )


cdef inline void deduce_cells(Solving* solving, Deduction deduction) noexcept nogil:
    """Finds all that follows by one kind of deduction. It must come before any search."""
    cdef Status status = solving.status
    if not (status or solving.solver):
        status = open_solver(solving)
    if not solving.solver:
        solving.status = status
    elif status:
        conclude(solving, status)
    elif deduction == BY_PROBING:
        conclude(solving, probe(&solver_of(solving).board))
    else:
        conclude(solving, settle(
            &solver_of(solving).board, OVERLAP if deduction == BY_OVERLAP else LINE_LOGIC
        ))


cdef inline void store_known(const Solving* solving, int8_t* cells) noexcept nogil:
    """Writes out what is known of each cell. The status must be DONE."""
    store_board(&solver_of(solving).board, cells)


cdef inline void refute(Solving* solving, Refutation* found) noexcept nogil:
    """Calls `find_refutation`. It must come after `deduce_cells`."""
    conclude(solving, find_refutation(&solver_of(solving).board, found))


cdef inline Status need_search(Solving* solving) noexcept nogil:
    cdef Solver* solver = solver_of(solving)
    if solving.status == DONE and not solver.is_searching:
        solver.is_searching, solver.search.restless = True, solving.restless
        solver.search.salt = <uint64_t>solving.variant << 32
        solver.search.schedule.is_keen = solving.variant % 2
        solver.search.known_solution = solving.known_solution
        solving.job.stopped = TIMED_OUT if now() >= solving.job.deadline else DONE
        solving.status = solving.job.stopped or open_search(&solver.search, &solver.board)
    solver.search.most_conflicts = solving.most_conflicts
    return solving.status


cdef inline void rule_out(Solving* solving, RulingOut way) noexcept nogil:
    """Rules out the solution that was just found."""
    cdef Solver* solver = solver_of(solving)
    cdef bint may_have_more
    if solving.status != DONE:
        return
    if solver.search.known_solution and is_on_board(&solver.search):
        solver.search.known_solution = NULL
    if not solver.is_searching:
        may_have_more = False
    elif way == BY_A_CLAUSE:
        may_have_more = forbid_guesses(&solver.search)
    else:
        may_have_more = flip_last_guess(&solver.search)
    if not may_have_more:
        solving.status = IMPOSSIBLE


cdef inline int64_t work_done(const Solving* solving) noexcept nogil:
    return handicapped_work(&solver_of(solving).search, solving.head_start)


cdef inline bint list_solutions(Solving* solving, Listing* listing) noexcept nogil:
    """Whether it found all that are wanted, or all that there are. If it only ran out of work, it
    can be called again."""
    cdef const Puzzle* puzzle = &solving.puzzle
    cdef Status status = DONE
    cdef int8_t* cells
    if not solving.solver:
        deduce_cells(solving, BY_LINES)
    cdef Solver* solver = solver_of(solving)
    while listing.found < listing.wanted and solving.status == DONE:
        if solver.is_searching or not solving.is_complete:
            status = need_search(solving) or find_solution(
                &solver.search, listing.most_work, solving.head_start
            )
            if status == PAUSED:
                break
            solving.status = status
        if listing.found < listing.keep and solving.status == DONE:
            cells = listing.kept[listing.found]
            store_board(&solver.board, cells)
            solving.is_wrong |= not is_solution(
                &solving.job, puzzle.clues, puzzle.width, puzzle.height, puzzle.givens, cells
            )
            solving.status = solving.job.stopped
        if solving.status == DONE:
            listing.found += 1
        if listing.found < listing.wanted:
            rule_out(solving, BY_A_CLAUSE if listing.wanted == 2 else BY_FLIPPING)
    if solver:
        conclude(solving, solving.status)
    return status != PAUSED and not solving.job.stopped


cdef inline void require(Solving* solving, const int8_t* cells, Relation relation) noexcept nogil:
    """Calls `require_any`. It must come after `deduce_cells`."""
    if not need_search(solving) and not require_any(&solver_of(solving).search, cells, relation):
        solving.status = IMPOSSIBLE


cdef inline void close_solver(Solving* solving) noexcept nogil:
    if solving.solver:
        close_search(&solver_of(solving).search)
    release(&solving.job)
