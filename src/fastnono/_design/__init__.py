"""Helping a designer: grades, ambiguity and generation."""

from fastnono._design.grading import Grade

# Values that release 0.1 pickled look for their class here.
__all__ = ["Grade"]
