"""Clues, lines and numbers as they are typed, and the options that most commands have."""

import argparse
import re

from fastnono import InvalidInput, LimitExceeded
from fastnono._base.errors import show
from fastnono._base.limits import MAX_LENGTH
from fastnono._native.core import SYMBOLS, pairs_of

Blocks = list[tuple[int, int]]
POWER = r"([0-9]{1,19})(?:([eE])|\^|\*\*)([0-9]{1,2})"
GROUPED = r"[0-9]+(?:[_,][0-9]{3})*"
BLOCK = re.compile(r"([0-9]+)([#a-zA-Z]?)")
FEW_DIGITS = 600  # `int` takes so many, whatever limit the interpreter was given


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=encoding,
        metavar="NAME",
        help="the encoding of input that is not Unicode, such as cp1250 or shift_jis",
    )


def add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace even an input, or a file of clues"
    )


def add_lossy(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--lossy",
        action="store_true",
        help="write a puzzle file even if its format drops a player's progress, reveal colours "
        "or a palette",
    )


def add_font(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--font",
        metavar="FILE",
        help="a TrueType font for a PNG or PDF whose text has letters that the built-in one lacks",
    )


def encoding(name: str) -> str:
    from fastnono._base.decoding import check_encoding

    try:
        check_encoding(name)
    except InvalidInput as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name


def natural(text: str) -> int:
    """Reads a whole number of any length, also as 1e6, 10^9+7, 2**61-1 or 1_000_000."""
    if len(text) < FEW_DIGITS and text.isascii() and text.isdecimal():
        return int(text)
    if found := re.fullmatch(POWER + r"([-+][0-9]{1,19})?", text):
        base, exponent = int(found[1]), int(found[3])
        power: int = base * 10**exponent if found[2] else base**exponent
        number = power + int(found[4] or 0)
        if number >= 0:
            return number
    digits = re.sub("[_,]", "", text) if re.fullmatch(GROUPED, text) else text
    if not (digits.isascii() and digits.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected a whole number, not {show(text)}")
    if len(digits) < FEW_DIGITS:
        return int(digits)
    import gmpy2

    return int(gmpy2.mpz(digits))


def positive(text: str) -> int:
    if not natural(text):
        raise argparse.ArgumentTypeError("expected a number from 1, not 0")
    return natural(text)


def seconds(text: str) -> float:
    if not float(text) >= 0:
        raise argparse.ArgumentTypeError(f"expected 0 seconds or more, not {show(text)}")
    return float(text)


def read_clue(text: str) -> Blocks:
    if not text.strip():
        return []
    blocks: list[int | tuple[int, int]] = []
    for word in re.split(r"\s*,\s*|\s+", text.strip()):
        found = BLOCK.fullmatch(word)
        if not found:
            raise InvalidInput(
                f"block {len(blocks)} of the clue is {show(word)}, "
                "but a block is a length from 1, with a letter if it has a colour"
            )
        size, letter = natural(found[1]), found[2]
        blocks.append((size, SYMBOLS.index(letter)) if letter else size)
    return list(pairs_of(blocks))


def read_line(text: str) -> int | str:
    """Reads a pattern of cells, or a length such as 1000000, 1e6, 10^6 or 1_000_000."""
    if re.fullmatch(r"0[01]+", text):
        raise InvalidInput(
            f"{show(text)} may be a length or a pattern; drop the leading zeros for a length, or "
            "write # for filled, . for empty and ? for unknown"
        )
    if not re.fullmatch(rf"-?{GROUPED}|{POWER}(?:\+[0-9]{{1,19}})?", text):
        return text
    return -natural(text[1:]) if text[0] == "-" else natural(text)


def read_repeated(clue_text: str, line_text: str, copies: int) -> tuple[Blocks, int | str]:
    clue, line = read_clue(clue_text), read_line(line_text)
    cells = len(line) if isinstance(line, str) else 0  # a mere length takes no memory
    if copies > 1 and copies * max(len(clue), cells, 1) > MAX_LENGTH:
        raise LimitExceeded(
            f"{show(copies)} copies are past the limit of {MAX_LENGTH} cells or blocks",
            limit=MAX_LENGTH,
        )
    if isinstance(line, str):
        return clue * copies, "?".join([line] * copies)
    return clue * copies, (line + 1) * copies - 1
