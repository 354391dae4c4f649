"""The interface for compiled callers, which capi.pxd and include/fastnono.h declare.

Each C function is also an attribute, ready for ctypes and Numba.
"""

from collections.abc import Callable
from typing import Any

from fastnono._base.errors import InvalidInput
from fastnono._native import core as _core

# This is where a module that cimports capi.pxd looks for the functions.
__pyx_capi__ = {
    name: capsule
    for name, capsule in vars(_core)["__pyx_capi__"].items()
    if name.startswith("fastnono_")
}


def address(name: str) -> int:
    """Returns the address of one of the C functions, for ctypes, cffi or Numba.

    >>> address("fastnono_count") > 0
    True
    """
    if name not in __pyx_capi__:
        raise InvalidInput(f"there is no C function {name!r}, only {', '.join(__pyx_capi__)}")
    return _core.address_in(__pyx_capi__[name])


def _signatures() -> dict[str, tuple[Any, ...]]:
    """Gives each function's result type, then its parameters'. Every pointer is a void pointer."""
    from ctypes import c_double, c_int, c_int32, c_int64, c_uint64, c_void_p

    line = (c_void_p, c_void_p, c_int32, c_void_p, c_int32)
    grid = (c_int32, c_int32, c_void_p, c_void_p, c_void_p, c_void_p)
    return {
        "fastnono_solve_line": (c_int, *line),
        "fastnono_solve_sets": (c_int, *line),
        "fastnono_count": (c_int, *line, c_uint64, c_void_p),
        "fastnono_placements_open": (c_int, *line, c_void_p),
        "fastnono_placements_next": (c_int, c_void_p, c_void_p, c_void_p),
        "fastnono_placements_close": (None, c_void_p),
        "fastnono_propagate": (c_int, *grid),
        "fastnono_solve": (c_int, *grid, c_int64, c_double, c_void_p),
    }


def __getattr__(name: str) -> Callable[..., Any]:
    if name not in __pyx_capi__:
        raise AttributeError(f"module 'fastnono.capi' has no attribute {name!r}")
    from ctypes import CFUNCTYPE

    function = globals()[name] = CFUNCTYPE(*_signatures()[name])(address(name))
    return function
