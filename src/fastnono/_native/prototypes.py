"""The signatures of include/fastnono.h for ctypes. Every pointer is a void pointer."""

from ctypes import CFUNCTYPE, c_double, c_int, c_int32, c_int64, c_uint64, c_void_p
from typing import Any

_LINE: tuple[Any, ...] = (c_void_p, c_void_p, c_int32, c_void_p, c_int32)
_GRID: tuple[Any, ...] = (c_int32, c_int32, c_void_p, c_void_p, c_void_p, c_void_p)

PROTOTYPES = {
    "fastnono_solve_line": CFUNCTYPE(c_int, *_LINE),
    "fastnono_count": CFUNCTYPE(c_int, *_LINE, c_uint64, c_void_p),
    "fastnono_placements_open": CFUNCTYPE(c_int, *_LINE, c_void_p),
    "fastnono_placements_next": CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p),
    "fastnono_placements_close": CFUNCTYPE(None, c_void_p),
    "fastnono_propagate": CFUNCTYPE(c_int, *_GRID),
    "fastnono_solve": CFUNCTYPE(c_int, *_GRID, c_int64, c_double, c_void_p),
}
