"""The kernels in vector lanes, as setup.py builds them for the portable level."""

include "table.pxi"
