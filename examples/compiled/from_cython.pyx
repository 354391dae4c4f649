from libc.stdint cimport int32_t

from fastnono cimport capi


def last_starts(int length):
    """Where the second block of 2,1 starts, in each placement."""
    cdef int32_t[2] sizes = [2, 1]
    cdef int32_t[2] starts
    cdef void* placements
    if capi.fastnono_placements_open(sizes, NULL, 2, NULL, length, &placements) < 0:
        raise ValueError("bad length")
    try:
        found = []
        while capi.fastnono_placements_next(placements, starts, NULL) == capi.FASTNONO_OK:
            found.append(starts[1])
        return found
    finally:
        capi.fastnono_placements_close(placements)
