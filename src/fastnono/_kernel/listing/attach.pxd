# The inner loop of listing: it writes many rows, each the OR of one head and one of many tails.
#
# A tail holds only the bytes of its row in which tails differ, the *window*:
#
#   head    HHHHHHHHHHHHHHHh......hh
#   tail                  tttttttt          from `start` on, `width` bytes
#
# Bytes move in *patches* of 8, 16 or 32. Where patches do not divide a range, the last overlaps the
# one before, so nothing is read or written outside it.

from libc.stdint cimport uint64_t

from fastnono._kernel.bits cimport assume
from fastnono._kernel.probes cimport took


cdef extern from * nogil:
    """
    #define FN_PATCH(bytes) __attribute__((vector_size(bytes), aligned(1), may_alias))
    typedef uint64_t fn_patch8 __attribute__((aligned(1), may_alias));
    typedef uint64_t fn_patch16 FN_PATCH(16);
    typedef uint64_t fn_patch32 FN_PATCH(32);
    """
    # Cython takes each for a number. They may lie at any address.
    ctypedef unsigned long long Patch8 "fn_patch8"
    ctypedef unsigned long long Patch16 "fn_patch16"
    ctypedef unsigned long long Patch32 "fn_patch32"


cdef enum:
    PATCH = 32  # bytes in the largest
    PATCH_WORDS = 4


cdef struct Window:
    # It is a whole row, or else at least a PATCH wide.
    size_t start
    size_t width


cdef inline void join_patch(
    char* row, const char* head, const char* tail, size_t size
) noexcept nogil:
    if size == 32:
        (<Patch32*>row)[0] = (<const Patch32*>head)[0] | (<const Patch32*>tail)[0]
    elif size == 16:
        (<Patch16*>row)[0] = (<const Patch16*>head)[0] | (<const Patch16*>tail)[0]
    else:
        (<Patch8*>row)[0] = (<const Patch8*>head)[0] | (<const Patch8*>tail)[0]


cdef inline void copy_patch(char* row, const char* head) noexcept nogil:
    (<Patch32*>row)[0] = (<const Patch32*>head)[0]


cdef inline void attach_bytes(
    const char* head, size_t size, const char* tails, size_t count, char* rows
) noexcept nogil:
    cdef size_t i, at
    for i in range(count):
        for at in range(size):
            rows[i * size + at] = head[at] | tails[i * size + at]


cdef inline void attach_words(
    uint64_t head, const uint64_t* tails, size_t count, uint64_t* rows
) noexcept nogil:
    """Writes rows of one word, four to a patch. All but the outer two patches are aligned."""
    cdef uint64_t heads[PATCH_WORDS]
    cdef size_t i, last = count - PATCH_WORDS
    if count < PATCH_WORDS:
        for i in range(count):
            rows[i] = head | tails[i]
        return
    for i in range(PATCH_WORDS):
        heads[i] = head
    join_patch(<char*>rows, <char*>heads, <const char*>tails, PATCH)
    i = PATCH_WORDS - <size_t>rows // 8 % PATCH_WORDS
    while i + PATCH_WORDS < last:  # two at a time, or the loop's place in memory sets its speed
        join_patch(<char*>(rows + i), <char*>heads, <const char*>(tails + i), PATCH)
        i += PATCH_WORDS
        join_patch(<char*>(rows + i), <char*>heads, <const char*>(tails + i), PATCH)
        i += PATCH_WORDS
    i = min(i, last)
    join_patch(<char*>(rows + i), <char*>heads, <const char*>(tails + i), PATCH)
    join_patch(<char*>(rows + last), <char*>heads, <const char*>(tails + last), PATCH)


cdef inline void attach_short(
    const char* head, size_t size, const char* tails, size_t count, char* rows, size_t patch
) noexcept nogil:
    """Writes rows of one or two patches, whose tails are whole rows."""
    cdef size_t last = size - patch
    assume(patch <= size <= 2 * patch)
    for _ in range(count):
        join_patch(rows, head, tails, patch)
        join_patch(rows + last, head + last, tails + last, patch)
        rows += size
        tails += size


cdef inline void attach_long(
    const char* head, size_t size, Window window, const char* tails, size_t count, char* rows
) noexcept nogil:
    """Copies of the head may reach into the window, so that is written last."""
    cdef size_t stop = window.start + window.width, last = stop - PATCH, at
    assume(window.width >= PATCH and stop <= size)
    for _ in range(count):
        at = 0
        while at < window.start:
            copy_patch(rows + at, head + at)
            at += PATCH
        at = size
        while at > stop:
            at -= PATCH
            copy_patch(rows + at, head + at)
        at = window.start
        while at < last:
            join_patch(rows + at, head + at, tails + (at - window.start), PATCH)
            at += PATCH
        join_patch(rows + last, head + last, tails + (last - window.start), PATCH)
        rows += size
        tails += window.width


cdef inline void attach(
    const char* head, size_t size, Window window, const char* tails, size_t count, char* rows
) noexcept nogil:
    """Writes a row of `size` bytes for each of `count` tails."""
    if size == 8:
        attach_words((<const uint64_t*>head)[0], <const uint64_t*>tails, count, <uint64_t*>rows)
    elif window.width < size or size > 2 * PATCH:
        took("attach: long rows")
        attach_long(head, size, window, tails, count, rows)
    elif size > 32:
        took("attach: two patches of 32")
        attach_short(head, size, tails, count, rows, 32)
    elif size >= 16:
        took("attach: two patches of 16")
        attach_short(head, size, tails, count, rows, 16)
    elif size > 8:
        took("attach: two patches of 8")
        attach_short(head, size, tails, count, rows, 8)
    else:
        took("attach: bytes")
        attach_bytes(head, size, tails, count, rows)
