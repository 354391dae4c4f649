"""fastnono line"""

import argparse

from fastnono import Contradiction, overlap, solve_line
from fastnono._cli.arguments import add_clue_and_line, read_clue, read_line, shortage
from fastnono._cli.output import Exit, as_json

METHODS = {"line": solve_line, "overlap": overlap}


def configure(parser: argparse.ArgumentParser) -> None:
    add_clue_and_line(parser)
    parser.add_argument("--method", choices=METHODS, default="line")


def run(arguments: argparse.Namespace) -> int:
    clue, line = read_clue(arguments.clue), read_line(arguments.line)
    try:
        solved = METHODS[arguments.method](clue, line)
    except Contradiction as error:
        if arguments.json:
            print(as_json(line=None))
        raise Contradiction(shortage(clue, line) or str(error)) from None
    print(as_json(line=solved) if arguments.json else solved)
    return Exit.DONE
