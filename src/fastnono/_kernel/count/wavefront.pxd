# The recurrence in remainders or in floating point, on an anti-diagonal that stays in registers
# (the wavefront method; Wozniak, "Using video-oriented instructions to speed up sequence
# comparison", 1997).
#
# A strip of blocks crosses the layer together, each block a shift behind the one before. So all
# their totals can be updated at once, in place, as in Pascal's triangle. With 3 registers of 2
# lanes:
#
#   shift      s-5 s-4 s-3 s-2 s-1  s
#   layer in                        v      one number in, and one out, for each step
#   slot 0      =   =   =   =   =  r0      lane 0
#   slot 1      =   =   =   =  r1
#   slot 2      =   =   =  r2              r2 turns by one lane to feed r0: the only shuffle
#   slot 3      =   =  r0                  lane 1
#   slot 4      =  r1
#   slot 5     r2  -> layer out
#
# Numbers are never transposed; the transition masks are, as bits. The step that takes in shift s
# uses, for slot b, those of shift s - 1 - b.
#
# A strip needs only the part of the layer that the one before it has left behind. So the strips are
# the stages of a relay (relay.pxd), and several threads can cross one layer together.

cimport fastnono._kernel.count.diagonals.doubles as doubles
cimport fastnono._kernel.count.diagonals.mod31 as mod31
cimport fastnono._kernel.count.diagonals.mod63 as mod63
cimport fastnono._kernel.count.diagonals.mod64 as mod64
cimport fastnono._kernel.count.diagonals.traced as traced
cimport fastnono._kernel.count.diagonals.words as words
from libc.stdint cimport INT32_MAX, int32_t, uint32_t, uint64_t
from libc.stdlib cimport free, malloc
from libc.string cimport memcpy, memset

from fastnono._base.thresholds cimport DOUBLE_RANGE, FEWEST_STEPS, STRIP_REGISTERS
from fastnono._kernel.bits cimport bit, prefetch
from fastnono._kernel.count.arithmetic cimport (
    FRACTION_BITS, SCALE_BITS, SCALED, Scaled, add_scaled, as_scaled
)
from fastnono._kernel.count.diagonals.slots cimport (
    REFILL_STEPS, can_move, can_place, open_slots, refill_slots
)
from fastnono._kernel.count.diagonals.strip cimport CHUNK, Strip
from fastnono._kernel.count.recurrence cimport Layer, scaled_at, ways_at
from fastnono._kernel.count.relay cimport (
    Relay, announce, finish_stage, lone_relay, take_stage, wait_for
)
from fastnono._kernel.count.sweeps cimport Sweep, area_between
from fastnono._kernel.job cimport DONE, OUT_OF_MEMORY, Job, Status, is_made_to_fail, spend
from fastnono._kernel.probes cimport took
from fastnono._kernel.solve.pieces cimport high_of, low_of
from fastnono._kernel.vectors cimport LANES32, LANES64


cdef enum:
    DOUBLE_SLOTS = STRIP_REGISTERS * LANES64


cdef struct Front:
    const Sweep* sweep
    Strip* strip
    Relay* relay
    int stage       # the strip's number
    int lanes
    int first       # the strip's blocks
    int stop
    int shift       # that the chunk's first step takes in
    int mask_bit    # how many steps after the slots' last refill that is


cdef inline bint is_narrow(const Layer* layer) noexcept nogil:
    return layer.arithmetic != SCALED and 0 < layer.modulus <= bit(31)


cdef inline int place_of(const Front* front, int slot) noexcept nogil:
    """Returns where a slot lies among the lanes of all the registers."""
    return slot % STRIP_REGISTERS * front.lanes + slot // STRIP_REGISTERS


cdef inline Scaled total_of(const Front* front, int slot) noexcept nogil:
    cdef int place = place_of(front, slot)
    return as_scaled((<uint64_t*>front.strip.total)[place], front.strip.power[place])


cdef inline void put_scaled(uint64_t* bits, int32_t* power, Scaled number) noexcept nogil:
    memcpy(bits, &number.fraction, 8)
    power[0] = SCALE_BITS * number.exponent


cdef inline void put_total(const Front* front, int slot, Scaled number) noexcept nogil:
    cdef int place = place_of(front, slot)
    put_scaled(<uint64_t*>front.strip.total + place, front.strip.power + place, number)


cdef inline void record_total(const Front* front, int step, Scaled total) noexcept nogil:
    """Records the slot, if any, that this step brings to a multiple of the recorder's spacing."""
    cdef int slot = (front.shift + step) % front.sweep.recorder.spacing
    if slot < front.stop - front.first and can_move(front.strip.slot + slot, front.mask_bit + step):
        front.sweep.recorder.record(
            front.sweep.recorder.keeper, front.first + slot, front.shift + step - slot,
            <uint64_t*>&total,
        )


cdef inline void step_doubles(const Front* front, int first, int stop) noexcept nogil:
    """Takes steps on one scale. Those at which some slot's total is recorded leave a trace."""
    cdef uint64_t* ways = ways_at(front.sweep.layer, front.shift)
    cdef const uint64_t* trace = <uint64_t*>front.strip.trace
    cdef int spacing, slot, end, i
    if not front.sweep.recorder:
        doubles.take_steps(front.strip, ways, first, stop, 0)
        return
    spacing = front.sweep.recorder.spacing
    while first < stop:
        slot = (front.shift + first) % spacing
        if slot >= DOUBLE_SLOTS:
            end = min(stop, first + spacing - slot)
            doubles.take_steps(front.strip, ways, first, end, 0)
        else:
            end = min(stop, first + DOUBLE_SLOTS - slot)
            traced.take_steps(front.strip, ways, first, end, 0)
            for i in range(end - first):
                record_total(front, first + i, as_scaled(
                    trace[i * DOUBLE_SLOTS + place_of(front, slot + i)], front.strip.power[0]
                ))
        first = end


cdef inline void step_steeply(const Front* front, int step) noexcept nogil:
    """Takes a step a number at a time, where those of a diagonal are too unlike for any scale."""
    cdef const Layer* layer = front.sweep.layer
    cdef Scaled zero = Scaled(fraction=0, exponent=0), own
    cdef Scaled placed = scaled_at(layer, front.shift + step)
    cdef int out = front.shift + step - DOUBLE_SLOTS - layer.least, slot
    if front.sweep.recorder:
        slot = (front.shift + step) % front.sweep.recorder.spacing
        record_total(front, step, total_of(front, min(slot, DOUBLE_SLOTS - 1)))
    for slot in range(DOUBLE_SLOTS):
        own = total_of(front, slot)
        put_total(front, slot, add_scaled(
            own if can_move(front.strip.slot + slot, front.mask_bit + step) else zero, placed
        ))
        placed = own if can_place(front.strip.slot + slot, front.mask_bit + step) else zero
    put_scaled(layer.ways + out, layer.power + out, placed)


cdef inline void widen_range(
    const uint64_t* bits, const int32_t* power, int count, int32_t* least, int32_t* most
) noexcept nogil:
    """Takes in the exponents of the numbers that are not 0, with no branch."""
    cdef int32_t low = least[0], high = most[0], own, is_zero
    cdef int i
    for i in range(count):
        own = bits[i] >> FRACTION_BITS
        is_zero = -(own == 0)
        low = min(low, (power[i] + own) & ~is_zero | INT32_MAX & is_zero)
        high = max(high, (power[i] + own) & ~is_zero)
    least[0], most[0] = low, high


cdef inline void rescale(uint64_t* bits, int32_t* power, int count, int32_t wanted) noexcept nogil:
    cdef int i
    for i in range(count):
        bits[i] += (
            <uint64_t><uint32_t>(power[i] - wanted) << FRACTION_BITS & -<uint64_t>(bits[i] != 0)
        )
        power[i] = wanted


cdef inline void step_scaled(const Front* front, int first, int stop) noexcept nogil:
    """Puts all that goes in on one scale, with the least number at the least normal double. Sums
    only grow, and at most double in a step, so none leaves the range and each rounds as it would
    on any scale. Where the numbers are too unlike for that, it takes half of the steps at a time.
    """
    cdef uint64_t* ways = ways_at(front.sweep.layer, front.shift + first)
    cdef int32_t* power = front.sweep.layer.power + (ways - front.sweep.layer.ways)
    cdef uint64_t* totals = <uint64_t*>front.strip.total
    cdef int32_t least = INT32_MAX, most = 0
    cdef int steps = stop - first, i
    widen_range(ways, power, steps, &least, &most)
    widen_range(totals, front.strip.power, DOUBLE_SLOTS, &least, &most)
    least = min(least, most)
    if most - least + steps < DOUBLE_RANGE:
        rescale(ways, power, steps, least - 1)
        rescale(totals, front.strip.power, DOUBLE_SLOTS, least - 1)
        for i in range(min(steps, <int>DOUBLE_SLOTS)):
            power[i - DOUBLE_SLOTS] = least - 1
        step_doubles(front, first, stop)
    elif steps > FEWEST_STEPS:
        took("wavefront: half of the steps on one scale")
        step_scaled(front, first, first + steps // 2)
        step_scaled(front, first + steps // 2, stop)
    else:
        took("wavefront: a number at a time")
        for i in range(first, stop):
            step_steeply(front, i)


cdef inline void cross_chunk(const Front* front, int steps) noexcept nogil:
    cdef const Layer* layer = front.sweep.layer
    cdef uint64_t* ways = ways_at(layer, front.shift)
    if is_narrow(layer):
        took("wavefront: a modulus of 31 bits")
        mod31.make_masks(front.strip, front.mask_bit >> 6)
        mod31.take_steps(front.strip, ways, 0, steps, layer.modulus)
        return
    words.make_masks(front.strip, front.mask_bit >> 6)
    if layer.arithmetic == SCALED:
        took("wavefront: floating point")
        step_scaled(front, 0, steps)
    elif layer.modulus == 0:
        took("wavefront: words")
        words.take_steps(front.strip, ways, 0, steps, 0)
    elif layer.modulus <= bit(63):
        took("wavefront: a modulus of 63 bits")
        mod63.take_steps(front.strip, ways, 0, steps, layer.modulus)
    else:
        took("wavefront: a modulus of 64 bits")
        mod64.take_steps(front.strip, ways, 0, steps, layer.modulus)


cdef inline void move_totals(const Front* front, bint into_strip) noexcept nogil:
    """Copies the totals of a sparse sweep into the strip, or back."""
    cdef const Layer* layer = front.sweep.layer
    cdef uint64_t* whole = front.sweep.totals + front.first
    cdef Scaled* scaled = <Scaled*>front.sweep.totals + front.first
    cdef size_t size = 4 if is_narrow(layer) else 8
    cdef char* lane
    cdef int slot
    for slot in range(front.stop - front.first):
        lane = <char*>front.strip.total + size * place_of(front, slot)
        if layer.arithmetic == SCALED and into_strip:
            put_total(front, slot, scaled[slot])
        elif layer.arithmetic == SCALED:
            scaled[slot] = total_of(front, slot)
        elif into_strip:
            memcpy(lane, whole + slot, size)
        else:
            memcpy(whole + slot, lane, size)


cdef inline void fetch_chunk(const Front* front) noexcept nogil:
    """Asks for the chunk's part of the layer, which lies in the cache of another core."""
    cdef const uint64_t* ways = ways_at(front.sweep.layer, front.shift)
    cdef int i
    for i in range(0, CHUNK, 8):
        prefetch(ways + i)


cdef inline Status cross_strip(Job* job, Front* front) noexcept nogil:
    cdef const Sweep* sweep = front.sweep
    cdef int slots = front.lanes * STRIP_REGISTERS, blocks = front.stop - front.first
    cdef int last = sweep.shifts - 1 if sweep.sparse else high_of(sweep.piece, front.stop - 1)
    cdef int end = last + 1 + slots, lead
    front.shift = 0 if sweep.sparse else low_of(sweep.piece, front.first - 1)
    memset(front.strip.total, 0, sizeof(front.strip.total))
    memset(front.strip.power, 0, sizeof(front.strip.power))
    open_slots(front.strip, sweep, front.first, blocks, slots)
    if sweep.sparse:
        move_totals(front, True)
    front.mask_bit, lead = 0, (end - front.shift) // (2 * front.relay.runners)
    while front.shift < end:
        if spend(job, 6 * CHUNK):
            return job.stopped
        if front.mask_bit == 0:
            refill_slots(front.strip, sweep, front.first, blocks, front.shift, end - front.shift)
        if wait_for(job, front.relay, front.stage, front.shift + CHUNK, lead):
            return job.stopped
        if front.relay.places:
            fetch_chunk(front)
        cross_chunk(front, min(<int>CHUNK, end - front.shift))
        front.shift += CHUNK
        announce(front.relay, front.stage, front.shift - slots)
        front.mask_bit = (front.mask_bit + CHUNK) % REFILL_STEPS
    if sweep.sparse:
        move_totals(front, False)
    return job.stopped


cdef inline Status cross_strips(Job* job, Front* front) noexcept nogil:
    """Takes strips from the relay until none is left."""
    cdef const Sweep* sweep = front.sweep
    cdef int slots = front.lanes * STRIP_REGISTERS
    cdef double area = 0
    while not job.stopped:
        front.stage = take_stage(front.relay)
        front.first = sweep.first + front.stage * slots
        front.stop = min(front.first + slots, sweep.stop)
        if front.first >= sweep.stop:
            return DONE
        if cross_strip(job, front):
            return job.stopped
        if front.relay.share:
            area = area_between(sweep.piece, front.first, front.stop)
        finish_stage(job, front.relay, front.stage, area)
    return job.stopped


cdef inline Status relay_wavefront(Job* job, const Sweep* sweep, Relay* relay) noexcept nogil:
    """Does one thread's part of a sweep.

    The strip is not under the job's memory limit, since its size depends on the CPU level.
    """
    cdef void* memory = NULL if is_made_to_fail(OUT_OF_MEMORY) else malloc(sizeof(Strip) + 63)
    cdef Front front
    if not memory:
        job.stopped = OUT_OF_MEMORY
        return job.stopped
    front.sweep, front.relay = sweep, relay
    front.strip = <Strip*>((<size_t>memory + 63) & ~<size_t>63)
    if is_narrow(sweep.layer):
        front.lanes = LANES32
        mod31.fill_table(front.strip)
    else:
        front.lanes = LANES64
        words.fill_table(front.strip)
    cross_strips(job, &front)
    free(memory)
    return job.stopped


cdef inline Status sweep_wavefront(Job* job, const Sweep* sweep) noexcept nogil:
    """Does all of a sweep on this thread."""
    cdef Relay relay = lone_relay()
    return relay_wavefront(job, sweep, &relay)
