# Vector types. Cython takes each for a number, and the C compiler applies operators lane by lane.
# Lanes are read and written through a pointer to the lane's own type.

from libc.stdint cimport uint8_t, uint32_t, uint64_t


cdef extern from "vectors.h" nogil:
    enum:
        VECTOR_BYTES "FN_VECTOR_BYTES"
        LANE_SHIFTS "FN_LANE_SHIFTS"

    ctypedef unsigned long long Lanes32 "fn_lanes32"
    ctypedef unsigned long long Lanes64 "fn_lanes64"
    ctypedef double Floats "fn_floats"

    Lanes32 spread32 "fn_spread32"(uint32_t value)
    Lanes64 spread64 "fn_spread64"(uint64_t value)
    Floats spread_float "fn_spread_float"(float value)
    unsigned top_bits32 "fn_top_bits32"(Lanes32 lanes)
    unsigned top_bits64 "fn_top_bits64"(Lanes64 lanes)
    Floats keep_lanes "fn_keep_lanes"(Floats lanes, uint32_t bits)
    uint64_t narrow_sizes "fn_narrow_sizes"(
        const uint64_t* sizes, int count, uint8_t* narrow, uint32_t* nonzero
    )
    uint64_t flush_subnormals "fn_flush_subnormals"()
    void restore_floats "fn_restore_floats"(uint64_t mode)
