"""The values: puzzles, grids and palettes."""
