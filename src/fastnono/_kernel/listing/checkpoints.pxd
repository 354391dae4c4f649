# The whole table of the recurrence, kept only at checkpoints along the lines of a grid (Grice,
# Hughey and Speck, "Reduced space sequence alignment", 1997).
#
# A *node* is a block j and a shift; the block after the piece's last counts too. A placement is a
# path of nodes, from the first block at the least shift to that last one at the greatest. A node's
# total is the paths that lead to it: those that *place* the block before at this shift, and those
# that *slide* in from the shift before.
#
# One sweep in vector lanes saves the layer before every `spacing`-th block, and the totals at every
# `spacing`-th shift. The nodes between, a *region*, can then be worked out from its top and its
# left. Walks go from the end of the table back to its start, so each meets few of the regions:
#
#   shifts ->   +---+---+---+---+
#   blocks      |\  |   |   |   |
#     |         | \_|_  |   |   |
#     v         +---+-\-+---+---+
#               |   |  \|___|_  |
#               +---+---+---+--\+

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastnono._base.thresholds cimport CHECKPOINT_BYTES, DIGIT_STRIP, SHELF_WORDS, WIDEST_STRIP
from fastnono._kernel.bits cimport assume
from fastnono._kernel.count.arithmetic cimport EXACT, SCALED, Arithmetic, Scaled
from fastnono._kernel.count.recurrence cimport MARGIN, Layer, open_layer, scaled_at
from fastnono._kernel.count.sweeps cimport (
    Digits, Kernels, Recorder, digit_bytes, open_digits, read_entry, ring_tiles, sweep_blocks
)
from fastnono._kernel.job cimport DONE, Job, Status, allocate, fork_job, pass_on, release
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


cdef enum:
    ONE_REGION = 1 << 30    # as a spacing
    ENTRY_BYTES = 16        # of a `Scaled`, or of a pointer and the word that counts its limbs


cdef struct Checkpoints:
    # An *entry* is a `Scaled`, or else points to an exact number on a shelf, with NULL for 0.
    Job* job
    Piece piece
    Arithmetic arithmetic
    int spacing
    size_t entry_words
    uint64_t** layers       # above each band of regions, for the shifts of the block before it
    uint64_t* totals
    size_t* totals_start    # for each block, the number of its first entry
    uint64_t* shelf         # room for further exact numbers
    size_t room


cdef struct Region:
    # Part of a region: from its top left to a block and a shift, both included.
    int top
    int bottom
    int left
    int right
    size_t* start           # for each block, where its first node is in the table
    const uint64_t** above  # scratch space for a layer
    void* table             # something for each node within the bands
    Job job                 # holds those three
    size_t capacity         # bytes


cdef inline double saved_bytes(double area, int spacing, double number_bytes) noexcept nogil:
    """Estimates the bytes of the checkpoints and one region, given those of the longest number."""
    cdef double checkpoints = 2 * area / spacing, region_nodes = <double>spacing * spacing
    cdef double mean_bytes = 0.55 * number_bytes  # numbers grow evenly, and shelves waste a little
    return checkpoints * (ENTRY_BYTES + mean_bytes) + region_nodes * (ENTRY_BYTES + number_bytes)


cdef inline int choose_spacing(
    double area, Arithmetic arithmetic, double bits, size_t limit
) noexcept nogil:
    """Finds the closest spacing that takes little memory, or else the one that takes least."""
    cdef int unit = DIGIT_STRIP if arithmetic == EXACT else WIDEST_STRIP, spacing = unit
    cdef double number_bytes = bits / 8 if arithmetic == EXACT else 0
    cdef double little = min(limit / 4.0, <double>CHECKPOINT_BYTES)
    cdef double needed = saved_bytes(area, spacing, number_bytes), if_wider
    while needed > little:
        if_wider = saved_bytes(area, spacing + unit, number_bytes)
        if if_wider >= needed:
            break
        spacing, needed = spacing + unit, if_wider
    return spacing


cdef inline int tiles_for(const Piece* piece) noexcept nogil:
    """Counts the tiles of an exact sweep. A lone strip needs one, since nothing reads its layer."""
    return 1 if piece.stop - piece.first < DIGIT_STRIP else ring_tiles(piece, piece.stop + 1)


cdef inline double exact_sweep_bytes(const Piece* piece, double bits) noexcept nogil:
    return digit_bytes(tiles_for(piece), bits)


cdef inline void save(Checkpoints* saved, uint64_t* entry, const uint64_t* number) noexcept nogil:
    if saved.arithmetic == SCALED:
        memcpy(entry, number, sizeof(Scaled))
        return
    cdef size_t words = 1 + number[0]
    if number[0] and saved.room < words:
        saved.room = max(<size_t>SHELF_WORDS, 16 * words)
        saved.shelf = <uint64_t*>allocate(saved.job, saved.room, 8)
    if number[0] and saved.shelf:
        entry[0] = <size_t>memcpy(saved.shelf, number, 8 * words)
        saved.shelf += words
        saved.room -= words


cdef inline const uint64_t* number_in(
    const Checkpoints* saved, const uint64_t* entry
) noexcept nogil:
    """Finds the number that an entry holds. NULL stands for 0."""
    if not entry or saved.arithmetic == SCALED:
        return entry
    return <const uint64_t*><size_t>entry[0]


cdef inline uint64_t* total_at(const Checkpoints* saved, int j, int shift) noexcept nogil:
    """Finds the entry of the total that slides into a node. It is NULL if none is saved there."""
    cdef int low = low_of(&saved.piece, j - 1), spacing = saved.spacing
    if not low < shift <= high_of(&saved.piece, j) or shift % spacing:
        return NULL
    return saved.totals + saved.entry_words * (
        saved.totals_start[j - saved.piece.first] + (shift // spacing - low // spacing - 1)
    )


cdef inline void save_total(void* saved, int j, int shift, const uint64_t* total) noexcept nogil:
    cdef uint64_t* entry = total_at(<Checkpoints*>saved, j, shift)
    if entry:
        save(<Checkpoints*>saved, entry, total)


cdef inline Status open_totals(Checkpoints* saved) noexcept nogil:
    cdef const Piece* piece = &saved.piece
    cdef int blocks = piece.stop + 1 - piece.first, spacing = saved.spacing, j
    cdef size_t entries = 0
    saved.layers = <uint64_t**>allocate(saved.job, blocks // spacing + 1, sizeof(void*))
    saved.totals_start = <size_t*>allocate(saved.job, blocks, sizeof(size_t))
    if saved.job.stopped:
        return saved.job.stopped
    for j in range(piece.first, piece.stop + 1):
        saved.totals_start[j - piece.first] = entries
        entries += high_of(piece, j) // spacing - low_of(piece, j - 1) // spacing
    saved.totals = <uint64_t*>allocate(saved.job, entries, 8 * saved.entry_words)
    return saved.job.stopped


cdef inline void save_layer(
    Checkpoints* saved, int j, const Layer* layer, const Digits* digits
) noexcept nogil:
    cdef int low = saved.piece.low[j], count = saved.piece.high[j] + 1 - low, i
    cdef uint64_t* entries = <uint64_t*>allocate(saved.job, count, 8 * saved.entry_words)
    saved.layers[(j + 1 - saved.piece.first) // saved.spacing] = entries
    if not entries:
        return
    for i in range(count):
        if saved.arithmetic == SCALED:
            (<Scaled*>entries)[i] = scaled_at(layer, low + i)
        else:
            save(saved, entries + i, read_entry(digits, low + i, digits.limbs))


cdef inline void sweep_and_save(
    Job* scratch, Checkpoints* saved, double bits, const Kernels* level
) noexcept nogil:
    cdef const Piece* piece = &saved.piece
    cdef Recorder recorder = Recorder(spacing=saved.spacing, record=save_total, keeper=saved)
    cdef int first = piece.first, stop
    cdef Digits digits
    cdef Layer layer
    if saved.arithmetic == EXACT:
        open_digits(scratch, &digits, piece, tiles_for(piece), bits)
    else:
        open_layer(scratch, &layer, piece.least, piece.greatest, SCALED, 0, MARGIN)
    while first <= piece.stop and not (scratch.stopped or saved.job.stopped):
        if first > piece.first:
            save_layer(saved, first - 1, &layer, &digits)
        stop = min(first + saved.spacing, piece.stop + 1)
        if saved.arithmetic == EXACT:
            level.sweep_digits(scratch, &digits, first, stop, &recorder)
        else:
            sweep_blocks(scratch, &layer, piece, first, stop, level, &recorder)
        first = stop


cdef inline Status open_checkpoints(
    Job* job, Checkpoints* saved, const Piece* piece, Arithmetic arithmetic, int spacing,
    double bits, const Kernels* level,
) noexcept nogil:
    """Sweeps the piece. Exact numbers come out right if its count has at most so many bits."""
    cdef Job scratch
    saved.job, saved.piece, saved.arithmetic, saved.spacing = job, piece[0], arithmetic, spacing
    saved.entry_words, saved.shelf, saved.room = 2 if arithmetic == SCALED else 1, NULL, 0
    if spacing == ONE_REGION or open_totals(saved):
        return job.stopped
    fork_job(&scratch, job)
    sweep_and_save(&scratch, saved, bits, level)
    pass_on(job, &scratch)
    release(&scratch)
    return job.stopped


cdef inline void open_region(Region* region, const Job* job) noexcept nogil:
    """Gives the region a job of its own, `region.job`, which the caller must release."""
    fork_job(&region.job, job)
    region.capacity, region.bottom = 0, -1


cdef inline bint holds(const Region* region, int j, int shift) noexcept nogil:
    return region.top <= j <= region.bottom and region.left <= shift <= region.right


cdef inline int first_shift(const Checkpoints* saved, const Region* region, int j) noexcept nogil:
    return max(region.left, low_of(&saved.piece, j - 1))


cdef inline int last_shift(const Checkpoints* saved, const Region* region, int j) noexcept nogil:
    return min(region.right, high_of(&saved.piece, j))


cdef inline size_t node_at(const Region* region, int j, int shift) noexcept nogil:
    assume(holds(region, j, shift))
    return region.start[j - region.top] + shift


cdef inline size_t place_region(
    const Checkpoints* saved, Region* region, int j, int shift
) noexcept nogil:
    """Makes the region end at a node. Returns its nodes."""
    cdef size_t nodes = 0
    region.top, region.bottom = j - (j - saved.piece.first) % saved.spacing, j
    region.left, region.right = max(shift - shift % saved.spacing, saved.piece.least), shift
    for j in range(region.top, region.bottom + 1):
        nodes += max(0, last_shift(saved, region, j) + 1 - first_shift(saved, region, j))
    return nodes


cdef inline const uint64_t* from_above(
    const Checkpoints* saved, const Region* region, int shift
) noexcept nogil:
    """Finds the ways that place the block before the region at a shift. NULL stands for 0."""
    cdef const Piece* piece = &saved.piece
    cdef int j = region.top - 1
    if j < piece.first or not piece.low[j] <= shift <= piece.high[j]:
        return NULL
    return number_in(
        saved,
        saved.layers[(region.top - piece.first) // saved.spacing]
        + (shift - piece.low[j]) * saved.entry_words,
    )


cdef inline const uint64_t* from_left(
    const Checkpoints* saved, const Region* region, int j
) noexcept nogil:
    return number_in(saved, total_at(saved, j, region.left))


cdef inline Status make_room(
    const Checkpoints* saved, Region* region, size_t table_bytes
) noexcept nogil:
    """Allocates the table of a region that was just placed. `above` gets two words a shift."""
    cdef int blocks = region.bottom + 1 - region.top, shifts = region.right + 1 - region.left, j
    cdef size_t needed = table_bytes + 8 * blocks + <size_t>16 * shifts, nodes = 0
    if needed > region.capacity:
        release(&region.job)
        region.start, region.capacity = <size_t*>allocate(&region.job, needed, 1), needed
    if region.job.stopped:
        return region.job.stopped
    region.above = <const uint64_t**>(region.start + blocks)
    region.table = region.above + 2 * shifts
    for j in range(region.top, region.bottom + 1):
        region.start[j - region.top] = nodes - first_shift(saved, region, j)
        nodes += max(0, last_shift(saved, region, j) + 1 - first_shift(saved, region, j))
    return DONE
