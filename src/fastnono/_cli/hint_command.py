"""fastnono hint"""

import argparse
import re

from fastnono import Grid, Puzzle, hint
from fastnono._cli.display import json_rows, lines_of, marked
from fastnono._cli.inputs import add_reading, one_puzzle
from fastnono._cli.output import Exit, as_json
from fastnono._formats.files import read_file
from fastnono._formats.source import Source
from fastnono._model.puzzle import fit, saved_grid, unmarked


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="FILE", help="a puzzle file, or -")
    parser.add_argument(
        "--grid",
        metavar="MARKS",
        help="the marks so far, as '#??/?.?' or a file of such rows; by default, those that are "
        "saved in the puzzle's file",
    )
    add_reading(parser)


def run(arguments: argparse.Namespace) -> int:
    puzzle = one_puzzle(arguments.source, arguments)
    grid = _marks(puzzle, arguments.grid, arguments.encoding)
    found = hint(puzzle, grid, timeout=arguments.timeout)
    if found is None:
        why = "The puzzle is solved." if grid.is_complete else "No other cell is forced."
        print(as_json(method=None, reason=why) if arguments.json else why)
        return Exit.DONE if grid.is_complete else Exit.UNDETERMINED

    rows = [list(row) for row in grid]
    for (row, column), value in found.cells.items():
        rows[row][column] = value
    if arguments.json:
        cells = [[*position, value] for position, value in found.cells.items()]
        lines = {"rows": found.rows, "columns": found.columns}
        print(
            as_json(
                method=found.method,
                reason=found.reason,
                cells=cells,
                **lines,
                grid=json_rows(Grid(rows)),
            )
        )
        return Exit.DONE
    print(marked(puzzle, Grid(rows), found.cells))
    print(f"{', '.join([found.method, *lines_of(found)])}: {found.reason}")
    return Exit.DONE


def _marks(puzzle: Puzzle, text: str | None, encoding: str | None) -> Grid:
    """Returns the marks that --grid gives, as rows or as a file, or else those saved."""
    if text is None:
        return saved_grid(puzzle) or unmarked(puzzle)
    is_picture = re.search("[?#]", text) or not text.strip("./")
    return fit(puzzle, text if is_picture else Source(read_file(text), encoding).text)
