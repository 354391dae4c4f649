"""Propagating, probing and judging a grid."""
