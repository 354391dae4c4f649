# fastnono's stable interface for Cython: `from fastnono cimport capi`.
# It needs neither the GIL nor Python objects. include/fastnono.h states each function's contract.

from libc.stdint cimport int8_t, int32_t, int64_t, uint64_t


cdef enum:
    FASTNONO_OK = 0
    FASTNONO_NO_PLACEMENT = 1
    FASTNONO_INVALID = -1
    FASTNONO_LIMIT = -2
    FASTNONO_NO_MEMORY = -3
    FASTNONO_OVERFLOW = -4
    FASTNONO_TIMEOUT = -5
    FASTNONO_INTERNAL = -6


cdef int fastnono_solve_line(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, int8_t* cells, int32_t length
) noexcept nogil

cdef int fastnono_solve_sets(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, uint64_t* cells, int32_t length
) noexcept nogil

cdef int fastnono_count(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, const int8_t* cells, int32_t length,
    uint64_t modulus, uint64_t* count,
) noexcept nogil

cdef int fastnono_placements_open(
    const int32_t* sizes, const int8_t* colors, int32_t blocks, const int8_t* cells, int32_t length,
    void** placements,
) noexcept nogil

cdef int fastnono_placements_next(void* placements, int32_t* starts, uint64_t* mask) noexcept nogil

cdef void fastnono_placements_close(void* placements) noexcept nogil

cdef int fastnono_propagate(
    int32_t height, int32_t width, const int32_t* first, const int32_t* sizes, const int8_t* colors,
    int8_t* cells,
) noexcept nogil

cdef int fastnono_solve(
    int32_t height, int32_t width, const int32_t* first, const int32_t* sizes, const int8_t* colors,
    int8_t* cells, int64_t wanted, double seconds, int64_t* found,
) noexcept nogil
