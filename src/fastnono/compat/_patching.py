"""Replaces functions inside other packages, and puts them back."""

from __future__ import annotations

import inspect
from collections import Counter
from collections.abc import Callable
from importlib import import_module
from threading import RLock
from types import ModuleType
from typing import Any, Self

from fastnono import InvalidInput
from fastnono._base.checks import one_of

# Each adapter has MODULE, `replacements(module)` and `trial(module)`.
ADAPTERS = {"picross_solver": "_picross_solver", "nonogram": "_nonogram"}

_lock = RLock()
_users: Counter[str] = Counter()
_originals: dict[str, dict[str, Callable[..., Any]]] = {}


class Acceleration:
    """An acceleration is in force from its making until `undo`, or its `with` block ends."""

    def __init__(self, package: str) -> None:
        self._package = package
        self._adapter = import_module(f"{__package__}.{ADAPTERS[package]}")
        self._module = _seam_module(package, self._adapter.MODULE)
        self._active = False
        self.__enter__()

    def __enter__(self) -> Self:
        with _lock:
            if not self._active:
                if not _users[self._package]:
                    _originals[self._package] = self._patch()
                _users[self._package] += 1
                self._active = True
        return self

    def __exit__(self, *_: object) -> None:
        self.undo()

    def undo(self) -> None:
        """The package's own functions return once no acceleration of it is left."""
        with _lock:
            if self._active:
                self._active = False
                _users[self._package] -= 1
                if not _users[self._package]:
                    vars(self._module).update(_originals.pop(self._package))

    def _patch(self) -> dict[str, Callable[..., Any]]:
        replacements = self._adapter.replacements(self._module)
        originals: dict[str, Any] = {name: vars(self._module).get(name) for name in replacements}
        for name, original in originals.items():
            wanted = list(inspect.signature(replacements[name]).parameters)
            if not callable(original) or list(inspect.signature(original).parameters) != wanted:
                raise _changed(self._package, f"it has no function {name}({', '.join(wanted)})")
        try:
            agrees = self._adapter.trial(self._module)
        except Exception as error:
            raise _changed(self._package, f"a trial call raised {error!r}") from error
        if not agrees:
            raise _changed(self._package, "a trial call gave another answer than expected")
        vars(self._module).update(replacements)
        return originals


def accelerate(package: str) -> Acceleration:
    """Makes another package run on fastnono.

    Parameters
    ----------
    package : {"picross_solver", "nonogram"}
        Its name.

    Returns
    -------
    context manager
        The change lasts until its `with` block ends, or until its `undo()`.

    Raises
    ------
    InvalidInput
        If the package is not as expected. Nothing is changed then.

    Examples
    --------
    >>> import numpy
    >>> from picross_solver import picross_solver
    >>> with accelerate("picross_solver"):
    ...     picross_solver.solve([[2], [1]], [[2], [1]], numpy.full((2, 2), -1))
    True
    """
    name = package.replace("-", "_") if isinstance(package, str) else package
    return Acceleration(one_of(name, "package", ADAPTERS))


def _seam_module(package: str, name: str) -> ModuleType:
    import_module(package)
    try:
        return import_module(name)
    except ModuleNotFoundError as error:
        if not name.startswith(error.name or ""):
            raise
        raise _changed(package, f"it has no module {name}") from None


def _changed(package: str, how: str) -> InvalidInput:
    return InvalidInput(f"cannot accelerate this version of {package}, which has changed: {how}")
