"""Opens a release's pickle of values. It imports nothing of fastnono's, as a user need not."""

import pickle
from pathlib import Path

UNSTORED_CLASSES = ("Encoding", "Placements")  # their instances are pickled as calls of functions


class ValueUnpickler(pickle.Unpickler):
    """Releases 0.1 to 0.3 also pickled function and class objects, by their private modules.

    No release promises those, so each opens as its name. A name cannot be called, and so a stored
    value that needed one fails to open.
    """

    def find_class(self, module, name):
        if module.startswith("fastnono.") and (name.islower() or name in UNSTORED_CLASSES):
            return name
        return super().find_class(module, name)


def stored_values(path):
    with Path(path).open("rb") as file:
        opened = ValueUnpickler(file).load()
    return {name: value for name, value in opened.items() if name not in ("functions", "classes")}
