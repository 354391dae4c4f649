"""The public calls on lines that are too quick to afford a Python wrapper, but may need Python."""

include "counts.pxi"
include "placements.pxi"
include "alphabets.pxi"
include "encodings.pxi"
