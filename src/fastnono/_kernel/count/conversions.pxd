# Making a line of its own out of a piece: a sparse one, or one with masks.

from libc.stdint cimport int64_t, uint64_t

from fastnono._kernel.bits cimport clear_bit, count_bits, has_bit, low_bits, lowest_bit, window
from fastnono._kernel.clue cimport finish_clue, open_clue, put_block
from fastnono._kernel.job cimport DONE, Job, Status
from fastnono._kernel.line cimport Line, mask_of, open_line
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell
from fastnono._kernel.sparse cimport (
    Sparse, known_from, link_cells, open_sparse, size_of, sparse_slack
)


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
    """Makes a sparse line of any piece. A colour that the clue lacks leaves no piece to make."""
    if piece.sparse:
        return crop_sparse(job, sparse, piece.sparse, piece.first, piece.stop)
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


cdef inline Status make_masks(Job* job, Line* line, const Sparse* sparse) noexcept nogil:
    """Gives masks to a sparse line that is within the limit on cells."""
    cdef int j, i, value
    if not open_clue(job, line, sparse.blocks):
        return job.stopped
    for j in range(line.blocks):
        put_block(line, j, size_of(sparse, j), sparse.block[j].color)
    finish_clue(line)
    if open_line(job, line, sparse.length, NULL):
        return job.stopped
    for i in range(sparse.known):
        for value in range(line.values):
            if value != sparse.cell[i]:
                clear_bit(mask_of(line, value), sparse.position[i])
    return DONE
