"""Lines beyond one call: placements, batches, ranges and diagrams."""
