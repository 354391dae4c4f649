"""The names that annotations use for what the API accepts."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from fastnono._grid import Grid

Array: TypeAlias = "NDArray[Any]"
ClueLike: TypeAlias = "Sequence[SupportsIndex | Sequence[SupportsIndex]] | NDArray[Any]"
LineLike: TypeAlias = "SupportsIndex | str | Sequence[SupportsIndex | None] | NDArray[Any]"
GridLike: TypeAlias = "Grid | str | Sequence[str | Sequence[SupportsIndex | None]] | NDArray[Any]"
Pairs: TypeAlias = tuple[tuple[int, int], ...]
Clue: TypeAlias = tuple[int, ...] | Pairs
Position: TypeAlias = tuple[int, int]
