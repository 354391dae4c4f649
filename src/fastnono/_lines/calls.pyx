"""The public calls on lines that are too quick to afford a Python wrapper, but may need Python."""

include "../_native/lines/counts.pxi"
include "../_native/lines/placements.pxi"
include "../_native/values/alphabets.pxi"
include "../_native/lines/encodings.pxi"
