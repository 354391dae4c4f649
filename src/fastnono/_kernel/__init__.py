"""Inline Cython kernels: no GIL, no Python objects, one technique a file."""
