"""A set of puzzles as a book to print."""

import os
import warnings
from collections.abc import Iterable
from dataclasses import replace
from importlib.util import find_spec
from typing import Any

from fastnono._base.atomic import write_atomically
from fastnono._base.checks import one_of
from fastnono._base.errors import Contradiction, InvalidInput, NotUnique, SolveTimeout, show
from fastnono._design.grading import MOST_STARS, grade
from fastnono._drawing.sheet import Sheet
from fastnono._model.puzzle import Puzzle, as_puzzle, clue_colors, color_names, valid_goal
from fastnono._solving.single import check, solve

PAPERS = {"a4": (210, 297), "a5": (148, 210), "letter": (215.9, 279.4)}  # millimetres
PUZZLE_CELLS, SOLUTION_CELLS = (15, 28), (4.5, 14)  # points; see Figure
CHECKING_SECONDS = 10  # for a puzzle
RULES = (
    "Fill in cells to find a picture. The numbers beside a row, or above a column, are the lengths "
    "of its blocks of filled cells, in order. At least one empty cell lies between two blocks."
)
COLOR_RULES = " In colour, each number has its block's colour, and blocks of two colours may touch."
DOUBTS = {"multiple": "has several solutions", "timeout": "may have several solutions"}


def save_booklet(
    puzzles: Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    solutions: bool = True,
    paper: str | tuple[float, float] = "a4",
    cover: str | None = None,
    titles: bool = False,
    font: str | os.PathLike[str] | None = None,
) -> None:
    """Writes a PDF book of puzzles, with the rules and stars.

    Parameters
    ----------
    puzzles : iterable of Puzzle
        In order.
    path : str or path
        The file.
    solutions : bool
        Whether they follow, with the puzzles' titles.
    paper : str or (float, float)
        `"a4"`, `"a5"`, `"letter"`, or a width and a height in millimetres.
    cover : str, optional
        The book's title, for a cover.
    titles : bool
        Whether the puzzles show their titles too, which may give the picture away.
    font : str or path, optional
        A TrueType font for the texts. The one built in has Latin, Greek and Cyrillic.

    Raises
    ------
    Contradiction
        If a puzzle has no solution.
    InvalidInput
        If a text has a letter that the font lacks, or needs shaping or right-to-left order.

    Warns
    -----
    UserWarning
        If a puzzle may have several solutions, or clues below 6 points.

    Examples
    --------
    >>> import importlib.util
    >>> if importlib.util.find_spec("reportlab"):
    ...     save_booklet([Puzzle.from_grid(["##", "#."])], "book.pdf", cover="Corners")
    """
    if not find_spec("reportlab"):
        raise ImportError(
            "PDF files need ReportLab: run `pip install reportlab`, "
            "or install fastnono's extra `pdf`"
        )
    from fastnono._drawing.pdf import Book, Figure

    if not isinstance(cover, str | None):
        raise TypeError(f"cover must be the book's title, not {show(cover)}")
    book, questions, answers = Book(_points(paper), cover or "Nonograms", font), [], []
    for number, puzzle in enumerate(map(as_puzzle, puzzles), 1):
        sheet, notes = Sheet.of(puzzle, None), _doubts(puzzle, number)
        titled = f"Puzzle {number}: {sheet.title}" if sheet.title else f"Puzzle {number}"
        about = f"{puzzle.width} \u00d7 {puzzle.height} \u00b7 {_stars(puzzle)}"
        captions = [titled if titles else f"Puzzle {number}", about, *notes]
        questions.append(
            Figure(replace(sheet, title=""), captions, _key(puzzle, sheet), PUZZLE_CELLS)
        )
        if solutions:
            solved = Sheet.of(puzzle, valid_goal(puzzle) or solve(puzzle)).without_clues()
            answers.append(Figure(solved, [titled, *notes], [], SOLUTION_CELLS))
    if not questions:
        raise InvalidInput("a booklet needs at least one puzzle")
    if cover:
        example = Puzzle.from_grid(".#.#./#####/#####/.###./..#..")
        subtitle = f"{len(questions)} nonograms" if len(questions) > 1 else "1 nonogram"
        book.add_cover(cover, subtitle, Sheet.of(example, example.goal))
    has_colors = any(figure.key for figure in questions)
    book.add_part(questions, "The rules", RULES + COLOR_RULES if has_colors else RULES)
    if solutions:
        book.add_part(answers, "Solutions")
    write_atomically(os.fsdecode(path), book.data())


def _points(paper: Any) -> tuple[float, float]:
    if isinstance(paper, str):
        paper = PAPERS[one_of(paper.lower(), "paper", PAPERS)]
    if not isinstance(paper, tuple | list) or len(paper) != 2:
        raise TypeError(f"paper is a name, or (width, height) in millimetres; not {show(paper)}")
    if not all(70 <= side <= 5000 for side in paper):
        raise InvalidInput(f"the paper's sides must be from 70 to 5000 mm, not {show(paper)}")
    return paper[0] * 72 / 25.4, paper[1] * 72 / 25.4


def _doubts(puzzle: Puzzle, number: int) -> list[str]:
    """Warns unless the puzzle is unique, and returns the notes for its page."""
    verdict = check(puzzle, timeout=CHECKING_SECONDS).verdict
    if verdict == "impossible":
        raise Contradiction(f"puzzle {number}: it has no solution")
    if verdict == "unique":
        return []
    warnings.warn(f"puzzle {number} {DOUBTS[verdict]}", NotUnique, stacklevel=3)
    return [
        f"Not unique: it {DOUBTS[verdict]}" if verdict == "multiple" else "It may not be unique"
    ]


def _stars(puzzle: Puzzle) -> str:
    try:
        stars = grade(puzzle, timeout=CHECKING_SECONDS).stars or MOST_STARS
    except SolveTimeout:
        stars = MOST_STARS
    return ("\u2605" * stars).ljust(MOST_STARS, "\u2606")


def _key(puzzle: Puzzle, sheet: Sheet) -> list[tuple[str, str]]:
    names = color_names(puzzle)
    colors = sorted(clue_colors(puzzle)) if sheet.has_colors else []
    return [(sheet.palette[color], names.get(color, f"colour {color}")) for color in colors]
