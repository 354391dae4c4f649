"""Solving puzzles: one, many, and questions about all the solutions."""

from fastnono._solving.single import Report, Stats

# Values that release 0.1 pickled look for their class here.
__all__ = ["Report", "Stats"]
