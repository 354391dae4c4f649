# The limits of _base/limits.py that the kernels need. A test keeps the two alike.

cdef enum:
    MAX_LENGTH = 16777216
    MAX_SIDE = 4096
    MAX_COLOR = 127
    TOO_LONG = MAX_LENGTH + 1   # sizes and offsets are capped here, where nothing fits
    SIDE_WORDS = MAX_SIDE >> 6


cdef extern from * nogil:
    const long long MAX_SPARSE_LENGTH "1000000000000000000LL"
