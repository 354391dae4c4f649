"""Placements in order: stepping through them, and finding one by its index."""
