"""Helping a player: judging marks, and hints."""

from fastnono._play.marks import Mistakes, crossed_off, is_solved, mistakes

# Pickles of release 1 look for these here.
__all__ = ["Mistakes", "crossed_off", "is_solved", "mistakes"]
