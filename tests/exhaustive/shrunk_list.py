"""How each profile shrinks the thresholds of listing, indices, samples and probabilities."""

TINY = {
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
# Every piece gets a corridor, which is at first too shallow and which samples often leave.
CORRIDORS = {
    "CORRIDOR_AREA_SHARE": 1e9,
    "CORRIDOR_STRIP": 2,
    "CORRIDOR_MARGIN": 0,
    "BITS_PER_KNOWN": 0,
    "SAMPLED_OUTSIDE": 0.1,
}
# The first flow skips most regions, and so is repeated.
HASTY_FLOW = {"EXPECTED_SMALLEST": 1e8, "NEARLY_WEIGHED": 1}

SETTINGS = {
    "dense": TINY
    | CORRIDORS
    | HASTY_FLOW
    | {
        "MOST_TAILS": 0,
        "WHOLE_INDEX_BYTES": 0,
        "MOST_INDEX_BYTES": 0,  # bisection makes many counts, and this profile's are the quickest
        "FAVOUR_REJECTION": 0,
        "WIDEST_WINDOW": 0,
    },
    "stretches": TINY
    | {
        "TURN_CREDIT": 8,
        "ANCHORED_FROM": 1,
        "FIRST_FREE_BLOCKS": 2,
        "ROW_CREDIT": 0,
        "ENDINGS_FROM": 0,
        "FAVOUR_STRETCHES": 10**9,
        "FAVOUR_REJECTION": 0,
        "DENSE_CHOICE": 0,
        "MOST_STATES": 0,
        "DOUBT": 0.02,
    },
    "windows": TINY
    | {
        "ROW_CREDIT": 10**6,
        "TURN_CREDIT": 10**6,
        "ANCHORED_FROM": 0,
        "FIRST_FREE_BLOCKS": 1,
        "ANCHOR_GROWTH": 0,
        "WHOLE_INDEX_BYTES": 0,
        "FAVOUR_WINDOW": 10**9,
        "FAVOUR_REJECTION": 0,
        "DOUBT": 0.02,
    },
    "mixed": TINY
    | {
        "MOST_TAILS": 20,
        "WIDEST_STRIP": {"portable": 4, "avx2": 8, "avx512": 16},
        "CHECKPOINT_BYTES": 0,
        "ENDINGS_FROM": 0,
        "INDEXED_TOGETHER": 5,
        "WHOLE_INDEX_BYTES": 0,
        "SAMPLED_TOGETHER": 5,
        "WEIGHED_TOGETHER": 5,
        "FIRST_TRIALS": 1,
        "DOUBT": 0.02,
    },
}
# The costs only choose among samplers, each of which a profile forces.
COSTS = {
    *("SORTED_BLOCK_COST", "SELECTION_COST", "REJECTION_TRIAL_COST", "TRIED_CELL_COST"),
    *("NODES_PER_STEP", "WEIGHED_NODE_COST", "WALKED_STEP_COST", "STRETCH_SWEEPS"),
    *("SAVING_SWEEPS", "FLANK_STATE_COST", "WINDOW_STATE_COST"),
}
UNSHRUNK = COSTS | {"BISECTION_NANOSECONDS"}  # which only refuses
