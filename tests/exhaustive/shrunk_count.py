"""How each profile shrinks the thresholds of counting."""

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
    "FLOOR_REACH": 1,
    "TASK_NANOSECONDS": 0,
    "SERIES_BLOCKS": 1,
    "SERIES_BITS": -1,
    "SERIES_STEPS": 1,
}
SPARSE = {"CELLS_PER_ITEM": 0, "CELLS_PER_KNOWN": 0, "AREA_PER_ITEM": 0}

SETTINGS = {
    "dense": TINY,
    "stretches": TINY | SPARSE | {"FAVOUR_CONVOLUTION": ALWAYS},
    "windows": TINY
    | SPARSE
    | {"FAVOUR_TRANSFER": ALWAYS, "TRIAL_DIVISORS": 2, "DOUBLE_RANGE": 0, "FEWEST_STEPS": 1},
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
    },
}
# checks.py lowers this one for just the calls that a line without masks allows.
UNSHRUNK = {"MASKED_LENGTH"}
