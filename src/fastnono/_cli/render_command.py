"""fastnono render"""

import argparse
import re
import sys
from pathlib import Path

from fastnono import Grid, InvalidInput, Puzzle, render, save_image
from fastnono._base.atomic import write_atomically
from fastnono._cli.arguments import positive
from fastnono._cli.console import wants_color
from fastnono._cli.convert_command import with_solution
from fastnono._cli.inputs import Failure, add_reading, entries, one_puzzle
from fastnono._cli.output import Exit, as_json
from fastnono._cli.writing import write_book
from fastnono._drawing import IMAGE_SUFFIXES, TEXT_FORMATS
from fastnono._model.puzzle import saved_grid, valid_goal


class _Papers(list[str]):
    """Their names, and any size."""

    def __contains__(self, paper: object) -> bool:
        return isinstance(paper, tuple) or super().__contains__(paper)


def _paper(text: str) -> str | tuple[float, float]:
    found = re.fullmatch(r"(?i)([0-9]+(?:\.[0-9]+)?)x([0-9]+(?:\.[0-9]+)?)(?:mm)?", text)
    return (float(found[1]), float(found[2])) if found else text.lower()


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "names",
        metavar="FILE",
        nargs="+",
        help="a puzzle, then perhaps a .svg, .png, .html or .txt file; or any, then a .pdf",
    )
    add_reading(parser, "--from")
    parser.add_argument("--to", "--format", choices=TEXT_FORMATS, help="if the name does not tell")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--solution", action="store_true", help="draw it solved")
    what.add_argument("--saved", action="store_true", help="draw the progress saved in the file")
    parser.add_argument("--no-clues", action="store_true", help="draw only the grid")
    parser.add_argument("--cell-size", type=positive, metavar="N", help="in pixels")
    parser.add_argument("--no-solutions", action="store_true", help="in a PDF")
    parser.add_argument(
        "--paper",
        type=_paper,
        choices=_Papers(["a4", "a5", "letter"]),
        default="a4",
        help="or millimetres, such as 152x229",
    )
    parser.add_argument("--cover", metavar="TEXT", help="the book's title, on a cover")
    parser.add_argument("--titles", action="store_true", help="above the puzzles in a PDF too")


def run(arguments: argparse.Namespace) -> int:
    *sources, target = arguments.names if len(arguments.names) > 1 else [*arguments.names, "-"]
    if target.lower().endswith(".pdf"):
        return _book(sources, target, arguments)
    if len(sources) > 1:
        raise InvalidInput("several puzzles can be drawn only to a .pdf file")
    puzzle, clues = one_puzzle(sources[0], arguments), not arguments.no_clues
    suffix = Path(target).suffix.lower()
    if suffix not in (*IMAGE_SUFFIXES, ".txt", "") and not arguments.to:
        raise InvalidInput(f"cannot draw a {suffix} file; use .svg, .png, .html, .pdf or .txt")
    grid = _grid(puzzle, arguments)
    if target == "-":
        default = "ansi" if wants_color() and not arguments.json else "text"
        text = render(puzzle, grid, format=arguments.to or default, clues=clues)
        if arguments.to == "svg" and not arguments.json:  # which is UTF-8, whatever the locale
            sys.stdout.buffer.write(f"{text}\n".encode())
        else:
            print(as_json(picture=text) if arguments.json else text)
        return Exit.DONE
    if suffix in IMAGE_SUFFIXES and not arguments.to:
        save_image(puzzle, target, grid, clues=clues, cell_size=arguments.cell_size)
    else:
        write_atomically(
            target, f"{render(puzzle, grid, format=arguments.to or 'text', clues=clues)}\n".encode()
        )
    if arguments.json:
        print(as_json(file=target))
    return Exit.DONE


def _book(sources: list[str], target: str, arguments: argparse.Namespace) -> int:
    puzzles = []
    for entry in entries(sources, arguments):
        if isinstance(entry, Failure):
            raise entry.error
        puzzles.append(entry.puzzle)
    options = {name: getattr(arguments, name) for name in ("paper", "cover", "titles")}
    status = write_book(puzzles, target, solutions=not arguments.no_solutions, **options)
    if arguments.json:
        print(as_json(file=target, puzzles=len(puzzles)))
    return status


def _grid(puzzle: Puzzle, arguments: argparse.Namespace) -> Grid | None:
    if arguments.saved and not saved_grid(puzzle):
        raise InvalidInput(f"{arguments.names[0]} holds no saved progress")
    if not arguments.solution:
        return saved_grid(puzzle) if arguments.saved else None
    return valid_goal(puzzle) or with_solution(puzzle, arguments.timeout).goal
