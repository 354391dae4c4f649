"""The loop of tile.pxi, built for each way to add."""
