"""Helping a designer: grades, ambiguity and generation."""

from fastnono._design.grading import Grade, ambiguous_cells, grade, make_unique

# Pickles of release 1 look for these here.
__all__ = ["Grade", "ambiguous_cells", "grade", "make_unique"]
