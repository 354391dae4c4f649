"""How each profile shrinks the thresholds of solving lines."""

TINY = {
    "SHORT_LINE": 0,
    "SOLVED_TOGETHER": 0,
    "WHOLE_TABLE": 0,
    "FIRST_REACH": 1,
    "HEAD_ROOM": 0,
    "FIRST_BLOCKS": 1,
    "PART_CELLS": 64,
    "FEWEST_CELLS": 1,
    "PART_LINES": 1,
    "PARTS_PER_WORKER": 1,
}
FROM_THE_RIGHT = {"MOVES_PER_BLOCK": 0, "FREE_MOVES": 0, "FIRST_PUSHES": 1, "FIT_REACH": 0}
WITNESSES = {"FULL_PASS_COST": 10**4, "STEP_COST": 10**9, "TRIAL_COST": 0, "RIBBON_GAIN": 1}
LEAPS = {"FULL_PASS_COST": 10**5, "STEP_COST": 0, "LEAP_COST": 0, "SHORTEST_LEAP": 2}

SETTINGS = {
    "dense": TINY,
    "stretches": TINY | WITNESSES,
    "windows": TINY | FROM_THE_RIGHT | LEAPS | {"WIDEST_MARGIN": 0},
    # Witnesses come first here, and often give up, so that leaps take over.
    "mixed": TINY
    | LEAPS
    | {
        "SOLVED_TOGETHER": 5,
        "MOVES_PER_BLOCK": 0,
        "FREE_MOVES": 2,
        "FIT_REACH": 1,
        "STEP_COST": 300,
        "WIDEST_MARGIN": 1,
        "MOVE_COST": 1000,
        "TRIAL_COST": 0,
    },
}
UNSHRUNK = {
    # These are costs, which FULL_PASS_COST outweighs.
    *("SHIFT_COST", "BLOCK_COST", "RIBBON_SAVING"),
    "MEMO_PARTS",  # which caps what MEMO_BYTES shrinks
}
