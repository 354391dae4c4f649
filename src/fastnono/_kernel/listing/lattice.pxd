# The whole table of the recurrence, kept only along the lines of a grid.
#
# A *node* is a level and a shift. Level j is the step for block j, and the level after the piece's
# last block counts too. A placement is a path of nodes, from the first level at the least shift to
# the last at the greatest. A node's total is the paths that lead to it: those that *place* the
# block before at this shift, and those that *slide* in from the shift before.
#
# One sweep in vector lanes keeps the row before every `spacing`-th level, and the totals at every
# `spacing`-th shift. The nodes between, a *leaf*, can then be worked out from its top and its left.
# Walks go from the end of the table back to its start, so each meets few of the leaves:
#
#   shifts ->   +---+---+---+---+
#   levels      |\  |   |   |   |
#     |         | \_|_  |   |   |
#     v         +---+-\-+---+---+
#               |   |  \|___|_  |
#               +---+---+---+--\+

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._kernel.bits cimport assume
from fastnono._kernel.count.arithmetic cimport LIMBS, SCALED, Arithmetic
from fastnono._kernel.count.plan cimport sweep_blocks
from fastnono._kernel.count.sweeps cimport (
    DIGIT_STRIP, Digits, Lanes, open_digits, read_entry, ring_tiles
)
from fastnono._kernel.count.tally cimport Tally, Witness, entry_of, open_tally
from fastnono._kernel.job cimport DONE, Job, Status, allocate, fork_job, pass_on, release
from fastnono._kernel.solve.pieces cimport Piece, high_of, low_of


cdef enum:
    ONE_LEAF = 1 << 30      # as a spacing
    SHELF_WORDS = 1 << 13


cdef struct Lattice:
    Job* job
    Piece piece
    Arithmetic arithmetic   # LIMBS or SCALED; a NULL number stands for 0
    int spacing
    const uint64_t*** rows  # for each row of leaves, over the band of the block before it
    const uint64_t** totals
    size_t* totals_start    # for each level, where its totals are
    uint64_t* shelf         # room for further numbers
    size_t room


cdef struct Leaf:
    # Part of a leaf: from its top left to a level and a shift, both included.
    int top
    int bottom
    int left
    int right
    size_t* start           # for each level, where its first node is in the table
    const uint64_t** above  # scratch space for a row
    void* table             # an entry for each node within the bands
    Job job                 # holds those three
    size_t capacity         # bytes


cdef inline double kept_bytes(int64_t area, int spacing, double number_bytes) noexcept nogil:
    """About what a lattice and one leaf take. Exact numbers average half of their final size."""
    return 2.0 * area / spacing * (24 + 0.55 * number_bytes) + (
        <double>spacing * spacing * (16 + number_bytes)
    )


cdef inline int choose_spacing(
    int64_t area, Arithmetic arithmetic, double bits, size_t limit
) noexcept nogil:
    """The closest that takes little memory, or else the one that takes least."""
    cdef int unit = DIGIT_STRIP if arithmetic == LIMBS else 64, spacing = unit
    cdef double number_bytes = bits / 8 if arithmetic == LIMBS else 0
    cdef double little = min(limit / 4.0, 96e6)
    if arithmetic == SCALED and area >= 1 << 22:  # a closer spacing would leave lanes idle
        unit = spacing = 128
    while little < kept_bytes(area, spacing, number_bytes) > kept_bytes(
        area, spacing + unit, number_bytes
    ):
        spacing += unit
    return spacing


cdef inline const uint64_t* shelve(Lattice* lattice, const uint64_t* number) noexcept nogil:
    cdef size_t words = 1 + number[0] if lattice.arithmetic == LIMBS else 2
    if not number[0]:
        return NULL
    if lattice.room < words:
        lattice.room = max(<size_t>SHELF_WORDS, 16 * words)
        lattice.shelf = <uint64_t*>allocate(lattice.job, lattice.room, 8)
    if not lattice.shelf:
        return NULL
    lattice.shelf += words
    lattice.room -= words
    return <uint64_t*>memcpy(lattice.shelf - words, number, 8 * words)


cdef inline const uint64_t** total_at(const Lattice* lattice, int j, int shift) noexcept nogil:
    """Where the total that slides into a node is kept; NULL if none can."""
    cdef int low = low_of(&lattice.piece, j - 1), spacing = lattice.spacing
    if not low < shift <= high_of(&lattice.piece, j) or shift % spacing:
        return NULL
    return (
        lattice.totals + lattice.totals_start[j - lattice.piece.first]
        + (shift // spacing - low // spacing - 1)
    )


cdef inline void keep_total(void* lattice, int j, int shift, const uint64_t* total) noexcept nogil:
    cdef const uint64_t** kept = total_at(<Lattice*>lattice, j, shift)
    if kept:
        kept[0] = shelve(<Lattice*>lattice, total)


cdef inline Status open_totals(Lattice* lattice) noexcept nogil:
    cdef const Piece* piece = &lattice.piece
    cdef int levels = piece.stop + 1 - piece.first, spacing = lattice.spacing, j
    cdef size_t kept = 0
    lattice.rows = <const uint64_t***>allocate(lattice.job, levels // spacing + 1, sizeof(void*))
    lattice.totals_start = <size_t*>allocate(lattice.job, levels, sizeof(size_t))
    for j in range(piece.first, piece.first if lattice.job.stopped else piece.stop + 1):
        lattice.totals_start[j - piece.first] = kept
        kept += high_of(piece, j) // spacing - low_of(piece, j - 1) // spacing
    lattice.totals = <const uint64_t**>allocate(lattice.job, kept, sizeof(void*))
    return lattice.job.stopped


cdef inline Status sweep_lattice(
    Job* scratch, Lattice* lattice, double bits, const Lanes* lanes
) noexcept nogil:
    cdef const Piece* piece = &lattice.piece
    cdef Witness witness = Witness(spacing=lattice.spacing, keep=keep_total, keeper=lattice)
    cdef bint is_exact = lattice.arithmetic == LIMBS
    cdef int first = piece.first, stop, low, shift
    cdef const uint64_t** row
    cdef Digits digits
    cdef Tally tally
    if not is_exact:
        open_tally(scratch, &tally, piece.least, piece.greatest, SCALED, 0)
    elif piece.stop - first < DIGIT_STRIP:  # nothing reads the row of a lone strip
        open_digits(scratch, &digits, piece, 1, bits)
    else:
        open_digits(scratch, &digits, piece, ring_tiles(piece, piece.stop + 1), bits)
    while not (scratch.stopped or lattice.job.stopped):
        stop = min(first + lattice.spacing, piece.stop + 1)
        if is_exact:
            lanes.sweep_digits(scratch, &digits, first, stop, &witness)
        else:
            sweep_blocks(scratch, &tally, piece, first, stop, lanes, &witness)
        if stop > piece.stop or scratch.stopped:
            break
        first, low = stop, piece.low[stop - 1]
        row = <const uint64_t**>allocate(lattice.job, piece.high[stop - 1] + 1 - low, sizeof(void*))
        lattice.rows[(stop - piece.first) // lattice.spacing] = row
        for shift in range(low, piece.high[stop - 1] + 1 if row else low):
            row[shift - low] = shelve(
                lattice,
                read_entry(&digits, shift, digits.limbs) if is_exact else entry_of(&tally, shift),
            )
    return scratch.stopped


cdef inline Status open_lattice(
    Job* job, Lattice* lattice, const Piece* piece, Arithmetic arithmetic, int spacing, double bits,
    const Lanes* lanes,
) noexcept nogil:
    """Exact numbers come out right if the piece's count has at most so many bits."""
    cdef Job scratch
    lattice.job, lattice.piece, lattice.arithmetic = job, piece[0], arithmetic
    lattice.spacing, lattice.shelf, lattice.room = spacing, NULL, 0
    if spacing == ONE_LEAF or open_totals(lattice):
        return job.stopped
    fork_job(&scratch, job)
    sweep_lattice(&scratch, lattice, bits, lanes)
    pass_on(job, &scratch)
    release(&scratch)
    return job.stopped


cdef inline void open_leaf(Leaf* leaf, const Job* job) noexcept nogil:
    """Its owner releases `leaf.job`."""
    fork_job(&leaf.job, job)
    leaf.capacity, leaf.bottom = 0, -1


cdef inline bint holds(const Leaf* leaf, int j, int shift) noexcept nogil:
    return leaf.top <= j <= leaf.bottom and leaf.left <= shift <= leaf.right


cdef inline int first_shift(const Lattice* lattice, const Leaf* leaf, int j) noexcept nogil:
    return max(leaf.left, low_of(&lattice.piece, j - 1))


cdef inline int last_shift(const Lattice* lattice, const Leaf* leaf, int j) noexcept nogil:
    return min(leaf.right, high_of(&lattice.piece, j))


cdef inline size_t node_at(const Leaf* leaf, int j, int shift) noexcept nogil:
    assume(holds(leaf, j, shift))
    return leaf.start[j - leaf.top] + shift


cdef inline size_t place_leaf(const Lattice* lattice, Leaf* leaf, int j, int shift) noexcept nogil:
    """Makes the leaf end at a node. Returns its nodes."""
    cdef size_t nodes = 0
    leaf.top, leaf.bottom = j - (j - lattice.piece.first) % lattice.spacing, j
    leaf.left, leaf.right = max(shift - shift % lattice.spacing, lattice.piece.least), shift
    for j in range(leaf.top, leaf.bottom + 1):
        nodes += max(0, last_shift(lattice, leaf, j) + 1 - first_shift(lattice, leaf, j))
    return nodes


cdef inline const uint64_t* from_above(
    const Lattice* lattice, const Leaf* leaf, int shift
) noexcept nogil:
    """The ways that place the block before the leaf at a shift, unless it is the piece's top."""
    cdef const Piece* piece = &lattice.piece
    cdef int j = leaf.top - 1
    if j < piece.first or not piece.low[j] <= shift <= piece.high[j]:
        return NULL
    return lattice.rows[(leaf.top - piece.first) // lattice.spacing][shift - piece.low[j]]


cdef inline const uint64_t* from_left(
    const Lattice* lattice, const Leaf* leaf, int j
) noexcept nogil:
    cdef const uint64_t** kept = total_at(lattice, j, leaf.left)
    return kept[0] if kept else NULL


cdef inline Status make_room(
    const Lattice* lattice, Leaf* leaf, size_t table_bytes
) noexcept nogil:
    """For the table of a leaf that was just placed. `above` gets two words a shift."""
    cdef int levels = leaf.bottom + 1 - leaf.top, shifts = leaf.right + 1 - leaf.left, j
    cdef size_t needed = table_bytes + 8 * levels + <size_t>16 * shifts, nodes = 0
    if needed > leaf.capacity:
        release(&leaf.job)
        leaf.start, leaf.capacity = <size_t*>allocate(&leaf.job, needed, 1), needed
    if leaf.job.stopped:
        return leaf.job.stopped
    leaf.above = <const uint64_t**>(leaf.start + levels)
    leaf.table = leaf.above + 2 * shifts
    for j in range(leaf.top, leaf.bottom + 1):
        leaf.start[j - leaf.top] = nodes - first_shift(lattice, leaf, j)
        nodes += max(0, last_shift(lattice, leaf, j) + 1 - first_shift(lattice, leaf, j))
    return DONE
