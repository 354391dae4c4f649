# A whole grid with no Python object, for the C interface.

from cpython.pycapsule cimport PyCapsule_New
from libc.stdint cimport int64_t
from libc.string cimport memset


cdef Status search_grid(
    Board* board, int8_t* cells, int64_t wanted, int64_t* found
) noexcept nogil:
    cdef Search search
    cdef Status status
    memset(&search, 0, sizeof(Search))
    if now() >= board.job.deadline:
        return TIMED_OUT
    status = open_search(&search, board)
    while not status:
        status = find_solution(&search)
        if status:
            break
        if not found[0]:
            store_board(board, cells)
        found[0] += 1
        if found[0] == wanted:
            break
        if not (forbid_guesses(&search) if wanted == 2 else flip_last_guess(&search)):
            status = IMPOSSIBLE
    close_search(&search)
    return status


cdef Status solve_grid(
    Job* job, const Block* clues, int width, int height, int8_t* cells, int64_t wanted,
    int64_t* found,
) noexcept nogil:
    """With `wanted` at 0, it only propagates."""
    cdef Board board
    cdef Status status
    memset(&board, 0, sizeof(Board))
    status = open_board(job, &board, clues, width, height, cells) or settle(&board, LINE_LOGIC)
    if status:
        return status
    if wanted and next_unknown(&board, 0) >= 0:
        return search_grid(&board, cells, wanted, found)
    store_board(&board, cells)
    found[0] = 1
    return DONE


SOLVE_GRID = PyCapsule_New(<void*>solve_grid, "solve_grid", NULL)
