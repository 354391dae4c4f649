"""How each profile shrinks the thresholds of counting."""

from fastnono._base import thresholds

ALWAYS = 10**9

TINY = {
    "LONG_BLANK": 0,
    "BATCHED_CELLS": 4,
    "WORD_BINOMIALS": 0,
    "WORD_BITS": 0,
    "LANE_CELLS": 0,
    "SMALL_TABLE": -1,
    "LIGHT_AREA": 1,
    "FAVOUR_WAVEFRONT": ALWAYS,
    "TWO_ENDED": 2,
    "BLOCKS_PER_REPORT": 1,
    "JUMP_PER_BLOCK": 0,
    "JUMP_BASE": 1,
    "MOST_SWEPT": 1,
    "STATES_PER_POLL": 1,
    "SMALL_BITS": 0,
    "QUICK_BITS": 0,
    "FEW_FACTORS": -ALWAYS,
    "FACTORS_PER_STEP": 0,
    "COMB_FACTORS": 1,
    "COMB_RATIO": 1,
    "SWEPT_BASE": 1,
    "LINE_STEPS": 1,
    "THREADS_PER_CORE": 3,
    "NAP_MICROSECONDS": 100,
    "SPIN_SECONDS": 0,
    "AREA_PER_THREAD": 1,
    "SHIFTS_PER_THREAD": 1,
    "HOP_NUMBERS_PER_THREAD": 1,
    "PRODUCTS_PER_THREAD": 1,
    "HOP_REACH": 0,
    "PRIMES_AT_ONCE": 1,
    "PRIMES_PER_TASK": 1,
    "MEASURED_BITS": 0,
    "TASK_NANOSECONDS": 0,
    "SERIES_BLOCKS": 1,
    "SERIES_BITS": -1,
    "SERIES_STEPS": 1,
}
SPARSE = {"CELLS_PER_ITEM": 0, "CELLS_PER_KNOWN": 0, "AREA_PER_ITEM": 0}

SETTINGS = {
    "dense": TINY | {"FAVOUR_HOPS": ALWAYS**2, "FAVOUR_CARRY_SAVE": ALWAYS},
    "stretches": TINY | SPARSE | {"FAVOUR_CONVOLUTION": ALWAYS},
    "windows": TINY
    | SPARSE
    | {"FAVOUR_TRANSFER": ALWAYS, "TRIAL_DIVISORS": 2, "DOUBLE_RANGE": 0, "FEWEST_STEPS": 1}
    # A series over many known cells has a great many small products, which are slow in GMP.
    | {"FAVOUR_SERIES": ALWAYS**2, "SERIES_BLOCKS": 2, "SMALL_BITS": 64},
    "mixed": TINY
    | SPARSE
    | {
        "LIGHT_AREA": 5,
        "TWO_ENDED": 3,
        "MOST_SWEPT": 2,
        "JUMP_BASE": 2,
        "WORD_BITS": 64,
        "LANES_FROM": 0,
        "LANE_CELLS": 4,
        "FAVOUR_WAVEFRONT": 1,
        "FAVOUR_CONVOLUTION": 3,
        "FAVOUR_PRIME_HOPS": ALWAYS,
        "HOP_REACH": 4,
        "LONGEST_HOP": 12,
    },
}
# checks.py lowers this one for just the calls that a line without masks allows.
UNSHRUNK = {"MASKED_LENGTH"}
# The rates in the table of costs only weigh the methods, which the profiles force by favours.
UNSHRUNK |= {name for name in vars(thresholds) if name.endswith("_NS")}
