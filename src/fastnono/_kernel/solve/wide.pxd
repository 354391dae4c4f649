# Complete solving of a piece of any length: the passes of word.pxi over several words.
#
# Block j has a *layer* with one bit for each shift, kept only for the words of its band. The
# forward pass writes the shifts that the blocks to its left allow; the backward pass keeps those
# from which the line can be finished. Each loop over a wide layer hands its middle to
# wide_lanes.pxd.

from libc.math cimport sqrt
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

cimport fastnono._kernel.solve.word64 as word64
from fastnono._base.thresholds cimport WHOLE_TABLE
from fastnono._kernel.bits cimport (
    add_carry, assume, bit, highest_bit, set_range, set_window, window
)
from fastnono._kernel.job cimport DONE, Job, Status, allocate, spend
from fastnono._kernel.line cimport Block, Line
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


cdef enum:
    WIDE_LAYER = 8    # words; as many as the widest vector holds


cdef struct LineKernels:
    # The line solvers as one CPU level builds them.
    Status (*solve_short)(const Line* line, uint64_t* used) noexcept nogil  # of deduce.pxd
    # Each of these does whole vectors of one loop below, from word `w` towards `stop`, and
    # returns the next word. `carry` is the loop's own.
    int (*forward)(
        const Line* line, const Block* block, int w, int stop, unsigned char* carry,
        const uint64_t* before, uint64_t* layer,
    ) noexcept nogil
    int (*descend)(
        const Line* line, int offset, int w, int stop, uint64_t* above, uint64_t* finishing
    ) noexcept nogil
    int (*narrow)(
        const Line* line, const Block* block, int w, int stop, unsigned char* carry,
        uint64_t* layer, uint64_t* finishing, uint64_t* used,
    ) noexcept nogil


cdef struct BitLayers:
    int stride              # words in a layer; a layer begins at the word of its least shift
    int segment             # layers held at once
    uint64_t* table         # the piece's i-th block has layer i % segment
    uint64_t* checkpoints   # the last forward layer of each segment, from which the next is redone
    uint64_t* finishing     # the backward pass's last result, for every shift up to the slack
    const LineKernels* level   # may be NULL


cdef inline int widest_band(const Piece* piece) noexcept nogil:
    cdef int j, words = 1
    for j in range(piece.first, piece.stop):
        words = max(words, (piece.high[j] >> 6) - (piece.low[j] >> 6) + 1)
    return words


cdef inline Status open_layers(
    Job* job, BitLayers* layers, const Line* line, const LineKernels* level
) noexcept nogil:
    layers.level = level
    layers.finishing = <uint64_t*>allocate(job, line.words, 8)
    return job.stopped


cdef inline Status open_table(
    Job* job, BitLayers* layers, int blocks, int stride, bint keep_all
) noexcept nogil:
    """Makes room for the layers. Unless `keep_all`, a large table holds 2 * sqrt(blocks)."""
    layers.stride = stride
    layers.segment = max(blocks, 1)
    if not keep_all and <int64_t>blocks * stride > WHOLE_TABLE:
        took("line: layers kept at checkpoints")
        layers.segment = <int>sqrt(blocks)
    layers.table = <uint64_t*>allocate(job, <uint64_t>layers.segment * stride, 8)
    layers.checkpoints = <uint64_t*>allocate(
        job, <uint64_t>((blocks - 1) // layers.segment) * stride, 8
    )
    return job.stopped


cdef inline uint64_t* layer_of(const BitLayers* layers, int i) noexcept nogil:
    return layers.table + <size_t>(i % layers.segment) * layers.stride


cdef inline uint64_t walk_word(
    uint64_t origins, uint64_t empty, unsigned char* carry
) noexcept nogil:
    """Does `walk_up` for one word of many, with the carry from the word before."""
    cdef uint64_t total
    carry[0] = add_carry(carry[0], origins & empty, empty, &total)
    return (total ^ empty) | origins


cdef inline void forward_layer(
    const Piece* piece, const LineKernels* level, int j, const uint64_t* before, uint64_t* layer
) noexcept nogil:
    cdef const Line* line = piece.line
    cdef const Block* block = line.block + j
    cdef int first = low_of(piece, j - 1) >> 6, last = high_of(piece, j - 1) >> 6
    cdef int own_first = piece.low[j] >> 6, clear_until = 0, w = first
    cdef unsigned char carry = 0
    cdef uint64_t reached
    assume(first <= own_first)
    while w <= piece.high[j] >> 6:
        if level and w == own_first and last - w >= WIDE_LAYER and block.size <= 64:
            w = level.forward(line, block, w, last, &carry, before + w - first, layer)
        reached = walk_word(
            before[w - first] if w <= last else 0, window(line.may, block.offset + 64 * w), &carry
        )
        if w >= own_first:
            layer[w - own_first] = reached & fitting_shifts(line, block, 64 * w, &clear_until)
        w += 1


cdef inline Status forward_segment(
    Job* job, const Piece* piece, BitLayers* layers, int number
) noexcept nogil:
    cdef uint64_t origin = bit(piece.least & 63)
    cdef const uint64_t* before = &origin
    cdef int blocks = piece.stop - piece.first, i, j
    if number:
        before = layers.checkpoints + <size_t>(number - 1) * layers.stride
    for i in range(number * layers.segment, min((number + 1) * layers.segment, blocks)):
        j = piece.first + i
        forward_layer(piece, layers.level, j, before, layer_of(layers, i))
        before = layer_of(layers, i)
        if spend(job, 20 + (piece.high[j] - low_of(piece, j - 1)) // 16):
            return job.stopped
    if (number + 1) * layers.segment < blocks:
        memcpy(layers.checkpoints + <size_t>number * layers.stride, before, 8 * layers.stride)
    return DONE


cdef inline void descend_layer(const Piece* piece, const BitLayers* layers, int j) noexcept nogil:
    """Turns `layers.finishing` from the shifts of block j + 1 into those of block j from which the
    line can be finished.

    Bit s of `empty` is the cell that block j + 1 uncovers by moving on from shift s.

    empty                   111.1111
    block j + 1 can be at   ..1...1.
    walked down             111.111.
    """
    cdef int offset = piece.line.block[j + 1].offset, own_first = low_of(piece, j + 1) >> 6
    cdef int top = high_of(piece, j + 1) >> 6, w = top
    cdef uint64_t gaps[6]
    cdef uint64_t empty, origins, above = 0
    while w >= low_of(piece, j) >> 6:
        if layers.level and w == top - 1 and w - own_first >= WIDE_LAYER:
            w = layers.level.descend(piece.line, offset, w, own_first, &above, layers.finishing)
        empty = window(piece.line.may, offset + 64 * w)
        origins = (layers.finishing[w] if w >= own_first else 0) | above << 63 & empty
        word64.double_runs(empty, gaps)
        layers.finishing[w] = above = word64.walk_down(origins, gaps, False)
        w -= 1


cdef inline void mark_block(
    const Line* line, const Block* block, int w, uint64_t shifts, int* covered_until, uint64_t* used
) noexcept nogil:
    """Adds to `used` the cells under a block, and under its gap, at the shifts of word `w`.

    `covered_until` starts at 0 and lets calls with rising `w` mark a long block's cells once.
    """
    cdef uint64_t* color = used + <size_t>block.color * line.words
    cdef int start = block.offset + 64 * w, size = min(block.size, 64), step
    cdef int stop = start + highest_bit(shifts) + block.size
    if block.gap:
        set_window(used, start + block.size, shifts)
    set_range(color, max(start + 64, covered_until[0]), stop)
    covered_until[0] = stop
    while size > 1:
        step = size >> 1
        shifts |= shifts << step
        size -= step
    set_window(color, start, shifts)


cdef inline void narrow_layer(
    const Piece* piece, const BitLayers* layers, int j, uint64_t* layer, uint64_t* used
) noexcept nogil:
    """Narrows block j's layer by `layers.finishing`, which it then replaces.

    Adds to `used` the block's cells, and those that can be empty between it and the next.

    empty                   111.1111
    finishing               111.111.
    layer, as it came       .1.11..1
    layer, narrowed         .1..1...
    walked up               .1111111
    uncovered               .1..11..    reached, may be empty, and can finish one further on
    """
    cdef const Line* line = piece.line
    cdef uint64_t* finishing = layers.finishing
    cdef int offset = line.block[j + 1].offset, first = low_of(piece, j) >> 6, covered_until = 0
    cdef int last = high_of(piece, j) >> 6, top = high_of(piece, j + 1) >> 6, w = first
    cdef bint in_lanes = layers.level != NULL and j >= piece.first and line.block[j].size <= 64
    cdef uint64_t empty, reached, origins, above
    cdef unsigned char carry = 0
    assume(first <= last <= top)
    while w <= top:
        if in_lanes and (w - first) % WIDE_LAYER == 0 and last - w >= WIDE_LAYER:
            w = layers.level.narrow(
                line, line.block + j, w, last, &carry, layer + w - first, finishing, used
            )
        origins = layer[w - first] & finishing[w] if w <= last else 0
        if used:
            empty = window(line.may, offset + 64 * w)
            reached = walk_word(origins, empty, &carry)
            above = finishing[w + 1] if w < top else 0
            set_window(used, offset + 64 * w, reached & empty & (finishing[w] >> 1 | above << 63))
            if origins and j >= piece.first:
                mark_block(line, line.block + j, w, origins, &covered_until, used)
        finishing[w] = origins
        if w <= last:
            layer[w - first] = origins
        w += 1


cdef inline Status solve_wide(
    Job* job, const Piece* piece, BitLayers* layers, uint64_t* used
) noexcept nogil:
    """Runs both passes. Unless NULL, `used` gains the values that some placement uses.

    If the table keeps all layers, it ends up holding exactly the shifts that some placement uses.
    """
    cdef int blocks = piece.stop - piece.first, number, first, i, j
    cdef int segments = (blocks + layers.segment - 1) // layers.segment
    cdef uint64_t origin = bit(piece.least & 63)
    for number in range(segments - 1):
        if forward_segment(job, piece, layers, number):
            return job.stopped
    layers.finishing[piece.greatest >> 6] = bit(piece.greatest & 63)
    for number in range(segments - 1, -1, -1):
        if forward_segment(job, piece, layers, number):
            return job.stopped
        first = number * layers.segment
        for i in reversed(range(first, min(first + layers.segment, blocks))):
            j = piece.first + i
            descend_layer(piece, layers, j)
            narrow_layer(piece, layers, j, layer_of(layers, i), used)
            if spend(job, 40 + (high_of(piece, j + 1) - piece.low[j]) // 4):
                return job.stopped
    descend_layer(piece, layers, piece.first - 1)
    narrow_layer(piece, layers, piece.first - 1, &origin, used)
    return DONE


cdef inline Status solve_in_little_memory(
    Job* job, const Piece* piece, BitLayers* layers, uint64_t* used
) noexcept nogil:
    if open_table(job, layers, piece.stop - piece.first, widest_band(piece), False):
        return job.stopped
    return solve_wide(job, piece, layers, used)
