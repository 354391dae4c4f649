"""What .nin, .mk and .cwd share: a size, then the row clues and the column clues."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from fastnono._base.errors import FormatError, show
from fastnono._formats.clue_text import GIVENS, Section, read_clue, read_size, total, words_of
from fastnono._formats.source import COMMENT_STARTS, Line, Source, WrongSyntax, without_comments
from fastnono._formats.titles import check_title, split_title
from fastnono._model.puzzle import Puzzle, replaced


def each_counted(source: Source, *, height_first: bool) -> Iterator["Counted"]:
    """Yields several puzzles if each has a size and exactly its clues, and else all as one."""
    lines = source.lines
    clues = [i for i, (_, text) in enumerate(lines) if is_numbers(text)]
    starts, done = [0], 0
    while done < len(clues):
        size = words_of(lines[clues[done]][1])
        used = 2 if len(size) == 1 and done + 1 < len(clues) else 1
        size += words_of(lines[clues[done + 1]][1]) if used == 2 else []
        if len(size) != 2 or not all(side.isdecimal() and len(side) < 5 for side in size):
            break
        done += used + int(size[0]) + int(size[1])
        starts.append(clues[done - 1] + 1 if done < len(clues) else len(lines))
    if source.is_guessed:
        if done != len(clues) or len(starts) < 3 or _are_clues_of_one(lines):
            raise WrongSyntax("expected several puzzles, each with its size")
        source.assume_layout("the width and the height, the rows, then the columns")
    if done != len(clues) or not clues:
        starts = [0, len(lines)]
    for start, stop in pairwise(starts):
        yield Counted(lines[start:stop], height_first=height_first)


def _are_clues_of_one(lines: Sequence[Line]) -> bool:
    """Tells whether what reads as several puzzles of one cell is rather one with blocks of 1."""
    clues = {tuple(words_of(text)) for _, text in lines if is_numbers(text)}
    has_divider = any(text in ("#", "&") for _, text in lines)
    return clues == {("1",)} or (has_divider and clues <= {("1",), ("1", "1")})


def _may_be_size(text: str, clues: int) -> bool:
    """Tells whether two numbers call for at most a clue or two more than there are."""
    sides = [int(word) for word in words_of(text) if word.isdecimal() and len(word) < 5]
    return len(sides) == 2 and min(sides) > 1 and sum(sides) <= clues + 2


def is_numbers(text: str) -> bool:
    words = words_of(text)
    return bool(words) and all(word.lstrip("-").isdecimal() for word in words)


class Counted:
    def __init__(self, lines: Sequence[Line], *, height_first: bool) -> None:
        self.metadata, lines = split_title(lines, is_numbers)
        size: list[str] = []
        used = 0
        while len(size) < 2 and used < len(lines):
            size += words_of(lines[used][1])
            used += 1
        number = lines[0][0] if lines else None
        if len(size) != 2:
            raise FormatError(f"expected the size, found {show(' '.join(size))}", line=number)
        width, height = reversed(size) if height_first else size
        self.width, self.height = read_size(width, height, number)
        self.body = lines[used:]

    def puzzle(self, lines: Sequence[Line]) -> Puzzle:
        lines, count = without_comments(lines), self.height + self.width
        filled = [line for line in lines if line[1]]
        section = Section(filled[:count] if len(filled) > count else lines, count, "row and column")
        clues = list(map(read_clue, section.lines))
        rows, columns = clues[: self.height], clues[self.height :]
        section.confirm(rows, columns)
        if len(filled) > count and total(rows) != total(columns):
            raise FormatError(
                f"expected {count} row and column clues, found {len(filled)}", line=filled[count][0]
            )
        puzzle = Puzzle(rows=rows, columns=columns, metadata=self.metadata)
        below = [line for line in self.body if line[0] > section.lines[-1][0]]
        return self.with_answer(puzzle, below) if any(text for _, text in below) else puzzle

    def with_answer(self, puzzle: Puzzle, below: Sequence[Line]) -> Puzzle:
        """Takes a picture below the clues as the goal, if it solves them.

        It refuses any other picture, and a further puzzle. It passes over a few stray clues, as
        the programs that wrote them do.
        """
        from fastnono._formats.answers import split_answer  # which few files need

        split = split_answer(self.body)
        if split and split[1] == puzzle:
            return replaced(puzzle, goal=split[1].goal)
        numbers = [line for line in below if is_numbers(line[1])]
        if len(numbers) > 6 and _may_be_size(numbers[0][1], len(numbers) - 1):
            raise FormatError(
                "there seem to be several cases, but this size does not match the clues below it",
                line=numbers[0][0],
            )
        for number, text in below:
            if re.fullmatch(r"(?=.*[.?])[.?#\s]{2,}", text) and text != "...":
                raise FormatError(f"in {show(text)}, {GIVENS}", line=number)
            if not text.startswith(COMMENT_STARTS):
                check_title(text, number)
        return puzzle

    def has_separator(self) -> bool:
        """Tells whether a lone "#" follows the row clues, with or without their blank lines."""
        for i, (_, text) in enumerate(self.body):
            if text == "#" and i <= 4 * self.height:
                before = [text for _, text in without_comments(self.body[:i])]
                if self.height in (len(before), len(before) - before.count("")):
                    return True
        return False
