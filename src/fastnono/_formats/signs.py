"""The test by which each reader knows a text that may be its own, with an example.

A *mark* puts a file plainly in a format, unless its parser finds other syntax. A file with no mark
is offered to each reader that finds its *hint*. All look at how some line starts, in any case.
YAML and TOML have both: their clues are a mark, and a picture alone is only a hint.
"""

import re
from collections.abc import Callable

from fastnono._formats.color_names import BASIC
from fastnono._formats.puzzlink import LINK
from fastnono._formats.titles import PICTURE_KEYS

# A key that starts with "row" or "col", in quotes or not, such as `"row_clues"`.
KEY = r"""["']?+ (?:row|col) [\w-]*+ ["']?+ [ \t]*+"""
PICTURE_KEY = f"(?: {'|'.join(PICTURE_KEYS)} )"


def _starts_a_line(pattern: str, text: str) -> bool:
    """Tells whether a line starts with a verbose pattern, after any indentation."""
    return bool(re.search(rf"(?imx) \n [^\S\n]*+ (?: {pattern} )", f"\n{text}"))


def _starts_the_text(pattern: str, text: str) -> bool:
    """Tells whether a verbose pattern starts the first line that is no comment and no `---`."""
    return bool(re.match(rf"(?ix) (?: \s++ | [\#%] .*+ | --- )*+ (?: {pattern} )", text))


def is_xml(text: str) -> bool:
    """Looks for the start of a document. That of an HTML page counts, to be refused by name.

    >>> is_xml("<puzzleset>")
    True
    """
    return _starts_a_line(r"< (?: \?xml | puzzle | html | !doctype )", text)


def is_json(text: str) -> bool:
    """Looks for an object with a quoted key: alone, in a list, or in ipuz's wrapper.

    >>> is_json('[{"rows": [[1]], "columns": [[1]]}]')
    True
    """
    wrapper = r"ipuz \s*+ \( \s*+ | \[ \s*+"
    return _starts_a_line(rf'(?: {wrapper} )? \{{ \s*+ "', text)


def is_pbm(text: str) -> bool:
    """Looks for the magic number of a plain bitmap.

    >>> is_pbm("P1 2 1 10")
    True
    """
    return _starts_a_line(r"P1 (?: [^\S\n]*+ $ | \s++ [\d\#] )", text)


def is_tournament(text: str) -> bool:
    r"""Looks for the number of a question.

    >>> is_tournament("$1\n1\n1")
    True
    """
    return _starts_a_line(r"\$ [ ]? \d++ [^\S\n]*+ $", text)


def is_cnf(text: str) -> bool:
    """Looks for DIMACS's problem line.

    >>> is_cnf("p cnf 5 12")
    True
    """
    return _starts_a_line(r"p [ ] cnf [ ] \d", text)


def is_olsak(text: str) -> bool:
    r"""Looks for the colon that starts a section.

    >>> is_olsak(": rows\n1\n: columns\n1")
    True
    """
    return _starts_a_line(":", text)


def is_gno(text: str) -> bool:
    """Looks for the heading of the size.

    >>> is_gno("[Dimensions]")
    True
    """
    return _starts_a_line(r"\[ dim [a-z ]*+ \]", text)


def is_dzn(text: str) -> bool:
    """Looks for an item that only MiniZinc's data has, perhaps after a few numbers.

    >>> is_dzn("X = 1; Y = 1; maxlen = 1;")
    True
    """
    number_item = r"\w++ \s*+ = \s*+ \d++ ; \s*+"
    return _starts_a_line(rf"(?: {number_item} ){{,4}} (?: maxlen | row_rules ) \s*+ =", text)


def is_toml(text: str) -> bool:
    """Looks for the table of clues, or for a key that is given a list or a long string.

    >>> is_toml("clues.rows = [[1]]")
    True
    """
    table = r"""["']?+ [\w-]++ ["']?+ \."""
    return is_ini(text) or _starts_a_line(rf"(?: {table} )*+ {KEY} = \s*+ (?: \[ | \"{{3}} )", text)


def is_ini(text: str) -> bool:
    """Looks for the section of clues.

    >>> is_ini("[clues]")
    True
    """
    return _starts_a_line(r"\[clues\]", text)


def is_yaml(text: str) -> bool:
    r"""Looks for a key whose value is a list, a block of text or an anchor.

    >>> is_yaml("rows:  # from the top\n  - [1]")
    True
    """
    comment = r"\# .*+ \s*+"
    value = r"-[ \t] | \[ \s*+ \[ | [|>&]"
    return _starts_a_line(rf"(?: -[ ] )? {KEY} : \s*+ (?: {comment} )? (?: {value} )", text)


def is_puzzlink(text: str) -> bool:
    """Looks for a link, anywhere but in a comment.

    >>> is_puzzlink("https://puzz.link/p?nonogram/v:/1/1/11")
    True
    """
    if "nonogram" not in text.lower():
        return False
    lines = (line for line in text.split("\n") if not line.lstrip().startswith(("#", "//", ";")))
    return any(map(LINK.search, lines))


def is_pattern(text: str) -> bool:
    """Looks for a game ID or a seed. A lone number needs a `/` too, unlike the clue `3: 1 2`.

    >>> is_pattern("2x1:1//1"), is_pattern("3: 1 2")
    (True, False)
    """
    link = r"https?:// [^\#\s]*+ \#"
    size, colon = r"\d++ \s*+ x \s*+ \d++", r"\s*+ (?: : | %3A )"
    seed = rf"{size} (?: \# | %23 ) \S++ $"
    game = rf"{size} {colon} [\d./\s%-]"
    square_game = rf"\d++ {colon} [\d. -]*+ (?: / | %2F )"
    return _starts_a_line(rf"(?: {link} )? (?: {seed} | {game} | {square_game} )", text)


def may_be_source(text: str) -> bool:
    """Looks for a list of lists that is assigned to a name with "row" or "col" in it.

    >>> may_be_source("int rows[2][1] = new int[][] {{1}, {1}};")
    True
    """
    declaration, bounds = r"[^\n:]{,60}?", r"[][\d ]*+"
    constructor, bracket = r"[\w. \[\]]{,30}?", r"\s*+ [\[({]"
    pattern = f"{declaration} {KEY} {bounds} [=:] {constructor} {bracket} {bracket}"
    return _starts_a_line(pattern, text)


def may_be_non(text: str) -> bool:
    """Looks for a section's keyword, with at most numbers and a comment after it.

    >>> may_be_non("rows"), may_be_non("rows:3 2,1 4"), may_be_non("rows of tulips")
    (True, True, False)
    """
    return _starts_a_line(r"(?: rows | columns ) [ \t:\d,;/|]*+ (?: $ | \# )", text)


def may_be_tournament(text: str) -> bool:
    r"""Looks for numbers with a tab between them.

    >>> may_be_tournament("1\t2")
    True
    """
    return _starts_a_line(r"\d++ \t \d", text)


def may_be_plain(text: str) -> bool:
    """Looks for a label, or for a number, perhaps after a letter or a colour as in `R1: 2`.

    >>> may_be_plain("[2, 1]"), may_be_plain("Column 1: 2"), may_be_plain("Dear diary")
    (True, True, False)
    """
    letter_or_color = "|".join(["[a-z]", *BASIC])
    number = rf"[\[({{ ]*+ (?: (?: {letter_or_color} ) [ ,:]*+ )? \d"
    return _starts_a_line(f"{number} | row | col", text)


def may_be_nin(text: str) -> bool:
    """Looks for a number, which may be the size of one of several puzzles.

    >>> may_be_nin("5 4")
    True
    """
    return _starts_a_line(r"\d", text)


def may_be_picture(text: str) -> bool:
    """Looks for a line with no digit past 1 that starts with a sign, or that has cells in letters.

    >>> may_be_picture("0,1,1"), may_be_picture("ab.#"), may_be_picture("2 1")
    (True, True, False)
    """
    of_signs = r"(?: [^\s2-9a-z] | [xo] ) [^\n2-9]++ $"
    of_letters = r"[a-z ]++ [.\#] [.\#a-z ]*+ $"
    return _starts_a_line(f"{of_signs} | {of_letters}", text)


def may_be_yaml(text: str) -> bool:
    r"""Looks for a key at the very top, and for the key of a picture with a list after it.

    >>> may_be_yaml("name: Dot\ngrid:\n- [1, 0]"), may_be_yaml("1\n1\nsolution:\n- #")
    (True, False)
    """
    picture = rf"(?: -[ ] )? {PICTURE_KEY} : \s*+ (?: -[ ] | \[ )"
    return _starts_the_text(r"(?: -[ ] )? \w++ :", text) and _starts_a_line(picture, text)


def may_be_toml(text: str) -> bool:
    """Looks for a key or a table at the very top, and for the key of a picture with a list.

    >>> may_be_toml("grid = [[1, 0]]")
    True
    """
    picture = rf"{PICTURE_KEY} [ ]*+ = [ ]*+ \["
    return _starts_the_text(r"\w++ [ ]*+ = | \[++ [a-z]", text) and _starts_a_line(picture, text)


def may_be_rosetta(text: str) -> bool:
    """Looks for a line of words in capitals.

    >>> may_be_rosetta("BA AB 0 C"), may_be_rosetta("Ba ab")
    (True, False)
    """
    word = r"(?-i: [A-Z0]++ )"
    return _starts_a_line(rf"{word} (?: [ \t]++ {word} )*+ [^\S\n]*+ $", text)


Tests = dict[str, Callable[[str], bool]]

MARKS: Tests = {
    "xml": is_xml,
    "json": is_json,  # which hands on to ipuz, and reads JSON Lines too
    "pbm": is_pbm,
    "tournament": is_tournament,
    "cnf": is_cnf,
    "olsak": is_olsak,
    "gno": is_gno,
    "dzn": is_dzn,
    "toml": is_toml,
    "ini": is_ini,
    "yaml": is_yaml,
    "puzzlink": is_puzzlink,
    "pattern": is_pattern,
}
HINTS: Tests = {
    "source": may_be_source,
    "non": may_be_non,
    "tournament": may_be_tournament,
    "plain": may_be_plain,
    "nin": may_be_nin,
    "picture": may_be_picture,
    "rosetta": may_be_rosetta,
    "yaml": may_be_yaml,
    "toml": may_be_toml,
}
