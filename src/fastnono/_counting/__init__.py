"""Counting placements: the plan, and the methods that need Python's integers."""
