"""The bindings: they check input, own memory and let go of the GIL. _kernel/ does the work."""

include "jobs.pxi"
include "levels.pxi"

# Reading and writing Python's values.
include "clues.pxi"
include "cells.pxi"
include "forms.pxi"
include "runs.pxi"
include "marks.pxi"

# Lines.
include "lines.pxi"
include "sets.pxi"
include "owned.pxi"
include "counting.pxi"
include "pieces.pxi"
include "cursors.pxi"
include "indices.pxi"
include "samples.pxi"
include "probabilities.pxi"
include "batch.pxi"
include "counter.pxi"

# Grids, and the interface for C.
include "solver.pxi"
include "c_interface.pxi"
