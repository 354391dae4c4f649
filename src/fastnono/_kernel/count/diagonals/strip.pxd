# A *strip* of blocks as wavefront.pxd holds it.

from libc.stdint cimport int32_t

from fastnono._base.thresholds cimport STRIP_REGISTERS
from fastnono._kernel.count.transitions cimport Transitions
from fastnono._kernel.vectors cimport LANES64, Lanes64


cdef enum:
    MOST_SLOTS = STRIP_REGISTERS * 16     # with the most lanes that any level has
    MOST_TRACED = STRIP_REGISTERS * 8     # the same, for doubles
    CHUNK = 64 * LANES64            # steps whose masks are made at once


cdef struct Slot:
    # The strip's b-th block is *slot* b: lane b // STRIP_REGISTERS of register b % STRIP_REGISTERS.
    Transitions* transitions    # its own, or those of a like block before it; see slots.pxd
    int lag                     # how many bits into them its own begin


cdef struct Strip:
    Lanes64 total[STRIP_REGISTERS]
    Lanes64 table[512]                      # each value of a mask, as lanes of all ones or none
    Lanes64 masks[STRIP_REGISTERS * 32]           # see masks.pxi
    Lanes64 trace[MOST_TRACED * STRIP_REGISTERS]  # the totals before some steps
    int32_t power[MOST_TRACED]              # of each double in `total`
    bint has_gaps                           # whether each slot holds a block with a gap after it
    Slot slot[MOST_SLOTS]
    int longest_lag[MOST_SLOTS]             # of the slots that read each of `transitions`
    Transitions transitions[MOST_SLOTS]
