# A line of any length as a list of its known cells, with the bands of bands.pxd.

from libc.stdint cimport int8_t, int64_t, uint64_t

from fastnono._kernel.bits cimport count_bits, has_bit, low_bits, lowest_bit, window
from fastnono._kernel.job cimport (
    DONE, IMPOSSIBLE, Bookmark, Job, Status, allocate, bookmark, release_since, spend
)
from fastnono._kernel.limits cimport MAX_SPARSE_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Block, Line, mask_of
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell


cdef struct Sparse:
    int blocks
    Block* block        # of which only the colours and gaps hold, since the rest is capped
    int64_t* offset     # for each block and the end marker
    int64_t* low        # the bands, from index -1 to `blocks`
    int64_t* high
    int64_t length
    int known
    int64_t* position   # rising, and followed by one past any line
    int8_t* cell
    int* alike_from     # for each known cell, the range of those around it that have its value
    int* alike_until


cdef inline Status open_sparse(
    Job* job, Sparse* line, int blocks, int known, int64_t length
) noexcept nogil:
    """The caller fills in `block`, `offset`, `position` and `cell`, and calls `link_cells`."""
    cdef int64_t* shifts = <int64_t*>allocate(job, 2 * (blocks + 2), 8)
    line.blocks, line.known, line.length = blocks, known, length
    line.block = <Block*>allocate(job, blocks + 1, sizeof(Block))
    line.offset = <int64_t*>allocate(job, blocks + 1, 8)
    line.position = <int64_t*>allocate(job, known + 1, 8)
    line.cell = <int8_t*>allocate(job, known + 1, 1)
    line.alike_from = <int*>allocate(job, known + 1, sizeof(int))
    line.alike_until = <int*>allocate(job, known + 1, sizeof(int))
    if not job.stopped:
        line.low, line.high = shifts + 1, shifts + blocks + 3
    return job.stopped


cdef inline void link_cells(Sparse* line) noexcept nogil:
    cdef int i
    line.position[line.known], line.cell[line.known] = 4 * MAX_SPARSE_LENGTH, UNKNOWN
    for i in range(1, line.known):
        line.alike_from[i] = line.alike_from[i - 1] if line.cell[i] == line.cell[i - 1] else i
    for i in range(line.known - 1, -1, -1):
        line.alike_until[i] = line.alike_until[i + 1] if line.cell[i] == line.cell[i + 1] else i + 1


cdef inline int64_t sparse_slack(const Sparse* line) noexcept nogil:
    return line.length - line.offset[line.blocks]


cdef inline int64_t size_of(const Sparse* line, int j) noexcept nogil:
    return line.offset[j + 1] - line.offset[j] - line.block[j].gap if j < line.blocks else 0


cdef inline int known_from(const Sparse* line, int64_t position) noexcept nogil:
    """The number of the first known cell at or after a position."""
    cdef int first = 0, count = line.known + 1, half
    while count > 1:
        half = count >> 1
        first += half if line.position[first + half - 1] < position else 0
        count -= half
    return first


cdef inline int unlike_from(const Sparse* line, int i, int value) noexcept nogil:
    """The first known cell from number i on that does not have the value."""
    return line.alike_until[i] if line.cell[i] == value else i


cdef inline Status place_sparsely(Job* job, const Sparse* line, int64_t* shift) noexcept nogil:
    """`place_leftmost`, into shifts that start at 0."""
    cdef int64_t slack = sparse_slack(line), start, stop
    cdef int j = 0, i
    shift[line.blocks] = slack
    while j <= line.blocks:
        start = line.offset[j] + max(shift[j], shift[j - 1])
        i = unlike_from(line, known_from(line, start), line.block[j].color)
        while j < line.blocks and line.position[i] < start + size_of(line, j):
            start = line.position[i] + 1
            i = unlike_from(line, i + 1, line.block[j].color)
        shift[j] = start - line.offset[j]
        if shift[j] > slack:
            return IMPOSSIBLE

        stop = line.offset[j - 1] + shift[j - 1] + size_of(line, j - 1) if j else 0
        i = known_from(line, start) - 1
        if i >= 0 and line.cell[i] == 0:
            i = line.alike_from[i] - 1
        if i < 0 or line.position[i] < stop:
            j += 1
        elif j == 0:
            return IMPOSSIBLE
        else:
            j -= 1
            shift[j] += line.position[i] + 1 - stop
        if spend(job, 50):
            return job.stopped
    return DONE


cdef inline Status find_sparse_bands(Job* job, Sparse* line) noexcept nogil:
    cdef int64_t slack = sparse_slack(line)
    cdef Bookmark mark = bookmark(job)
    cdef Sparse image
    cdef int j, i
    cdef Status status = IMPOSSIBLE if slack < 0 else place_sparsely(job, line, line.low)
    if status or open_sparse(job, &image, line.blocks, line.known, line.length):
        return status if status else job.stopped
    for j in range(line.blocks):
        i = line.blocks - 1 - j
        image.block[j].color = line.block[i].color
        image.block[j].gap = line.block[i - 1].gap if i else 0
        image.offset[j + 1] = image.offset[j] + size_of(line, i) + image.block[j].gap
    for i in range(line.known):
        image.position[i] = line.length - 1 - line.position[line.known - 1 - i]
        image.cell[i] = line.cell[line.known - 1 - i]
    link_cells(&image)
    place_sparsely(job, &image, image.low)
    for j in range(line.blocks + 1):
        line.high[j] = slack - image.low[line.blocks - 1 - j]
    return release_since(job, mark)


cdef inline void close_piece(Sparse* piece) noexcept nogil:
    """Completes a line that was cut out of another, given its blocks, bands and cells."""
    cdef int last = piece.blocks - 1
    piece.offset[piece.blocks] -= piece.block[last].gap
    piece.block[last].gap = 0
    piece.low[piece.blocks] = piece.high[piece.blocks] = sparse_slack(piece)
    link_cells(piece)


cdef inline Status crop_sparse(
    Job* job, Sparse* piece, const Sparse* line, int first, int stop
) noexcept nogil:
    """Makes a line of the blocks between two cuts."""
    cdef int64_t least = line.low[first], start = line.offset[first] + least
    cdef int64_t end = line.offset[stop - 1] + line.high[stop - 1] + size_of(line, stop - 1)
    cdef int skipped = known_from(line, start), j, i
    if open_sparse(job, piece, stop - first, known_from(line, end) - skipped, end - start):
        return job.stopped
    for j in range(piece.blocks):
        piece.block[j] = line.block[first + j]
        piece.offset[j + 1] = line.offset[first + j + 1] - line.offset[first]
        piece.low[j], piece.high[j] = line.low[first + j] - least, line.high[first + j] - least
    for i in range(piece.known):
        piece.position[i] = line.position[skipped + i] - start
        piece.cell[i] = line.cell[skipped + i]
    close_piece(piece)
    return DONE


cdef inline uint64_t known_window(const Line* line, int start, int stop) noexcept nogil:
    return ~(window(line.may, start) & window(mask_of(line, 1), start)) & low_bits(stop - start)


cdef inline int count_known(const Piece* piece) noexcept nogil:
    cdef int start, stop = cell_after(piece), known = 0
    for start in range(first_cell(piece), stop, 64):
        known += count_bits(known_window(piece.line, start, stop))
    return known


cdef inline Status list_known(Job* job, Sparse* sparse, const Piece* piece) noexcept nogil:
    """Makes a sparse line of a piece. A colour that the clue lacks leaves no piece to make."""
    cdef const Line* line = piece.line
    cdef int first = first_cell(piece), stop = cell_after(piece), i = 0, j, start, at
    cdef uint64_t known
    if open_sparse(job, sparse, piece.stop - piece.first, count_known(piece), stop - first):
        return job.stopped
    for j in range(sparse.blocks):
        sparse.block[j] = line.block[piece.first + j]
        sparse.offset[j + 1] = line.block[piece.first + j + 1].offset - sparse.block[0].offset
        sparse.low[j] = piece.low[piece.first + j] - piece.least
        sparse.high[j] = piece.high[piece.first + j] - piece.least
    for start in range(first, stop, 64):
        known = known_window(line, start, stop)
        while known:
            at = start + lowest_bit(known)
            sparse.position[i] = at - first
            while not has_bit(mask_of(line, sparse.cell[i]), at):
                sparse.cell[i] += 1
            known &= known - 1
            i += 1
    close_piece(sparse)
    return DONE
