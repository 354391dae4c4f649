"""Tells a puzzle with a fault from a file that is about something else."""

import re

from fastnono._base.atomic import suffix_of
from fastnono._base.errors import FormatError
from fastnono._formats.source import Source

# No other kind of file has these names. `.g`, `.mk`, `.xml` and the like have other uses.
OWN_SUFFIXES = {".non", ".nonpack", ".nin", ".pbn", ".gno", ".pbm"}

# A key such as `rows` or `row_clues`, and then the start of its lists of numbers.
ROW_KEY = re.compile(
    r"""(?ix) \b row [\w-]{,30}+ ["']?+ [ \t]*+ [:=]
    (?: [\s"'|>-]*+ (?: [\[({] [\s"']*+ ){2}  [\d\]?]    # rows = [[1
      | [\s"'|>-]*+ \[ [\s"']*+ \d                       # rows: ["1 2"
      | [ \t"'|>]*+ \n [\s-]*+ \d                        # rows: and then lines of numbers
      | [ \t"']*+ \d++ [ ,]++ \d                         # rows = 1 2, 3
    )"""
)
LABEL = r"(?im)^\W{{,4}}{}\w*+(?:[ _-]\w++)?+[\W\d]{{,8}}$"
OTHER_SIGNS = re.compile(
    r"""(?imx) <puzzleset\b | <clues\b | ipuz\.org/nonogram
    | ^ \S* [?&] nonogram\w*/                                   # a link to puzz.link
    | ^ \d++ x \d++ : (?: [\d./] | \w++ [./] \d )               # a game ID
    | \b col(?:umn)?s ["']?+ [ ]*+ [:=] \s*+ \[ \s*+ \[ \s*+ \d  # "columns": [[1
    | ^ : [ ]*+ (?: rows | columns ) [ ]*+ $                    # a section of .g
    | \b rows \s*+ = \s*+ \[\|                                  # a table of .dzn
    | \b (?: maxlen | row_rule_len ) \s*+ = \s*+ \d++ ; \s*+ (?: \Z | row | col )
    """
)
OTHER_IPUZ_KIND = re.compile(r"(?i)ipuz\.org/(?!v\d|nonogram)\w++#")  # such as a crossword


def tries_to_be_puzzle(content: str | bytes, name: str) -> bool:
    """Tells whether a file that could not be read was plainly meant as a puzzle.

    It was if its name or its keys say so, or if most of its lines are whole numbers or cells.
    """
    if suffix_of(name) in OWN_SUFFIXES:
        return True
    try:
        source = Source(content)
        lines = [text for _, text in source.lines if text]
    except FormatError:  # it is damaged or huge, and must not vanish from a folder's report
        return True
    text = source.text
    if ROW_KEY.search(text) or OTHER_SIGNS.search(text):
        return True
    if suffix_of(name) == ".ipuz":
        return not OTHER_IPUZ_KIND.search(text)
    data = [line for line in lines if set(line) <= set("0123456789 \t,;|[](){}.#?*xX")]
    data = [line for line in data if _is_numbers_or_cells(line)]
    has_labels = all(re.search(LABEL.format(side), text) for side in ("row", "col"))
    return len(data) >= 2 and (has_labels or 2 * len(data) > len(lines))


def _is_numbers_or_cells(line: str) -> bool:
    signs = set(line)
    if signs & set("0123456789"):
        return not re.search(r"\d\.\d*[1-9]|[2-9]\d{4}", line)  # as measurements have
    return bool(signs & set(".#xX"))
