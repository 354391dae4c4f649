# The recurrence on a sparse line, one *stretch* of shifts after another, for all the blocks at
# once.
#
# It keeps a total for each block. While no block's transitions change, as between known cells, it
# *jumps* by a binomial convolution (Graham, Knuth and Patashnik, "Concrete Mathematics", 5.1): over
# d shifts, the total of block i reaches block j in comb(d - 1 + j - i, j - i) ways, if the blocks
# from i up to j fit. Elsewhere it sweeps, in vector lanes. So neither the length of the line nor
# that of its blocks need matter.

from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memset

from fastnono._base.thresholds cimport JUMP_BASE, JUMP_PER_BLOCK, MOST_SWEPT, SWEPT_BASE
from fastnono._kernel.count.arithmetic cimport (
    SCALED, Arithmetic, Scaled, convolve_mod, convolve_scaled
)
from fastnono._kernel.count.binomials cimport (
    Stripped, find_primes, list_binomials_mod, next_binomial
)
from fastnono._kernel.count.recurrence cimport MARGIN, Layer, open_layer
from fastnono._kernel.count.sweeps cimport Kernels, Sweep
from fastnono._kernel.job cimport Job, Status, allocate, spend
from fastnono._kernel.probes cimport took
from fastnono._kernel.sparse cimport Sparse, known_from, size_of, sparse_slack, unlike_from


cdef struct Convolution:
    const Sparse* line
    Layer layer         # scratch space for the sweeps
    int longest_sweep
    Stripped primes
    int64_t shift
    int first           # the blocks whose steps take in that shift
    int stop
    int stride          # words in a number
    uint64_t* totals    # for each block and the end marker
    uint64_t* binomials
    char* fits          # for each block, throughout the next jump


cdef struct Stretch:
    int64_t shifts
    bint is_jump


cdef inline int shortest_jump(int blocks) noexcept nogil:
    """Returns the shifts below which a sweep costs less than a jump."""
    return JUMP_PER_BLOCK * blocks + JUMP_BASE


cdef inline int sweep_length(int blocks) noexcept nogil:
    return min(MOST_SWEPT, blocks + SWEPT_BASE)


cdef inline int64_t steady_shifts(Convolution* s, int j) noexcept nogil:
    """Returns how far block j can move while the known cells under it and its gap stay the same.

    It also notes whether the block fits meanwhile.
    """
    cdef const Sparse* line = s.line
    cdef int64_t start = line.offset[j] + s.shift, end = start + size_of(line, j)
    cdef int i = known_from(line, start)
    s.fits[j] = line.position[unlike_from(line, i, line.block[j].color)] >= end
    if line.position[i] >= end:
        return line.position[i] - end
    return min(line.position[i] - start, line.position[known_from(line, end)] - end)


cdef inline int64_t longest_jump(Convolution* s) noexcept nogil:
    """Returns how many shifts the next jump can cross, or 0 if they are too few to be worth it."""
    cdef int64_t shifts = sparse_slack(s.line) + 1 - s.shift
    cdef int j
    if s.stop <= s.line.blocks:
        shifts = s.line.low[s.stop - 1] - s.shift
    for j in range(s.stop - 1, s.first - 1, -1):
        shifts = min(shifts, steady_shifts(s, j))
        if shifts < shortest_jump(s.stop - s.first):
            return 0
    return shifts


cdef inline void list_jump_binomials(Scaled* binomials, int count, int64_t shifts) noexcept nogil:
    cdef int i
    binomials[0] = Scaled(fraction=1, exponent=0)
    for i in range(1, count):
        binomials[i] = next_binomial(binomials[i - 1], i, shifts - 1)


cdef inline Status jump(Job* job, Convolution* s, int64_t shifts) noexcept nogil:
    cdef Scaled* binomials = <Scaled*>s.binomials
    cdef size_t stride = s.stride
    cdef int source = s.stop, sources_end = s.stop, lowest = s.first, j, count
    took("convolution: a jump")
    if s.shift + shifts > sparse_slack(s.line):  # after the last, only the end marker matters
        lowest = s.stop - 1
    if s.layer.arithmetic == SCALED:
        list_jump_binomials(binomials, s.stop - s.first, shifts)
    else:
        list_binomials_mod(s.binomials, s.stop - s.first, shifts - 1, &s.primes, s.layer.modulus)
    while sources_end > s.first and not s.totals[(sources_end - 1) * stride]:
        sources_end -= 1
    for j in range(s.stop - 1, lowest - 1, -1):
        source = min(source, j)
        while source > s.first and s.fits[source - 1]:
            source -= 1
        count = max(0, min(j + 1, sources_end) - source)
        if s.layer.arithmetic == SCALED:
            (<Scaled*>s.totals)[j] = convolve_scaled(
                <Scaled*>s.totals + source, binomials + j - source, count
            )
        else:
            s.totals[j] = convolve_mod(
                s.totals + source, s.binomials + j - source, count, s.layer.modulus
            )
        if spend(job, 50 + count):
            break
    s.shift += shifts
    return job.stopped


cdef inline void take_in(Convolution* s, int64_t last_shift) noexcept nogil:
    """Selects the blocks whose steps meet the shifts from the present one to the last."""
    while s.line.high[s.first] < s.shift:
        s.first += 1
    while s.stop <= s.line.blocks and s.line.low[s.stop - 1] <= last_shift:
        s.stop += 1


cdef inline Status sweep(Job* job, Convolution* s, int shifts, const Kernels* level) noexcept nogil:
    cdef Sweep task
    took("convolution: a sweep")
    task.layer, task.first, task.stop = &s.layer, s.first, s.stop
    task.piece, task.recorder = NULL, NULL
    task.sparse, task.origin, task.shifts, task.totals = s.line, s.shift, shifts, s.totals
    memset(s.layer.ways, 0, 8 * (shifts + MARGIN))
    s.shift += shifts
    return level.sweep_wavefront(job, &task)


cdef inline Status open_convolution(
    Job* job, Convolution* s, const Sparse* line, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """Prepares to count a line that has its bands, in MODULAR or SCALED numbers."""
    s.line, s.shift, s.first, s.stop = line, 0, 0, 0
    s.longest_sweep, s.stride = sweep_length(line.blocks + 1), 2 if arithmetic == SCALED else 1
    s.totals = <uint64_t*>allocate(job, line.blocks + 1, 8 * s.stride)
    s.binomials = <uint64_t*>allocate(job, line.blocks + 1, 8 * s.stride)
    s.fits = <char*>allocate(job, line.blocks + 1, 1)
    if not open_layer(job, &s.layer, 0, s.longest_sweep, arithmetic, modulus, MARGIN):
        s.totals[0] = s.layer.ways[0]
        find_primes(&s.primes, modulus, line.blocks, line.blocks)
    return job.stopped


cdef inline Stretch next_stretch(Convolution* s) noexcept nogil:
    """Chooses the next stretch, and selects its blocks."""
    cdef int64_t shifts
    take_in(s, s.shift)
    shifts = longest_jump(s)
    if shifts:
        return Stretch(shifts=shifts, is_jump=True)
    shifts = min(sweep_length(s.stop - s.first), s.longest_sweep)
    shifts = min(shifts, sparse_slack(s.line) + 1 - s.shift)
    take_in(s, s.shift + shifts - 1)
    return Stretch(shifts=shifts, is_jump=False)


cdef inline Status cross_stretch(
    Job* job, Convolution* s, Stretch stretch, const Kernels* level
) noexcept nogil:
    return jump(job, s, stretch.shifts) if stretch.is_jump else sweep(job, s, stretch.shifts, level)


cdef inline const uint64_t* count_by_convolution(
    Job* job, const Sparse* line, Arithmetic arithmetic, uint64_t modulus, const Kernels* level
) noexcept nogil:
    """Returns the count as a word or a `Scaled`, or NULL if the job stops."""
    cdef Convolution s
    open_convolution(job, &s, line, arithmetic, modulus)
    while s.shift <= sparse_slack(line) and not job.stopped:
        cross_stretch(job, &s, next_stretch(&s), level)
    return NULL if job.stopped else s.totals + line.blocks * s.stride
