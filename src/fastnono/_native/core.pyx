"""The bindings: they check input, own memory and let go of the GIL. _kernel/ does the work.

Each file may use only those before it, and names them in a comment that starts with "Uses".
"""

include "values/containers.pxi"
include "values/numbers.pxi"
include "values/jobs.pxi"
include "values/levels.pxi"
include "values/clues.pxi"
include "values/cells.pxi"

include "lines/runs.pxi"
include "lines/owned.pxi"
include "lines/forms.pxi"
include "lines/solving.pxi"
include "lines/sets.pxi"
include "lines/counting.pxi"
include "lines/pieces.pxi"
include "lines/plans.pxi"
include "lines/whole_counts.pxi"
include "lines/cursors.pxi"
include "lines/indices.pxi"
include "lines/samples.pxi"
include "lines/probabilities.pxi"
include "lines/batch.pxi"
include "lines/counter.pxi"

include "grids/marks.pxi"
include "grids/puzzles.pxi"
include "grids/solver.pxi"
include "grids/c_interface.pxi"
