from typing import Self, final

from fastnono._base.types import Array

@final
class Batch:
    def __new__(cls, clues: bytes | Array, cells: bytes | Array, starts: Array) -> Self: ...
