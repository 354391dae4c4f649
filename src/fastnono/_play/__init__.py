"""Helping a player: judging marks, and hints."""

from fastnono._play.marks import Mistakes

# Values that release 0.1 pickled look for their class here.
__all__ = ["Mistakes"]
