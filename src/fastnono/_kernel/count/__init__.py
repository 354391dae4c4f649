"""Counting the placements of one line."""
