# Checks lines and masks, and converts them between Python values and the kernels' cells.

import sys

from cpython.buffer cimport PyBUF_C_CONTIGUOUS, PyBuffer_Release, PyObject_GetBuffer
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_New
from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from fastnono._base.errors import InvalidInput, LimitExceeded, NotAnInteger, show

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.job cimport Job, release
from fastnono._kernel.limits cimport MAX_COLOR, MAX_LENGTH, MAX_SPARSE_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Line, open_line


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(text)

cdef enum:
    NOT_A_CELL = -2

cdef enum Form:
    LENGTH
    TEXT
    ARRAY
    SEQUENCE
    SPARSE


cdef struct Cells:
    int8_t* value   # NULL for a line given as a length
    int length
    Form form


SYMBOLS = ".#abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

cdef int8_t cell_of[128]
cdef uint8_t symbol_of[256]
memset(cell_of, NOT_A_CELL, sizeof(cell_of))
memset(symbol_of, ord("*"), sizeof(symbol_of))
for _cell, _symbol in enumerate("?" + SYMBOLS, UNKNOWN):
    cell_of[ord(_symbol)] = _cell
    symbol_of[_cell & 255] = ord(_symbol)


cdef object read_integer(value, str name):
    if type(value) is int:
        return value
    if type(value) is bool or not PyIndex_Check(value):
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    return int(PyNumber_Index(value))


cdef inline bint is_number(value) noexcept:
    return PyIndex_Check(value) or isinstance(value, float)


cdef object read_amount(value, str name):
    """An integer, which may be written as a float such as 1e6."""
    if isinstance(value, float):
        from fastnono._base.checks import amount
        return amount(value, name)
    return read_integer(value, name)


cdef int read_length(length) except -1:
    if type(length) is not int:
        length = read_amount(length, "a line's length")
    cdef int overflow
    cdef long long cells = PyLong_AsLongLongAndOverflow(length, &overflow)
    if overflow > 0 or cells > MAX_LENGTH:
        raise LimitExceeded(
            f"a line of {show(length)} cells is past the limit of {MAX_LENGTH}", limit=MAX_LENGTH
        )
    if cells < 0:
        raise InvalidInput(f"a line's length cannot be negative, but it is {show(length)}")
    return cells


cdef int64_t read_huge_length(length) except -1:
    """For the work that needs no masks."""
    length = read_amount(length, "a line's length")
    if length > MAX_SPARSE_LENGTH:
        raise LimitExceeded(
            f"a line of {show(length)} cells is past the limit of 10**18", limit=MAX_SPARSE_LENGTH
        )
    return read_length(length) if length < 0 else length


cdef int refuse_cell(value, Py_ssize_t i) except -1:
    if value > MAX_COLOR:
        raise LimitExceeded(
            f"cell {i} has colour {show(value)}, past the limit of {MAX_COLOR}", limit=MAX_COLOR
        )
    raise InvalidInput(
        f"cell {i} is {show(value)}, but a cell is -1 (unknown), 0 (empty) or a colour from 1"
    )


cdef int check_symbols(str text, const Line* clue) except -1:
    """Refuses what is no cell, and letters for colours that the clue, if given, lacks."""
    cdef bint allowed[MAX_COLOR + 1]
    cdef Py_UCS4 character
    cdef int i, cell
    for i in range(MAX_COLOR + 1):
        allowed[i] = clue == NULL
    for i in range(clue.blocks if clue else 0):
        allowed[clue.block[i].color] = True
    for i, character in enumerate(text):
        cell = cell_of[<int>character] if character < 128 else NOT_A_CELL
        if cell == NOT_A_CELL or (cell > 1 and not allowed[cell]):
            lack = f", colour {cell}, which the clue lacks" if cell > 1 else ""
            raise InvalidInput(
                f"cell {i} is {character!r}{lack}; "
                "write ? for unknown, . for empty, # for filled, or a colour's letter"
            )
    return 0


cdef int read_text(Cells* cells, str text, const Line* clue) except -1:
    if not PyUnicode_IS_ASCII(text):
        check_symbols(text, clue)
    cdef const uint8_t* symbols = PyUnicode_1BYTE_DATA(text)
    cdef int8_t* value = cells.value
    cdef uint8_t plain = True, filled, unknown
    cdef int i, length = cells.length
    for i in range(length):  # with no table, the compiler turns this into vector code
        filled, unknown = symbols[i] == ord("#"), symbols[i] == ord("?")
        value[i] = filled - unknown
        plain &= filled | unknown | (symbols[i] == ord("."))
    if plain:
        return 0
    for i in range(length):
        value[i] = cell_of[symbols[i]]
    return check_symbols(text, clue)


cdef void* data_of(array) except? NULL:
    """The memory of a contiguous array, which the caller must keep alive and unshared."""
    cdef Py_buffer view
    PyObject_GetBuffer(array, &view, PyBUF_C_CONTIGUOUS)
    cdef void* data = view.buf
    PyBuffer_Release(&view)
    return data


cdef object as_cell(value, Py_ssize_t i, numpy):
    """An int, not yet checked for its range."""
    if value is None:
        return UNKNOWN
    if type(value) is bool or (numpy and type(value) is numpy.bool_):
        return int(value)
    if isinstance(value, float) or (numpy and isinstance(value, numpy.floating)):
        if not value.is_integer():
            advice = "; an Encoding can take it for unknown" if value != value else ""
            raise NotAnInteger(f"cell {i} is {value}, but a cell is a whole number{advice}")
        return int(value)
    if value is getattr(sys.modules.get("numpy.ma"), "masked", None):
        return UNKNOWN
    return read_integer(value, f"cell {i}")


cdef int read_array(Cells* cells, array, numpy) except -1:
    kind = array.dtype.kind
    if kind == "f":
        from fastnono._base.arrays import whole
        array = whole(array)
    if array.dtype.kind in "fO":
        return read_sequence(cells, array, numpy)
    if kind not in "iubf" and cells.length:
        raise TypeError(f"an array of cells must hold whole numbers, not {array.dtype}")
    copy = numpy.array(array, "int64")
    cdef const int64_t* values = <const int64_t*>data_of(copy)
    cdef int i, least = 0 if kind == "u" else UNKNOWN
    cells.length = min(cells.length, copy.size)
    for i in range(cells.length):
        if not least <= values[i] <= MAX_COLOR:
            refuse_cell(int(array[i]), i)
        cells.value[i] = values[i]
    return 0


cdef int read_sequence(Cells* cells, sequence, numpy) except -1:
    cdef int i
    for i in range(cells.length):
        value = sequence[i]
        if type(value) is not int:
            value = as_cell(value, i, numpy)
        if not -1 <= value <= MAX_COLOR:
            refuse_cell(value, i)
        cells.value[i] = value
        if i & 0xffff == 0xffff:
            PyErr_CheckSignals()
    return 0


cdef bint is_sparse(given) except -1:
    module = sys.modules.get("fastnono._base.sparse")  # without it, this is no SparseLine
    return module is not None and isinstance(given, module.SparseLine)


cdef int read_sparse(Job* job, Cells* cells, sparse) except -1:
    cdef bytes positions, known
    cdef Py_ssize_t i
    length, positions, known = sys.modules["fastnono._base.sparse"].packed(sparse)
    cdef const int64_t* position = <const int64_t*><const char*>positions
    cdef const int8_t* cell = <const int8_t*><const char*>known
    cells.form, cells.length = SPARSE, read_length(length)
    cells.value = <int8_t*>allocate_or_raise(job, cells.length, 1)
    memset(cells.value, UNKNOWN, cells.length)
    for i in range(len(known)):
        cells.value[position[i]] = cell[i]
    return 0


cdef int read_cells(Job* job, Cells* cells, given, const Line* clue) except -1:
    cells.value = NULL
    if isinstance(given, str):
        given, cells.form = str.__str__(given) if type(given) is not str else given, TEXT
    elif is_sequence(given):
        cells.form = SEQUENCE
    elif is_number(given):
        cells.form, cells.length = LENGTH, read_length(given)
        return 0
    elif is_sparse(given):
        return read_sparse(job, cells, given)
    else:
        raise TypeError(
            f"a line is a length, a string, a sequence of cells or a SparseLine, not {show(given)}"
        )

    if cells.form == SEQUENCE:
        numpy = sys.modules.get("numpy")  # without it, this is no array
        if numpy and isinstance(given, numpy.ndarray):
            cells.form = ARRAY
            if type(given) is not numpy.ndarray:
                from fastnono._base.arrays import is_vector, plain
                given = plain(given, UNKNOWN).ravel() if is_vector(given) else given
        elif type(given) is not list and type(given) is not tuple:
            from fastnono._base.containers import by_position
            given = by_position(given, "a line")
        if type(given) is not list and type(given) is not tuple and getattr(given, "ndim", 1) != 1:
            raise InvalidInput(f"a line has one dimension, but this array has {given.ndim}")
    cells.length = read_length(len(given))
    cells.value = <int8_t*>allocate_or_raise(job, cells.length, 1)
    if cells.form == TEXT:
        return read_text(cells, given, clue)
    if cells.form == ARRAY:
        return read_array(cells, given, numpy)
    return read_sequence(cells, given, numpy)


cdef int read_line(Job* job, Line* line, Cells* cells, clue, given) except -1:
    """Sets up `line` from a clue and a line in any form, which `cells` records."""
    read_clue(job, line, clue)
    read_cells(job, cells, given, line)
    return raise_for(job, open_line(job, line, cells.length, cells.value))


def pack_cells(given, clue=None):
    """A checked line as one byte a cell. Without a clue, it may hold any colour's letter."""
    cdef Job job
    cdef Line line
    cdef Cells cells
    begin(&job)
    try:
        if clue is not None:
            read_clue(&job, &line, clue)
        read_cells(&job, &cells, given, NULL if clue is None else &line)
        if not cells.value:
            return b"\xff" * cells.length
        return PyBytes_FromStringAndSize(<char*>cells.value, cells.length)
    finally:
        release(&job)


cdef str text_of_cells(const int8_t* cells, Py_ssize_t length):
    cdef str text = PyUnicode_New(length, 127)
    cdef uint8_t* symbols = PyUnicode_1BYTE_DATA(text)
    cdef Py_ssize_t i
    for i in range(length):
        symbols[i] = symbol_of[<uint8_t>cells[i]]
    return text


cdef inline str text_of_filled(const int8_t* cells, Py_ssize_t length):
    """Of cells that are all 0 or 1. With no table, the compiler turns this into vector code."""
    cdef str text = PyUnicode_New(length, 127)
    cdef uint8_t* symbols = PyUnicode_1BYTE_DATA(text)
    cdef Py_ssize_t i
    for i in range(length):
        symbols[i] = ord("#") if cells[i] else ord(".")
    return text


def text_of(bytes cells not None):
    return text_of_cells(<const int8_t*>PyBytes_AS_STRING(cells), len(cells))


cdef object cells_like(const Cells* cells, given):
    """The cells in the form that they were given in; a length comes back as text."""
    if cells.form == SEQUENCE:
        return tuple([cells.value[i] for i in range(cells.length)])
    if cells.form == SPARSE:
        known = {i: cells.value[i] for i in range(cells.length) if cells.value[i] != UNKNOWN}
        return sys.modules["fastnono._base.sparse"].SparseLine(cells.length, known)
    if cells.form == ARRAY:
        array = sys.modules["numpy"].empty(cells.length, "int8")
        memcpy(data_of(array), cells.value, cells.length)
        return array if given.ndim == 1 else array.reshape(given.shape)  # of a matrix
    return text_of_cells(cells.value, cells.length)


cdef bint read_mask(mask, int length, uint64_t* words) except -1:
    """Whether an int is a mask of `length` cells; if so, writes its words."""
    cdef int overflow
    cdef long long small = PyLong_AsLongLongAndOverflow(mask, &overflow)
    if not overflow:
        words[0] = small
        return small >= 0 and (length >= 63 or not small >> length)
    if overflow < 0 or mask.bit_length() > length:
        return False
    cdef bytes data = mask.to_bytes(8 * words_for(length), "little")
    memcpy(words, PyBytes_AS_STRING(data), len(data))
    return True


cdef object int_of_words(const uint64_t* words, Py_ssize_t count):
    """The int that `count` words make, lowest first."""
    if count <= 1:
        return words[0] if count else 0
    return int.from_bytes(PyBytes_FromStringAndSize(<const char*>words, 8 * count), "little")
