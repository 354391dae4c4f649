# Trying small changes to a picture, by how many cells a deduction then leaves open.

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.job cimport Bookmark, bookmark, release_since
from fastnono._kernel.line cimport arrange, unknown_cells
from fastnono._kernel.solve.deduce cimport Method
from fastnono._native.jobs cimport allocate_or_raise, begin_until


cdef Block* pack_runs(Block* block, const int8_t* cells, int length, int stride) noexcept nogil:
    """Writes a line's clue, and returns the place for the next."""
    cdef int blocks = 0, run = 0, color, i
    for i in range(length):
        color, run = cells[i * stride], run + 1
        if i + 1 == length or cells[(i + 1) * stride] != color:
            block[blocks].size, block[blocks].color = run, color
            blocks, run = blocks + (color != 0), 0
    arrange(block, blocks)
    return block + blocks + 1


cdef int open_cells(
    Job* job, Block* clues, const int8_t* cells, const int8_t* givens, int width, int height,
    Method method,
) noexcept nogil:
    cdef Bookmark mark = bookmark(job)
    cdef Block* block = clues
    cdef Board board
    cdef int unknown = 0, i, w
    for i in range(height):
        block = pack_runs(block, cells + i * width, width, 1)
    for i in range(width):
        block = pack_runs(block, cells + i, height, width)
    memset(&board, 0, sizeof(Board))
    if not (open_board(job, &board, clues, width, height, givens) or settle(&board, method)):
        for i in range(height):
            for w in range(words_for(width)):
                unknown += count_bits(unknown_cells(board.side[0].line + i, w))
    release_since(job, mark)
    return unknown


def left_open(bytes picture not None, int width, bytes givens, str method, list changes, deadline):
    """For each (cell, value) in turn, the cells that "overlap" or "line" leaves open after it."""
    cdef Method deduction = {"overlap": OVERLAP, "line": LINE_LOGIC}[method]
    cdef int area = len(picture), height = area // width, unknown, cell
    cdef const int8_t* known = NULL
    cdef int8_t* cells
    cdef Block* clues
    cdef list counts = []
    cdef Job job
    assert 0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE
    if givens is not None:
        assert len(givens) == area
        known = <const int8_t*><const char*>givens
    begin_until(&job, deadline)
    try:
        cells = <int8_t*>allocate_or_raise(&job, area, 1)
        clues = <Block*>allocate_or_raise(&job, 2 * area + width + height, sizeof(Block))
        memcpy(cells, <const char*>picture, area)
        for cell, value in changes:
            assert 0 <= cell < area and 0 <= value
            cells[cell] = value
            with nogil:
                unknown = open_cells(&job, clues, cells, known, width, height, deduction)
            raise_for(&job, job.stopped)
            cells[cell] = picture[cell]
            counts.append(unknown)
        return counts
    finally:
        release(&job)
