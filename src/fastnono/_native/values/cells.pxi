# Checks lines, and converts them between Python values and the kernels' cells.
#
# Uses values/containers.pxi, values/numbers.pxi, values/jobs.pxi, values/clues.pxi.

import sys

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.unicode cimport PyUnicode_1BYTE_DATA, PyUnicode_New
from libc.stdint cimport int8_t, int64_t, uint8_t
from libc.string cimport memchr, memcpy, memset

from fastnono._base.errors import InvalidInput, LimitExceeded, NotAnInteger, show

from fastnono._kernel.job cimport Job, release, spend_on_round
from fastnono._kernel.limits cimport MAX_COLOR, MAX_LENGTH
from fastnono._kernel.line cimport UNKNOWN, Line, open_line


cdef extern from "Python.h":
    bint PyUnicode_IS_ASCII(text)

cdef enum:
    NOT_A_CELL = -2
    NO_SYMBOL = 0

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
memset(symbol_of, NO_SYMBOL, sizeof(symbol_of))
for _cell, _symbol in enumerate("?" + SYMBOLS, UNKNOWN):
    cell_of[ord(_symbol)] = _cell
    symbol_of[_cell & 255] = ord(_symbol)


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
    if clue:
        for i in range(clue.blocks):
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


cdef object as_cell(value, Py_ssize_t i):
    """Converts cell i to an int, whose range is yet to be checked."""
    numpy = sys.modules.get("numpy")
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


cdef int read_sequence(Job* job, Cells* cells, sequence) except -1:
    cdef int i
    for i in range(cells.length):
        value = sequence[i]
        if type(value) is not int:
            value = as_cell(value, i)
        if not -1 <= value <= MAX_COLOR:
            refuse_cell(value, i)
        cells.value[i] = value
        if spend_on_round(job, i, 30):
            raise_for(job, job.stopped)
    return 0


cdef int read_array(Job* job, Cells* cells, array) except -1:
    kind = array.dtype.kind
    if kind == "f":
        array = containers().floats_as_integers(array)
    if array.dtype.kind in "fO":
        return read_sequence(job, cells, array)
    if kind not in "iubf" and cells.length:
        raise TypeError(f"an array of cells must hold whole numbers, not {array.dtype}")
    copy = array.astype("int64", "C")
    cdef const int64_t* values = <const int64_t*>data_of(copy)
    cdef int i, least = 0 if kind == "u" else UNKNOWN  # the largest uint64 has become -1
    cells.length = min(cells.length, copy.size)
    for i in range(cells.length):
        if not least <= values[i] <= MAX_COLOR:
            refuse_cell(int(array[i]), i)
        cells.value[i] = values[i]
    return 0


cdef int open_cells(Job* job, Cells* cells, Form form, Py_ssize_t length) except -1:
    if length > MAX_LENGTH:
        refuse_length(length)
    cells.form, cells.length = form, length
    cells.value = <int8_t*>allocate_or_raise(job, cells.length, 1)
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
    open_cells(job, cells, SPARSE, read_length(length))
    memset(cells.value, UNKNOWN, cells.length)
    for i in range(len(known)):
        cells.value[position[i]] = cell[i]
    return 0


cdef int read_container(Job* job, Cells* cells, given) except -1:
    """Reads any container but a string, a list or a tuple."""
    numpy = sys.modules.get("numpy")  # nothing is an array until someone has imported it
    cdef bint is_array = numpy is not None and isinstance(given, numpy.ndarray)
    if not (is_array and type(given) is numpy.ndarray and given.ndim == 1):
        given = containers().as_line(given, masked=UNKNOWN)
    open_cells(job, cells, ARRAY if is_array else SEQUENCE, len(given))
    if is_array:
        return read_array(job, cells, given)
    return read_sequence(job, cells, given)


cdef int read_cells(Job* job, Cells* cells, given, const Line* clue) except -1:
    if isinstance(given, str):
        text = given if type(given) is str else str.__str__(given)
        open_cells(job, cells, TEXT, len(<str>text))
        return read_text(cells, text, clue)
    if is_list_or_tuple(given):
        open_cells(job, cells, SEQUENCE, len(given))
        return read_sequence(job, cells, given)
    if is_sequence(given):
        return read_container(job, cells, given)
    if is_number(given):
        cells.form, cells.length, cells.value = LENGTH, read_length(given), NULL
        return 0
    if is_sparse(given):
        return read_sparse(job, cells, given)
    raise TypeError(
        f"a line is a length, a string, a sequence of cells or a SparseLine, not {show(given)}"
    )


cdef int read_line(Job* job, Line* line, Cells* cells, clue, given) except -1:
    """Sets up `line` from a clue and a line in any form, which `cells` records."""
    read_clue(job, line, clue)
    read_cells(job, cells, given, line)
    return raise_for(job, open_line(job, line, cells.length, cells.value))


def pack_cells(given, clue=None):
    """Checks a line, and returns a byte for each cell. With no clue, any letter will do."""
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
    cdef const uint8_t* lacking
    cdef Py_ssize_t i
    for i in range(length):
        symbols[i] = symbol_of[<uint8_t>cells[i]]
    lacking = <const uint8_t*>memchr(symbols, NO_SYMBOL, length)
    if lacking:
        raise InvalidInput(
            f"text has letters for colours up to {len(SYMBOLS) - 1}, and so cannot show colour "
            f"{cells[lacking - symbols]}; use numbers for the cells, as in [-1] * {length}"
        )
    return text


cdef inline str text_of_filled(const int8_t* cells, Py_ssize_t length):
    """`text_of_cells` for cells that are all 0 or 1. With no table, it compiles to vector code."""
    cdef str text = PyUnicode_New(length, 127)
    cdef uint8_t* symbols = PyUnicode_1BYTE_DATA(text)
    cdef Py_ssize_t i
    for i in range(length):
        symbols[i] = ord("#") if cells[i] else ord(".")
    return text


def text_of(bytes cells not None):
    return text_of_cells(<const int8_t*>PyBytes_AS_STRING(cells), len(cells))


cdef object cells_like(const Cells* cells, given):
    """Returns the cells in the form that they were given in. A length comes back as text."""
    if cells.form == SEQUENCE:
        return tuple([cells.value[i] for i in range(cells.length)])
    if cells.form == SPARSE:
        known = {i: cells.value[i] for i in range(cells.length) if cells.value[i] != UNKNOWN}
        return sys.modules["fastnono._base.sparse"].SparseLine(cells.length, known)
    if cells.form == ARRAY:
        array = sys.modules["numpy"].empty(cells.length, "int8")
        memcpy(data_of(array), cells.value, cells.length)
        return array if given.ndim == 1 else array.reshape(given.shape)  # it was a matrix
    return text_of_cells(cells.value, cells.length)
