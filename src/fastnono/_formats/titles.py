"""The title that may stand above a file's data. A line that holds clues or a key is never one."""

import re
from collections.abc import Callable, Sequence

from fastnono._base.errors import FormatError, show
from fastnono._formats.source import Line, Source, without_comments

PICTURE_KEYS = (
    "goal solution answer picture image pixels bitmap grid matrix board cells pattern puzzle data"
).split()

# These patterns are compiled on first use, which most files never come to.
GIVENS_NAME = r"""
    (?: givens? | init(?:ial)? | pre[ _-]?(?:filled|set) | known | fixed | content )
    (?: [ _-]? (?:cells|grid|board|state) )?
"""
_GIVENS_KEY = rf"""(?ix) \W*+ (?:\w++[. ])? {GIVENS_NAME} ["']?+ \s*+ [:=]
    \s*+ (?: [\[({{] | [-01\#.?_*x,;/|"'\s]*+ $ )     # lists, cells or nothing, but not words
"""
_BARE_GIVENS_KEY = r"""(?ix) givens [-01\#.?,/"'\s]*+ $"""  # with no colon, as .non has its keys
_CLUE_KEY = r"""(?ix) \W*+ (?:\w++\.)? (?: rows? | col(?:umn)?s? )
    (?: [ _-]? (?:clues?|hints?|numbers|rules|constraints) )?
    \W++ \d++ (?: \W++ \d++ )++ \W*+ $         # rows: 3 2,1 4 but not "Rows: 10"
"""
_LISTS = r"""(?x) [\[({] \s*+ [\[({] \s*+ \d   # [[4
    | \d \s*+ []}] [\s,]*+ [\[{] \s*+ \d       # 4], [2
"""
_ONE_LINE_PUZZLE = r"(?i)(?<!\d)\d++x\d++:[\d.]*+/|[?&]nonogram\w*+/"


def holds_givens(text: str) -> bool:
    """Tells whether a line has a key for givens, or cells such as `?#./???` that are no word."""
    if re.match(_GIVENS_KEY, text) or re.match(_BARE_GIVENS_KEY, text):
        return True
    if "?" not in text:
        return False
    if not text.strip("#.?/ "):
        return bool(text.strip("? "))
    signs = re.findall(r"[#.?/]{3,}+", text)
    return any("?" in cells and ("#" in cells or "/" in cells) for cells in signs)


def holds_clues(text: str) -> bool:
    return bool(
        re.match(_CLUE_KEY, text) or re.search(_LISTS, text) or re.search(_ONE_LINE_PUZZLE, text)
    )


def check_title(text: str, line: int | None = None) -> None:
    """Refuses a line that would be passed over, if the puzzle needs it."""
    if holds_givens(text):
        raise FormatError(
            f"{show(text)} seems to hold givens, which cannot be read here; use JSON", line=line
        )
    if holds_clues(text):
        raise FormatError(
            f"{show(text)} seems to hold clues, but they cannot be read here; "
            "give the rows and the columns the same layout",
            line=line,
        )


def split_title(
    lines: Sequence[Line], is_data: Callable[[str], object]
) -> tuple[dict[str, str], Sequence[Line]]:
    """Returns the metadata from the text above the data, and the lines from the data on."""
    start = next((i for i, (_, text) in enumerate(lines) if is_data(text)), len(lines))
    above = [line for line in without_comments(lines[:start]) if line[1]]
    for number, text in above:
        check_title(text, number)
    numbers = [number for number, text in above if re.fullmatch(r"\d[\d\s,]*+", text)]
    if len(numbers) > 2:  # two may be a size
        raise FormatError(
            "these lines seem to hold clues, in another layout than those below", line=numbers[0]
        )
    return {"title": above[0][1]} if above else {}, lines[start:]


def as_typed(text: str) -> str:
    """Takes out what pasting from a page brings along: code fences and no-break spaces."""
    return re.sub(r"(?m)^```.*", "", text).replace("\u00a0", " ")


def below_title(
    source: Source, start: str, fault: type[FormatError] = FormatError
) -> tuple[str, int]:
    """Returns the text from the first line that matches `start`, and how many lines are above.

    It raises a `fault` if any of those is no title.
    """
    found = re.search(rf"(?mi)^(?=[^\S\n]*+(?:{start}))", source.text)
    if not found or not found.start():
        return source.text, 0
    above = source.text[: found.start() - 1].split("\n")
    try:
        split_title(list(enumerate(map(str.strip, above), 1)), lambda _: False)
    except FormatError as error:
        raise fault(error.reason, line=error.line) from None
    return source.text[found.start() :], len(above)
