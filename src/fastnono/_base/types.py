"""The names that annotations use for what the API accepts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastnono._base.sparse import SparseLine

    Array: TypeAlias = NDArray[Any]
else:
    Array = SparseLine = Any  # importing them would be slow

ClueLike: TypeAlias = Sequence[SupportsIndex | Sequence[SupportsIndex]] | Array
LineLike: TypeAlias = SupportsIndex | str | Sequence[SupportsIndex | None] | Array | SparseLine
Pairs: TypeAlias = tuple[tuple[int, int], ...]
Clue: TypeAlias = tuple[int, ...] | Pairs
Position: TypeAlias = tuple[int, int]
