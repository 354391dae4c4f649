"""Drop-in acceleration beneath other nonogram programs."""

from fastnono.compat._patching import accelerate
from fastnono.compat._rosetta import nonoblocks, pblock

__all__ = ["accelerate", "nonoblocks", "pblock"]
