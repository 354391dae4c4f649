"""fastnono make"""

import argparse
import re
import sys
from operator import ne

from fastnono import Grade, Grid, Puzzle, grade, repair, save_image
from fastnono._base.atomic import suffix_of
from fastnono._base.checks import METHODS
from fastnono._base.errors import show
from fastnono._cli.arguments import add_font, add_force, add_lossy, positive, seconds
from fastnono._cli.console import wants_color
from fastnono._cli.display import json_rows, picture
from fastnono._cli.guard import check_target
from fastnono._cli.output import Exit, as_json
from fastnono._cli.writing import (
    add_target_format,
    is_readable,
    say_left_out,
    write_book,
    write_puzzles,
)
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats.files import format_to_write
from fastnono._model.grid import cells_of
from fastnono._model.puzzle import replaced


def _size(text: str) -> dict[str, int]:
    found = re.fullmatch(r"(?i)(?P<width>[0-9]{1,9})?(?:x(?P<height>[0-9]{1,9})?)?", text)
    if not found or not any(found.groups()):
        raise argparse.ArgumentTypeError(
            f"expected a size such as 30x20, 30 or x20, not {show(text)}"
        )
    return {side: int(cells) for side, cells in found.groupdict().items() if cells}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("picture", metavar="PICTURE", help="any image that Pillow opens")
    add(
        "--size",
        type=_size,
        default={},
        metavar="WxH",
        help="the size in cells, such as 30x20; one side alone, as 30 or x20, keeps the shape; "
        "by default it fits 30 cells a side",
    )
    add(
        "--colors",
        type=positive,
        default=1,
        metavar="N",
        help="use at most N colours on the background",
    )
    add(
        "--threshold",
        type=float,
        metavar="T",
        help="in one colour, fill what is darker than T, from 0 to 255 or as a share up to 1",
    )
    add("--crop", action="store_true", help="cut away the plain border first")
    add(
        "--method",
        choices=METHODS,
        default="line",
        help="change cells until this method, or a weaker one, solves it; line by default",
    )
    add("--seed", type=int, default=0, metavar="N", help="try other changes of cells")
    add("--timeout", type=seconds, metavar="SECONDS", help="give up if the repair takes longer")
    add("--title", metavar="TEXT", help="the puzzle's title; by default it has none")
    add(
        "--output",
        "-o",
        metavar="FILE",
        help="write a puzzle file, or draw a .svg, .png, .html or .pdf",
    )
    add_target_format(parser)
    add_force(parser)
    add_lossy(parser)
    add_font(parser)


def run(arguments: argparse.Namespace) -> int:
    target, format = arguments.output, None
    if target:
        if suffix_of(target) not in (*IMAGE_SUFFIXES, ".pdf"):
            format = format_to_write(target, arguments.target_format)
        is_puzzle = format is not None and is_readable(format)
        check_target(target, arguments, inputs=[arguments.picture], is_puzzle=is_puzzle)

    options = {name: getattr(arguments, name) for name in ("colors", "threshold", "crop")}
    original = Puzzle.from_image(arguments.picture, **arguments.size, **options)
    if arguments.title:
        original = replaced(original, metadata={"title": arguments.title})
    timeout = arguments.timeout
    puzzle = repair(original, method=arguments.method, seed=arguments.seed, timeout=timeout)
    assert original.goal and puzzle.goal  # noqa: PT018
    changed = sum(map(ne, cells_of(original.goal), cells_of(puzzle.goal)))
    found = grade(puzzle, timeout=timeout)

    if format:
        write_puzzles([puzzle], format, target, lossy=arguments.lossy)
        say_left_out([puzzle], format)
    elif target and suffix_of(target) == ".pdf":
        write_book([puzzle], target, font=arguments.font)
    elif target:
        save_image(puzzle, target, font=arguments.font)
    _report(puzzle, puzzle.goal, changed, found, arguments)
    return Exit.DONE


def _report(
    puzzle: Puzzle, goal: Grid, changed: int, found: Grade, arguments: argparse.Namespace
) -> None:
    stream = sys.stderr if arguments.output == "-" else sys.stdout
    if arguments.json:
        facts = {"method": found.method, "effort": found.effort, "stars": found.stars}
        print(as_json(grid=json_rows(goal), changed=changed, **facts), file=stream)
        return
    print(picture(puzzle, goal, colored=wants_color()), file=stream)
    print(
        f"{goal.width}x{goal.height}; changed {changed} of {goal.width * goal.height} cells; "
        f"grade: {found.method}, effort {found.effort}, stars {found.stars}",
        file=stream,
    )
