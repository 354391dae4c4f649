"""fastnono render"""

import argparse
import sys
from pathlib import Path

from fastnono import Grid, InvalidInput, Puzzle, render, save_image
from fastnono._base.atomic import write_atomically
from fastnono._cli.convert_command import with_solution
from fastnono._cli.display import wants_color
from fastnono._cli.inputs import add_reading, one_puzzle
from fastnono._cli.output import Exit, as_json
from fastnono._drawing import IMAGE_SUFFIXES, TEXT_FORMATS
from fastnono._model.puzzle import saved_grid, valid_goal


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a puzzle file, or -")
    parser.add_argument(
        "target", metavar="OUT", nargs="?", default="-", help=".svg, .png, .txt or -"
    )
    add_reading(parser, "--from")
    parser.add_argument("--to", "--format", choices=TEXT_FORMATS, help="if the name does not tell")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--solution", action="store_true", help="draw it solved")
    what.add_argument("--saved", action="store_true", help="draw the progress saved in the file")


def run(arguments: argparse.Namespace) -> int:
    puzzle, target = one_puzzle(arguments.source, arguments), arguments.target
    suffix = Path(target).suffix.lower()
    if suffix not in (*IMAGE_SUFFIXES, ".txt", "") and not arguments.to:
        raise InvalidInput(f"cannot draw a {suffix} file; use .svg, .png or .txt")
    grid = _grid(puzzle, arguments)
    if target == "-":
        default = "ansi" if wants_color() and not arguments.json else "text"
        text = render(puzzle, grid, format=arguments.to or default)
        if arguments.to == "svg" and not arguments.json:  # which is UTF-8, whatever the locale
            sys.stdout.buffer.write(f"{text}\n".encode())
        else:
            print(as_json(picture=text) if arguments.json else text)
        return Exit.DONE
    if suffix in IMAGE_SUFFIXES and not arguments.to:
        save_image(puzzle, target, grid)
    else:
        write_atomically(
            target, f"{render(puzzle, grid, format=arguments.to or 'text')}\n".encode()
        )
    if arguments.json:
        print(as_json(file=target))
    return Exit.DONE


def _grid(puzzle: Puzzle, arguments: argparse.Namespace) -> Grid | None:
    if arguments.saved and not saved_grid(puzzle):
        raise InvalidInput(f"{arguments.source} holds no saved progress")
    if not arguments.solution:
        return saved_grid(puzzle) if arguments.saved else None
    return valid_goal(puzzle) or with_solution(puzzle, arguments.timeout).goal
