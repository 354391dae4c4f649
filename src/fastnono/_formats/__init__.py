"""File formats, one a module.

Each has `read(source) -> Iterator[Puzzle]` and, unless it is read-only, `write(puzzles) -> str`.
"""

from collections.abc import Iterator, Sequence
from enum import Flag, auto
from importlib import import_module
from typing import NamedTuple

from fastnono._base.errors import FormatError
from fastnono._formats.source import NoPuzzle, Source, at_line
from fastnono._model.puzzle import Puzzle, clue_colors, valid_goal


class Holds(Flag):
    """What a format can be given to write."""

    NOTHING = 0  # it is only read
    CLUES = auto()
    PICTURE = auto()  # in the place of the clues
    GOAL = auto()
    COLOR = auto()
    BACKGROUND = auto()
    GIVENS = auto()
    PROGRESS = auto()
    ANY_KEY = auto()  # of the metadata, the reveal colours among them
    SEVERAL = auto()


class Format(NamedTuple):
    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    holds: Holds = Holds.NOTHING

    def read(self, source: Source) -> Iterator[Puzzle]:
        """Yields the puzzles in a file, and refuses one that has none."""
        puzzle = None
        with at_line(None):
            for puzzle in import_module(f"{__name__}.{self.module}").read(source):
                yield puzzle
        if puzzle is None:
            raise NoPuzzle(f"found no puzzle in the {self.name} format")

    def write(self, puzzles: Sequence[Puzzle]) -> str:
        """Returns a file's text. It never changes a puzzle, but drops what has no place."""
        self.check_writable()
        if len(puzzles) > 1 and Holds.SEVERAL not in self.holds:
            raise FormatError(f"the {self.name} format holds one puzzle, not {len(puzzles)}")
        for puzzle in puzzles:
            self.check_holds(puzzle)
            if self.lacks_picture(puzzle):
                raise FormatError(
                    f"the {self.name} format stores a picture, and this puzzle has no goal that "
                    "solves it; solve it first and pass the solution as Puzzle(..., goal=)"
                )
        text: str = import_module(f"{__name__}.{self.module}").write(puzzles)
        return text

    def check_writable(self) -> None:
        if not self.holds:
            raise FormatError(f"the {self.name} format can be read but not written")

    def check_holds(self, puzzle: Puzzle) -> None:
        """Refuses a puzzle that the format would turn into another."""
        if Holds.COLOR not in self.holds and clue_colors(puzzle) - {1}:
            raise FormatError(f"the {self.name} format cannot hold colour")
        if Holds.GIVENS not in self.holds and puzzle.givens:
            raise FormatError(f"the {self.name} format cannot hold givens")

    def lacks_picture(self, puzzle: Puzzle) -> bool:
        return Holds.PICTURE in self.holds and not valid_goal(puzzle)


_PALETTE = Holds.COLOR | Holds.BACKGROUND
_GAMES = Holds.CLUES | Holds.GOAL | _PALETTE | Holds.PROGRESS | Holds.SEVERAL
_EVERYTHING = _GAMES | Holds.GIVENS | Holds.ANY_KEY
_IPUZ = Holds.PICTURE | Holds.GOAL | Holds.COLOR | Holds.GIVENS | Holds.PROGRESS | Holds.ANY_KEY

FORMATS = {
    format.name: format
    for format in (
        Format("non", "non", (".non", ".nonpack"), _GAMES),
        Format("xml", "webpbn", (".xml", ".pbn"), _GAMES),
        Format("ipuz", "ipuz", (".ipuz",), _IPUZ),
        Format("olsak", "olsak", (".g",), Holds.CLUES | _PALETTE),
        Format("nin", "nin", (".nin",), Holds.CLUES),
        Format("mk", "mk", (".mk",), Holds.CLUES),
        Format("cwd", "cwd", (".cwd",)),
        Format("json", "plain_json", (".json",), _EVERYTHING),
        Format("jsonl", "json_lines", (".jsonl", ".ndjson"), _EVERYTHING),
        Format("tournament", "tournament", holds=Holds.CLUES | Holds.SEVERAL),
        Format("pattern", "pattern", holds=Holds.CLUES | Holds.GIVENS | Holds.SEVERAL),
        Format("puzzlink", "puzzlink", holds=Holds.CLUES | Holds.SEVERAL),
        Format("dzn", "dzn", (".dzn",), Holds.CLUES),
        Format("cnf", "cnf", (".cnf",), Holds.CLUES | Holds.COLOR | Holds.GIVENS),
        Format("gno", "gno", (".gno",)),
        Format("plain", "plain_clues"),
        Format("yaml", "yaml_text", (".yaml", ".yml")),
        Format("toml", "toml_text", (".toml",)),
        Format("ini", "ini_text", (".ini",)),
        Format("source", "pasted"),
        Format("picture", "text_picture"),
        Format("rosetta", "rosetta"),
        Format("pbm", "pbm", (".pbm",), Holds.PICTURE | Holds.GOAL),
        Format("png", "png", (".png",)),
    )
}
BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes}
