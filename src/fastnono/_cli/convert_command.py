"""fastnono convert"""

import argparse

from fastnono import Contradiction, InvalidInput, Puzzle, SolveTimeout, check
from fastnono._cli.inputs import add_reading, no_solution, open_puzzles, warn_of_wrong_goal
from fastnono._cli.output import Exit, as_json, say
from fastnono._cli.writing import add_target_format, write_puzzles
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats import Holds
from fastnono._formats.files import format_to_write
from fastnono._model.palette import WHITE
from fastnono._model.puzzle import replaced


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a puzzle file, or -")
    parser.add_argument("target", metavar="OUT", help="a file, or -")
    add_reading(parser, "--from")
    add_target_format(parser)


def run(arguments: argparse.Namespace) -> int:
    if arguments.target.lower().endswith(IMAGE_SUFFIXES) and not arguments.target_format:
        raise InvalidInput(f"to draw a picture, use: fastnono render IN {arguments.target}")
    format = format_to_write(arguments.target, arguments.target_format)
    puzzles = list(open_puzzles(arguments.source, arguments)[1])
    format.check_holds(puzzles[0])
    for puzzle in puzzles:
        warn_of_wrong_goal(arguments.source, puzzle)
    if len(puzzles) == 1 and format.lacks_picture(puzzles[0]):
        puzzles = [with_solution(puzzles[0], arguments.timeout)]
    write_puzzles(puzzles, format, arguments.target)
    if Holds.BACKGROUND not in format.holds and any(
        p.palette.get(0, WHITE) != WHITE for p in puzzles
    ):
        say(f"warning: the {format.name} format cannot keep the background's colour")
    if arguments.json and arguments.target != "-":
        print(as_json(file=arguments.target, format=format.name, puzzles=len(puzzles)))
    return Exit.DONE


def with_solution(puzzle: Puzzle, timeout: float | None) -> Puzzle:
    """The puzzle with a goal that solves it. Warns unless that is known to be the only one."""
    report = check(puzzle, timeout=timeout)
    if report.verdict == "impossible":
        raise Contradiction(no_solution(puzzle))
    if not report.solutions:
        raise SolveTimeout("the time ran out before a solution was found")
    if report.verdict != "unique":
        doubt = "is not" if report.verdict == "multiple" else "may not be"
        say(f"warning: the solution {doubt} unique; using the first that was found")
    return replaced(puzzle, goal=report.solutions[0])
