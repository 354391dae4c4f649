from collections.abc import Callable
from typing import Any, Self, final

from fastnono._native.cells import OwnedLine
from fastnono._native.parts import Part

@final
class RankTable:
    nbytes: int
    def __new__(cls, part: Part, size: int, is_whole: bool) -> Self: ...
    def rank(self, shifts: Any) -> int: ...
    def unrank(self, indices: list[int], shifts: Any) -> None: ...

@final
class OddsTable:
    def __new__(
        cls,
        part: Part,
        referee: Callable[[OwnedLine, OwnedLine, int], bool],
        doubt: float,
        is_whole: bool,
    ) -> Self: ...
    def draw(self, words: Any, shifts: Any) -> None: ...

def whole_table_bytes(part: Part) -> int: ...
def spacing_for_ranks(part: Part, bits: float) -> int: ...
