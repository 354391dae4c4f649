# The table of numbers that hops work on. hops.pxd explains the method.
#
# A number is a run of 32-bit *digits*, of one of two sorts. An exact number has digits of
# HOP_DIGIT_BITS, each with one more bit for a carry that has yet to move on. Otherwise each digit
# is the number's remainder by a prime below 2**30, which may be up to 2**31.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastnono._base.thresholds cimport HOPS_PER_STAGE, SLICE_BITS
from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.count.hop_routes cimport (
    HOP_GROUP, Route, hop_cells, most_blocks_in, ring_groups
)
from fastnono._kernel.count.limbs cimport trim
from fastnono._kernel.job cimport DONE, Job, Status, allocate, allocate_aligned
from fastnono._kernel.line cimport Block


cdef enum:
    HOP_DIGIT_BITS = 31
    # Blocks of the same size, colour and gap are of one *kind*, and a hop has a mask for each kind
    # of the cells at which they fit. The first two masks are special.
    NEVER_FITS = 0
    MAY_BE_EMPTY = 1
    FIRST_KIND = 2


cdef struct Primes:
    # Each array has a digit for each prime, and is padded with 0 to whole groups.
    int count
    uint32_t* prime
    uint32_t* inverse   # -1 / prime, modulo 2**32
    uint32_t* scale     # 2**(32 + SLICE_BITS), modulo the prime


cdef struct HopTable:
    # Number j is the ways to place the piece's blocks from its j-th on, after the latest landing.
    const Route* route
    const Primes* primes    # NULL for exact numbers
    int capacity            # digits in a number, in whole groups; any further carry is dropped
    size_t stride           # digits from one number to the next
    int groups              # of HOP_GROUP numbers; group g is kept in place g % groups
    uint32_t* ring
    int* width              # for each place, the digits beyond which its numbers are 0
    int kinds
    Block* sample           # a block of each kind, with an offset of 0
    uint32_t* kind          # for each block, and for two groups more, which never fit
    uint32_t* advance       # the same: the cells from its start to that of the next


cdef inline int whole_groups(int64_t digits) noexcept nogil:
    return (digits + HOP_GROUP - 1) // HOP_GROUP * HOP_GROUP


cdef inline int hop_digits_for(double bits) noexcept nogil:
    return whole_groups(<int64_t>bits // HOP_DIGIT_BITS + 1)


cdef inline size_t stride_for(int capacity) noexcept nogil:
    """Makes the stride an odd number of cache lines, so that few collide."""
    return (capacity // HOP_GROUP | 1) * HOP_GROUP


cdef inline int most_slices(int cells) noexcept nogil:
    """Bounds the slices of a hop's entries, which add up to no more than 2**cells."""
    return cells // SLICE_BITS + 2


cdef inline int hop_mask_words(int cells) noexcept nogil:
    """Leaves room for a window of 32 bits, from up to one cell past the hop's landing."""
    return (cells + 1 + 32) // 64 + 1


cdef inline int kind_keys(const Route* route) noexcept nogil:
    """Returns how many sizes, colours and gaps a block within a hop can have."""
    return (route.longest + 1) * route.piece.line.values * 2


cdef inline int most_kinds(const Route* route) noexcept nogil:
    return FIRST_KIND + min(kind_keys(route), route.piece.stop - route.piece.first)


cdef inline double hop_table_bytes(const Route* route, int runners, int capacity) noexcept nogil:
    """Bounds what a table takes, with what one of its runners takes besides."""
    cdef double numbers = <double>ring_groups(route, runners) * HOP_GROUP + 2
    cdef double entries = 2.0 * most_slices(route.longest) * (route.longest + 4) * HOP_GROUP
    cdef double masks = <double>most_kinds(route) * HOPS_PER_STAGE * hop_mask_words(route.longest)
    cdef double blocks = route.piece.stop - route.piece.first + 2 * HOP_GROUP
    return (
        numbers * (4 * stride_for(capacity) + 1) + 4 * entries + 8 * masks + 8 * blocks
        + 4 * kind_keys(route) + sizeof(Block) * most_kinds(route) + 8 * route.longest
    )


cdef inline uint32_t* number_at(const HopTable* table, int j) noexcept nogil:
    return table.ring + j % (table.groups * HOP_GROUP) * table.stride


cdef inline int* group_width(const HopTable* table, int group) noexcept nogil:
    return table.width + group % table.groups


cdef inline int groups_reached(const Route* route, int hop) noexcept nogil:
    """Returns how many groups above its own a hop may read, as it works out one group."""
    return (most_blocks_in(route, hop_cells(route, hop)) + HOP_GROUP - 1) // HOP_GROUP


cdef inline double hop_weight(const HopTable* table, int hop) noexcept nogil:
    """Returns a hop's part in the progress. Exact numbers grow on the way."""
    cdef const Route* route = table.route
    cdef double weight = route.landing[hop + 1].high + 1 - route.landing[hop + 1].low
    weight *= hop_cells(route, hop) + 1
    return weight if table.primes else weight * (hop + 1)


cdef inline Status sort_into_kinds(Job* job, HopTable* table) noexcept nogil:
    cdef const Route* route = table.route
    cdef const Block* block = route.piece.line.block + route.piece.first
    cdef int blocks = route.piece.stop - route.piece.first, j, key
    cdef int* kind_by_key = <int*>allocate(job, kind_keys(route), sizeof(int))
    table.sample, table.kinds = <Block*>allocate(job, most_kinds(route), sizeof(Block)), FIRST_KIND
    table.kind = <uint32_t*>allocate(job, blocks + 2 * HOP_GROUP, 4)
    table.advance = <uint32_t*>allocate(job, blocks + 2 * HOP_GROUP, 4)
    if job.stopped:
        return job.stopped
    for j in range(blocks + 2 * HOP_GROUP):
        if j >= blocks or block[j].size > route.longest:
            table.kind[j], table.advance[j] = NEVER_FITS, route.longest + 1
            continue
        key = (block[j].size * route.piece.line.values + block[j].color) * 2 + block[j].gap
        if not kind_by_key[key]:
            kind_by_key[key] = table.kinds
            table.sample[table.kinds] = block[j]
            table.sample[table.kinds].offset = 0
            table.kinds += 1
        table.kind[j], table.advance[j] = kind_by_key[key], block[j].size + block[j].gap
    return DONE


cdef inline Status open_hop_table(
    Job* job, HopTable* table, const Route* route, const Primes* primes, int capacity, int runners
) noexcept nogil:
    """Makes the table at the end of the piece, where there is one way to place no further block."""
    cdef int blocks = route.piece.stop - route.piece.first, i
    table.route, table.primes, table.capacity = route, primes, capacity
    table.stride, table.groups = stride_for(capacity), ring_groups(route, runners)
    table.ring = <uint32_t*>allocate_aligned(
        job, <uint64_t>4 * HOP_GROUP * table.groups * table.stride
    )
    table.width = <int*>allocate(job, table.groups, sizeof(int))
    if sort_into_kinds(job, table):
        return job.stopped
    cdef int width = primes.count if primes else 1
    group_width(table, blocks // HOP_GROUP)[0] = width
    for i in range(width):
        number_at(table, blocks)[i] = 1
    return DONE


cdef inline Status open_primes(
    Job* job, Primes* primes, const uint64_t* given, int count
) noexcept nogil:
    """Works out the constants of some odd primes below 2**30."""
    cdef int padded = whole_groups(count), i, _
    cdef uint32_t prime, inverse
    primes.count, primes.prime = count, <uint32_t*>allocate_aligned(job, <uint64_t>3 * 4 * padded)
    if job.stopped:
        return job.stopped
    primes.inverse, primes.scale = primes.prime + padded, primes.prime + 2 * padded
    for i in range(count):
        prime = inverse = given[i]  # an odd number is its own inverse modulo 8
        for _ in range(4):  # each of Newton's steps doubles the bits that are right
            inverse *= 2 - prime * inverse
        primes.prime[i], primes.inverse[i] = prime, 0 - inverse
        primes.scale[i] = (<uint64_t>1 << (32 + SLICE_BITS)) % prime
    return DONE


cdef inline const uint64_t* read_number(
    const HopTable* table, int j, uint64_t* limbs
) noexcept nogil:
    """Converts an exact number to limbs, of which it needs half as many as its digits, and 3."""
    cdef const uint32_t* digit = number_at(table, j)
    cdef uint128_t pending = 0
    cdef int place = 0, used = 0, i  # `place` is the bit of `pending` at which a digit goes in
    for i in range(group_width(table, j // HOP_GROUP)[0]):
        pending += <uint128_t>digit[i] << place
        place += HOP_DIGIT_BITS
        if place >= 64:
            used, place = used + 1, place - 64
            limbs[used] = <uint64_t>pending
            pending >>= 64
    limbs[used + 1] = <uint64_t>pending
    limbs[used + 2] = <uint64_t>(pending >> 64)
    trim(limbs, used + 2)
    return limbs
