# Python's containers and their memory. _base/containers.py reads all but the plainest.

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject_HasAttrString
from cpython.sequence cimport PySequence_Check


cdef inline bint is_list_or_tuple(value) noexcept:
    return type(value) is list or type(value) is tuple


cdef bint is_sequence(value) noexcept:
    """Whether a value has positions. A pandas Series has, beside its keys; a mapping has not."""
    if is_list_or_tuple(value):
        return True
    if not PySequence_Check(value) or isinstance(value, (str, bytes, bytearray)):
        return False
    return PyObject_HasAttrString(value, "to_numpy") or not PyObject_HasAttrString(value, "keys")


cdef object container_reader = None


cdef object containers():
    """The module that reads containers, which is imported when the first is met."""
    global container_reader
    if container_reader is None:
        import fastnono._base.containers as container_reader
    return container_reader


cdef void* data_of(array) except? NULL:
    """The memory of a contiguous array, which the caller must keep alive and unshared."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data
