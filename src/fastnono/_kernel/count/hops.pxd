# Exact counts by *hops* from one known-empty cell to another: a transfer-matrix method.
#
# At a cell that must be empty, all that matters of a placement is how many blocks lie before it. So
# the cells between two such landings act as one banded matrix of small numbers:
#
#     ways[j] before the hop = sum over d of (ways to place blocks j to j + d - 1 within it)
#                                            * ways[j + d] after it
#
# One multiplication of a long number then stands for about four additions of the recurrence, and
# the work of making the matrix is shared by all the digits. It is shared just as well by the
# remainders modulo many primes, whose table can be as narrow as the memory needs.
#
# Two routes set out from the ends of the piece, and meet in the middle. hop_routes.pxd finds them,
# hop_tables.pxd holds the numbers, hop_matrix.pxd makes the matrices, and hop_lanes.pxd applies
# them.

from libc.stdint cimport uint32_t, uint64_t

from fastnono._base.thresholds cimport HOPS_PER_STAGE, HOP_NUMBERS_PER_THREAD
from fastnono._kernel.count.hop_routes cimport Landing, Route, mean_band, route_bits
from fastnono._kernel.count.hop_tables cimport (
    HopTable, Primes, hop_digits_for, hop_table_bytes, hop_weight, number_at, open_hop_table,
    open_primes, read_number, whole_groups
)
from fastnono._kernel.count.meeting cimport meeting_bytes, sum_of_products
from fastnono._kernel.count.relay cimport Relay, Staffing, run_relay, staff_halves
from fastnono._kernel.count.sweeps cimport Kernels
from fastnono._kernel.job cimport DONE, Job, Status, spend, take_share
from fastnono._kernel.probes cimport took
from fastnono._kernel.threads cimport run_tasks


cdef struct HopSweep:
    HopTable table
    Relay relay
    int runners
    double share    # of the progress
    const Kernels* level


cdef inline Staffing staff_routes(const Route* routes, int workers) noexcept nogil:
    cdef int by_width = <int>min(mean_band(routes), mean_band(routes + 1)) // HOP_NUMBERS_PER_THREAD
    cdef int stages = max(routes[0].hops, routes[1].hops) // HOPS_PER_STAGE
    return staff_halves(workers, max(1, min(by_width, stages)))


cdef inline int exact_capacity(const Route* route, double bits) noexcept nogil:
    """Returns the digits that a route's numbers need, if the count has at most so many bits."""
    return hop_digits_for(min(bits, route_bits(route)))


cdef inline double exact_hop_bytes(const Route* routes, double bits, int workers) noexcept nogil:
    cdef int runners = staff_routes(routes, workers).runners, i
    cdef double needed = meeting_bytes(2 * bits, workers)
    for i in range(2):
        needed += hop_table_bytes(routes + i, runners, exact_capacity(routes + i, bits))
    return needed


cdef inline double prime_hop_bytes(const Route* routes, int primes) noexcept nogil:
    """Bounds the memory of one thread, which has so many primes to itself."""
    cdef int capacity = whole_groups(primes), i
    cdef double needed = 20.0 * capacity  # for each prime, three constants and the remainder
    for i in range(2):
        needed += hop_table_bytes(routes + i, 1, capacity)
    return needed


cdef inline void run_hops(Job* job, void* context, int _) noexcept nogil:
    cdef HopSweep* sweep = <HopSweep*>context
    sweep.level.relay_hops(job, &sweep.table, &sweep.relay)


cdef inline void sweep_route(Job* job, void* context, int number) noexcept nogil:
    cdef HopSweep* sweep = <HopSweep*>context + number
    cdef double weight = 0
    cdef int hop
    for hop in range(sweep.table.route.hops):
        weight += hop_weight(&sweep.table, hop)
    job.share = sweep.share
    run_relay(job, &sweep.relay, run_hops, sweep, sweep.runners, weight)


cdef inline Status sweep_routes(
    Job* job, HopSweep* sweeps, const Route* routes, const Primes* primes, double bits,
    const Kernels* level,
) noexcept nogil:
    """Brings a table along each route: of remainders, or without primes of exact numbers."""
    cdef Staffing staffing = staff_routes(routes, job.workers)
    cdef double share = take_share(job) / 2
    cdef int capacity, i
    for i in range(2):
        capacity = whole_groups(primes.count) if primes else exact_capacity(routes + i, bits)
        sweeps[i].runners, sweeps[i].share, sweeps[i].level = staffing.runners, share, level
        if open_hop_table(job, &sweeps[i].table, routes + i, primes, capacity, staffing.runners):
            return job.stopped
    return run_tasks(job, sweep_route, sweeps, 2, staffing.halves_at_once)


cdef inline int meeting_terms(const Route* routes) noexcept nogil:
    """Returns how many counts of blocks can lie before the middle landing."""
    cdef const Landing* middle = routes.landing + routes.hops
    return middle.high + 1 - middle.low


cdef inline int meeting_number(const HopSweep* sweeps, int side, int term) noexcept nogil:
    """Returns which number of one side's table is a factor of a term."""
    cdef const Route* route = sweeps[side].table.route
    cdef const Landing* middle = route.landing + route.hops
    return middle.high - term if side else middle.low + term


cdef inline void read_factor(void* context, int side, int term, uint64_t* limbs) noexcept nogil:
    cdef const HopSweep* sweeps = <const HopSweep*>context
    read_number(&sweeps[side].table, meeting_number(sweeps, side, term), limbs)


cdef inline const uint64_t* count_by_hops(
    Job* job, const Route* routes, double bits, const Kernels* level
) noexcept nogil:
    """Returns a count of at most so many bits in limbs, or NULL if the job stops."""
    cdef HopSweep sweeps[2]
    took("exact: hops")
    if sweep_routes(job, sweeps, routes, NULL, bits, level):
        return NULL
    return sum_of_products(
        job, read_factor, sweeps, meeting_terms(routes),
        sweeps[0].table.capacity // 2 + 3, sweeps[1].table.capacity // 2 + 3,
    )


cdef inline uint64_t undo_reductions(uint64_t remainder, int hops, uint64_t prime) noexcept nogil:
    """Multiplies by 2**32 for each hop, since each has divided by it."""
    cdef uint64_t square = (<uint64_t>1 << 32) % prime
    while hops:
        if hops & 1:
            remainder = remainder * square % prime
        square, hops = square * square % prime, hops >> 1
    return remainder


cdef inline Status remainders_by_hops(
    Job* job, const Route* routes, uint64_t* numbers, int count, const Kernels* level
) noexcept nogil:
    """Replaces each of some odd primes below 2**30 by the count's remainder."""
    cdef HopSweep sweeps[2]
    cdef Primes primes
    cdef const uint32_t* left
    cdef const uint32_t* right
    cdef int term, i
    took("exact: hops with primes")
    if open_primes(job, &primes, numbers, count):
        return job.stopped
    if sweep_routes(job, sweeps, routes, &primes, 0, level):
        return job.stopped
    for i in range(count):
        numbers[i] = 0
    for term in range(meeting_terms(routes)):
        left = number_at(&sweeps[0].table, meeting_number(sweeps, 0, term))
        right = number_at(&sweeps[1].table, meeting_number(sweeps, 1, term))
        for i in range(count):
            numbers[i] = (numbers[i] + <uint64_t>left[i] * right[i]) % primes.prime[i]
        if spend(job, 4 * count):
            return job.stopped
    for i in range(count):
        numbers[i] = undo_reductions(numbers[i], routes[0].hops + routes[1].hops, primes.prime[i])
    return DONE
