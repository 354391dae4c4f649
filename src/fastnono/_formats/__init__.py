"""File formats, one a module.

Each has `read(source) -> Iterator[Puzzle]` and, unless it is read-only, `write(puzzles) -> str`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Flag, auto
from importlib import import_module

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
    SEVERAL = auto()


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    suffixes: tuple[str, ...] = ()
    holds: Holds = Holds.NOTHING

    def read(self, source: Source) -> Iterator[Puzzle]:
        """At least one puzzle."""
        puzzle = None
        with at_line(None):
            for puzzle in import_module(f"{__name__}.{self.module}").read(source):
                yield puzzle
        if puzzle is None:
            raise NoPuzzle(f"found no puzzle in the {self.name} format")

    def write(self, puzzles: Sequence[Puzzle]) -> str:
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
        if Holds.COLOR not in self.holds and clue_colors(puzzle) - {1}:
            raise FormatError(f"the {self.name} format cannot hold colour")
        if Holds.GIVENS not in self.holds and puzzle.givens:
            raise FormatError(f"the {self.name} format cannot hold givens")

    def lacks_picture(self, puzzle: Puzzle) -> bool:
        return Holds.PICTURE in self.holds and not valid_goal(puzzle)


FORMATS = {
    format.name: format
    for format in (
        Format(
            "non",
            "non",
            (".non", ".nonpack"),
            Holds.CLUES | Holds.GOAL | Holds.COLOR | Holds.SEVERAL,
        ),
        Format(
            "xml",
            "webpbn",
            (".xml", ".pbn"),
            Holds.CLUES | Holds.GOAL | Holds.COLOR | Holds.BACKGROUND | Holds.SEVERAL,
        ),
        Format("ipuz", "ipuz", (".ipuz",), Holds.PICTURE | Holds.GOAL | Holds.COLOR | Holds.GIVENS),
        Format("olsak", "olsak", (".g",), Holds.CLUES | Holds.COLOR | Holds.BACKGROUND),
        Format("nin", "nin", (".nin",), Holds.CLUES),
        Format("mk", "mk", (".mk",), Holds.CLUES),
        Format("cwd", "cwd", (".cwd",)),
        Format(
            "json",
            "plain_json",
            (".json",),
            Holds.CLUES
            | Holds.GOAL
            | Holds.COLOR
            | Holds.BACKGROUND
            | Holds.GIVENS
            | Holds.SEVERAL,
        ),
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
