# The limits of _base/limits.py, which setup.py defines for the C compiler.

from libc.stdint cimport int64_t


cdef extern from * nogil:
    enum:
        MAX_LENGTH "FN_MAX_LENGTH"
        MAX_SIDE "FN_MAX_SIDE"
        MAX_COLOR "FN_MAX_COLOR"
        TOO_LONG "(FN_MAX_LENGTH + 1)"  # sizes and offsets are capped here, where nothing fits
        SIDE_WORDS "(FN_MAX_SIDE / 64)"

    const int64_t MAX_SPARSE_LENGTH "FN_MAX_SPARSE_LENGTH"
