"""How each profile shrinks the thresholds of listing, indices, samples and probabilities."""

TINY = {
    "ITERATOR_TAILS": 1,
    "ARRAY_TAILS": 1,
    "MOST_PAIRS": 0,
    "FILL_STEPS": 0,
    "ONE_REGION_AREA": 0,
    "WIDEST_STRIP": {"portable": 2, "avx2": 4, "avx512": 8},  # the doubles in one vector
    "SHELF_WORDS": 1,
    "TABLE_PER_USE": 0,
    "INDEXED_TOGETHER": 0,
    "SAMPLED_TOGETHER": 0,
    "SHIFTS_AT_ONCE": 0,
    "WEIGHED_TOGETHER": 0,
    "SMALL_BLOCK": 0,
}

SETTINGS = {
    "dense": TINY | {"WHOLE_INDEX_BYTES": 0, "EXPECTED_SMALLEST": 1e11},
    "stretches": TINY | {"FAVOUR_STRETCHES": 10**9, "FAVOUR_REJECTION": 0, "DENSE_CHOICE": 0},
    "windows": TINY | {"FAVOUR_REJECTION": 100},
    "mixed": TINY
    | {
        "ARRAY_TAILS": 3,
        "WIDEST_STRIP": {"portable": 4, "avx2": 8, "avx512": 16},
        "INDEXED_TOGETHER": 5,
        "WHOLE_INDEX_BYTES": 0,
        "SAMPLED_TOGETHER": 5,
        "WEIGHED_TOGETHER": 5,
        "FAVOUR_REJECTION": 0,
    },
}
UNSHRUNK = {"BISECTION_NANOSECONDS"}  # it only refuses
