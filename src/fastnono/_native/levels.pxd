from fastnono._kernel.count.sweeps cimport Lanes
from fastnono._kernel.listing.forms cimport FillRows

cdef const Lanes* lanes
cdef FillRows fill_rows
