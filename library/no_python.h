/* Goes before the C that Cython wrote. Python's headers are read, but no object needs Python. */
#define FN_WITHOUT_PYTHON /* for _kernel/host.h */
#define PY_SSIZE_T_CLEAN
#include <Python.h>

/* Nothing calls a static PyInit, so from -O1 on the compiler drops it, and all that only it reaches.
 * Any call to Python that is left then fails the link. */
#undef PyMODINIT_FUNC
#define PyMODINIT_FUNC static PyObject *
