# Grids and batches in vector lanes. It is compiled for each CPU level, and __init__.py picks one.

include "solver.pxi"
include "batches.pxi"
include "grids.pxi"
include "repairs.pxi"
