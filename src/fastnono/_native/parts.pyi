from typing import Any, Protocol, Self, final, type_check_only

from fastnono._base.control import Deadline
from fastnono._native.cells import OwnedLine

LIGHT: int

@type_check_only
class Kind(Protocol):
    kind: str
    modulus: int

@final
class Banded:
    def __new__(cls, owner: OwnedLine, deadline: Deadline | None) -> Self: ...
    @property
    def has_placement(self) -> bool: ...
    def as_one_part(self) -> Part: ...
    def parts(self, most_area: int) -> list[Part]: ...

@final
class Part:
    area: int
    first: int
    blocks: int
    least: int
    slack: int
    is_blank: bool
    def cost(self, arithmetic: Kind) -> float: ...
    def count(self, arithmetic: Kind, deadline: Deadline | None) -> Any: ...

def bound_bits(blocks: float, slack: float) -> float: ...
def small_binomial(blocks: int, slack: int, arithmetic: Kind) -> Any: ...
