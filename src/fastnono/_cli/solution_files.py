"""`solve --output` with an image or a puzzle file, which holds one solution."""

import argparse

from fastnono import InvalidInput, save_image
from fastnono._base.atomic import suffix_of
from fastnono._cli.batch import STATUS
from fastnono._cli.guard import check_target
from fastnono._cli.inputs import one_puzzle, typed_puzzle
from fastnono._cli.outcomes import outcome_of
from fastnono._cli.output import say
from fastnono._cli.writing import say_left_out, write_puzzles
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats import BY_SUFFIX, Holds
from fastnono._formats.losses import check_lossless
from fastnono._model.puzzle import replaced


def holds_one_solution(name: str) -> bool:
    return suffix_of(name) in (*IMAGE_SUFFIXES, ".pdf", *BY_SUFFIX)


def save_solution(arguments: argparse.Namespace) -> int:
    target, suffix = arguments.output, suffix_of(arguments.output)
    if suffix in (".html", ".pdf"):
        raise InvalidInput(f"for a page to play or a book, use: fastnono render FILE {target}")
    if len(arguments.files) > 1 or arguments.all or arguments.steps:
        raise InvalidInput(f"a {suffix} file takes one solution; write several to a .txt file")
    format = None if suffix in IMAGE_SUFFIXES else BY_SUFFIX[suffix]
    if format:
        format.check_writable()
        if Holds.GOAL not in format.holds:
            raise InvalidInput(f"a {suffix} file cannot hold a solution")
    check_target(target, arguments, inputs=arguments.files, is_puzzle=format is not None)
    puzzle = (
        one_puzzle(arguments.files[0], arguments) if arguments.files else typed_puzzle(arguments)
    )
    if format and not arguments.lossy:  # before any time is spent on solving it
        check_lossless([puzzle], format)
    verdict, grid, message = outcome_of(puzzle, arguments.method, arguments.timeout, arguments.jobs)
    if message:
        say(message)
    if format and verdict == "solved":
        solved = [replaced(puzzle, goal=grid)]
        write_puzzles(solved, format, target, lossy=arguments.lossy)
        say_left_out(solved, format)
    elif grid and not format:
        save_image(puzzle, target, grid, font=arguments.font)
    return STATUS[verdict]
