"""Clues, lines and numbers as they are typed."""

import argparse
import re

from fastnono import InvalidInput, LimitExceeded
from fastnono._base.errors import show
from fastnono._base.limits import MAX_LENGTH
from fastnono._native.core import SYMBOLS, pairs_of

Blocks = list[tuple[int, int]]
POWER = r"([0-9]{1,19})(?:([eE])|\^|\*\*)([0-9]{1,2})"
GROUPED = r"[0-9]+(?:[_,][0-9]{3})*"


def add_clue_and_line(parser: argparse.ArgumentParser, *, optional: bool = False) -> None:
    nargs = "?" if optional else None
    parser.add_argument("clue", nargs=nargs, help="such as 2,1, or 2a,1b in colour")
    parser.add_argument("line", nargs=nargs, help="a length, or cells such as '?#?..'")


def natural(text: str) -> int:
    """Of any length. It may be written 1e6, 10^9+7, 2**61-1 or 1_000_000."""
    if found := re.fullmatch(POWER + r"([-+][0-9]{1,19})?", text):
        base, exponent = int(found[1]), int(found[3])
        number = int(base * 10**exponent if found[2] else base**exponent) + int(found[4] or 0)
        if number >= 0:
            return number
    digits = re.sub("[_,]", "", text) if re.fullmatch(GROUPED, text) else text
    if not (digits.isascii() and digits.isdecimal()):
        raise argparse.ArgumentTypeError(f"expected a whole number, not {show(text)}")
    if len(digits) < 600:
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
    blocks: Blocks = []
    for word in re.split(r"\s*,\s*|\s+", text.strip()) if text.strip() else ():
        found = re.fullmatch(r"([0-9]+)([#a-zA-Z]?)", word)
        if not found:
            raise InvalidInput(
                f"block {len(blocks)} of the clue is {show(word)}, "
                "but a block is a length from 1, with a letter if it has a colour"
            )
        blocks.append((natural(found[1]), SYMBOLS.index(found[2] or "#")))
    return list(pairs_of(blocks))


def read_line(text: str) -> int | str:
    """A length may be written 1e6, 10^6 or 1_000_000."""
    if re.fullmatch(r"0[01]+", text):
        raise InvalidInput(
            f"{show(text)} may be a length or a pattern; drop the leading zeros for a length, or "
            "write # for filled, . for empty and ? for unknown"
        )
    if not re.fullmatch(rf"-?{GROUPED}|{POWER}(?:\+[0-9]{{1,19}})?", text):
        return text
    return -natural(text[1:]) if text[0] == "-" else natural(text)


def shortage(blocks: Blocks, line: int | str) -> str:
    """Says so if the line is too short for the blocks."""
    colors = [color for _, color in blocks]
    needed = sum(size for size, _ in blocks) + sum(map(int.__eq__, colors, colors[1:]))
    length = line if isinstance(line, int) else len(line)
    return f"the blocks need {show(needed)} cells, but the line has {length}" * (needed > length)


def read_repeated(clue_text: str, line_text: str, copies: int) -> tuple[Blocks, int | str]:
    clue, line = read_clue(clue_text), read_line(line_text)
    if copies * max(len(clue), len(line) if isinstance(line, str) else 0, 1) > MAX_LENGTH:
        raise LimitExceeded(
            f"{show(copies)} copies are past the limit of {MAX_LENGTH} cells or blocks",
            limit=MAX_LENGTH,
        )
    if isinstance(line, str):
        return clue * copies, "?".join([line] * copies)
    return clue * copies, (line + 1) * copies - 1


def add_repeat(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--repeat", type=positive, default=1, metavar="N", help="N copies, joined by '?'"
    )
