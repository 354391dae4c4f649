"""Solving puzzles: one, many, and questions about all the solutions."""

from fastnono._solving.single import Report, Stats, check, propagate, solutions, solve

# Pickles of release 1 look for these here.
__all__ = ["Report", "Stats", "check", "propagate", "solutions", "solve"]
