# Cutting a line into pieces whose placements do not depend on each other.
#
# Where a block's greatest shift is no more than the next block's least, the two never meet, and
# every cell that can lie between them can be empty. The line can be cut there. That happens on both
# sides of a block whose place is forced, and it leaves settled ends in no piece at all.
#
#   clue 1,2,1,1    .???.##.?????
#   least shift      1   3  3 3
#   greatest         3   3  5 5
#   pieces           ^^^ ^^ ^^^^^
#
# A piece's *area* is the pairs of a block and a shift that a pass over it visits.

from libc.stdint cimport int64_t

from fastnono._kernel.bits cimport assume, next_clear
from fastnono._kernel.job cimport Job, allocate
from fastnono._kernel.line cimport Line, mask_of, slack_of
from fastnono._kernel.solve.bands cimport Bands
from fastnono._kernel.sparse cimport Sparse, known_from, size_of


cdef struct Piece:
    # Some of a line's blocks, between two cuts. It may hold further cuts.
    int first
    int stop
    const Sparse* sparse    # the line, if it is sparse; the fields below are then unused
    const Line* line
    const Line* image       # the line reversed
    const int* low          # the bands of the whole line
    const int* high
    int least               # the piece's shifts
    int greatest


cdef inline Piece whole_line(const Line* line, const Bands* bands) noexcept nogil:
    return Piece(
        first=0, stop=line.blocks, sparse=NULL, line=line, image=&bands.image, low=bands.low,
        high=bands.high, least=0, greatest=slack_of(line),
    )


cdef inline Piece whole_sparse_line(const Sparse* line) noexcept nogil:
    return Piece(
        first=0, stop=line.blocks, sparse=line, line=NULL, image=NULL, low=NULL, high=NULL, least=0,
        greatest=0,
    )


cdef inline int64_t least_shift(const Piece* piece, int j) noexcept nogil:
    return piece.sparse.low[j] if piece.sparse else piece.low[j]


cdef inline int64_t greatest_shift(const Piece* piece, int j) noexcept nogil:
    return piece.sparse.high[j] if piece.sparse else piece.high[j]


cdef inline int64_t piece_slack(const Piece* piece) noexcept nogil:
    if piece.sparse:
        return piece.sparse.high[piece.stop - 1] - piece.sparse.low[piece.first]
    return piece.greatest - piece.least


cdef inline int64_t block_area(const Piece* piece, int first, int j) noexcept nogil:
    """Block j adds this much area to a piece that begins with block `first`. A sparse line pays for
    the block's cells too, since a pass needs them as masks."""
    cdef int64_t shifts = greatest_shift(piece, j) + 1 - least_shift(piece, max(j - 1, first))
    return shifts + size_of(piece.sparse, j) if piece.sparse else shifts


cdef inline double area_of(const Piece* piece) noexcept nogil:
    cdef double area = 0
    cdef int j
    for j in range(piece.first, piece.stop):
        area += block_area(piece, piece.first, j)
    return area


cdef inline Piece next_piece(const Piece* whole, int first, double most_area) noexcept nogil:
    """The piece from block `first` goes to the last cut within an area, or else to the next cut."""
    cdef Piece piece = whole[0]
    cdef double area = 0
    cdef int j
    assume(whole.first <= first < whole.stop)
    piece.first = piece.stop = first
    for j in range(first, whole.stop):
        area += block_area(whole, first, j)
        if area > most_area and piece.stop > first:
            break
        if j + 1 == whole.stop or greatest_shift(whole, j) <= least_shift(whole, j + 1):
            piece.stop = j + 1
    if not whole.sparse:
        piece.least, piece.greatest = whole.low[first], whole.high[piece.stop - 1]
    return piece


cdef inline bint is_blank_piece(const Piece* piece) noexcept nogil:
    """Whether each of the piece's cells may take every value."""
    cdef const Sparse* sparse = piece.sparse
    cdef int last = piece.stop - 1, value
    if sparse:
        return sparse.position[
            known_from(sparse, sparse.offset[piece.first] + sparse.low[piece.first])
        ] >= sparse.offset[last] + sparse.high[last] + size_of(sparse, last)
    cdef int start = first_cell(piece), stop = cell_after(piece)
    for value in range(piece.line.values):
        if next_clear(mask_of(piece.line, value), start, stop) < stop:
            return False
    return True


# The rest is for pieces of lines that have masks.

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


cdef inline int* new_shifts(Job* job, const Piece* piece) noexcept nogil:
    """Makes room for a shift of each of the piece's blocks, by its number in the line."""
    cdef int* shifts = <int*>allocate(job, piece.stop - piece.first, sizeof(int))
    return shifts - piece.first if shifts else NULL


cdef inline Piece mirror_piece(Job* job, const Piece* piece) noexcept nogil:
    """Gives the same blocks as a piece of the reversed line, unless the job stops."""
    cdef Piece mirrored = piece[0]
    cdef int blocks = piece.line.blocks, slack = slack_of(piece.line), j
    mirrored.line, mirrored.image = piece.image, piece.line
    mirrored.first, mirrored.stop = blocks - piece.stop, blocks - piece.first
    mirrored.least, mirrored.greatest = slack - piece.greatest, slack - piece.least
    cdef int* low = new_shifts(job, &mirrored)
    cdef int* high = new_shifts(job, &mirrored)
    if job.stopped:
        return mirrored
    for j in range(mirrored.first, mirrored.stop):
        low[j], high[j] = slack - piece.high[blocks - 1 - j], slack - piece.low[blocks - 1 - j]
    mirrored.low, mirrored.high = low, high
    return mirrored
