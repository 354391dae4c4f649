"""How each profile shrinks the thresholds of solving lines."""

TINY = {
    "SHORT_LINE": 0,
    "SOLVED_TOGETHER": 0,
    "WHOLE_TABLE": 0,
    "FIRST_REACH": 1,
    "HEAD_ROOM": 0,
    "PART_CELLS": 64,
}

SETTINGS = {
    "dense": TINY,
    "stretches": TINY | {"FAVOUR_WITNESSES": 10**4, "TRIAL_COST": 0, "RIBBON_GAIN": 1},
    "windows": TINY | {"FAVOUR_WITNESSES": 10**5, "MOVES_PER_BLOCK": 0, "FREE_MOVES": 0},
    "mixed": TINY
    | {
        "SOLVED_TOGETHER": 5,
        "MOVES_PER_BLOCK": 1,
        "FREE_MOVES": 2,
        "FAVOUR_WITNESSES": 10**3,
        "MOVE_COST": 1000,
        "TRIAL_COST": 0,
    },
}
# These are costs, which FAVOUR_WITNESSES outweighs.
UNSHRUNK = {"SHIFT_COST", "BLOCK_COST", "BANDS_SHARE"}
