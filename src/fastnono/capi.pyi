from collections.abc import Callable

fastnono_solve_line: Callable[..., int]
fastnono_count: Callable[..., int]
fastnono_placements_open: Callable[..., int]
fastnono_placements_next: Callable[..., int]
fastnono_placements_close: Callable[..., None]
fastnono_propagate: Callable[..., int]
fastnono_solve: Callable[..., int]

def address(name: str) -> int: ...
