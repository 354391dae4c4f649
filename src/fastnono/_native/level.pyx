"""The kernels in vector lanes. setup.py compiles this once for each CPU level, under its name."""

from cpython.pycapsule cimport PyCapsule_New

from fastnono._kernel.count.carry_save cimport sweep_digits
from fastnono._kernel.count.short_lanes cimport count_short
from fastnono._kernel.count.wavefront cimport sweep_wavefront
from fastnono._kernel.grid.repair cimport try_changes
from fastnono._kernel.level cimport Level
from fastnono._kernel.listing.forms cimport fill_rows
from fastnono._kernel.search.portfolio cimport find_solutions
from fastnono._kernel.search.solver cimport (
    close_solver, deduce_cells, refute, require, rule_out, store_known
)
from fastnono._kernel.solve.batch_lanes cimport solve_short_lines
from fastnono._kernel.solve.deduce cimport solve_short
from fastnono._kernel.solve.wide_lanes cimport descend_lanes, forward_lanes, narrow_lanes

cdef Level level
level.kernels.lines.solve_short = solve_short
level.kernels.lines.forward = forward_lanes
level.kernels.lines.descend = descend_lanes
level.kernels.lines.narrow = narrow_lanes
level.kernels.sweep_wavefront = sweep_wavefront
level.kernels.sweep_digits = sweep_digits
level.kernels.count_short = count_short
level.grids.deduce = deduce_cells
level.grids.store = store_known
level.grids.refute = refute
level.grids.find_solutions = find_solutions
level.grids.rule_out = rule_out
level.grids.require = require
level.grids.close = close_solver
level.grids.try_changes = try_changes
level.fill_rows = fill_rows
level.solve_short_lines = solve_short_lines

KERNELS = PyCapsule_New(&level, "level", NULL)
