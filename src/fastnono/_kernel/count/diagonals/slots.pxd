# Giving the slots of a strip their transitions.
#
# Blocks of the same size, colour and gap fit at the same cells. So only the first of them has its
# transitions worked out, and the others read them from further on. For blocks of 1, 2 and 1:
#
#   cells       0 1 2 3 4 5 6 7
#   slot 0      = = = = = = = =     its transitions, from its first step
#   slot 2            = = = = =     is five cells on and two steps behind: a *lag* of 3

from libc.string cimport memset

from fastnono._kernel.bits cimport clear_range, has_bit, set_range, words_for
from fastnono._kernel.count.diagonals.strip cimport Slot, Strip
from fastnono._kernel.count.sweeps cimport Sweep
from fastnono._kernel.count.transition_lanes cimport find_transitions
from fastnono._kernel.count.transitions cimport (
    MASK_SHIFTS, Transitions, find_sparse_transitions, pass_through
)
from fastnono._kernel.line cimport Block


cdef enum:
    LAG_LIMIT = 512
    REFILL_STEPS = MASK_SHIFTS - LAG_LIMIT  # whole chunks, on any level
    HASHES = 256


cdef inline bint can_place(const Slot* slot, int step) noexcept nogil:
    """Says whether a slot's block fits, so many steps after the last refill."""
    return has_bit(slot.transitions.fits, slot.lag + step)


cdef inline bint can_move(const Slot* slot, int step) noexcept nogil:
    return has_bit(slot.transitions.empty, slot.lag + step)


cdef inline void share_transitions(Strip* strip, const Block* block, int blocks) noexcept nogil:
    cdef unsigned char latest[HASHES]  # by a hash of the block, the last slot to have its own
    cdef int b, owner, lag, key
    memset(latest, 0, HASHES)
    for b in range(1, blocks):
        key = (2U * block[b].size + block[b].gap + 22 * block[b].color) % HASHES
        owner = latest[key]
        lag = block[b].offset - block[owner].offset - (b - owner)
        if lag < LAG_LIMIT and (
            block[b].size == block[owner].size and block[b].color == block[owner].color
            and block[b].gap == block[owner].gap
        ):
            strip.slot[b].transitions, strip.slot[b].lag = &strip.transitions[owner], lag
            strip.longest_lag[owner] = lag
        else:
            latest[key] = b


cdef inline void open_slots(
    Strip* strip, const Sweep* sweep, int first, int blocks, int slots
) noexcept nogil:
    """Puts some blocks from `first` on in the slots. Those after them pass the layer through."""
    cdef const Block* block = sweep.sparse.block if sweep.sparse else sweep.piece.line.block
    cdef int b
    strip.has_gaps = blocks == slots
    for b in range(slots):
        strip.slot[b].transitions, strip.slot[b].lag = &strip.transitions[min(b, blocks)], 0
    for b in range(blocks):
        strip.longest_lag[b] = strip.transitions[b].clear_until = 0
        strip.has_gaps &= block[first + b].gap
    if blocks < slots:
        pass_through(strip.transitions + blocks)
    if not sweep.sparse:
        share_transitions(strip, block + first, blocks)


cdef inline void hold_still(Transitions* masks, int start, int stop) noexcept nogil:
    """Keeps a slot's total as it is, for the part of a range that its masks hold."""
    start, stop = max(start, 0), min(stop, <int>MASK_SHIFTS)
    clear_range(masks.fits, start, stop)
    set_range(masks.empty, start, stop)


cdef inline void refill_slots(
    Strip* strip, const Sweep* sweep, int first, int blocks, int shift, int steps
) noexcept nogil:
    """Works out the transitions of the steps from the one that takes in this shift."""
    cdef Transitions* masks
    cdef int b, words
    for b in range(blocks):
        masks, shift = strip.transitions + b, shift - 1
        words = words_for(min(steps, <int>REFILL_STEPS) + strip.longest_lag[b])
        if sweep.sparse:
            find_sparse_transitions(masks, sweep.sparse, first + b, sweep.origin + shift, words)
            hold_still(masks, 0, -shift)
            hold_still(masks, sweep.shifts - shift, MASK_SHIFTS)
        elif strip.slot[b].transitions == masks:
            if strip.longest_lag[b]:  # the last refill scanned past where this one starts
                masks.clear_until = 0
            find_transitions(masks, sweep.piece.line, first + b, shift, words)
