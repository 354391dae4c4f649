"""fastnono render"""

import argparse
import re

from fastnono import Contradiction, Grid, InvalidInput, Puzzle, render, save_image
from fastnono._base.atomic import suffix_of
from fastnono._cli.arguments import add_font, add_force, positive
from fastnono._cli.console import wants_color
from fastnono._cli.guard import check_target
from fastnono._cli.inputs import Failure, add_reading, entries, one_puzzle
from fastnono._cli.outcomes import no_solution, with_solution
from fastnono._cli.output import Exit, as_json, complain
from fastnono._cli.standard_input import shown
from fastnono._cli.writing import write_book, write_document
from fastnono._drawing import IMAGE_SUFFIXES, TEXT_FORMATS
from fastnono._model.puzzle import saved_grid, valid_goal


class _Papers(list[str]):
    """The choices of --paper: the names that the help lists, and any size in millimetres."""

    def __contains__(self, paper: object) -> bool:
        return isinstance(paper, tuple) or super().__contains__(paper)


def _paper(text: str) -> str | tuple[float, float]:
    found = re.fullmatch(r"(?i)([0-9]+(?:\.[0-9]+)?)x([0-9]+(?:\.[0-9]+)?)(?:mm)?", text)
    return (float(found[1]), float(found[2])) if found else text.lower()


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "names",
        metavar="FILE",
        nargs="+",
        help="a puzzle, and then perhaps a .svg, .png, .html or .txt file to draw it in; or any "
        "puzzles and folders, and then a .pdf file for a book of them",
    )
    add_reading(parser, "--from")
    add("--to", "--format", choices=TEXT_FORMATS, help="what to draw, if the name does not tell")
    what = parser.add_mutually_exclusive_group()
    what.add_argument("--solution", action="store_true", help="draw it solved")
    what.add_argument("--saved", action="store_true", help="draw the progress saved in the file")
    add("--no-clues", action="store_true", help="draw only the grid")
    add("--cell-size", type=positive, metavar="N", help="make an image's cells N pixels wide")
    add("--no-solutions", action="store_true", help="leave the solutions out of a book")
    add(
        "--paper",
        type=_paper,
        choices=_Papers(["a4", "a5", "letter"]),
        default="a4",
        help="a book's paper, a4 by default; it may also be millimetres, such as 152x229",
    )
    add("--cover", metavar="TEXT", help="give a book a cover, with this title")
    add(
        "--titles",
        action="store_true",
        help="in a book, show the titles above the puzzles, and not only above their solutions",
    )
    add_font(parser)
    add_force(parser)


def run(arguments: argparse.Namespace) -> int:
    *sources, target = arguments.names if len(arguments.names) > 1 else [*arguments.names, "-"]
    suffix = suffix_of(target)
    if suffix != ".pdf" and len(sources) > 1:
        raise InvalidInput("several puzzles can be drawn only to a .pdf file")
    if suffix not in (*IMAGE_SUFFIXES, ".pdf", ".txt", "") and not arguments.to:
        raise InvalidInput(f"cannot draw a {suffix} file; use .svg, .png, .html, .pdf or .txt")
    # A shell's * can put any puzzle last, so here a picture in text is spared as clues are.
    check_target(
        target, arguments, inputs=sources, is_puzzle=False, spare_pictures=not arguments.no_clues
    )
    if suffix == ".pdf":
        return _book(sources, target, arguments)
    puzzle = one_puzzle(sources[0], arguments)
    try:
        grid = _grid(puzzle, arguments)
        if target == "-":
            _print(puzzle, grid, arguments)
        else:
            _save(puzzle, grid, target, arguments)
    except Contradiction:
        return complain(Contradiction(no_solution(puzzle)), shown(sources[0]))
    return Exit.DONE


def _print(puzzle: Puzzle, grid: Grid | None, arguments: argparse.Namespace) -> None:
    format = arguments.to or ("ansi" if wants_color() and not arguments.json else "text")
    text = render(puzzle, grid, format=format, clues=not arguments.no_clues)
    if arguments.json:
        print(as_json(picture=text))
    elif format in ("svg", "html"):
        write_document(f"{text}\n", "-")
    else:
        print(text)


def _save(puzzle: Puzzle, grid: Grid | None, target: str, arguments: argparse.Namespace) -> None:
    clues = not arguments.no_clues
    if suffix_of(target) in IMAGE_SUFFIXES and not arguments.to:
        options = {"cell_size": arguments.cell_size, "font": arguments.font}
        save_image(puzzle, target, grid, clues=clues, **options)
    else:
        text = render(puzzle, grid, format=arguments.to or "text", clues=clues)
        write_document(f"{text}\n", target)
    if arguments.json:
        print(as_json(file=target))


def _book(sources: list[str], target: str, arguments: argparse.Namespace) -> int:
    puzzles = []
    for entry in entries(sources, arguments):
        if isinstance(entry, Failure):
            raise entry.error
        puzzles.append(entry.puzzle)
    options = {name: getattr(arguments, name) for name in ("paper", "cover", "titles", "font")}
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
