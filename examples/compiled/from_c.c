#include <fastnono.h>

/* The number of placements of 2,1 in a blank line. */
static PyObject *count_pairs(PyObject *module, PyObject *arguments) {
    const int32_t sizes[] = {2, 1};
    uint64_t count;
    int length, code;
    if (!PyArg_ParseTuple(arguments, "i", &length)) return NULL;
    Py_BEGIN_ALLOW_THREADS
    code = fastnono_count(sizes, NULL, 2, NULL, length, 0, &count);
    Py_END_ALLOW_THREADS
    if (code < 0) return PyErr_Format(PyExc_ValueError, "fastnono error %d", code);
    return PyLong_FromUnsignedLongLong(count);
}

static PyMethodDef methods[] = {{"count_pairs", count_pairs, METH_VARARGS, NULL}, {NULL}};
static PyModuleDef definition = {PyModuleDef_HEAD_INIT, "from_c", NULL, -1, methods};

PyMODINIT_FUNC PyInit_from_c(void) {
    return fastnono_import() < 0 ? NULL : PyModule_Create(&definition);
}
