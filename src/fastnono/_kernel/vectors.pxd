# Vector types. Cython takes each for a number, and the C compiler applies operators lane by lane.
# Vectors are read and written through a pointer to the lane's own type.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t


cdef extern from "vectors.h" nogil:
    enum:
        VECTOR_BYTES "FN_VECTOR_BYTES"
        LANE_SHIFTS "FN_LANE_SHIFTS"
        LANES32 "(FN_VECTOR_BYTES / 4)"
        LANES64 "(FN_VECTOR_BYTES / 8)"

    ctypedef unsigned long long Lanes32 "fn_lanes32"
    ctypedef unsigned long long Lanes64 "fn_lanes64"
    ctypedef double Floats "fn_floats"

    Lanes32 spread32 "fn_spread32"(uint32_t value)
    Lanes64 spread64 "fn_spread64"(uint64_t value)
    Floats spread_float "fn_spread_float"(float value)
    unsigned top_bits32 "fn_top_bits32"(Lanes32 lanes)
    unsigned top_bits64 "fn_top_bits64"(Lanes64 lanes)
    Floats keep_lanes "fn_keep_lanes"(Floats lanes, uint32_t bits)
    void transpose_four "fn_transpose_four"(
        const float* source, int source_stride, float* target, int target_stride
    )
    uint64_t narrow_sizes "fn_narrow_sizes"(
        const uint64_t* sizes, int count, uint8_t* narrow, uint32_t* nonzero
    )
    uint64_t flush_subnormals "fn_flush_subnormals"()
    void restore_floats "fn_restore_floats"(uint64_t mode)
    Lanes64 bit_lanes64 "fn_bit_lanes64"(uint64_t bits)
    Lanes32 flag_lanes32 "fn_flag_lanes32"(uint32_t bits)
    Lanes64 join_lanes "fn_join_lanes"(Lanes64 low, Lanes64 high, int i)
    Lanes64 keep_by_bit "fn_keep_by_bit"(Lanes64 lanes, Lanes64 masks, int i)


cdef extern from "wavefront.h" nogil:
    enum:
        HAS_MASK_REGISTERS "FN_MASK_REGISTERS"

    Lanes32 turn32 "fn_turn32"(Lanes32 lanes, const uint64_t* entering, uint64_t* leaving)
    Lanes64 turn64 "fn_turn64"(Lanes64 lanes, const uint64_t* entering, uint64_t* leaving)
    Lanes32 keep32 "fn_keep32"(Lanes32 lanes, const char* mask, const Lanes64* table)
    Lanes64 keep64 "fn_keep64"(Lanes64 lanes, const char* mask, const Lanes64* table)
    Lanes64 add_flagged "fn_add_flagged"(Lanes64 a, Lanes64 b, const uint32_t* flag)
    Lanes32 add_mod31 "fn_add_mod31"(Lanes32 a, Lanes32 b, Lanes32 modulus)
    Lanes32 add_kept_mod31 "fn_add_kept_mod31"(
        Lanes32 a, Lanes32 b, const char* mask, const Lanes64* table, Lanes32 modulus
    )
    Lanes64 add_mod63 "fn_add_mod63"(Lanes64 a, Lanes64 b, Lanes64 modulus)
    Lanes64 add_kept_mod63 "fn_add_kept_mod63"(
        Lanes64 a, Lanes64 b, const char* mask, const Lanes64* table, Lanes64 modulus
    )
    Lanes64 add_mod64 "fn_add_mod64"(Lanes64 a, Lanes64 b, Lanes64 modulus)
    Lanes64 add_kept_mod64 "fn_add_kept_mod64"(
        Lanes64 a, Lanes64 b, const char* mask, const Lanes64* table, Lanes64 modulus
    )
    Lanes64 add_words "fn_add_words"(Lanes64 a, Lanes64 b, Lanes64 modulus)
    Lanes64 add_kept_words "fn_add_kept_words"(
        Lanes64 a, Lanes64 b, const char* mask, const Lanes64* table, Lanes64 modulus
    )

    ctypedef double Doubles "fn_doubles"
    Doubles spread_doubles "fn_spread_doubles"(uint64_t unused)
    Doubles turn_doubles "fn_turn_doubles"(
        Doubles lanes, const uint64_t* entering, uint64_t* leaving
    )
    Doubles keep_doubles "fn_keep_doubles"(
        Doubles lanes, const char* mask, const Lanes64* table
    )
    Doubles add_doubles "fn_add_doubles"(Doubles a, Doubles b, Doubles unused)
    Doubles add_kept_doubles "fn_add_kept_doubles"(
        Doubles a, Doubles b, const char* mask, const Lanes64* table, Doubles unused
    )


cdef extern from "hops.h" nogil:
    Lanes64 even_digits "fn_even_digits"(const uint32_t* digits)
    Lanes64 odd_digits "fn_odd_digits"(const uint32_t* digits)
    Lanes64 odd_digits_of_first "fn_odd_digits_of_first"(const uint32_t* digits)
    Lanes64 spread_digit "fn_spread_digit"(const uint32_t* digit)
    const uint32_t* unrelated "fn_unrelated"(const uint32_t* digits)
    Lanes64 times_low "fn_times_low"(Lanes64 a, Lanes64 b)
    Lanes32 join_halves "fn_join_halves"(Lanes64 low, Lanes64 high)
    Lanes32 lanes_up "fn_lanes_up"(Lanes32 lanes, Lanes32 below)
    Lanes32 windows_at "fn_windows_at"(const uint64_t* mask, Lanes32 starts)
    Lanes32 keep_if_set "fn_keep_if_set"(Lanes32 lanes, Lanes32 masks, Lanes32 bit)
    Lanes32 flag_below "fn_flag_below"(Lanes32 a, Lanes32 b)
    Lanes32 lesser "fn_lesser"(Lanes32 a, Lanes32 b)
    uint32_t least_lane "fn_least_lane"(Lanes32 lanes)
    bint has_any_bit "fn_has_any_bit"(Lanes32 lanes)


cdef inline Lanes64 load_lanes(const uint64_t* words) noexcept nogil:
    return (<const Lanes64*>words)[0]


cdef inline void store_lanes(uint64_t* words, Lanes64 lanes) noexcept nogil:
    (<Lanes64*>words)[0] = lanes


cdef inline unsigned nonzero_lanes(Lanes64 lanes) noexcept nogil:
    """Bit i says that lane i is not 0, for then it or its negative has the top bit."""
    return top_bits64(lanes | -lanes)
