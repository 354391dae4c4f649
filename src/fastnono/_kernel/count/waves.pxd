# The modular and logarithmic recurrences, with a group of blocks in each vector lane.
#
# A *tile* is a group by 64 shifts. It needs the row that the group before left there, and its own
# totals from the tile before. So the lanes move as a wave, each at least a tile behind the last:
#
#   tile        0 1 2 3 4 5 6
#   group 0     = = = = 0 .         = is done, a digit is that lane's next tile
#   group 1     = = = 1 . . .
#   group 2       = 2 . . . .       each group keeps to its own bands,
#   group 3       3 . . . . . .     and lane 0 goes on to group 4

from fastnono._kernel.bits cimport bit, low_bits, words_for
from fastnono._kernel.count.arithmetic cimport MODULAR, SCALED, SCALE_BITS, Scaled, sum_scaled
from fastnono._kernel.count.gates cimport GATE_WORDS, Gates, find_gates, find_sparse_gates
from fastnono._kernel.count.sweeps cimport Wave
from fastnono._kernel.count.tally cimport Tally, Witness, entry_of
from fastnono._kernel.count.tiles cimport doubles, mod31, mod63, mod64, words
from fastnono._kernel.job cimport (
    Bookmark, Job, Status, allocate, allocate_aligned, bookmark, release_since, spend
)
from fastnono._kernel.solve.pieces cimport high_of, low_of
from fastnono._kernel.vectors cimport LANES32, LANES64, Lanes64, spread64
from libc.stdint cimport INT64_MAX, UINT64_MAX, int64_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset


cdef enum:
    GROUP = 32          # blocks, at most
    WIDEST_SCALES = 6   # steps of SCALE_BITS that a tile's numbers may span, and still be doubles


cdef struct Group:
    int first           # its blocks; none once the lane has no more work
    int stop
    int low             # its shifts
    int high
    int shift           # where its next tile begins
    int gate_word       # which of the gates' words that is
    int64_t scale       # the least exponent in its tile
    uint64_t totals[2 * GROUP]
    Gates* gates        # for each block


cdef struct Tiles:
    # A tile in each lane. Lanes of 32 bits take the gates in two halves.
    Lanes64 row[64]
    Lanes64 totals[GROUP]
    Lanes64 fits[2 * GROUP]
    Lanes64 empty[2 * GROUP]


cdef inline bint is_narrow(const Tally* tally) noexcept nogil:
    return tally.arithmetic == MODULAR and 0 < tally.modulus <= bit(31)


cdef inline uint64_t as_double(const Scaled* number, int64_t scale) noexcept nogil:
    """The bits of a number, scaled so that the least of its tile is near the least double."""
    cdef uint64_t bits
    memcpy(&bits, &number.fraction, 8)
    return bits + (<uint64_t>(SCALE_BITS * (number.exponent - scale) - 1022) << 52) if bits else 0


cdef inline void from_double(Scaled* number, uint64_t bits, int64_t scale) noexcept nogil:
    cdef uint64_t steps = ((bits >> 52) - 1) // SCALE_BITS
    number.exponent = scale + steps if bits else 0
    bits = bits - ((SCALE_BITS * steps - 1022) << 52) if bits else 0
    memcpy(&number.fraction, &bits, 8)


cdef inline void put_numbers(
    const Tally* tally, Lanes64* vectors, int lane, const uint64_t* numbers, int count,
    int64_t scale,
) noexcept nogil:
    cdef int i
    if tally.arithmetic == SCALED:
        for i in range(count):
            (<uint64_t*>(vectors + i))[lane] = as_double(<const Scaled*>numbers + i, scale)
    elif is_narrow(tally):
        for i in range(count):
            (<volatile uint32_t*>(vectors + i))[lane] = numbers[i]
    else:
        for i in range(count):
            (<volatile uint64_t*>(vectors + i))[lane] = numbers[i]


cdef inline void take_numbers(
    const Tally* tally, const Lanes64* vectors, int lane, uint64_t* numbers, int count,
    int64_t scale,
) noexcept nogil:
    """`volatile` keeps gcc from gathering with shuffles, which takes twice as long."""
    cdef int i
    if tally.arithmetic == SCALED:
        for i in range(count):
            from_double(<Scaled*>numbers + i, (<const uint64_t*>(vectors + i))[lane], scale)
    elif is_narrow(tally):
        for i in range(count):
            numbers[i] = (<const volatile uint32_t*>(vectors + i))[lane]
    else:
        for i in range(count):
            numbers[i] = (<const volatile uint64_t*>(vectors + i))[lane]


cdef inline void put_gates(
    const Tally* tally, Tiles* tiles, int lane, const Group* group, int size
) noexcept nogil:
    """A missing block passes the row through. See `pair_up` for lanes of 32 bits."""
    cdef int blocks = group.stop - group.first, g
    cdef const Gates* gates = group.gates
    cdef size_t w = group.gate_word
    if is_narrow(tally):
        lane = (lane >> 1) + (lane & 1) * GROUP * LANES64
    for g in range(blocks):
        (<uint64_t*>(tiles.fits + g))[lane] = gates[g].fits[w]
        (<uint64_t*>(tiles.empty + g))[lane] = gates[g].empty[w]
    for g in range(blocks, size):
        (<uint64_t*>(tiles.fits + g))[lane] = UINT64_MAX
        (<uint64_t*>(tiles.empty + g))[lane] = 0


cdef inline void pair_up(Lanes64* gates, int size) noexcept nogil:
    """From the words of the even lanes and the odd ones, to every lane's low and high halves.

    gates[g]            Aa Cc       becomes     A B C D
    gates[GROUP + g]    Bb Dd                   a b c d
    """
    cdef Lanes64 even, odd, low = spread64(low_bits(32))
    cdef int g
    for g in range(size):
        even, odd = gates[g], gates[GROUP + g]
        gates[g] = even & low | odd << 32
        gates[GROUP + g] = even >> 32 | odd & ~low


cdef inline void cross_tiles(const Tally* tally, Tiles* t, int size) noexcept nogil:
    cdef uint64_t modulus = tally.modulus
    if tally.arithmetic == SCALED:
        doubles.cross(t.row, t.totals, t.fits, t.empty, size, 64, 0)
    elif is_narrow(tally):
        pair_up(t.fits, size)
        pair_up(t.empty, size)
        mod31.cross(t.row, t.totals, t.fits, t.empty, size, 32, modulus)
        mod31.cross(t.row + 32, t.totals, t.fits + GROUP, t.empty + GROUP, size, 32, modulus)
    elif modulus == 0:
        words.cross(t.row, t.totals, t.fits, t.empty, size, 64, 0)
    elif modulus <= bit(63):
        mod63.cross(t.row, t.totals, t.fits, t.empty, size, 64, modulus)
    else:
        mod64.cross(t.row, t.totals, t.fits, t.empty, size, 64, modulus)


cdef inline void widen_scales(const Scaled* numbers, int count, int64_t* span) noexcept nogil:
    cdef int64_t least = span[0], greatest = span[1]
    cdef int i
    for i in range(count):
        least = min(least, numbers[i].exponent + (<int64_t>(numbers[i].fraction == 0) << 40))
        greatest = max(greatest, numbers[i].exponent)
    span[0], span[1] = least, greatest


cdef inline bint load_tile(
    const Wave* wave, Tiles* tiles, int lane, Group* group, int size
) noexcept nogil:
    """False if the tile was too steep for doubles, and has been crossed without the lanes."""
    cdef const Tally* tally = wave.tally
    cdef int skipped = max(0, group.low - group.shift), blocks = group.stop - group.first, g
    cdef int count = min(64, group.high + 1 - group.shift) - skipped
    cdef uint64_t* row = entry_of(tally, group.shift + skipped)
    cdef Scaled zeros[64]
    cdef int64_t span[2]
    if tally.arithmetic == SCALED:
        span[0], span[1] = INT64_MAX, 0
        widen_scales(<Scaled*>row, count, span)
        widen_scales(<Scaled*>group.totals, blocks, span)
        group.scale = span[0]
        if span[1] - span[0] > WIDEST_SCALES:
            for g in range(blocks):
                sum_scaled(
                    <Scaled*>row, count, group.gates[g].fits[group.gate_word] >> skipped,
                    group.gates[g].empty[group.gate_word] >> skipped, <Scaled*>group.totals + g,
                )
            return False
    if count < 64:
        put_numbers(tally, tiles.row, lane, <uint64_t*>memset(zeros, 0, sizeof(zeros)), 64, 0)
    put_numbers(tally, tiles.row + skipped, lane, row, count, group.scale)
    put_numbers(tally, tiles.totals, lane, group.totals, size, group.scale)
    put_gates(tally, tiles, lane, group, size)
    return True


cdef inline void store_tile(
    const Tally* tally, const Tiles* tiles, int lane, Group* group
) noexcept nogil:
    cdef int skipped = max(0, group.low - group.shift)
    cdef int count = min(64, group.high + 1 - group.shift) - skipped
    cdef uint64_t* row = entry_of(tally, group.shift + skipped)
    take_numbers(tally, tiles.row + skipped, lane, row, count, group.scale)
    take_numbers(tally, tiles.totals, lane, group.totals, group.stop - group.first, group.scale)


cdef inline void refill_gates(const Wave* wave, Group* group) noexcept nogil:
    cdef int count = min(<int>GATE_WORDS, words_for(group.high + 1 - group.shift)), j
    cdef Gates* gates = group.gates
    group.gate_word = 0
    for j in range(group.first, group.stop):
        if wave.sparse:
            find_sparse_gates(gates, wave.sparse, j, wave.origin + group.shift, count)
        else:
            find_gates(gates, wave.piece.line, j, group.shift, count)
        gates += 1


cdef inline void begin_group(const Wave* wave, Group* group, int first, int size) noexcept nogil:
    cdef size_t stride = wave.tally.stride
    cdef int g
    group.first, group.stop = min(first, wave.stop), min(first + size, wave.stop)
    if group.first == group.stop:
        return
    memset(group.totals, 0, sizeof(group.totals))
    if wave.sparse:
        group.low, group.high = 0, wave.shifts - 1
        memcpy(group.totals, wave.totals + first * stride, 8 * stride * (group.stop - first))
    else:
        group.low, group.high = low_of(wave.piece, first - 1), high_of(wave.piece, group.stop - 1)
    group.shift, group.scale = group.low & ~63, 0
    for g in range(size):
        group.gates[g].clear_until = 0
    refill_gates(wave, group)


cdef inline void end_tile(const Wave* wave, Group* group, int size, int lanes) noexcept nogil:
    cdef const Witness* witness = wave.witness
    cdef size_t stride = wave.tally.stride
    cdef int blocks = group.stop - group.first, g
    group.shift += 64
    group.gate_word += 1
    if witness and group.shift % witness.spacing == 0:
        for g in range(blocks):
            witness.keep(witness.keeper, group.first + g, group.shift, group.totals + g * stride)
    if group.shift > group.high:
        if wave.sparse:
            memcpy(wave.totals + group.first * stride, group.totals, 8 * stride * blocks)
        begin_group(wave, group, group.first + lanes * size, size)
    elif group.gate_word == GATE_WORDS:
        refill_gates(wave, group)


cdef inline bint is_ready(const Group* group, const Group* before) noexcept nogil:
    """`before` is the lane before, which holds the group before unless that is finished."""
    return group.first < group.stop and (before.stop != group.first or before.shift > group.shift)


cdef inline Status sweep_wave(Job* job, const Wave* wave) noexcept nogil:
    cdef int lanes = LANES32 if is_narrow(wave.tally) else LANES64, lane
    cdef int size = min(<int>GROUP, (wave.stop - wave.first + 4 * lanes - 1) // (4 * lanes) * 4)
    cdef unsigned ready = 1, loaded
    cdef Group group[LANES32]
    cdef Bookmark mark = bookmark(job)
    cdef Tiles* tiles = <Tiles*>allocate_aligned(job, sizeof(Tiles))
    cdef Gates* gates = <Gates*>allocate(job, lanes * size, sizeof(Gates))
    for lane in range(0 if job.stopped else lanes):
        group[lane].gates = gates + lane * size
        begin_group(wave, group + lane, wave.first + lane * size, size)
    while not spend(job, 40 * size):
        ready = loaded = 0
        for lane in range(lanes):
            if is_ready(group + lane, group + (lane - 1 if lane else lanes - 1)):
                ready |= 1 << lane
                loaded |= load_tile(wave, tiles, lane, group + lane, size) << lane
        if not ready:
            break
        if loaded:
            cross_tiles(wave.tally, tiles, size)
        for lane in range(lanes):
            if loaded >> lane & 1:
                store_tile(wave.tally, tiles, lane, group + lane)
            if ready >> lane & 1:
                end_tile(wave, group + lane, size, lanes)
    return release_since(job, mark)
