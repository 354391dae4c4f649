from typing import final

from fastnono._base.types import ClueLike, LineLike

SYMBOLS: str

def pack_cells(given: LineLike, clue: ClueLike | None = None) -> bytes: ...
def text_of(cells: bytes) -> str: ...

@final
class OwnedLine: ...
