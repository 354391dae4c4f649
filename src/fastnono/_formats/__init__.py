"""File formats, one a module.

Each has `read(source) -> Iterator[Puzzle]` and, unless it is read-only, `write(puzzles) -> str`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module

from fastnono._errors import FormatError
from fastnono._formats.source import Source
from fastnono._puzzle import Puzzle


@dataclass(frozen=True)
class Format:
    name: str
    module: str
    suffixes: str = ""
    holds: str = ""  # of: clues or picture (in their place), goal, color, givens, several

    def read(self, source: Source) -> Iterator[Puzzle]:
        puzzles: Iterator[Puzzle] = import_module(f"{__name__}.{self.module}").read(source)
        return puzzles

    def write(self, puzzles: Sequence[Puzzle]) -> str:
        self.check_writable()
        if len(puzzles) > 1 and "several" not in self.holds:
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
        if "color" not in self.holds and puzzle._colors() - {1}:
            raise FormatError(f"the {self.name} format cannot hold colour")
        if "givens" not in self.holds and puzzle.givens:
            raise FormatError(f"the {self.name} format cannot hold givens")

    def lacks_picture(self, puzzle: Puzzle) -> bool:
        return "picture" in self.holds and not puzzle._valid_goal()


FORMATS = {
    format.name: format
    for format in (
        Format("non", "non", ".non .nonpack", "clues goal color several"),
        Format("xml", "webpbn", ".xml .pbn", "clues goal color several"),
        Format("ipuz", "ipuz", ".ipuz", "picture goal color givens"),
        Format("olsak", "olsak", ".g", "clues color"),
        Format("nin", "nin", ".nin", "clues"),
        Format("mk", "mk", ".mk", "clues"),
        Format("cwd", "cwd", ".cwd"),
        Format("json", "plain_json", ".json", "clues goal color givens several"),
        Format("tournament", "tournament", holds="clues several"),
        Format("pattern", "pattern", holds="clues givens several"),
        Format("puzzlink", "puzzlink", holds="clues several"),
        Format("rosetta", "rosetta"),
        Format("pbm", "pbm", ".pbm", "picture goal"),
        Format("png", "png", ".png"),
    )
}
BY_SUFFIX = {suffix: format for format in FORMATS.values() for suffix in format.suffixes.split()}
