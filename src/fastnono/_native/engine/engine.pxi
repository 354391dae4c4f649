# All that uses vector lanes. It is compiled once for each CPU level, and __init__.py picks one.

from cpython.pycapsule cimport PyCapsule_New

from fastnono._kernel.listing.tails cimport fill_masks

FILL_MASKS = PyCapsule_New(<void*>fill_masks, "fill_masks", NULL)

include "solver.pxi"
include "batches.pxi"
