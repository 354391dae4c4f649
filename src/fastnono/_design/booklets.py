"""A set of puzzles as a book to print."""

import os
from collections.abc import Iterable
from dataclasses import replace
from importlib.util import find_spec

from fastnono._base.atomic import write_atomically
from fastnono._base.checks import one_of
from fastnono._base.errors import Contradiction, InvalidInput, SolveTimeout
from fastnono._design.grading import grade
from fastnono._drawing.sheet import Sheet
from fastnono._model.puzzle import Puzzle, as_puzzle, valid_goal
from fastnono._solving.single import solve

PUZZLE_CELL, SOLUTION_CELL = 16, 5  # points
GRADING_SECONDS = 10  # after which a puzzle surely needs search


def save_booklet(
    puzzles: Iterable[Puzzle],
    path: str | os.PathLike[str],
    *,
    solutions: bool = True,
    paper: str = "a4",
) -> None:
    """Writes a PDF of titled and graded puzzles, with their solutions at the back.

    `paper` is "a4" or "letter".

    >>> import importlib.util
    >>> if importlib.util.find_spec("reportlab"):
    ...     save_booklet([Puzzle.from_grid(["##", "#."])], "book.pdf")
    """
    if not find_spec("reportlab"):
        raise ImportError(
            "PDF files need ReportLab: run `pip install reportlab`, "
            "or install fastnono's extra `pdf`"
        )
    from fastnono._drawing.pdf import PAPERS, Book, Figure

    book = Book(one_of(paper.lower() if isinstance(paper, str) else paper, "paper", PAPERS))
    name, questions, answers = os.fsdecode(path), [], []
    for number, puzzle in enumerate(map(as_puzzle, puzzles), 1):
        sheet = Sheet.of(puzzle, None)
        title = f"{number}. {sheet.title}".strip()
        try:
            note = f"{puzzle.width} \u00d7 {puzzle.height}, grade: {_grade(puzzle)}"
            if solutions:
                solved = Sheet.of(puzzle, valid_goal(puzzle) or solve(puzzle))
                answers.append(Figure(solved.without_clues(), title, "", SOLUTION_CELL))
        except Contradiction as error:
            error.args = (f"puzzle {number}: {error}",)
            raise
        questions.append(Figure(replace(sheet, title=""), title, note, PUZZLE_CELL))
    if not questions:
        raise InvalidInput("a booklet needs at least one puzzle")
    book.add_part(questions)
    if solutions:
        book.add_part(answers, "Solutions")
    write_atomically(name, book.data())


def _grade(puzzle: Puzzle) -> str:
    try:
        return grade(puzzle, timeout=GRADING_SECONDS).method
    except SolveTimeout:
        return "search"
