from typing import Final

from fastnono._base.errors import (
    Contradiction,
    FormatError,
    FormatWarning,
    InvalidInput,
    LimitExceeded,
    NonogramError,
    SolveTimeout,
)
from fastnono._base.sparse import SparseLine
from fastnono._design.booklets import save_booklet
from fastnono._design.generation import generate
from fastnono._design.grading import Grade, ambiguous_cells, grade, make_unique
from fastnono._design.repairs import repair
from fastnono._drawing import render, save_image
from fastnono._formats.files import dumps, load, load_all, loads, save
from fastnono._lines.batches import solve_lines
from fastnono._lines.calls import Encoding, Placements, count, log_count, placements
from fastnono._lines.count_many import count_many
from fastnono._lines.pictures import clues_of
from fastnono._lines.ranges import BlockRange, block_ranges
from fastnono._model.grid import Grid
from fastnono._model.puzzle import Puzzle
from fastnono._native.core import (
    clue_of,
    get_memory_limit,
    overlap,
    probabilities,
    set_memory_limit,
    solve_line,
    solve_masks,
    solve_sets,
)
from fastnono._play.hints import Hint, hint
from fastnono._play.marks import Mistakes, crossed_off, is_solved, mistakes
from fastnono._play.steps import steps
from fastnono._solving.many import check_many, solve_many
from fastnono._solving.single import Report, Stats, check, propagate, solutions, solve
from fastnono._solving.tallies import count_solutions

__all__ = [
    "EMPTY",
    "FILLED",
    "UNKNOWN",
    "BlockRange",
    "Contradiction",
    "Encoding",
    "FormatError",
    "FormatWarning",
    "Grade",
    "Grid",
    "Hint",
    "InvalidInput",
    "LimitExceeded",
    "Mistakes",
    "NonogramError",
    "Placements",
    "Puzzle",
    "Report",
    "SolveTimeout",
    "SparseLine",
    "Stats",
    "ambiguous_cells",
    "block_ranges",
    "check",
    "check_many",
    "clue_of",
    "clues_of",
    "count",
    "count_many",
    "count_solutions",
    "crossed_off",
    "dumps",
    "generate",
    "get_include",
    "get_memory_limit",
    "grade",
    "hint",
    "is_solved",
    "load",
    "load_all",
    "loads",
    "log_count",
    "make_unique",
    "mistakes",
    "overlap",
    "placements",
    "probabilities",
    "propagate",
    "render",
    "repair",
    "save",
    "save_booklet",
    "save_image",
    "set_memory_limit",
    "solutions",
    "solve",
    "solve_line",
    "solve_lines",
    "solve_many",
    "solve_masks",
    "solve_sets",
    "steps",
]

__version__: Final[str]
UNKNOWN: Final = -1
EMPTY: Final = 0
FILLED: Final = 1

def get_include() -> str: ...
