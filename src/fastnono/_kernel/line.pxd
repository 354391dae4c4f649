# What every kernel works on: a clue's blocks, and the values that each cell may still take.
#
# Value 0 is "empty" and the others are colours. A block's *shift* is how far right it lies of
# its offset, its start when all blocks are packed to the left. Shifts never decrease along a
# placement, and the *slack* is the largest possible.
#
#   clue 2,1 in 7 cells     ##.#...     offsets 0 and 3, slack 3
#   shifts 1 and 3          .##...#
#
# A line has a mask for each value, laid out as bits.pxd says, one after another in `may`:
#
#   cells                   ?#.?a
#   may be empty            1.11.
#   may be colour 1         11.1.
#   may be colour 2         1..11

from libc.stdint cimport int8_t, int16_t, int32_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport (
    assume, cells_equal, highest_bit, low_bits, lowest_bit, next_clear, reverse_bits, expand_cells,
    uint128_t, window, words_for
)
from fastnono._kernel.job cimport Job, Status, allocate
from fastnono._kernel.limits cimport TOO_LONG


cdef enum:
    UNKNOWN = -1
    LANE_VALUES = 8     # the most that a line in a vector lane may have
    BRIEF_BLOCKS = 32   # the most that a brief holds


cdef struct Block:
    int32_t size
    int32_t offset
    int8_t color
    int8_t gap          # 1 where the next block has the same colour, else 0
    int8_t doublings    # floor(log2(size))


cdef struct Line:
    Block* block        # followed by an end marker of size 0, whose offset is the cells needed
    int blocks
    int length
    int values          # at least 2, and above every block's colour
    int words           # in each mask: mask_words(length) or more
    uint64_t* may       # a mask for each value, of the cells that may take it; 0 past `length`


cdef struct Brief:
    # A short clue's sizes as the vector lanes read it.
    uint8_t size[BRIEF_BLOCKS]  # padded with 0
    int32_t blocks
    int32_t largest


cdef struct Removal:
    # A value that a cell of a line has lost, and the search's literal that says so.
    int32_t literal
    int16_t position
    int16_t value


cdef inline void write_tints(Brief* tints, const Line* line) noexcept nogil:
    """Writes each block's colour and gap as one byte, which solve/lanes.pxi explains."""
    cdef int j
    assume(line.blocks <= BRIEF_BLOCKS and line.values <= LANE_VALUES)
    for j in range(line.blocks):
        tints.size[j] = 1 << line.block[j].color | line.block[j].gap


cdef inline void write_brief(Brief* brief, const Line* line) noexcept nogil:
    """Writes the sizes of a line whose blocks fit, and have fewer than 256 cells each."""
    cdef int j
    assume(line.blocks <= BRIEF_BLOCKS)
    memset(brief, 0, sizeof(Brief))
    brief.blocks = line.blocks
    for j in range(line.blocks):
        brief.size[j] = line.block[j].size
        brief.largest = max(brief.largest, line.block[j].size)


cdef inline const Block* take_clue(Line* line, const Block* packed) noexcept nogil:
    """Gives the line the first of several packed clues, and returns the next."""
    line.block, line.blocks, line.values = <Block*>packed, 0, 2
    while packed[line.blocks].size:
        line.values = max(line.values, packed[line.blocks].color + 1)
        line.blocks += 1
    return packed + line.blocks + 1


cdef inline int mask_words(int length) noexcept nogil:
    """A mask has room for a `window` at any position up to `length`."""
    return (length >> 6) + 2


cdef inline uint64_t* mask_of(const Line* line, int value) noexcept nogil:
    assume(0 <= value < line.values)
    return line.may + <size_t>value * line.words


cdef inline int slack_of(const Line* line) noexcept nogil:
    """The slack is negative when the blocks do not fit. Most kernels need it to be 0 or more."""
    return line.length - line.block[line.blocks].offset


cdef inline int arrange(Block* block, int blocks) noexcept nogil:
    """Given sizes and colours, fills in the rest and the end marker. Returns the values used."""
    cdef int j, color = 1
    cdef int64_t offset = 0
    block[blocks].size = block[blocks].color = block[blocks].gap = block[blocks].doublings = 0
    for j in range(blocks):
        block[j].offset = min(offset, TOO_LONG)
        block[j].gap = block[j].color == block[j + 1].color
        block[j].doublings = highest_bit(block[j].size)
        offset += block[j].size + block[j].gap
        color = max(color, block[j].color)
    block[blocks].offset = min(offset, TOO_LONG)
    return color + 1


cdef inline uint64_t* new_masks(Job* job, const Line* line) noexcept nogil:
    return <uint64_t*>allocate(job, <uint64_t>line.values * line.words, 8)


cdef inline void load_cells(Line* line, const int8_t* cells) noexcept nogil:
    """Sets the masks from one value a cell. NULL stands for a blank line."""
    cdef int w, value, count
    cdef uint64_t unknown
    for w in range(words_for(line.length)):
        count = min(64, line.length - 64 * w)
        unknown = cells_equal(cells + 64 * w, count, UNKNOWN) if cells else low_bits(count)
        for value in range(line.values):
            mask_of(line, value)[w] = unknown
            if cells:
                mask_of(line, value)[w] |= cells_equal(cells + 64 * w, count, value)


cdef inline Status open_line(Job* job, Line* line, int length, const int8_t* cells) noexcept nogil:
    """Gives masks to a line that has its blocks and values."""
    line.length = length
    line.words = mask_words(length)
    line.may = new_masks(job, line)
    if line.may:
        load_cells(line, cells)
    return job.stopped


cdef inline uint64_t unknown_cells(const Line* line, int w) noexcept nogil:
    """The cells of word `w` that have more than one value left."""
    cdef uint64_t some = 0, several = 0
    cdef int value
    for value in range(line.values):
        several |= some & mask_of(line, value)[w]
        some |= mask_of(line, value)[w]
    return several


cdef inline bint is_blank(const Line* line) noexcept nogil:
    cdef int value
    for value in range(line.values):
        if next_clear(mask_of(line, value), 0, line.length) < line.length:
            return False
    return True


cdef inline int next_known(const Line* line, int start, int stop) noexcept nogil:
    """The first cell of a range that has lost some value, or `stop`."""
    cdef uint64_t lost
    cdef int value
    while start < stop:
        lost = 0
        for value in range(line.values):
            lost |= ~window(mask_of(line, value), start)
        if lost:
            return min(start + lowest_bit(lost), stop)
        start += 64
    return stop


cdef inline int end_of_empties(const Line* line, int start, int stop) noexcept nogil:
    """The first cell of a range that may have a colour, or `stop`."""
    cdef uint64_t colored
    cdef int value
    while start < stop:
        colored = 0
        for value in range(1, line.values):
            colored |= window(mask_of(line, value), start)
        if colored:
            return min(start + lowest_bit(colored), stop)
        start += 64
    return stop


cdef inline void store_cells(const Line* line, int8_t* cells) noexcept nogil:
    """Writes one value a cell, which is UNKNOWN where several are left."""
    cdef int w, value
    cdef uint64_t unknown, rest
    for w in range(words_for(line.length)):
        unknown = unknown_cells(line, w)
        expand_cells(cells + 64 * w, min(64, line.length - 64 * w), unknown, mask_of(line, 1)[w])
        for value in range(2, line.values):
            rest = mask_of(line, value)[w] & ~unknown
            while rest:
                cells[64 * w + lowest_bit(rest)] = value
                rest &= rest - 1


cdef inline void gather_words(const Line* line, uint128_t* may) noexcept nogil:
    """Copies the first 128 cells of each mask to `may`."""
    cdef int value
    for value in range(line.values):
        may[value] = <uint128_t>mask_of(line, value)[1] << 64 | mask_of(line, value)[0]


cdef inline void clear_masks(const Line* line, uint64_t* masks) noexcept nogil:
    memset(masks, 0, <size_t>8 * line.values * line.words)


cdef inline void mirror(const Line* line, Line* image) noexcept nogil:
    """Writes the line reversed into `image`, whose `block` and `may` must have room."""
    cdef int j, w, value, start
    cdef const uint64_t* mask
    image.blocks, image.length = line.blocks, line.length
    image.values, image.words = line.values, line.words
    for j in range(line.blocks):
        image.block[j] = line.block[line.blocks - 1 - j]
    arrange(image.block, line.blocks)
    clear_masks(image, image.may)
    for value in range(line.values):
        mask = mask_of(line, value)
        for w in range(words_for(line.length)):
            start = line.length - 64 * (w + 1)
            mask_of(image, value)[w] = reverse_bits(
                window(mask, start) if start >= 0 else mask[0] << -start
            )
