"""fastnono line"""

import argparse
import sys

from fastnono import Contradiction, overlap, solve_line
from fastnono._cli.output import Exit, as_json
from fastnono._cli.questions import (
    Question,
    add_question,
    answer_each,
    check_question,
    lines_of_file,
    report,
    typed_question,
)

METHODS = {"line": solve_line, "overlap": overlap}


def configure(parser: argparse.ArgumentParser) -> None:
    add_question(parser)
    parser.add_argument(
        "--method",
        choices=METHODS,
        default="line",
        help="line, the default, finds every forced cell; overlap finds only those that show when "
        "the blocks are pushed to either end",
    )


def run(arguments: argparse.Namespace) -> int:
    def answer(question: Question) -> int:
        place = question.place("number")
        try:
            solved = METHODS[arguments.method](question.clue, question.line)
        except Contradiction as error:
            reason = question.shortage() or str(error)
            if arguments.json:
                print(as_json(**place, line=None))
            return report(Contradiction(reason), question.number, arguments)
        print(as_json(**place, line=solved) if arguments.json else solved)
        return Exit.DONE

    check_question(arguments)
    if arguments.file is None:
        return answer(typed_question(arguments))
    return max(answer_each(lines_of_file(arguments), answer, arguments, sys.stdout))
