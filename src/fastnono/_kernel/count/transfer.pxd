# Counting a sparse line whose known cells lie together in a *window*, between two blank flanks, by
# the transfer-matrix method (Stanley, "Enumerative Combinatorics", volume 1, 4.7).
#
# In state q, q cells of the tightest placement have been laid. A *spare* empty cell may come in
# the states before each block and after the last, and leaves the state as it is:
#
#     clue 2,1    tightest   # # . #
#                 state     0 1 2 3 4
#                 spare     x     x x
#
# The ways across a flank into each state are a binomial, one small ratio from that of the state
# before. So only the window is crossed a cell at a time.

from libc.stdint cimport int8_t, int64_t, uint64_t
from libc.string cimport memset

from fastnono._base.thresholds cimport STATES_PER_POLL, TRIAL_DIVISORS
from fastnono._kernel.bits cimport all_if, uint128_t
from fastnono._kernel.count.arithmetic cimport (
    SCALED, Arithmetic, Scaled, add_mod, add_scaled, invert_mod, multiply_mod, multiply_scaled,
    reduce, rescaled
)
from fastnono._kernel.count.binomials cimport Stripped, find_primes, restore, strip
from fastnono._kernel.job cimport Job, Status, allocate, spend
from fastnono._kernel.line cimport UNKNOWN
from fastnono._kernel.sparse cimport Sparse, size_of, sparse_slack


cdef struct Transfer:
    const Sparse* line
    Arithmetic arithmetic   # MODULAR or SCALED
    uint64_t modulus
    Stripped primes
    int64_t last            # state
    int8_t* laid            # the value that leads into each state
    int8_t* spare
    uint64_t* ways          # into each state, from the start
    uint64_t* onward        # from each state after the window, to the end


cdef inline bint list_flank_mod(
    Job* job, const Transfer* transfer, uint64_t* ways, const int8_t* spare, int step, int64_t cells
) noexcept nogil:
    """Lists the ways across a flank, from its outer state, at which `ways` and `spare` point.

    Returns False if a divisor shares a prime with the modulus that `find_primes` missed.
    """
    cdef Stripped stripped = transfer.primes
    cdef uint64_t modulus = transfer.modulus, top = reduce(1, modulus), bottom = top, inverse
    cdef int64_t states = min(transfer.last, cells), blocks = 0, i, divisor
    ways[0] = top
    for i in range(1, states + 1):
        blocks += spare[i * step]
        divisor = blocks if spare[i * step] else cells - i + 1 + blocks
        top = multiply_mod(top, strip(&stripped, cells - i + 1, 1), modulus)
        bottom = multiply_mod(bottom, strip(&stripped, divisor, -1), modulus)
        ways[i * step] = restore(&stripped, top, modulus)
        if spend(job, 30):
            return False
    inverse = invert_mod(bottom, modulus)
    if multiply_mod(inverse, bottom, modulus) != ways[0]:
        return False
    for i in range(states, 0, -1):
        divisor = blocks if spare[i * step] else cells - i + 1 + blocks
        blocks -= spare[i * step]
        ways[i * step] = multiply_mod(ways[i * step], inverse, modulus)
        inverse = multiply_mod(inverse, strip(&stripped, divisor, 0), modulus)
        if spend(job, 20):
            return False
    return True


cdef inline bint list_flank(
    Job* job, const Transfer* transfer, uint64_t* ways, int64_t outer, int64_t cells
) noexcept nogil:
    """Lists the ways across a flank, whose outer end is in the first state or the last."""
    cdef Scaled* scaled = <Scaled*>ways + outer
    cdef const int8_t* spare = transfer.spare + outer
    cdef int64_t step = -1 if outer else 1, blocks = 0, i, divisor
    if transfer.arithmetic != SCALED:
        return list_flank_mod(job, transfer, ways + outer, spare, step, cells)
    scaled[0] = Scaled(fraction=1, exponent=0)
    for i in range(1, min(transfer.last, cells) + 1):
        blocks += spare[i * step]
        divisor = blocks if spare[i * step] else cells - i + 1 + blocks
        scaled[step] = rescaled(
            scaled.fraction * (<double>(cells - i + 1) / divisor), scaled.exponent
        )
        scaled += step
        if spend(job, 5):
            return False
    return True


cdef inline void pass_cell(
    const Transfer* transfer, int64_t first, int64_t stop, int value
) noexcept nogil:
    """Brings some states past a cell, the last first, since each reads the one before it."""
    cdef uint64_t* ways = transfer.ways
    cdef Scaled* scaled = <Scaled*>transfer.ways
    cdef const int8_t* laid = transfer.laid
    cdef const int8_t* spare = transfer.spare
    cdef Scaled zero = Scaled(fraction=0, exponent=0)
    cdef uint64_t modulus = transfer.modulus, staying, moving
    cdef int may_be_empty = value <= 0, is_unknown = value == UNKNOWN
    cdef int64_t q
    if transfer.arithmetic == SCALED:
        for q in range(stop - 1, first - 1, -1):
            scaled[q] = add_scaled(
                scaled[q] if spare[q] & may_be_empty else zero,
                scaled[q - 1] if is_unknown | (laid[q] == value) else zero,
            )
        return
    for q in range(stop - 1, first - 1, -1):
        staying = ways[q] & all_if(spare[q] & may_be_empty)
        moving = ways[q - 1] & all_if(is_unknown | (laid[q] == value))
        ways[q] = add_mod(staying, moving, modulus)


cdef inline Status cross_window(Job* job, const Transfer* transfer) noexcept nogil:
    cdef const Sparse* line = transfer.line
    cdef int64_t position, first, stop
    cdef int i = 0, value
    for position in range(line.position[0], line.position[line.known - 1] + 1):
        value = line.cell[i] if line.position[i] == position else UNKNOWN
        if value != UNKNOWN:
            i += 1
        first, stop = (
            max(0, position + 1 - sparse_slack(line)), min(position + 1, transfer.last) + 1
        )
        while stop > first:
            pass_cell(transfer, max(first, stop - STATES_PER_POLL), stop, value)
            if spend(job, 10 + 2 * min(stop - first, <int64_t>STATES_PER_POLL)):
                return job.stopped
            stop -= STATES_PER_POLL
    return job.stopped


cdef inline Status open_transfer(Job* job, Transfer* transfer) noexcept nogil:
    cdef const Sparse* line = transfer.line
    cdef int words = 2 if transfer.arithmetic == SCALED else 1, j
    transfer.last = line.offset[line.blocks]
    transfer.laid = <int8_t*>allocate(job, transfer.last + 1, 1)
    transfer.spare = <int8_t*>allocate(job, transfer.last + 1, 1)
    transfer.ways = <uint64_t*>allocate(job, transfer.last + 2, 8 * words)
    transfer.onward = <uint64_t*>allocate(job, transfer.last + 1, 8 * words)
    if job.stopped:
        return job.stopped
    transfer.ways += words  # the state before the first has no ways
    for j in range(line.blocks + 1):
        transfer.spare[line.offset[j]] = True
        memset(transfer.laid + line.offset[j] + 1, line.block[j].color, size_of(line, j))
    if transfer.arithmetic != SCALED:
        find_primes(
            &transfer.primes, transfer.modulus, line.length,
            max(transfer.last, <int64_t>TRIAL_DIVISORS)
        )
    return job.stopped


cdef inline const uint64_t* count_by_transfer(
    Job* job, const Sparse* line, Arithmetic arithmetic, uint64_t modulus
) noexcept nogil:
    """Counts a line that has a block and a known cell. Returns NULL if the job stops, or if the
    modulus has a large prime that it would have to divide by."""
    cdef Transfer transfer
    cdef Scaled total = Scaled(fraction=0, exponent=0)
    cdef int64_t after = line.position[line.known - 1] + 1, q
    cdef uint64_t remainder = 0
    transfer.line, transfer.arithmetic, transfer.modulus = line, arithmetic, modulus
    if (
        open_transfer(job, &transfer)
        or not list_flank(job, &transfer, transfer.ways, 0, line.position[0])
        or not list_flank(job, &transfer, transfer.onward, transfer.last, line.length - after)
        or cross_window(job, &transfer)
    ):
        return NULL
    for q in range(max(0, after - sparse_slack(line)), transfer.last + 1):
        if arithmetic == SCALED:
            total = add_scaled(
                total, multiply_scaled((<Scaled*>transfer.ways)[q], (<Scaled*>transfer.onward)[q])
            )
        else:
            remainder = reduce(
                <uint128_t>transfer.ways[q] * transfer.onward[q] + remainder, modulus
            )
        if spend(job, 10):
            return NULL
    if arithmetic == SCALED:
        (<Scaled*>transfer.onward)[0] = total
    else:
        transfer.onward[0] = remainder
    return transfer.onward
