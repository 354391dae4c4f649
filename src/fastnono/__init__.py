"""A fast, exact nonogram engine: enumerate, count and solve lines and grids.

>>> count([2, 1], 5)
3
>>> print(solve(Puzzle(rows=[[2], [1]], columns=[[2], [1]])))
##
#.
"""

import sys

__version__ = "0.4.0"

UNKNOWN = -1
EMPTY = 0
FILLED = 1

# Each name is imported on first use, so that a small job pays only for what it needs.
_MODULES = {
    "_base.errors": (
        "Contradiction FormatError FormatWarning InvalidInput LimitExceeded NonogramError "
        "SolveTimeout"
    ),
    "_base.sparse": "SparseLine",
    "_design.booklets": "save_booklet",
    "_design.generation": "generate",
    "_design.grading": "Grade ambiguous_cells grade make_unique",
    "_design.repairs": "repair",
    "_drawing": "render save_image",
    "_formats.files": "dumps load load_all loads save",
    "_lines.batches": "solve_lines",
    "_lines.count_many": "count_many",
    "_lines.calls": "Encoding Placements count log_count placements",
    "_lines.pictures": "clues_of",
    "_lines.ranges": "BlockRange block_ranges",
    "_model.grid": "Grid",
    "_model.puzzle": "Puzzle",
    "_native.core": (
        "clue_of get_memory_limit overlap probabilities set_memory_limit solve_line solve_masks "
        "solve_sets"
    ),
    "_play.hints": "Hint hint",
    "_play.marks": "Mistakes crossed_off is_solved mistakes",
    "_play.steps": "steps",
    "_solving.tallies": "count_solutions",
    "_solving.many": "check_many solve_many",
    "_solving.single": "Report Stats check propagate solutions solve",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = ["EMPTY", "FILLED", "UNKNOWN", "get_include"]
__all__ += _HOMES

# Pickles name only this package, also for what is not public.
_HOMES |= dict.fromkeys(["BlocksDoNotFit", "FileTooLarge", "NotAnInteger"], "_base.errors")
_HOMES["restore_encoding"] = "_lines.calls"

# Values that release 0.1 pickled name these modules, which are gone.
_PICKLED_MODULES = ("_errors", "_hints", "_ranges")
sys.modules.update({f"{__name__}.{name}": sys.modules[__name__] for name in _PICKLED_MODULES})
del sys


def get_include() -> str:
    """Where the C header `fastnono.h` is.

    Returns
    -------
    str
        Its folder.

    Examples
    --------
    >>> import os
    >>> os.listdir(get_include())
    ['fastnono.h']
    """
    from pathlib import Path

    return str(Path(__file__).with_name("include"))


def __getattr__(name: str) -> object:
    from importlib import import_module

    if name in ("capi", "compat"):
        return import_module(f"fastnono.{name}")
    if name not in _HOMES:
        raise AttributeError(f"module 'fastnono' has no attribute {name!r}")
    value = globals()[name] = getattr(import_module(f"fastnono.{_HOMES[name]}"), name)
    if not isinstance(value, type):  # each class says so itself, since its instances may come first
        value.__module__ = __name__
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
