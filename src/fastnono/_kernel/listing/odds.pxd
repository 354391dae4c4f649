# The odds of a node: the shares of its paths that place the block before, and that slide in.

from libc.math cimport ldexp
from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport ONE_REGION_AREA
from fastnono._kernel.bits cimport low_bits, window
from fastnono._kernel.count.arithmetic cimport SCALE_BITS, SCALED, Scaled, add_scaled, quotient_of
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport DONE, Job, Status, afford, pass_on, release, spend
from fastnono._kernel.line cimport Line
from fastnono._kernel.listing.checkpoints cimport (
    ONE_REGION, Checkpoints, Region, choose_spacing, first_shift, from_above, from_left, last_shift,
    make_room, node_at, open_checkpoints, open_region, place_region, saved_bytes
)
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.bands cimport fitting_shifts
from fastnono._kernel.solve.pieces cimport Piece, area_of


cdef struct Odds:
    # Each is 0 only where no path goes.
    double place
    double slide


cdef inline Scaled add_unlike(Scaled placed, Scaled slid, Odds* odds) noexcept nogil:
    """Adds two numbers whose exponents may differ, and writes their odds. A 0 may have any."""
    cdef Scaled total = slid
    if placed.fraction:
        total = add_scaled(placed, slid) if slid.fraction else placed
    odds.place, odds.slide = quotient_of(placed, total), quotient_of(slid, total)
    return total


cdef inline Scaled weigh_shifts(
    Scaled* above, int count, uint64_t fits, uint64_t empty, Scaled total, Odds* odds
) noexcept nogil:
    """Takes the step of the recurrence over up to 64 shifts, and writes their odds.

    A 0 keeps its exponent, so that neighbours seldom differ in theirs.
    """
    cdef double unit = ldexp(1, SCALE_BITS), both, inverse
    cdef double kept[2]  # by a mask's bit; a product takes no branch, which would be mispredicted
    cdef int i
    kept[0], kept[1] = 0, 1
    for i in range(count):
        both = total.fraction + above[i].fraction
        if above[i].exponent == total.exponent and both < unit:
            inverse = 1 / (both + 1e-300)  # so that two zeros give odds of 0
            odds[i].place, odds[i].slide = above[i].fraction * inverse, total.fraction * inverse
            total.fraction = both
        else:
            total = add_unlike(above[i], total, odds + i)
        above[i].fraction, above[i].exponent = total.fraction * kept[fits & 1], total.exponent
        total.fraction *= kept[empty & 1]
        fits >>= 1
        empty >>= 1
    return total


cdef inline Scaled scaled_in(const uint64_t* number) noexcept nogil:
    return (<const Scaled*>number)[0] if number else Scaled(fraction=0, exponent=0)


cdef inline Status weigh_region(
    const Checkpoints* saved, Region* region, int j, int shift
) noexcept nogil:
    """Works out the odds in the region that ends at a node."""
    cdef const Line* line = saved.piece.line
    cdef Scaled* above
    cdef Scaled total
    cdef uint64_t fits
    cdef int last, clear_until
    if make_room(saved, region, sizeof(Odds) * place_region(saved, region, j, shift)):
        return region.job.stopped
    above = <Scaled*>region.above
    for shift in range(region.left, region.right + 1):
        above[shift - region.left] = scaled_in(from_above(saved, region, shift))
    if region.top == saved.piece.first and region.left == saved.piece.least:
        above[0].fraction = 1
    for j in range(region.top, region.bottom + 1):
        total, clear_until = scaled_in(from_left(saved, region, j)), 0
        last = last_shift(saved, region, j)
        for shift in range(first_shift(saved, region, j), last + 1, 64):
            fits = low_bits(64)  # past the piece, this keeps the totals for `count_paths`
            if j < saved.piece.stop:
                fits = fitting_shifts(line, line.block + j, shift, &clear_until)
            total = weigh_shifts(
                above + (shift - region.left), min(64, last + 1 - shift), fits,
                window(line.may, line.block[j].offset + shift),
                total, <Odds*>region.table + node_at(region, j, shift),
            )
            if spend(&region.job, 200):
                return region.job.stopped
    return DONE


cdef inline Status weigh_blank_region(
    const Checkpoints* saved, Region* region, int j, int shift
) noexcept nogil:
    """Does as `weigh_region` in a blank piece, which needs no checkpoints: of the comb(b + s, b)
    paths with b blocks and s slides, b in b + s end by placing."""
    cdef Odds* odds
    cdef double placed, slid, inverse
    cdef int first, i
    if make_room(saved, region, sizeof(Odds) * place_region(saved, region, j, shift)):
        return region.job.stopped
    for j in range(region.top, region.bottom + 1):
        first, placed = first_shift(saved, region, j), j - saved.piece.first + 1e-300
        odds = <Odds*>region.table + node_at(region, j, first)
        for i in range(last_shift(saved, region, j) + 1 - first):
            slid = first + i - saved.piece.least
            inverse = 1 / (placed + slid)
            odds[i].place, odds[i].slide = placed * inverse, slid * inverse
    return spend(&region.job, (region.bottom + 1 - region.top) * (region.right + 1 - region.left))


cdef inline Status open_odds(
    Job* job, Checkpoints* saved, const Piece* piece, const Kernels* level
) noexcept nogil:
    """Saves checkpoints in floating point, unless the piece is small enough to be one region."""
    cdef double area = area_of(piece)
    cdef int spacing = ONE_REGION
    if area > min(<size_t>ONE_REGION_AREA, job.limit // 64):
        took("odds: checkpoints")
        spacing = choose_spacing(area, SCALED, 0, job.limit)
        afford(job, saved_bytes(area, spacing, 0))
    if job.stopped:
        return job.stopped
    return open_checkpoints(job, saved, piece, SCALED, spacing, 0, level)


cdef inline Scaled count_paths(Job* job, const Checkpoints* saved) noexcept nogil:
    """Counts the paths through the whole table, unless the job stops."""
    cdef Scaled total = Scaled(fraction=0, exponent=0)
    cdef Region region
    open_region(&region, job)
    if not weigh_region(saved, &region, saved.piece.stop, saved.piece.greatest):
        total = (<Scaled*>region.above)[region.right - region.left]
    pass_on(job, &region.job)
    release(&region.job)
    return total
