# Converts between cells and a tool's own three values, in the tool's own containers.

import sys

cimport cython
from cpython.list cimport PyList_GET_ITEM, PyList_New
from cpython.object cimport PyObject
from cpython.tuple cimport PyTuple_GET_ITEM
from cpython.number cimport PyIndex_Check
from cpython.ref cimport Py_XINCREF
from libc.stdint cimport int8_t
from libc.string cimport memchr, memcmp, memcpy, memset

from fastnono._base.containers import as_line, is_masked
from fastnono._base.errors import InvalidInput, show

from fastnono._native.core cimport data_of, is_sequence, read_length


cdef extern from "Python.h":
    void put_item "PyList_SET_ITEM"(list values, Py_ssize_t i, PyObject* value)

cdef tuple NAMES = ("unknown", "empty", "filled")

cdef enum:
    STRANGER = 2    # a value that is none of the three


cdef inline bint is_array(value) except -1:
    if type(value) is list or type(value) is tuple or type(value) is str:
        return False
    numpy = sys.modules.get("numpy")  # without it, this is no array
    return numpy is not None and isinstance(value, numpy.ndarray)


cdef inline bint is_truth(value) except -1:
    if type(value) is bool or type(value) is int:
        return type(value) is bool
    numpy = sys.modules.get("numpy")
    return numpy is not None and type(value) is numpy.bool_


cdef bint are_alike(a, b) except -1:
    """Whether two values are equal, except that False is not 0, True is not 1, and NaN is NaN."""
    if a is b:
        return True
    if is_truth(a) != is_truth(b):
        return False
    equal = a == b
    if not is_truth(equal):  # an array, or pandas' NA
        return False
    return equal or (hasattr(a, "is_integer") and hasattr(b, "is_integer") and a != a and b != b)


cdef Py_ssize_t length_of(line) except -1:
    if type(line) is list or type(line) is tuple or isinstance(line, (str, bytes, bytearray)):
        return read_length(len(line))
    if is_sequence(line):
        return read_length(len(as_line(line)))
    if PyIndex_Check(line) or isinstance(line, float):
        return read_length(line)
    raise TypeError(f"a line is a length, a string or a sequence of cells, not {show(line)}")


cdef inline bint same_item(const char* a, const char* b, size_t size) noexcept nogil:
    if size == 8:
        return memcmp(a, b, 8) == 0
    return a[0] == b[0] and (size == 1 or memcmp(a, b, size) == 0)


@cython.final
@cython.internal
cdef class Alphabet:
    """A tool's own `values` for the cells -1, 0 and 1."""
    cdef tuple values
    cdef dict by_dtype

    def __cinit__(self, unknown, empty, filled):
        self.values, self.by_dtype = (unknown, empty, filled), {}
        for a, b in ((0, 1), (0, 2), (1, 2)):
            if are_alike(self.values[a], self.values[b]):
                raise InvalidInput(
                    f"{NAMES[a]} and {NAMES[b]} must differ, but both are {show(self.values[a])}"
                )

    cdef int cell_of(self, value) except -2:
        cdef int i
        for i in range(3):
            if are_alike(value, self.values[i]):
                return i - 1
        return -1 if value is getattr(sys.modules.get("numpy.ma"), "masked", self) else STRANGER

    cdef int refuse(self, value, Py_ssize_t i) except -1:
        value = value.item() if hasattr(value, "dtype") and not value.ndim else value
        known = ", ".join([f"{name} is {show(own)}" for name, own in zip(NAMES, self.values)])
        raise InvalidInput(f"cell {i} is {show(value)}, but {known}")

    cdef tuple items_for(self, dtype):
        """Returns the three values as an array's bytes, and whether each fits its dtype."""
        if dtype not in self.by_dtype:
            numpy = sys.modules["numpy"]
            items, fit = numpy.zeros(3, dtype), [False] * 3
            for i, value in enumerate(self.values):
                try:
                    with numpy.errstate(all="raise"):
                        items[i] = numpy.array(value).astype(dtype)
                    fit[i] = are_alike(items[i].item(), value)
                except (ArithmeticError, TypeError, ValueError):
                    continue
            if dtype.kind == "b" and are_alike(self.values[1], 0) and are_alike(self.values[2], 1):
                fit[1] = fit[2] = True
            self.by_dtype[dtype] = items.tobytes(), bytes(fit)
        return self.by_dtype[dtype]

    cdef int read_array(self, array, int8_t* cells) except -1:
        numpy = sys.modules["numpy"]
        cdef bytes items = b"", fit = bytes(3), masked = None
        if is_masked(array):
            masked = numpy.ma.getmaskarray(array).tobytes()
        flat = numpy.asarray(array).ravel()
        cdef bytes data = b"" if flat.dtype.hasobject else flat.tobytes()
        if data:
            items, fit = self.items_for(flat.dtype)
        cdef size_t size = flat.itemsize
        cdef const char* item = data
        cdef const char* own = items
        cdef const char* fits = fit
        cdef Py_ssize_t i
        cdef int cell, v
        for i in range(len(flat)):
            cell = -1 if masked is not None and masked[i] else STRANGER
            for v in range(3):
                if cell == STRANGER and fits[v] and same_item(item, own + v * size, size):
                    cell = v - 1
            item += size
            if cell == STRANGER:  # such as -0.0, another NaN, or an object
                cell = self.cell_of(flat[i])
            if cell == STRANGER:
                self.refuse(flat[i], i)
            cells[i] = cell
        return 0

    cdef int read(self, line, int8_t* cells, Py_ssize_t length) except -1:
        """Fills the cells from a line that has passed `length_of`, or from a table of that size."""
        cdef Py_ssize_t i
        cdef int cell
        cdef PyObject* item
        if is_array(line):
            return self.read_array(line, cells)
        if type(line) is not list and not hasattr(line, "__len__"):
            memset(cells, -1, length)
            return 0
        unknown, empty, filled = self.values
        cdef list values = line if type(line) is list else list(line)
        with cython.critical_section(values):
            for i in range(length):
                item = PyList_GET_ITEM(values, i) if i < len(values) else NULL
                # The three values themselves take no branch, which would be mispredicted.
                cell = (item == <PyObject*>filled) - (item == <PyObject*>unknown)
                if not (cell | (item == <PyObject*>empty)):
                    cell = self.cell_of(values[i])
                    if cell == STRANGER:
                        self.refuse(values[i], i)
                cells[i] = cell
        return 0

    cdef object write_array(self, const int8_t* cells, like):
        """Makes an array like another of the cells. In a masked one, the unknown are masked."""
        numpy = sys.modules["numpy"]
        cdef bint has_mask = is_masked(like)
        cdef Py_ssize_t i, count = like.size
        cdef size_t size = like.itemsize
        cdef bytes items, fit
        cdef char* item
        cdef const char* own
        result = numpy.empty(count, like.dtype)
        if like.dtype.hasobject:
            for i in range(count):
                result[i] = self.values[cells[i] + 1]
        else:
            items, fit = self.items_for(like.dtype)
            for i in range(3):
                is_hidden = has_mask and NAMES[i] == "unknown"
                if not (fit[i] or is_hidden) and memchr(cells, i - 1, count):
                    raise InvalidInput(
                        f"an array of {like.dtype} cannot hold {show(self.values[i])}, "
                        f"which stands for {NAMES[i]}"
                    )
            item, own = <char*>data_of(result), items
            for i in range(count):
                if size == 8:
                    memcpy(item + 8 * i, own + 8 * (cells[i] + 1), 8)
                else:
                    memcpy(item + size * i, own + size * (cells[i] + 1), size)
        result = result.reshape(like.shape)
        if has_mask:
            mask = numpy.frombuffer((<const char*>cells)[:count], "int8") < 0
            return numpy.ma.array(result, mask=mask, fill_value=like.fill_value)
        return result.view(type(like)) if isinstance(like, numpy.matrix) else result

    cdef list write_list(self, const int8_t* cells, Py_ssize_t length):
        cdef list values = PyList_New(length)
        cdef Py_ssize_t i
        cdef PyObject* own[3]
        for i in range(3):
            own[i] = PyTuple_GET_ITEM(self.values, i)
        for i in range(length):
            Py_XINCREF(own[cells[i] + 1])
            put_item(values, i, own[cells[i] + 1])
        return values

    cdef object write(self, const int8_t* cells, Py_ssize_t length, like):
        """Puts the cells in a container like the one that was read. A length gives a list."""
        if is_array(like):
            return self.write_array(cells, like)
        cdef list values = self.write_list(cells, length)
        if type(like) is list or not hasattr(like, "__len__"):
            return values
        if type(like) is tuple:
            return tuple(values)
        if isinstance(like, str):
            if not all([isinstance(value, str) and len(value) == 1 for value in self.values]):
                raise InvalidInput(f"a string cannot hold the cells {show(self.values)}")
            return "".join(values)
        from array import array
        from collections import UserList, deque
        if isinstance(like, array):
            return array(like.typecode, values)
        if hasattr(like, "_make"):  # a named tuple
            return like._make(values)
        is_kept = isinstance(like, (list, tuple, bytes, bytearray, deque, UserList))
        return type(like)(values) if is_kept else values
