# The recurrence on a sparse line, one range of shifts after another, for all the blocks at once.
#
# It keeps a total for each block. While no block's gates change, as between known cells, it
# *jumps*: over d shifts, the total of block i reaches block j in comb(d - 1 + j - i, j - i) ways,
# if the blocks from i up to j fit. Elsewhere it sweeps, in vector lanes. So neither the length of
# the line nor that of its blocks need matter.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._kernel.bits cimport uint128_t
from fastnono._kernel.count.arithmetic cimport (
    SCALED, Arithmetic, Scaled, add_scaled, multiply_scaled
)
from fastnono._kernel.count.binomials cimport (
    Stripped, find_primes, list_binomials_mod, next_binomial, reduce
)
from fastnono._kernel.count.gates cimport GATE_WORDS
from fastnono._kernel.count.sparse cimport Sparse, known_from, size_of, sparse_slack, unlike_from
from fastnono._kernel.count.sweeps cimport Lanes, Wave
from fastnono._kernel.count.tally cimport Tally, open_row, set_one
from fastnono._kernel.job cimport Job, Status, allocate, spend


cdef struct Stretches:
    const Sparse* line
    Tally tally         # its row is scratch space
    Stripped primes
    int64_t shift
    int first           # the blocks whose steps take in that shift
    int stop
    uint64_t* totals    # for each block and the end marker
    uint64_t* binomials
    char* fits


cdef inline int shortest_jump(int blocks) noexcept nogil:
    """Sweeping costs less over fewer shifts."""
    return 2 * blocks + 192


cdef inline int sweep_length(int blocks) noexcept nogil:
    return min(<int>(64 * GATE_WORDS) * 8, (blocks + 255) & ~63)


cdef inline int64_t steady_shifts(Stretches* s, int j) noexcept nogil:
    """For how long block j can move on, while the known cells under it and its gap stay the same.

    Also notes whether it fits meanwhile.
    """
    cdef const Sparse* line = s.line
    cdef int64_t start = line.offset[j] + s.shift, end = start + size_of(line, j)
    cdef int i = known_from(line, start)
    s.fits[j] = line.position[unlike_from(line, i, line.block[j].color)] >= end
    if line.position[i] >= end:
        return line.position[i] - end
    return min(line.position[i] - start, line.position[known_from(line, end)] - end)


cdef inline int64_t longest_jump(Stretches* s) noexcept nogil:
    """Or 0, if it is too short."""
    cdef int64_t shifts = sparse_slack(s.line) + 1 - s.shift
    cdef int j
    if s.stop <= s.line.blocks:
        shifts = s.line.low[s.stop - 1] - s.shift
    for j in range(s.stop - 1, s.first - 1, -1):
        shifts = min(shifts, steady_shifts(s, j))
        if shifts < shortest_jump(s.stop - s.first):
            return 0
    return shifts


cdef inline uint64_t convolve_mod(
    const uint64_t* a, const uint64_t* b, int count, uint64_t modulus
) noexcept nogil:
    """The sum of a[i] * b[-i]."""
    cdef uint128_t total = 0, product
    cdef uint64_t overflows = 0
    cdef int i
    for i in range(count):
        product = <uint128_t>a[i] * b[-i]
        total += product
        overflows += total < product
    overflows = reduce(<uint128_t>overflows << 64 | <uint64_t>(total >> 64), modulus)
    return reduce(<uint128_t>overflows << 64 | <uint64_t>total, modulus)


cdef inline Scaled convolve_scaled(const Scaled* a, const Scaled* b, int count) noexcept nogil:
    """Terms that are too small to change a double's sum are left out unmultiplied."""
    cdef Scaled total = Scaled(fraction=0, exponent=0)
    cdef int i
    for i in range(count):
        if a[i].exponent + b[-i].exponent + 3 > total.exponent:
            total = add_scaled(total, multiply_scaled(a[i], b[-i]))
    return total


cdef inline Status jump(Job* job, Stretches* s, int64_t shifts) noexcept nogil:
    cdef Scaled* binomials = <Scaled*>s.binomials
    cdef size_t stride = s.tally.stride
    cdef int source = s.stop, sources_end = s.stop, i, j, count
    cdef bint is_last = s.shift + shifts > sparse_slack(s.line)
    if s.tally.arithmetic == SCALED:
        binomials[0] = Scaled(fraction=1, exponent=0)
        for i in range(1, s.stop - s.first):
            binomials[i] = next_binomial(binomials[i - 1], i, shifts - 1)
    else:
        list_binomials_mod(s.binomials, s.stop - s.first, shifts - 1, &s.primes, s.tally.modulus)
    while sources_end > s.first and not s.totals[(sources_end - 1) * stride]:
        sources_end -= 1
    for j in range(s.stop - 1, s.stop - 2 if is_last else s.first - 1, -1):
        source = min(source, j)
        while source > s.first and s.fits[source - 1]:
            source -= 1
        count = max(0, min(j + 1, sources_end) - source)
        if s.tally.arithmetic == SCALED:
            (<Scaled*>s.totals)[j] = convolve_scaled(
                <Scaled*>s.totals + source, binomials + j - source, count
            )
        else:
            s.totals[j] = convolve_mod(
                s.totals + source, s.binomials + j - source, count, s.tally.modulus
            )
        if spend(job, 50 + count):
            break
    s.shift += shifts
    return job.stopped


cdef inline void take_in(Stretches* s, int64_t last_shift) noexcept nogil:
    """Selects the blocks whose steps meet the shifts from the present one to the last."""
    while s.line.high[s.first] < s.shift:
        s.first += 1
    while s.stop <= s.line.blocks and s.line.low[s.stop - 1] <= last_shift:
        s.stop += 1


cdef inline Status sweep(Job* job, Stretches* s, const Lanes* lanes) noexcept nogil:
    cdef int64_t left = sparse_slack(s.line) + 1 - s.shift
    cdef Wave wave
    wave.shifts = min(<int64_t>sweep_length(s.stop - s.first), (left + 63) & ~63)
    take_in(s, s.shift + wave.shifts - 1)
    wave.tally, wave.first, wave.stop = &s.tally, s.first, s.stop
    wave.piece, wave.witness = NULL, NULL
    wave.sparse, wave.origin, wave.totals = s.line, s.shift, s.totals
    memset(s.tally.row, 0, 8 * s.tally.stride * wave.shifts)
    s.shift += wave.shifts
    return lanes.sweep_wave(job, &wave)


cdef inline const uint64_t* count_stretches(
    Job* job, const Sparse* line, Arithmetic arithmetic, uint64_t modulus, const Lanes* lanes
) noexcept nogil:
    """The count of a line that has its bands, in MODULAR or SCALED numbers; NULL if it stops."""
    cdef Stretches s
    cdef int64_t shifts
    open_row(job, &s.tally, 0, sweep_length(line.blocks + 1), arithmetic, modulus)
    s.line, s.shift, s.first, s.stop = line, 0, 0, 0
    s.totals = <uint64_t*>allocate(job, line.blocks + 1, 8 * s.tally.stride)
    s.binomials = <uint64_t*>allocate(job, line.blocks + 1, 8 * s.tally.stride)
    s.fits = <char*>allocate(job, line.blocks + 1, 1)
    if job.stopped:
        return NULL
    find_primes(&s.primes, modulus, line.blocks, line.blocks)
    set_one(&s.tally, s.totals)
    while s.shift <= sparse_slack(line):
        take_in(&s, s.shift)
        shifts = longest_jump(&s)
        if jump(job, &s, shifts) if shifts else sweep(job, &s, lanes):
            return NULL
    return s.totals + line.blocks * s.tally.stride
