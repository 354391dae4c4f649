# Between a placement and its index. A walk that always places when it can gives the rightmost
# placement, so on the mirrored line the walks come in the order of the placements.
#
# A node's entry is the number of ways that place into the node: those come before all that slide.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport window
from fastnono._kernel.count.limbs cimport is_less, limbs_for, subtract, sum_into
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.job cimport DONE, Status, spend
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.checkpoints cimport (
    Checkpoints, Region, first_shift, from_above, from_left, last_shift, make_room, node_at,
    place_region
)
from fastnono._kernel.listing.walks cimport Walker, can_walk, take_step
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece


cdef inline size_t limbs_in(const uint64_t* number) noexcept nogil:
    return number[0] if number else 0


cdef inline size_t limbs_at(const Piece* piece, int j, int shift, size_t most) noexcept nogil:
    return min(most, limbs_for(most_bits(j - piece.first, shift - piece.least)) - 2)


cdef inline size_t table_bytes(const Checkpoints* saved, const Region* region) noexcept nogil:
    """Bounds the bytes of the table of a region that was just placed."""
    cdef size_t most = 1, words = 4
    cdef int j, shift, first, last
    if region.top > saved.piece.first:
        for shift in range(region.left, region.right + 1):
            most = max(most, limbs_in(from_above(saved, region, shift)))
    for j in range(region.top, region.bottom + 1):
        most = max(most, limbs_in(from_left(saved, region, j)))
    most += limbs_for(most_bits(region.bottom + 1 - region.top, region.right + 1 - region.left)) - 2
    for j in range(region.top, region.bottom + 1):
        first, last = first_shift(saved, region, j), last_shift(saved, region, j)
        if first <= last:
            words += (last + 1 - first) * (1 + limbs_at(&saved.piece, j, last, most))
            words = min(words, <size_t>1 << 59)  # far past any limit, and short of overflow
    return 8 * words


cdef inline Status count_region(
    const Checkpoints* saved, Region* region, int j, int shift
) noexcept nogil:
    """Works out the region that ends at a node. A number that passes a node alone is not copied."""
    cdef const Line* line = saved.piece.line
    cdef size_t nodes = place_region(saved, region, j, shift)
    cdef const uint64_t** entry
    cdef const uint64_t** above
    cdef const uint64_t* total
    cdef uint64_t* free
    cdef uint64_t fits, empty
    cdef int last, clear_until, i
    if make_room(saved, region, table_bytes(saved, region)):
        return region.job.stopped
    entry = <const uint64_t**>region.table
    free = <uint64_t*>(entry + nodes) + 2
    for shift in range(region.left, region.right + 1):
        region.above[shift - region.left] = from_above(saved, region, shift)
    if region.top == saved.piece.first and region.left == saved.piece.least:
        free[-2] = free[-1] = 1
        region.above[0] = free - 2
    for j in range(region.top, region.bottom + 1):
        total, clear_until, last = from_left(saved, region, j), 0, last_shift(saved, region, j)
        for shift in range(first_shift(saved, region, j), last + 1, 64):
            fits = fitting_shifts(line, line.block + j, shift, &clear_until)
            empty = window(line.may, line.block[j].offset + shift)
            above = region.above + (shift - region.left)
            for i in range(min(64, last + 1 - shift)):
                entry[0] = above[i]
                entry += 1
                if total and above[i]:
                    sum_into(free, total, above[i])
                    total, free = free, free + 1 + free[0]
                elif not total:
                    total = above[i]
                above[i] = total if fits >> i & 1 else NULL
                total = total if empty >> i & 1 else NULL
            if spend(&region.job, 200 + 32 * limbs_in(total)):
                return region.job.stopped
    return DONE


cdef inline const uint64_t* ways_to_place(
    const Region* region, const Walker* walker
) noexcept nogil:
    return (<const uint64_t**>region.table)[node_at(region, walker.block, walker.shift)]


cdef inline void unrank_across(
    const Checkpoints* saved, const Region* region, Walker* walker
) noexcept nogil:
    """Writes the walker's shifts, using up the index that it holds, which is below the count."""
    cdef const uint64_t* ways
    cdef bint places
    while can_walk(saved, region, walker):
        ways = ways_to_place(region, walker)
        places = ways != NULL and is_less(walker.number, ways)
        if ways and not places:
            subtract(walker.number, ways)
        take_step(saved, walker, places)


cdef inline void rank_across(
    const Checkpoints* saved, const Region* region, Walker* walker
) noexcept nogil:
    """Adds to the walker's index, by following its shifts, which are those of a true placement."""
    cdef const uint64_t* ways
    cdef bint places
    while can_walk(saved, region, walker):
        ways = ways_to_place(region, walker)
        places = walker.shifts[walker.block - 1 - saved.piece.first] == walker.shift
        if ways and not places:
            sum_into(walker.number, walker.number, ways)
        take_step(saved, walker, places)
