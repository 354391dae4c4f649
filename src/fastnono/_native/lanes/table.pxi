from cpython.pycapsule cimport PyCapsule_New

from fastnono._kernel.count.digits cimport sweep_digits
from fastnono._kernel.count.short cimport count_short
from fastnono._kernel.count.sweeps cimport Lanes
from fastnono._kernel.count.waves cimport sweep_wave
from fastnono._kernel.listing.forms cimport fill_rows
from fastnono._kernel.solve.wide_lanes cimport descend_lanes, forward_lanes, narrow_lanes

cdef Lanes table
table.rows.forward = forward_lanes
table.rows.descend = descend_lanes
table.rows.narrow = narrow_lanes
table.sweep_wave = sweep_wave
table.sweep_digits = sweep_digits
table.count_short = count_short

LANES = PyCapsule_New(&table, "lanes", NULL)
FILL_ROWS = PyCapsule_New(<void*>fill_rows, "fill_rows", NULL)
