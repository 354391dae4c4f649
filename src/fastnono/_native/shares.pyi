import numpy
from numpy.typing import NDArray

from fastnono._base.types import ClueLike, LineLike

def probabilities(
    clue: ClueLike, line: LineLike, *, timeout: float | None = None
) -> NDArray[numpy.float64]: ...
