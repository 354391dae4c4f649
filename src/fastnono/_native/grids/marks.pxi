# Comparing and combining whole grids, one byte a cell, within a deadline.

from cpython cimport array
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t

from fastnono._kernel.job cimport Job, spend
from fastnono._kernel.line cimport UNKNOWN

cdef array.array NO_INDICES = array.array("i")


cdef const int8_t* first_of(bytes cells, Py_ssize_t area) except NULL:
    assert len(cells) == area
    return <const int8_t*>PyBytes_AS_STRING(cells)


def indices_where(bytes cells not None, bytes others, deadline, *, bint equal):
    """An array of where two grids are equal, or are not. None stands for all unknown."""
    cdef int area = len(cells), count = 0, i
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = cell if others is None else first_of(others, area)
    cdef int8_t blank = UNKNOWN if others is None else 0
    cdef array.array found = array.clone(NO_INDICES, area + 1, False)
    cdef Job job
    begin_until(&job, deadline)
    with nogil:
        for i in range(area):
            found.data.as_ints[count] = i
            count += (cell[i] == other[i] | blank) == equal
            if i & 0xffff == 0xffff and spend(&job, 0xffff):
                break
    raise_for(&job, job.stopped)
    array.resize(found, count)
    return found


def blank_where(bytes cells not None, bytes others not None, *, bint equal):
    """The first grid, made unknown where the two are equal, or are not."""
    cdef Py_ssize_t area = len(cells), i
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = first_of(others, area)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, area)
    cdef int8_t* out = <int8_t*>PyBytes_AS_STRING(result)
    with nogil:
        for i in range(area):
            out[i] = cell[i] | -<int8_t>((cell[i] == other[i]) == equal)
    return result


def overlaid(bytes cells not None, bytes others not None):
    """What either grid knows, and the first cell on which they disagree, or -1."""
    cdef Py_ssize_t area = len(cells), clash = -1, i
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = first_of(others, area)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, area)
    cdef int8_t* out = <int8_t*>PyBytes_AS_STRING(result)
    cdef int8_t differences = 0
    with nogil:
        for i in range(area):
            differences |= (cell[i] ^ other[i]) & ~((cell[i] | other[i]) >> 7)
            out[i] = cell[i] & other[i]  # an unknown cell is all ones
        for i in range(area if differences else 0):
            if cell[i] != other[i] and cell[i] != UNKNOWN and other[i] != UNKNOWN:
                clash = i
                break
    return result, clash
