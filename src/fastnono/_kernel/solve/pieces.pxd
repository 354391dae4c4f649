# Cutting a line into pieces whose placements do not depend on each other.
#
# Where a block's greatest shift is no more than the next block's least, the two never meet, and
# every cell that can lie between them can be empty. The line is cut there. That happens on both
# sides of a block whose place is forced, and it leaves settled ends in no piece at all.
#
#   clue 1,2,1,1    .???.##.?????
#   least shift      1   3  3 3
#   greatest         3   3  5 5
#   pieces           ^^^ ^^ ^^^^^

from libc.stdint cimport int64_t

from fastnono._kernel.bits cimport assume, next_clear
from fastnono._kernel.job cimport Job, allocate
from fastnono._kernel.line cimport Line, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands


cdef struct Piece:
    # Some of a line's blocks, between two cuts. It may hold further cuts.
    const Line* line
    const int* low      # the bands of the whole line
    const int* high
    int first           # its blocks
    int stop
    int least           # its shifts
    int greatest


cdef inline Piece whole_line(const Line* line, const Bands* bands) noexcept nogil:
    return Piece(
        line=line, low=bands.low, high=bands.high, first=0, stop=line.blocks, least=0,
        greatest=slack_of(line),
    )


cdef inline Piece piece_of(const Piece* whole, int first, int stop) noexcept nogil:
    assume(whole.first <= first < stop <= whole.stop)
    return Piece(
        line=whole.line, low=whole.low, high=whole.high, first=first, stop=stop,
        least=whole.low[first], greatest=whole.high[stop - 1],
    )


cdef inline int low_of(const Piece* piece, int j) noexcept nogil:
    """The block before the piece counts as fixed at its least shift, and the one after at its
    greatest. So the kernels treat a piece as they would a line with its end marker."""
    return piece.least if j < piece.first else piece.greatest if j >= piece.stop else piece.low[j]


cdef inline int high_of(const Piece* piece, int j) noexcept nogil:
    return piece.least if j < piece.first else piece.greatest if j >= piece.stop else piece.high[j]


cdef inline int first_cell(const Piece* piece) noexcept nogil:
    return piece.line.block[piece.first].offset + piece.least


cdef inline int cell_after(const Piece* piece) noexcept nogil:
    cdef int gap = piece.line.block[piece.stop - 1].gap if piece.stop else 0
    return piece.line.block[piece.stop].offset + piece.greatest - gap


cdef inline int64_t area_of(const Piece* piece) noexcept nogil:
    """The pairs of a block and a shift that a pass over the piece visits."""
    cdef int64_t area = 0
    cdef int j
    for j in range(piece.first, piece.stop):
        area += piece.high[j] - low_of(piece, j - 1) + 1
    return area


cdef inline bint is_blank_piece(const Piece* piece) noexcept nogil:
    """For a line whose every cell is either known or wholly unknown."""
    cdef int start = first_cell(piece), stop = cell_after(piece)
    return (
        next_clear(mask_of(piece.line, 0), start, stop) == stop
        and next_clear(mask_of(piece.line, 1), start, stop) == stop
    )


cdef inline Piece next_piece(const Piece* whole, int first) noexcept nogil:
    """From block `first` to the next cut."""
    cdef int stop = first + 1
    while stop < whole.stop and whole.high[stop - 1] > whole.low[stop]:
        stop += 1
    return piece_of(whole, first, stop)


cdef inline Piece next_part(const Piece* whole, int first, int64_t most_area) noexcept nogil:
    """As many pieces from block `first` on as keep within an area, but at least one."""
    cdef int64_t area = 0
    cdef int stop = first, j
    for j in range(first, whole.stop):
        area += whole.high[j] - whole.low[max(j - 1, first)] + 1
        if area > most_area and stop > first:
            break
        if j + 1 == whole.stop or whole.high[j] <= whole.low[j + 1]:
            stop = j + 1
    return piece_of(whole, first, stop)


cdef inline Piece mirror_line(Job* job, const Line* line, const Bands* bands) noexcept nogil:
    """The whole of `bands.image`, unless the job stops."""
    cdef Piece image = whole_line(&bands.image, bands)
    cdef int* low = <int*>allocate(job, line.blocks, sizeof(int))
    cdef int* high = <int*>allocate(job, line.blocks, sizeof(int))
    cdef int j
    for j in range(0 if job.stopped else line.blocks):
        low[j] = image.greatest - bands.high[line.blocks - 1 - j]
        high[j] = image.greatest - bands.low[line.blocks - 1 - j]
    image.low, image.high = low, high
    return image


cdef inline Piece mirror_piece(const Piece* image, const Piece* piece) noexcept nogil:
    """The same blocks in the line's mirror image."""
    cdef Piece mirrored = image[0]
    mirrored.first, mirrored.stop = image.stop - piece.stop, image.stop - piece.first
    mirrored.least = image.greatest - piece.greatest
    mirrored.greatest = image.greatest - piece.least
    return mirrored
