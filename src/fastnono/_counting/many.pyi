from typing import Any, Self, final

from fastnono._base.types import Array
from fastnono._native.batch import Batch

@final
class Counter:
    larger: dict[int, int]
    left: list[int]
    def __new__(cls, counts: Array, mod: int | None, cancelled: bytearray | None) -> Self: ...
    def count_batch(self, batch: Batch) -> None: ...
    def count_lists(self, clues: list[Any], lines: list[Any]) -> None: ...
