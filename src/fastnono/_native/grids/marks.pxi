# Comparing and combining whole grids, one byte a cell, within a deadline.
#
# Uses values/jobs.pxi.

from cpython cimport array
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t

from fastnono._kernel.job cimport Job, spend_on_round
from fastnono._kernel.line cimport UNKNOWN

cdef array.array NO_INDICES = array.array("i")


cdef const int8_t* first_of(bytes cells, Py_ssize_t area) except NULL:
    assert len(cells) == area
    return <const int8_t*>PyBytes_AS_STRING(cells)


cdef inline bint is_chosen(int8_t cell, int8_t other, bint equal) noexcept nogil:
    """Whether two cells are equal, if equal ones are asked for, and else whether they differ."""
    return (cell == other) == equal


cdef inline bint do_clash(int8_t cell, int8_t other) noexcept nogil:
    """Whether two cells are known to differ. It has no branch, so that loops become vector code."""
    return (cell != other) & (cell != UNKNOWN) & (other != UNKNOWN)


def indices_where(bytes cells not None, bytes others, deadline, *, bint equal):
    """Lists in an array where two grids are equal, or are not. None stands for all unknown."""
    cdef int area = len(cells), count = 0, i
    if others is None:
        others = b"\xff" * area
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = first_of(others, area)
    cdef array.array found = array.clone(NO_INDICES, area + 1, False)
    cdef Job job
    begin_until(&job, deadline)
    with nogil:
        for i in range(area):
            found.data.as_ints[count] = i  # which the next overwrites, unless this one is chosen
            count += is_chosen(cell[i], other[i], equal)
            if spend_on_round(&job, i, 1):
                break
    raise_for(&job, job.stopped)
    array.resize(found, count)
    return found


def blank_where(bytes cells not None, bytes others not None, *, bint equal):
    """Returns the first grid, made unknown where the two are equal, or are not."""
    cdef Py_ssize_t area = len(cells), i
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = first_of(others, area)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, area)
    cdef int8_t* out = <int8_t*>PyBytes_AS_STRING(result)
    with nogil:
        for i in range(area):
            out[i] = UNKNOWN if is_chosen(cell[i], other[i], equal) else cell[i]
    return result


def overlaid(bytes cells not None, bytes others not None):
    """Returns what either grid knows, and the first cell on which they clash, or -1."""
    cdef Py_ssize_t area = len(cells), i
    cdef const int8_t* cell = first_of(cells, area)
    cdef const int8_t* other = first_of(others, area)
    cdef bytes result = PyBytes_FromStringAndSize(NULL, area)
    cdef int8_t* out = <int8_t*>PyBytes_AS_STRING(result)
    cdef int8_t has_clash = False
    with nogil:
        for i in range(area):
            has_clash |= do_clash(cell[i], other[i])
            out[i] = cell[i] & other[i]  # an unknown cell is all ones
    if has_clash:
        for i in range(area):
            if do_clash(cell[i], other[i]):
                return result, i
    return result, -1
