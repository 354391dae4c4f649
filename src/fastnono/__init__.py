"""A fast, exact nonogram engine: enumerate, count and solve lines and grids.

>>> count([2, 1], 5)
3
>>> print(solve(Puzzle(rows=[[2], [1]], columns=[[2], [1]])))
##
#.
"""

__version__ = "0.1.0"

UNKNOWN = -1
EMPTY = 0
FILLED = 1

# Each name is imported on first use, so that a small job pays only for what it needs.
_MODULES = {
    "_design": "Grade ambiguous_cells grade make_unique",
    "_drawing": "render save_image",
    "_errors": "Contradiction FormatError InvalidInput LimitExceeded NonogramError SolveTimeout",
    "_files": "dumps load load_all loads save",
    "_generate": "generate",
    "_grid": "Grid",
    "_hints": "Hint hint",
    "_batches": "count_many solve_lines",
    "_many": "check_many solve_many",
    "_native.counting": "count log_count probabilities",
    "_native.jobs": "get_memory_limit set_memory_limit",
    "_native.lines": "overlap solve_line solve_masks",
    "_native.listing": "Placements placements",
    "_play": "Mistakes crossed_off is_solved mistakes",
    "_puzzle": "Puzzle",
    "_ranges": "BlockRange block_ranges",
    "_solving": "Report Stats check propagate solutions solve",
    "_sparse": "SparseLine",
}
_HOMES = {name: module for module, names in _MODULES.items() for name in names.split()}

__all__ = ["EMPTY", "FILLED", "UNKNOWN", "get_include"]
__all__ += _HOMES


def get_include() -> str:
    """The folder that holds the C header `fastnono.h`.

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
    return value


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
