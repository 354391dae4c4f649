"""Sets of shrunk thresholds. Between them they send tiny lines down every path."""

from tests.exhaustive import shrunk_count, shrunk_list, shrunk_solve

SUBJECTS = [shrunk_count, shrunk_list, shrunk_solve]
JOBS = {"STEPS_PER_POLL": 0, "POCKET_ROOM": 0, "QUICK_STEPS": 0, "BLOCKS_UNCHECKED": 1}


def profile(name):
    settings = dict(JOBS)
    for subject in SUBJECTS:
        settings |= subject.SETTINGS[name]
    return settings


PROFILES = {name: profile(name) for name in ("dense", "stretches", "windows", "mixed")}
PROFILES["mixed"]["POCKET_ROOM"] = 12
PROFILES["as released"] = {"STEPS_PER_POLL": 0, "POCKET_ROOM": 0}

# The search switches modes, forgets clauses and starts threads at once.
EAGER = {
    "POCKET_ROOM": 0,
    "STEPS_PER_POLL": 300,
    "WORK_ALONE": 0,
    "HEAD_START": 1,
    "FIRST_TURN": 50,
    "FIRST_LIMIT": 4,
    "FOCUSED_UNIT": 1,
    "FRESH_UNIT": 3,
    "ORDER_PER_CONFLICT": 1000,
}
GRID_PROFILES = {
    "eager": EAGER,
    "hopeless": EAGER | {"HOPELESS_GLUE": 0, "SHORT_LINE": 0, "MEMO_BYTES": 256},
    "late beliefs": EAGER | {"CHEAP_BYTES": 0, "COSTLY_BELIEFS": 1, "MOST_WORDS": 64},
}
