# Where the hops over a piece land. hops.pxd explains the method.
#
# A *landing* is a cell that is known to be empty. A *route* goes from the end of a piece back to a
# landing in its middle, in *hops* of up to HOP_REACH cells, or further where no landing is so near:
#
#   cells       ???#??.???.?#??.??????????.??.???
#   landings          3        2          1      0

from libc.math cimport ceil, pow
from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport (
    HOPS_PER_STAGE, HOP_REACH, LONGEST_HOP, SLICE_BITS, TOP_SLICE_BITS
)
from fastnono._kernel.bits cimport lowest_bit, window
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.job cimport DONE, Job, Status, allocate
from fastnono._kernel.line cimport Block, Line, mask_of
from fastnono._kernel.solve.pieces cimport Piece, cell_after, first_cell


cdef enum:
    HOP_GROUP = 16  # numbers that share a width, and digits in a cache line: the most lanes


cdef struct Landing:
    int cell
    int low     # the fewest and the most blocks of the piece that lie before it
    int high


cdef struct Route:
    Piece piece
    Landing* landing    # one more than the hops
    int hops
    int longest         # hop, in cells
    int least_advance   # from the start of a block to that of the next


cdef struct HopWork:
    # What the hops along some routes have to do, by estimate.
    double numbers          # to work out: one for each hop and each count of blocks in its band
    double entry_steps      # of the recurrences that make the matrices
    double products         # of an entry and a number
    double grown_products   # the same, each times the part of its route that lies behind it


cdef inline int next_landing(const Line* line, int cell, int end) noexcept nogil:
    """Returns the first cell from this one on that must be empty, or else `end`."""
    cdef uint64_t colored
    cdef int value
    while cell < end:
        colored = 0
        for value in range(1, line.values):
            colored |= window(mask_of(line, value), cell)
        if ~colored:
            return min(cell + lowest_bit(~colored), end)
        cell += 64
    return end


cdef inline int landing_after(const Line* line, int cell, int end) noexcept nogil:
    """Returns the other end of the hop that has one end at a cell."""
    cdef int landing = next_landing(line, cell + 1, end), further
    while landing < end:
        further = next_landing(line, landing + 1, end)
        if further - cell - 1 > HOP_REACH:
            break
        landing = further
    return landing


cdef inline int hop_cells(const Route* route, int hop) noexcept nogil:
    """Returns how many cells lie between landings `hop` and `hop + 1`."""
    return route.landing[hop].cell - route.landing[hop + 1].cell - 1


cdef inline int most_blocks_in(const Route* route, int cells) noexcept nogil:
    return (cells + route.least_advance - 1) // route.least_advance


cdef inline void find_landing_bands(Route* route) noexcept nogil:
    cdef const Piece* piece = &route.piece
    cdef const Block* block = piece.line.block
    cdef int low = piece.stop, high = piece.stop, i
    for i in range(route.hops + 1):
        while low > piece.first and (
            block[low - 1].offset + piece.high[low - 1] > route.landing[i].cell
        ):
            low -= 1
        while high > piece.first and (
            block[high - 1].offset + piece.low[high - 1] > route.landing[i].cell
        ):
            high -= 1
        route.landing[i].low, route.landing[i].high = low - piece.first, high - piece.first


cdef inline Status open_route(Job* job, Route* route, int middle) noexcept nogil:
    """Lists the landings of a route that has its piece."""
    cdef const Line* line = route.piece.line
    cdef int end = cell_after(&route.piece), cell = middle, i, j
    route.hops, route.longest, route.least_advance = 0, 0, LONGEST_HOP
    while cell < end:
        cell, route.hops = landing_after(line, cell, end), route.hops + 1
    route.landing = <Landing*>allocate(job, route.hops + 1, sizeof(Landing))
    if job.stopped:
        return job.stopped
    route.landing[route.hops].cell = middle
    for i in range(route.hops - 1, -1, -1):
        route.landing[i].cell = landing_after(line, route.landing[i + 1].cell, end)
        route.longest = max(route.longest, hop_cells(route, i))
    for j in range(route.piece.first, route.piece.stop - 1):
        route.least_advance = min(route.least_advance, line.block[j].size + line.block[j].gap)
    find_landing_bands(route)
    return DONE


cdef inline bint find_routes(
    Job* job, Route* routes, const Piece* piece, const Piece* image, int j
) noexcept nogil:
    """Finds two routes that meet near block j, of which the second is in the piece's mirror image.

    Returns False if the piece has no landing or too long a hop, or if the job stops.
    """
    cdef const Line* line = piece.line
    cdef int center = line.block[j].offset + (piece.low[j] + piece.high[j]) // 2
    cdef int end = cell_after(piece)
    cdef int middle = next_landing(line, max(first_cell(piece), center - HOP_REACH), end)
    if middle == end:
        middle = next_landing(line, first_cell(piece), end)
    if middle == end:
        return False
    routes[0].piece, routes[1].piece = piece[0], image[0]
    if open_route(job, routes, middle):
        return False
    if open_route(job, routes + 1, line.length - 1 - middle):
        return False
    return max(routes[0].longest, routes[1].longest) <= LONGEST_HOP


cdef inline int ring_groups(const Route* route, int runners) noexcept nogil:
    """Returns how many groups of numbers are in use at once, with so many stages under way."""
    cdef int most = 0, hop, last
    for hop in range(route.hops + 1):
        last = min(hop + runners * HOPS_PER_STAGE, route.hops)
        most = max(
            most, route.landing[hop].high // HOP_GROUP - route.landing[last].low // HOP_GROUP + 1
        )
    return most


cdef inline double route_bits(const Route* route) noexcept nogil:
    """Bounds the numbers at a route's last landing, as if the cells behind it were blank."""
    cdef const Landing* middle = route.landing + route.hops
    cdef const Piece* piece = &route.piece
    cdef int first = piece.first + middle.low, last = piece.first + middle.high
    cdef int least_shift = middle.cell + 1 - piece.line.block[last].offset
    return most_bits(piece.stop - first, max(0, piece.greatest - least_shift))


cdef inline double mean_band(const Route* route) noexcept nogil:
    cdef double numbers = 0
    cdef int i
    for i in range(route.hops + 1):
        numbers += route.landing[i].high + 1 - route.landing[i].low
    return numbers / (route.hops + 1)


cdef inline void add_hop_work(HopWork* work, const Route* route) noexcept nogil:
    """Takes each hop to hold blocks of the mean size. If those lie `advance` cells apart, the ways
    to fill blank cells grow by about advance**-0.6 bits a cell: 1 for 1, and 0.69 for 2."""
    cdef const Piece* piece = &route.piece
    cdef double advance = piece.line.block[piece.stop].offset - piece.line.block[piece.first].offset
    advance /= piece.stop - piece.first
    cdef double bits_per_cell = pow(advance, -0.6), numbers, cells, diagonals, slices, products
    cdef int hop
    for hop in range(route.hops):
        numbers = route.landing[hop + 1].high - route.landing[hop + 1].low + HOP_GROUP
        cells = hop_cells(route, hop)
        diagonals = min(cells / advance + 1, numbers)
        slices = 1 + max(0.0, ceil((cells * bits_per_cell - TOP_SLICE_BITS) / SLICE_BITS))
        products = numbers * slices * (diagonals + 2)  # carrying costs as much as two more
        work.numbers += numbers
        work.entry_steps += numbers * slices * diagonals * cells
        work.products += products
        work.grown_products += products * (hop + 0.5) / route.hops
