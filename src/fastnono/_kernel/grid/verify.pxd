# Judges a finished grid by the rules alone, sharing nothing with the solvers.

from libc.stdint cimport int8_t

from fastnono._kernel.job cimport Job, spend
from fastnono._kernel.line cimport Block


cdef inline const Block* match_line(
    const Block* block, const int8_t* cell, int length, int stride
) noexcept nogil:
    """Returns the clue that is packed after this one if the cells match this one, else NULL."""
    cdef int i = 0, start
    while i < length:
        start = i
        while i < length and cell[i * stride] == cell[start * stride]:
            i += 1
        if cell[start * stride]:
            if block.size != i - start or block.color != cell[start * stride]:
                return NULL
            block += 1
    if block.size:
        return NULL
    return block + 1


cdef inline bint is_solution(
    Job* job, const Block* clues, int width, int height, const int8_t* givens, const int8_t* cells
) noexcept nogil:
    """Whether the cells match every clue and every given. It means nothing if the job stops."""
    cdef int i
    for i in range(height + width):
        if spend(job, (width + height) // 2):
            return True
        if i < height:
            clues = match_line(clues, cells + i * width, width, 1)
        else:
            clues = match_line(clues, cells + i - height, height, width)
        if not clues:
            return False
    if not givens:
        return True
    for i in range(width * height):
        if givens[i] >= 0 and givens[i] != cells[i]:
            return False
    return True
