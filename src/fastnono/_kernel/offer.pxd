# Hands out all the kernels that use vector lanes. Only code that is compiled once for each CPU
# level may cimport this.

from fastnono._kernel.count.offer cimport offer_counting
from fastnono._kernel.grid.repair cimport try_changes
from fastnono._kernel.level cimport Level
from fastnono._kernel.listing.clear_flow cimport flow_across_clear
from fastnono._kernel.listing.expansion cimport fill_expanded
from fastnono._kernel.listing.lister cimport fill_rows
from fastnono._kernel.search.portfolio cimport find_solutions
from fastnono._kernel.search.solver cimport (
    close_solver, deduce_cells, refute, require, rule_out, store_known
)
from fastnono._kernel.solve.batch_lanes cimport solve_short_lines
from fastnono._kernel.solve.deduce cimport solve_short
from fastnono._kernel.solve.wide_lanes cimport descend_lanes, forward_lanes, narrow_lanes


cdef inline void offer_kernels(Level* level) noexcept nogil:
    offer_counting(&level.kernels)
    level.kernels.lines.solve_short = solve_short
    level.kernels.lines.forward = forward_lanes
    level.kernels.lines.descend = descend_lanes
    level.kernels.lines.narrow = narrow_lanes
    level.grids.deduce = deduce_cells
    level.grids.store = store_known
    level.grids.refute = refute
    level.grids.find_solutions = find_solutions
    level.grids.rule_out = rule_out
    level.grids.require = require
    level.grids.close = close_solver
    level.grids.try_changes = try_changes
    level.fill_rows = fill_rows
    level.fill_expanded = fill_expanded
    level.flow_across_clear = flow_across_clear
    level.solve_short_lines = solve_short_lines
