"""Reads what a program printed: its pictures, and its verdict in words or in DIMACS lines."""

import re
import signal
from typing import NamedTuple

from fastnono import Puzzle
from fastnono._bench.answers import Claim, Picture, as_picture
from fastnono._bench.tasks import GaveUp, NoAnswer, OutOfTime

END = r"(?=[ \t]*(?:$|[^\w\s]))"  # of a phrase: "unique" is a verdict, but "unique lines" is not
IS_FALSE = r"\W{1,4}(?:false|no)\b(?![ \t]+\w)"  # as in "unique: false"
# Verdicts, pbnsolve's among them, by the number of solutions that each claims.
MULTIPLE = rf"""
    \b(?: (?:multiple|alternate) \s (?:solution|answer|found) | multiple {END} | ambiguous
        | no[nt][ -]?unique | unique {IS_FALSE} )"""
IMPOSSIBLE = rf"""
    \b(?: no \s (?:solution|placement) | impossible (?! \s to \s (?!solve))
        | unsat(?:isfiable)?\b | unsolvable
        | contradic?tion (?:\s found)? {END} )"""  # pbnsolve's brief verdict lacks the second c
UNIQUE = rf"""
    \b unique (?: {END}
        | (?:ly)? \s (?:solution|solvable|line\b|logical|trivial|depth|in \s \d) )"""
VERDICTS = [
    (solutions, re.compile(pattern, re.IGNORECASE | re.MULTILINE | re.VERBOSE))
    for solutions, pattern in ((2, MULTIPLE), (0, IMPOSSIBLE), (1, UNIQUE))
]
OUT_OF_TIME = re.compile(
    r"(?im)\btime ?out\b|\btimed out|out of time|time limit (?:exceeded|reached)|^[sc] UNKNOWN$"
)
STALLED = re.compile(r"(?i)\b(?:stalled|partial solution)")
STOPPED = re.compile(r"(?i)stopped with solution|\bsolvable")  # without looking for a second
FAILED = re.compile(r"(?im)^\W*usage\b|^Traceback \(|^Exception in thread|\bpanicked at\b")

# These may hold a verdict's words, and are no verdicts.
# "Found Contradiction: 3" is a statistic, but "Multiple solutions: 2" is not.
STATISTIC = re.compile(
    r"(?i)\b[a-z][a-z -]{0,60}(?<!solution)(?<!solutions)(?<!exceeded)[:=][ \t]*\d"
)
TIME_SETTING = re.compile(r"(?i)\btime ?out *(?:=|of\b|set\b)(?!.*(?:exceeded|reached|expired))")
DENIAL = re.compile(
    rf"(?i)\b(?:not? (?:multiple|ambiguous)|(?:multiple(?: solutions)?|ambiguous){IS_FALSE})"
)
COMMENT = re.compile(r"c (?!UNKNOWN$)")  # of a SAT solver
OPTION = re.compile(r"(?<!\w)--?\w[\w-]*")

CELLS = str.maketrans("1X*\u2588\u25a00-_", "#####...", " \t|,")
SATISFIABLE = re.compile(r"(?m)^s SATISFIABLE")
BAD_USAGE, CANNOT_RUN = 2, 126  # exit statuses; those after the second are a shell's too


class Printout(NamedTuple):
    status: int
    output: str
    errors: str = ""

    def last_words(self) -> str:
        lines = (self.errors.strip() or self.output.strip()).splitlines()
        return f", after the line {lines[-1].strip()!r}" if lines else ""


def true_variables(printout: Printout) -> set[int] | None:
    """Returns the model in a SAT solver's `v` lines, or None if it printed none."""
    lines = re.findall(r"(?m)^v[ \t]+([-\d \t]+)$", printout.output)
    if not (SATISFIABLE.search(printout.output) and lines):
        return None
    return {int(literal) for literal in " ".join(lines).split() if literal.isdigit()}


def claim_in(printout: Printout, puzzle: Puzzle, wanted: int) -> Claim:
    """Returns what a program claims. It raises an exception that says why, if it gave no answer."""
    pictures, has_partial = _pictures_in(printout.output, puzzle, wanted)
    if len(pictures) == wanted:
        return Claim(wanted, pictures)

    words = _statements_in(printout)
    is_out_of_cpu = -printout.status == getattr(signal, "SIGXCPU", None)
    has_failed = (
        printout.status == BAD_USAGE
        or not 0 <= printout.status < CANNOT_RUN
        or FAILED.search(words)
    )
    if is_out_of_cpu or (OUT_OF_TIME.search(words) and not FAILED.search(words)):
        raise OutOfTime("it stopped at a time limit of its own")
    if has_failed:
        raise NoAnswer(f"it failed, with status {printout.status}{printout.last_words()}")

    claimed = next((number for number, verdict in VERDICTS if verdict.search(words)), None)
    if claimed == 0 and not pictures:
        return Claim(0)
    if claimed and wanted == 2:
        return Claim(claimed, pictures)
    if STALLED.search(words) or (has_partial and not pictures):
        raise GaveUp("it left cells unknown")
    if wanted == 2 and STOPPED.search(words):
        raise GaveUp("it did not look for a second solution")
    if pictures and printout.status == 0:
        return Claim(1, pictures)
    missing = "verdict" if pictures else "picture"
    raise NoAnswer(
        f"it printed no {missing}, and ended with status {printout.status}{printout.last_words()}"
    )


def _statements_in(printout: Printout) -> str:
    """Returns what a program printed, without the words that only look like a verdict."""
    lines = f"{printout.output}\n{printout.errors}".splitlines()
    text = "\n".join(line for line in lines if not COMMENT.match(line))
    for pattern in (STATISTIC, TIME_SETTING, DENIAL, OPTION):
        text = pattern.sub("", text)
    return text


def _pictures_in(output: str, puzzle: Puzzle, most: int) -> tuple[tuple[Picture, ...], bool]:
    """Returns the last complete pictures that differ, and whether any has unknown cells."""
    has_colors = any(isinstance(block, tuple) for clue in puzzle.rows for block in clue)
    cell = "[.#?a-zA-Z]" if has_colors else "[.#?]"
    row_pattern = re.compile(f"{cell}{{{puzzle.width}}}")
    lines = [
        line
        for line in output.splitlines()
        if row_pattern.fullmatch(line.translate(CELLS))
        if not any(verdict.search(line) for _, verdict in VERDICTS)
    ]
    if any("." in line or "0" in line for line in lines):  # then dashes are rules, and no cells
        lines = [line for line in lines if line.strip().strip("-")]
    rows = [line.translate(CELLS) for line in lines]
    stops = range(len(rows), puzzle.height - 1, -puzzle.height)[:most]
    grids = dict.fromkeys("/".join(rows[stop - puzzle.height : stop]) for stop in stops)
    complete = tuple(as_picture(grid) for grid in grids if "?" not in grid)
    return complete, len(complete) < len(grids)
