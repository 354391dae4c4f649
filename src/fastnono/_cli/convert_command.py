"""fastnono convert"""

import argparse

from fastnono import InvalidInput
from fastnono._base.atomic import suffix_of
from fastnono._cli.arguments import add_force, add_lossy
from fastnono._cli.guard import check_target
from fastnono._cli.inputs import add_reading, open_puzzles
from fastnono._cli.outcomes import goal_warning, with_solution
from fastnono._cli.output import Exit, as_json, say
from fastnono._cli.writing import add_target_format, is_readable, say_left_out, write_puzzles
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats.files import format_to_write
from fastnono._formats.losses import check_lossless


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("source", metavar="IN", help="a puzzle file, or -")
    parser.add_argument(
        "target",
        metavar="OUT",
        help="the file to write, or -; for a format that stores a picture, the puzzle is solved",
    )
    add_reading(parser, "--from")
    add_target_format(parser)
    add_force(parser)
    add_lossy(parser)


def run(arguments: argparse.Namespace) -> int:
    source, target = arguments.source, arguments.target
    if suffix_of(target) in IMAGE_SUFFIXES and not arguments.target_format:
        raise InvalidInput(f"to draw a picture, use: fastnono render IN {target}")
    format = format_to_write(target, arguments.target_format)
    check_target(target, arguments, inputs=[source], is_puzzle=is_readable(format))
    puzzles = list(open_puzzles(source, arguments)[1])
    format.check_holds(puzzles[0])  # before any time is spent on solving it
    if not arguments.lossy:
        check_lossless(puzzles, format)
    for warning in filter(None, map(goal_warning, puzzles)):
        say(f"{source}: warning: {warning}")
    if len(puzzles) == 1 and format.lacks_picture(puzzles[0]):
        puzzles = [with_solution(puzzles[0], arguments.timeout)]
    write_puzzles(puzzles, format, target, lossy=arguments.lossy)
    say_left_out(puzzles, format)
    if arguments.json and target != "-":
        print(as_json(file=target, format=format.name, puzzles=len(puzzles)))
    return Exit.DONE
