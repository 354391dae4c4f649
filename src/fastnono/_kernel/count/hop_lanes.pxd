# Multiplying the table by each hop's matrix, with the digits of one number in the vector lanes.
#
# The new number j is the sum of entry d times the old number j + d, so a hop can go up the table in
# place. A *stage* of several hops does so together, each some groups behind the one before, while
# the numbers are in the cache:
#
#   groups ->   . . . 3 . . 2 . 1 . . 0 . . . .     where the four hops of a stage are at work

from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastnono._base.thresholds cimport HOPS_PER_STAGE, HOP_VECTORS, SLICE_BITS
from fastnono._kernel.bits cimport bit, low_bits
from fastnono._kernel.count.hop_matrix cimport Hop, Rows, begin_hop, lane_of, make_rows, open_rows
from fastnono._kernel.count.hop_routes cimport HOP_GROUP, Landing, Route
from fastnono._kernel.count.hop_tables cimport (
    HOP_DIGIT_BITS, HopTable, Primes, group_width, groups_reached, hop_mask_words, hop_weight,
    number_at
)
from fastnono._kernel.count.relay cimport Relay, announce, finish_stage, take_stage, wait_for
from fastnono._kernel.job cimport DONE, Job, Status, allocate, allocate_aligned, spend
from fastnono._kernel.vectors cimport (
    LANES32, Lanes32, Lanes64, even_digits, join_halves, lanes_up, odd_digits, odd_digits_of_first,
    spread32, spread64, spread_digit, times_low, unrelated
)


cdef struct Terms:
    # One slice of a row, and the numbers that it multiplies.
    const uint32_t* entries     # that of d is at d * LANES32
    uint32_t** numbers          # by d
    int first                   # the range of d
    int stop
    const uint32_t* above       # what the slices above came to; NULL if there are none
    const Primes* primes
    uint32_t* result


cdef struct Runner:
    const HopTable* table
    Hop hop[HOPS_PER_STAGE]
    Rows rows
    uint32_t** numbers          # from the first of the group at hand, as far as the hop reaches
    uint32_t* partial           # a number, for what a row's upper slices come to


cdef inline Lanes32 carry_on(Lanes64 even, Lanes64 odd, Lanes32* carries) noexcept nogil:
    """Turns sums below 2**62 into digits, each with the carry of the one below.

    `carries` holds those of the vector before, and is left with this one's.
    """
    cdef Lanes32 digits = join_halves(even, odd << 32) & spread32(low_bits(HOP_DIGIT_BITS))
    cdef Lanes32 below = carries[0]
    carries[0] = join_halves(even >> <int>HOP_DIGIT_BITS, odd << <int>(32 - HOP_DIGIT_BITS))
    return digits + lanes_up(carries[0], below)


cdef inline Lanes32 reduce_sums(
    Lanes64 even, Lanes64 odd, const uint32_t* prime, const uint32_t* inverse
) noexcept nogil:
    """Divides sums below 2**62 by 2**32, modulo each prime (Montgomery, "Modular multiplication
    without trial division", 1985). Adding the right multiple of the prime clears the low half."""
    even += times_low(times_low(even, even_digits(inverse)), even_digits(prime))
    odd += times_low(times_low(odd, odd_digits(inverse)), odd_digits(prime))
    return join_halves(even >> 32, odd)


cdef inline void add_up_vectors(
    const Terms* terms, size_t digit, int vectors, Lanes32* carries
) noexcept nogil:
    """Works out some vectors of the result, from a digit on. Their number must be a constant, so
    that the sums stay in registers. The slices above come in by Horner's rule."""
    cdef Lanes64 even[HOP_VECTORS]
    cdef Lanes64 odd[HOP_VECTORS]
    cdef Lanes64 entry
    cdef const Primes* primes = terms.primes
    cdef const uint32_t* entries = terms.entries + terms.first * LANES32
    cdef uint32_t** source = terms.numbers + terms.first
    cdef const uint32_t* number
    cdef Lanes32* result = <Lanes32*>(terms.result + digit)
    cdef size_t at
    cdef int v
    for v in range(vectors):
        at = digit + v * LANES32
        if not terms.above:
            even[v], odd[v] = spread64(0), spread64(0)
        elif primes:
            even[v] = times_low(even_digits(terms.above + at), even_digits(primes.scale + at))
            odd[v] = times_low(odd_digits(terms.above + at), odd_digits(primes.scale + at))
        else:
            even[v] = times_low(even_digits(terms.above + at), spread64(bit(SLICE_BITS)))
            odd[v] = times_low(odd_digits(terms.above + at), spread64(bit(SLICE_BITS)))
    while source < terms.numbers + terms.stop:
        entry, number = spread_digit(entries), unrelated(source[0] + digit)
        source, entries = source + 1, entries + LANES32
        for v in range(vectors):
            even[v] += times_low(even_digits(number + v * LANES32), entry)
            if v % 2 == 0 and v + 1 < vectors:
                odd[v] += times_low(odd_digits_of_first(number + v * LANES32), entry)
            else:
                odd[v] += times_low(odd_digits(number + v * LANES32), entry)
    for v in range(vectors):
        at = digit + v * LANES32
        if primes:
            result[v] = reduce_sums(even[v], odd[v], primes.prime + at, primes.inverse + at)
        else:
            result[v] = carry_on(even[v], odd[v], carries)


cdef inline void add_up(Terms terms, size_t width) noexcept nogil:
    cdef Lanes32 carries = spread32(0)
    cdef size_t digit = 0
    while digit + (HOP_VECTORS - 1) * LANES32 < width:
        add_up_vectors(&terms, digit, HOP_VECTORS, &carries)
        digit += HOP_VECTORS * LANES32
    while digit < width:
        add_up_vectors(&terms, digit, 1, &carries)
        digit += LANES32


cdef inline void apply_row(
    const Runner* runner, int lane, uint32_t** numbers, int first, int stop, int width
) noexcept nogil:
    """Replaces numbers[0]. Only those from `first` to `stop` hold anything of the last landing."""
    cdef const Rows* rows = &runner.rows
    cdef Terms terms
    cdef int i
    terms.numbers, terms.above, terms.primes = numbers, NULL, runner.table.primes
    for i in range(rows.slices - 1, -1, -1):
        terms.entries = <const uint32_t*>(rows.entries + i * rows.room) + lane
        terms.first = max(first, <int>lane_of(rows.first, i, lane))
        terms.stop = max(terms.first, min(stop, <int>lane_of(rows.stop, i, lane)))
        terms.result = runner.partial if i else numbers[0]
        if i == 0 or terms.above or terms.first < terms.stop:
            add_up(terms, width)
            terms.above = runner.partial


cdef inline int width_in_use(uint32_t** numbers, int width) noexcept nogil:
    """Returns the digits beyond which a group's numbers are all 0."""
    cdef uint32_t tops = 0
    cdef int i
    while width:
        for i in range(HOP_GROUP):
            tops |= numbers[i][width - 1]
        if tops:
            break
        width -= 1
    return width


cdef inline Status cross_group(
    Job* job, Runner* runner, Hop* hop, int number, int group
) noexcept nogil:
    """Brings a group of numbers over the hop of that number."""
    cdef const HopTable* table = runner.table
    cdef const Landing* source = table.route.landing + number
    cdef int last = group + groups_reached(table.route, number)
    cdef int first_source = max(group, source.low // HOP_GROUP)
    cdef int last_source = min(last, source.high // HOP_GROUP)
    cdef int first = (first_source - group) * HOP_GROUP
    cdef int stop = (last_source + 1 - group) * HOP_GROUP
    cdef int source_width = 0, width = group_width(table, group)[0], g, i, lane
    cdef uint32_t* numbers
    for g in range(group, last + 1):
        numbers = number_at(table, g * HOP_GROUP)
        for i in range(HOP_GROUP):
            runner.numbers[(g - group) * HOP_GROUP + i] = numbers + i * table.stride
    for g in range(first_source, last_source + 1):
        source_width = max(source_width, group_width(table, g)[0])
    i = 0
    while i < HOP_GROUP:
        make_rows(&runner.rows, hop, table, group * HOP_GROUP + i)
        # Each slice adds less than a digit, and one more holds the last carry.
        width = min(max(width, source_width + runner.rows.slices + 1), table.capacity)
        for lane in range(LANES32):
            apply_row(runner, lane, runner.numbers + i, first - i, stop - i, width)
            i += 1
        if spend(job, <int64_t>hop.slices * (hop.cells + 4) * (hop.cells + width) // 8):
            return job.stopped
    group_width(table, group)[0] = width if table.primes else width_in_use(runner.numbers, width)
    return DONE


cdef inline Status cross_stage(Job* job, Runner* runner, Relay* relay, int stage) noexcept nogil:
    """Takes a stage's hops up the table. While the first is at group `front`, hop h is lag[h]
    groups behind."""
    cdef const Route* route = runner.table.route
    cdef int first = stage * HOPS_PER_STAGE, hops = min(<int>HOPS_PER_STAGE, route.hops - first)
    cdef const Landing* target = route.landing + first + 1
    cdef int lag[HOPS_PER_STAGE]
    cdef int front = target.low // HOP_GROUP, end = 0, group, h
    cdef double weight = 0
    for h in range(hops):
        begin_hop(runner.hop + h, runner.table, first + h)
        lag[h] = lag[h - 1] + groups_reached(route, first + h) if h else 0
        front = min(front, target[h].low // HOP_GROUP + lag[h])
        end = max(end, target[h].high // HOP_GROUP + lag[h] + 1)
        weight += hop_weight(runner.table, first + h)
    cdef int reach = groups_reached(route, first), lead = (end - front) // (2 * relay.runners)
    while front < end:
        if wait_for(job, relay, stage, front + reach + 1, lead):
            return job.stopped
        for h in range(hops):
            group = front - lag[h]
            if target[h].low // HOP_GROUP <= group <= target[h].high // HOP_GROUP:
                if cross_group(job, runner, runner.hop + h, first + h, group):
                    return job.stopped
        front += 1
        announce(relay, stage, front - lag[hops - 1])
    return finish_stage(job, relay, stage, weight)


cdef inline Status relay_hops(Job* job, const HopTable* table, Relay* relay) noexcept nogil:
    """Does one thread's part of a route."""
    cdef int longest = table.route.longest, stage, h
    cdef uint64_t mask_words = <uint64_t>table.kinds * hop_mask_words(longest)
    cdef uint64_t* masks = <uint64_t*>allocate(job, HOPS_PER_STAGE * mask_words, 8)
    cdef Runner runner
    runner.table, runner.numbers = table, <uint32_t**>allocate(job, longest + 2 * HOP_GROUP, 8)
    runner.partial = <uint32_t*>allocate_aligned(job, <uint64_t>4 * table.capacity)
    if open_rows(job, &runner.rows, longest):
        return job.stopped
    for h in range(HOPS_PER_STAGE):
        runner.hop[h].masks = masks + h * mask_words
    stage = take_stage(relay)
    while stage * HOPS_PER_STAGE < table.route.hops:
        if cross_stage(job, &runner, relay, stage):
            return job.stopped
        stage = take_stage(relay)
    return DONE
