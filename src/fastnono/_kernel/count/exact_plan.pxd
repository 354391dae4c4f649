# The plan for the exact count of one heavy piece. This is the one place that chooses the way.
#
# Two of the ways need no room for long numbers, since they find the count's remainders modulo many
# primes. So a table that does not fit the memory limit only makes another way the cheapest.

from libc.math cimport INFINITY, ceil, floor
from libc.stdint cimport int64_t, uint64_t

from fastnono._base.thresholds cimport (
    BINOMIAL_BIT_NS, FAVOUR_CARRY_SAVE, FAVOUR_HOPS, FAVOUR_PRIME_HOPS, FAVOUR_SERIES,
    MEASURED_BITS, PRIMES_AT_ONCE, PRIMES_PER_TASK, SCALAR_STATE_NS, TASK_NANOSECONDS
)
from fastnono._kernel.count.arithmetic cimport EXACT, MODULAR, SCALED, bits_in
from fastnono._kernel.count.both_ends cimport (
    Halves, meet_exactly, meet_scaled, middle_of, split_at, sweep_halves
)
from fastnono._kernel.count.costs cimport Shape, masking_bytes, recurrence_cost
from fastnono._kernel.count.exact_costs cimport (
    carry_save_cost, hops_cost, meeting_cost, prime_hops_cost, series_cost
)
from fastnono._kernel.count.hop_routes cimport (
    HOP_GROUP, HopWork, Landing, Route, add_hop_work, find_routes
)
from fastnono._kernel.count.hop_tables cimport whole_groups
from fastnono._kernel.count.hops cimport (
    exact_hop_bytes, meeting_terms, prime_hop_bytes, staff_routes
)
from fastnono._kernel.count.meeting cimport meeting_bytes
from fastnono._kernel.count.plan cimport (
    COUNT_METHODS, RECURRENCE, CountMethod, Plan, cheapest_method, cost_of, has_room_for,
    light_area, need_masks, open_plan, times_by
)
from fastnono._kernel.count.product cimport Product, begin_product
from fastnono._kernel.count.recurrence cimport most_bits
from fastnono._kernel.count.relay cimport Staffing
from fastnono._kernel.count.sweeps cimport Kernels, digit_bytes, ring_tiles
from fastnono._kernel.job cimport DONE, Job, Status
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport Piece, area_of, is_blank_piece, piece_slack


cdef extern from * nogil:
    # _lines/remainders.py takes its primes from just above 2 to these powers.
    const double WORD_PRIME_BITS "62.0"
    const double HOP_PRIME_BITS "29.9"
    const double MOST_HOP_PRIMES "3e6"  # there are more than this from 2**29.9 to 2**30


cdef enum ExactWay:
    BY_REMAINDERS   # a count in words for each prime
    BY_SERIES
    BY_CARRY_SAVE
    BY_HOPS
    BY_PRIME_HOPS
    BY_BINOMIAL     # this and the next are never weighed against the others
    AS_LIGHT        # `count_in_turn` of plan.pxd


cdef struct Means:
    # What a count may use.
    int cores
    bint is_remote  # whether they are an executor's, and so can only be sent primes


cdef struct Choice:
    ExactWay way
    double nanoseconds  # from start to end; infinite if the way cannot be used
    int primes_at_once  # in each task, for the ways that take primes


cdef struct ExactPlan:
    double bits         # that the count has at most
    bint has_choice     # if not, the piece is light or blank, and the rest is 0
    Plan plan
    bint has_halves     # if not, the recurrence is out of the question
    Halves halves       # not yet swept
    int tiles[2]        # that each half's carry-save sweep needs
    bint has_routes
    Route routes[2]
    HopWork hop_work


cdef inline double primes_needed(double bits, double bits_each) noexcept nogil:
    return floor(bits / bits_each) + 1


cdef inline double remainder_cost(const Job* job, const Shape* shape) noexcept nogil:
    return cost_of(job, shape, cheapest_method(job, shape, MODULAR, COUNT_METHODS), MODULAR)


cdef inline double route_bytes(const Shape* shape) noexcept nogil:
    """Bounds the landings of a sparse piece's two routes, and the bands of its mirror image."""
    return (shape.sparse.known + 4.0) * sizeof(Landing) + (shape.blocks + 4.0) * 2 * sizeof(int)


cdef inline Status open_exact_plan(Job* job, ExactPlan* exact, const Piece* piece) noexcept nogil:
    """Finds what the costs need to know of a heavy piece that is not blank."""
    cdef const Shape* shape = &exact.plan.shape
    cdef const Piece* masks = &exact.plan.masks
    cdef int middle, i
    exact.has_choice, exact.has_halves, exact.has_routes = True, False, False
    if open_plan(job, &exact.plan, piece):
        return job.stopped
    exact.bits = most_bits(shape.blocks, shape.slack)
    cdef double remainders = primes_needed(exact.bits, WORD_PRIME_BITS) * remainder_cost(job, shape)
    if recurrence_cost(shape, MODULAR) > remainders:
        return DONE  # every way that needs masks would cost more
    if shape.cells_to_mask and not has_room_for(job, masking_bytes(shape) + route_bytes(shape)):
        return DONE
    if need_masks(job, &exact.plan):
        return job.stopped
    middle = middle_of(masks)
    if split_at(job, &exact.halves, masks, middle):
        return job.stopped
    for i in range(2):
        exact.tiles[i] = ring_tiles(&exact.halves.half[i].piece, exact.halves.half[i].stop)
    exact.has_halves = True
    exact.has_routes = find_routes(job, exact.routes, masks, &exact.halves.half[1].piece, middle)
    if exact.has_routes:
        exact.hop_work = HopWork(numbers=0, entry_steps=0, products=0, grown_products=0)
        add_hop_work(&exact.hop_work, exact.routes)
        add_hop_work(&exact.hop_work, exact.routes + 1)
    return job.stopped


cdef inline void weigh_remainders(
    const Job* job, const ExactPlan* exact, Means means, Choice* choice
) noexcept nogil:
    """Each core of an executor should get four tasks, unless they would then be long ones."""
    cdef double primes = primes_needed(exact.bits, WORD_PRIME_BITS)
    cdef double each = remainder_cost(job, &exact.plan.shape)
    choice.nanoseconds = each * ceil(primes / means.cores)
    if means.is_remote:
        primes = min(TASK_NANOSECONDS / each, primes / 4 / means.cores)
        choice.primes_at_once = <int>max(1.0, primes)


cdef inline void weigh_carry_save(
    const Job* job, const ExactPlan* exact, int cores, Choice* choice
) noexcept nogil:
    cdef const Shape* shape = &exact.plan.shape
    cdef double left = exact.halves.half[0].bits, right = exact.halves.half[1].bits
    cdef double size = digit_bytes(exact.tiles[0], left) + digit_bytes(exact.tiles[1], right)
    cdef double widths = 4 * (exact.tiles[0] + exact.tiles[1])
    if size + widths + meeting_bytes(left + right, cores + 2) <= job.limit:
        choice.nanoseconds = carry_save_cost(shape, max(left, right), size) / min(cores, 2) + (
            meeting_cost(&shape.rates, shape.area / shape.blocks, exact.bits) / cores
        )


cdef inline void weigh_hops(
    const Job* job, const ExactPlan* exact, int cores, Choice* choice
) noexcept nogil:
    cdef const Shape* shape = &exact.plan.shape
    cdef Staffing staffing = staff_routes(exact.routes, cores)
    cdef int threads = staffing.halves_at_once * staffing.runners
    if exact_hop_bytes(exact.routes, exact.bits, cores) <= job.limit:
        choice.nanoseconds = hops_cost(shape, &exact.hop_work, exact.bits) / threads + (
            meeting_cost(&shape.rates, meeting_terms(exact.routes), exact.bits) / cores
        )


cdef inline void weigh_prime_hops(
    const Job* job, const ExactPlan* exact, Means means, Choice* choice
) noexcept nogil:
    """Deals out the primes evenly, in as few rounds of tasks as the memory allows."""
    cdef double primes = primes_needed(exact.bits, HOP_PRIME_BITS)
    cdef int most = PRIMES_PER_TASK if means.is_remote else PRIMES_AT_ONCE
    if primes > MOST_HOP_PRIMES:
        return
    while prime_hop_bytes(exact.routes, most) > job.limit:
        if most <= HOP_GROUP:
            return
        most = whole_groups(most // 2)
    cdef double rounds = ceil(primes / most / means.cores)
    choice.primes_at_once = min(most, whole_groups(<int>ceil(primes / rounds / means.cores)))
    choice.nanoseconds = rounds * prime_hops_cost(
        &exact.plan.shape, &exact.hop_work, choice.primes_at_once
    )


cdef inline Choice weigh_way(
    const Job* job, const ExactPlan* exact, ExactWay way, Means means
) noexcept nogil:
    cdef Choice choice = Choice(way=way, nanoseconds=INFINITY, primes_at_once=1)
    if way == BY_REMAINDERS:
        weigh_remainders(job, exact, means, &choice)
    elif way == BY_SERIES:
        choice.nanoseconds = series_cost(&exact.plan.shape, job.limit)
    elif way == BY_CARRY_SAVE and exact.has_halves and not means.is_remote:
        weigh_carry_save(job, exact, means.cores, &choice)
    elif way == BY_HOPS and exact.has_routes and not means.is_remote:
        weigh_hops(job, exact, means.cores, &choice)
    elif way == BY_PRIME_HOPS and exact.has_routes:
        weigh_prime_hops(job, exact, means, &choice)
    return choice


cdef inline double favoured_cost(Choice choice) noexcept nogil:
    if choice.way == BY_SERIES:
        return choice.nanoseconds / FAVOUR_SERIES
    if choice.way == BY_CARRY_SAVE:
        return choice.nanoseconds / FAVOUR_CARRY_SAVE
    if choice.way == BY_HOPS:
        return choice.nanoseconds / FAVOUR_HOPS
    if choice.way == BY_PRIME_HOPS:
        return choice.nanoseconds / FAVOUR_PRIME_HOPS
    return choice.nanoseconds


cdef inline Choice cheapest_way(const Job* job, const ExactPlan* exact, Means means) noexcept nogil:
    cdef Choice best = weigh_way(job, exact, BY_REMAINDERS, means), other
    cdef int way
    for way in range(BY_REMAINDERS + 1, BY_BINOMIAL):
        other = weigh_way(job, exact, <ExactWay>way, means)
        if favoured_cost(other) < favoured_cost(best):
            best = other
    return best


cdef inline Choice plan_binomial(ExactPlan* exact, int blocks, int64_t slack) noexcept nogil:
    exact.bits, exact.has_choice = most_bits(blocks, slack), False
    return Choice(way=BY_BINOMIAL, nanoseconds=BINOMIAL_BIT_NS * exact.bits, primes_at_once=1)


cdef inline Choice plan_exactly(Job* job, ExactPlan* exact, const Piece* piece) noexcept nogil:
    """Returns the way for one core, unless the job stops. It makes no pass over the piece's area.

    The job's memory must last as long as the plan.
    """
    cdef int blocks = piece.stop - piece.first
    cdef double area = area_of(piece)
    cdef Choice light = Choice(way=AS_LIGHT, nanoseconds=SCALAR_STATE_NS * area, primes_at_once=1)
    if area <= light_area(job):
        exact.bits, exact.has_choice = most_bits(blocks, piece_slack(piece)), False
        return light
    if is_blank_piece(piece):
        return plan_binomial(exact, blocks, piece_slack(piece))
    if open_exact_plan(job, exact, piece):
        return light
    return cheapest_way(job, exact, Means(cores=1, is_remote=False))


cdef inline Status measure_bits(Job* job, ExactPlan* exact, const Kernels* level) noexcept nogil:
    """Lowers the bounds on the bits to about the true ones, by a count in floating point."""
    cdef CountMethod method = cheapest_method(job, &exact.plan.shape, SCALED, COUNT_METHODS)
    cdef Plan plan = exact.plan
    cdef Product product
    cdef Halves halves
    cdef int i
    if method == RECURRENCE and exact.has_halves:
        halves = exact.halves
        if sweep_halves(job, &halves, SCALED, 0, level):
            return job.stopped
        exact.bits = min(exact.bits, bits_in(meet_scaled(&halves)))
        for i in range(2):
            exact.halves.half[i].bits = halves.half[i].bits
        return DONE
    begin_product(&product, SCALED, 0)
    times_by(job, &product, &plan, method, level)
    if not job.stopped:
        exact.bits = min(exact.bits, bits_in(product.scaled))
        for i in range(2):
            exact.halves.half[i].bits = min(exact.halves.half[i].bits, exact.bits)
    return job.stopped


cdef inline Choice choose_way(
    Job* job, ExactPlan* exact, Means means, const Kernels* level
) noexcept nogil:
    """Names the way, unless the job stops.

    Primes are spent in proportion to the bound on the bits, which may be far above the truth. So
    before it settles on primes, it measures the count. A table may then turn out to fit, too.
    """
    cdef Choice choice = cheapest_way(job, exact, means)
    if choice.way in (BY_REMAINDERS, BY_PRIME_HOPS) and exact.bits > MEASURED_BITS:
        took("exact: a measured size")
        measure_bits(job, exact, level)
        return cheapest_way(job, exact, means)
    return choice


cdef inline const uint64_t* count_by_carry_save(
    Job* job, const ExactPlan* exact, const Kernels* level
) noexcept nogil:
    """Returns the count in limbs, or NULL if the job stops."""
    cdef Halves halves = exact.halves
    took("exact: carry-save")
    if sweep_halves(job, &halves, EXACT, 0, level):
        return NULL
    return meet_exactly(job, &halves)
