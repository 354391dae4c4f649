# What long lines were solved to. Probing and search meet a line in the same state again and again.
# A state has one slot, by its hash, and takes it from whichever was there.

from libc.stdint cimport uint64_t

from fastnono._base.thresholds cimport MEMO_BYTES, MEMO_PARTS
from fastnono._kernel.bits cimport highest_bit, prefetch
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, allocate
from fastnono._kernel.line cimport Line
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, Workspace, deduce


cdef enum:
    FAILED = 1  # in a slot's first word


cdef struct Memo:
    # A slot is 2 * (the line's number + 1) + FAILED, the masks, and the result.
    uint64_t* slots     # NULL while unused
    int shift           # takes a hash down to a slot's number


cdef inline void open_memo(Job* job, Memo* memo, int stride) noexcept nogil:
    """Makes a memo for lines with `stride` words of masks, if there is room for one."""
    cdef size_t size = 8 * (1 + 2 * stride), room = min(<size_t>MEMO_BYTES, job.limit // MEMO_PARTS)
    if not memo.slots and room >= 2 * size:
        memo.shift = 64 - highest_bit(room // size)
        memo.slots = <uint64_t*>allocate(job, <uint64_t>1 << highest_bit(room // size), size)


cdef inline uint64_t* slot_for(const Memo* memo, const Line* line, int number) noexcept nogil:
    """Finds the slot for a line's state, and starts to fetch it."""
    cdef int stride = line.values * line.words, w
    cdef uint64_t mixed = number
    cdef uint64_t* slot
    for w in range(stride):
        mixed = ((mixed ^ mixed >> 32) + line.may[w]) * 0x9e3779b97f4a7c15ULL
    slot = memo.slots + (mixed >> memo.shift) * (1 + 2 * stride)
    prefetch(slot)
    prefetch(slot + stride)
    prefetch(slot + 2 * stride)
    return slot


cdef inline Status recall(
    Job* job, uint64_t* slot, Workspace* space, const Line* line, int number, uint64_t* used
) noexcept nogil:
    """Does line logic as `deduce` would, but from the slot if that holds this very state."""
    cdef int stride = line.values * line.words, w
    cdef uint64_t name = number + 1, differing = slot[0] >> 1 ^ name
    cdef Status status
    for w in range(stride):
        differing |= slot[1 + w] ^ line.may[w]
    if not differing:
        for w in range(stride):
            used[w] = slot[1 + stride + w]
        return IMPOSSIBLE if slot[0] & FAILED else DONE
    status = deduce(job, space, line, LINE_LOGIC, used)
    if not job.stopped:
        slot[0] = 2 * name + (FAILED if status == IMPOSSIBLE else 0)
        for w in range(stride):
            slot[1 + w], slot[1 + stride + w] = line.may[w], used[w]
    return status
