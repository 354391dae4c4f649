"""The kernels in vector lanes, as setup.py builds them for the avx512 level."""

include "table.pxi"
