from fastnono._base.types import ClueLike, LineLike

def count(
    clue: ClueLike,
    line: LineLike,
    *,
    mod: int | None = None,
    workers: int = 1,
    timeout: float | None = None,
) -> int: ...
def log_count(
    clue: ClueLike, line: LineLike, *, workers: int = 1, timeout: float | None = None
) -> float: ...
def count_in_word(clue: ClueLike, line: LineLike, workers: int) -> int: ...
