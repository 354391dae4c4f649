"""fastnono make"""

import argparse
import re
import sys
from operator import ne
from pathlib import Path

from fastnono import Grid, Puzzle, grade, repair, save_image
from fastnono._base.checks import METHODS
from fastnono._base.errors import show
from fastnono._cli.arguments import positive, seconds
from fastnono._cli.console import wants_color
from fastnono._cli.display import json_rows, picture
from fastnono._cli.output import Exit, as_json
from fastnono._cli.writing import add_target_format, write_book, write_puzzles
from fastnono._drawing import IMAGE_SUFFIXES
from fastnono._formats.files import format_to_write
from fastnono._model.grid import cells_of
from fastnono._model.puzzle import replaced


def _size(text: str) -> dict[str, int | None]:
    found = re.fullmatch(r"(?i)([0-9]{1,9})?(?:x([0-9]{1,9})?)?", text)
    if not found or not any(found.groups()):
        raise argparse.ArgumentTypeError(
            f"expected a size such as 30x20, 30 or x20, not {show(text)}"
        )
    return {"width": found[1] and int(found[1]), "height": found[2] and int(found[2])}  # type: ignore[dict-item]


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("picture", metavar="PICTURE", help="any image that Pillow opens")
    add("--size", type=_size, default={}, metavar="WxH", help="one side alone keeps the shape")
    add("--colors", type=positive, default=1, metavar="N", help="besides the background")
    add("--threshold", type=float, metavar="T", help="fill what is darker: 0 to 255, or a share")
    add("--crop", action="store_true", help="cut away the plain border")
    add("--method", choices=METHODS, default="line", help="a ceiling: an easier grade may do")
    add("--seed", type=int, default=0)
    add("--timeout", type=seconds, metavar="SECONDS")
    add("--output", metavar="F", help="a puzzle file, or .svg, .png, .html or .pdf")
    add_target_format(parser)


def run(arguments: argparse.Namespace) -> int:
    target = arguments.output
    is_drawn = target and target.lower().endswith((*IMAGE_SUFFIXES, ".pdf"))
    format = format_to_write(target, arguments.target_format) if target and not is_drawn else None
    options = {name: getattr(arguments, name) for name in ("colors", "threshold", "crop")}
    drawn = Puzzle.from_image(arguments.picture, **arguments.size, **options)
    drawn = replaced(drawn, metadata={"title": Path(arguments.picture).stem})
    puzzle = repair(drawn, method=arguments.method, seed=arguments.seed, timeout=arguments.timeout)
    assert drawn.goal and puzzle.goal  # noqa: PT018
    changed = sum(map(ne, cells_of(drawn.goal), cells_of(puzzle.goal)))
    found = grade(puzzle, timeout=arguments.timeout)
    if format:
        write_puzzles([puzzle], format, target)
    elif target and target.lower().endswith(".pdf"):
        write_book([puzzle], target)
    elif target:
        save_image(puzzle, target)
    _report(
        puzzle,
        puzzle.goal,
        arguments,
        changed=changed,
        method=found.method,
        effort=found.effort,
        stars=found.stars,
    )
    return Exit.DONE


def _report(puzzle: Puzzle, goal: Grid, arguments: argparse.Namespace, **facts: object) -> None:
    stream = sys.stderr if arguments.output == "-" else sys.stdout
    if arguments.json:
        print(as_json(grid=json_rows(goal), **facts), file=stream)
        return
    print(picture(puzzle, goal, colored=wants_color()), file=stream)
    summary = "changed {changed} of {0} cells; grade: {method}, effort {effort}, stars {stars}"
    print(
        f"{goal.width}x{goal.height};",
        summary.format(goal.width * goal.height, **facts),
        file=stream,
    )
