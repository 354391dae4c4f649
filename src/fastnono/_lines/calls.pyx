"""The compiled calls on lines that hand heavy work on to the plain Python of _lines/.

They are a module of their own because _lines/ in turn builds on core.pyx. Each file may use only
those before it, and names them in a comment that starts with "Uses".
"""

from cpython.object cimport PyTypeObject

include "../_native/lines/counts.pxi"
include "../_native/lines/indexer.pxi"
include "../_native/lines/placements.pxi"
include "../_native/values/alphabets.pxi"
include "../_native/lines/encodings.pxi"

# A compiled class takes its `__module__` from this name, and a public one says `fastnono`.
(<PyTypeObject*>Encoding).tp_name = "fastnono.Encoding"
(<PyTypeObject*>Placements).tp_name = "fastnono.Placements"
