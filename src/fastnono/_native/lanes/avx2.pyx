"""The kernels in vector lanes, as setup.py builds them for the avx2 level."""

include "table.pxi"
