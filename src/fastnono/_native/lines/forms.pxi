# Converts between a placement's shifts and the forms that it has in Python.
#
# Shifts come and go in bytearrays of C ints, with one for each block of the whole line.
#
# Uses values/containers.pxi, values/numbers.pxi, values/jobs.pxi, values/cells.pxi,
# lines/owned.pxi.

import sys

from cpython.number cimport PyIndex_Check
from libc.stdint cimport int8_t, uint64_t

from fastnono._base.errors import InvalidInput, LimitExceeded, show

from fastnono._kernel.bits cimport set_bit, words_for
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.forms cimport CELLS, MASKS, STARTS, RowForm, draw_row, row_bytes
from fastnono._kernel.listing.odometer cimport read_shifts


cdef extern from *:
    """
    #if PY_VERSION_HEX >= 0x030D0000
    #define fn_int_of_row(row, size) \\
        PyLong_FromUnsignedNativeBytes(row, size, Py_ASNATIVEBYTES_LITTLE_ENDIAN)
    #else
    #define fn_int_of_row(row, size) _PyLong_FromByteArray((const unsigned char *)(row), size, 1, 0)
    #endif
    """
    object int_of_row "fn_int_of_row"(const char* row, size_t size)  # of masks


cdef dict FORMS = {"masks": MASKS, "starts": STARTS, "cells": CELLS}
cdef tuple DTYPES = ("uint64", "int64", "int8")  # in the order of the forms


cdef RowForm read_form(form) except *:
    if type(form) is not str or form not in FORMS:
        from fastnono._base.checks import one_of
        one_of(form, "form", FORMS)
    return FORMS[form]


cdef int* shifts_in(buffer, int blocks) except? NULL:
    if type(buffer) is not bytearray or <size_t>len(buffer) != blocks * sizeof(int):
        raise ValueError("the buffer does not suit the line")
    return <int*>data_of(buffer)


cdef object mask_at(const Line* line, const int* shifts):
    cdef bytearray row = bytearray(row_bytes(line, MASKS))
    draw_row(line, shifts, MASKS, row)
    return int_of_row(row, len(row))


def mask_of_shifts(OwnedLine owner not None, shifts):
    return mask_at(owner.masks(), shifts_in(shifts, owner.blocks))


cdef size_t bytes_of_row(OwnedLine owner, RowForm form) except? 0:
    """Starts are the one form that a line without masks has."""
    return <size_t>8 * owner.blocks if form == STARTS else row_bytes(owner.masks(), form)


cdef object new_rows(OwnedLine owner, RowForm form, size_t count):
    cdef size_t columns = bytes_of_row(owner, form) // (1 if form == CELLS else 8)
    numpy = sys.modules.get("numpy")  # an import statement would take as long as a short listing
    if not hasattr(numpy, "empty"):
        import numpy
    return numpy.empty((count, columns), DTYPES[<int>form])


def no_rows(OwnedLine owner not None, form):
    return new_rows(owner, read_form(form), 0)


def most_rows(OwnedLine owner not None, form):
    """Counts the rows that fit the memory limit."""
    return memory_limit // max(<size_t>1, bytes_of_row(owner, read_form(form)))


def too_many_rows(most, str advice):
    """Makes the error for more rows than `most_rows`."""
    return LimitExceeded(
        f"more than {most:,} placements do not fit the memory limit of {memory_limit:,} bytes; "
        f"{advice}",
        limit=memory_limit,
    )


cdef bint from_mask(const Line* line, mask, int* shifts) except -1:
    cdef bytearray words = bytearray(8 * line.words)
    return read_mask(mask, line.length, <uint64_t*><char*>words) and read_shifts(
        line, <uint64_t*><char*>words, shifts
    )


cdef bint from_cells(const Line* line, given, int* shifts) except -1:
    cdef bytes packed = pack_cells(given)
    cdef const int8_t* cells = <const int8_t*><const char*>packed
    cdef bytearray words = bytearray(8 * line.words), drawn = bytearray(line.length)
    cdef int i
    for i in range(min(line.length, len(packed))):
        if cells[i]:
            set_bit(<uint64_t*><char*>words, i)
    if not read_shifts(line, <uint64_t*><char*>words, shifts):
        return False
    draw_row(line, shifts, CELLS, drawn)
    return drawn == packed


cdef bint from_starts(const Line* line, given, int* shifts) except -1:
    cdef bytearray words = bytearray(8 * line.words)
    cdef int least = 0, j
    for j in range(line.blocks):
        shift = read_integer(given[j], "a start") - line.block[j].offset
        if not least <= shift <= slack_of(line):
            return False
        shifts[j] = least = shift
    draw_row(line, shifts, MASKS, words)
    return read_shifts(line, <uint64_t*><char*>words, shifts)


cdef bint from_words(const Line* line, given, int* shifts) except -1:
    words = [read_integer(word, "a word of a mask") for word in given]
    if not all([0 <= word < 2**64 for word in words]):
        return False
    mask = int.from_bytes(b"".join([word.to_bytes(8, "little") for word in words]), "little")
    return from_mask(line, mask, shifts)


ctypedef bint (*ReadPlacement)(const Line* line, given, int* shifts) except -1


cdef int add_reading(list readings, const Line* line, given, ReadPlacement read) except -1:
    shifts = bytearray(line.blocks * sizeof(int))
    if read(line, given, <int*><char*>shifts) and shifts not in readings:
        readings.append(shifts)
    return 0


cdef int add_sequence_readings(list readings, const Line* line, given) except -1:
    """Adds the placement whose cells, starts or words of a mask these are.

    The length tells cells from starts, and where the two agree there is only one placement. The
    words of a mask may be as many as the starts. An array says by its dtype which it holds, and a
    tuple holds starts, since they are given out so; only a list can be either.
    """
    if not is_list_or_tuple(given):
        given = containers().as_vector(given, "a placement")
    if getattr(given, "ndim", 1) != 1:
        raise InvalidInput(f"a placement has one dimension, but this array has {given.ndim}")
    dtype, items = str(getattr(given, "dtype", "")), list(given)
    cdef bint has_mask_length = len(items) == max(1, words_for(line.length))
    if has_mask_length and dtype == "uint64":
        return add_reading(readings, line, items, from_words)
    if has_mask_length and dtype == "" and type(given) is not tuple:
        if all([PyIndex_Check(item) and type(item) is not bool for item in items]):
            add_reading(readings, line, items, from_words)
    if len(items) == line.blocks:
        add_reading(readings, line, items, from_starts)
    if len(items) == line.length and not readings:
        add_reading(readings, line, given, from_cells)
    return 0


def shifts_of(OwnedLine owner not None, given):
    """Lists the shifts of each placement that a value can be read as. It raises for a type that no
    placement has."""
    cdef const Line* line = owner.masks()
    cdef list readings = []
    if isinstance(given, str):
        add_reading(readings, line, given, from_cells)
    elif is_sequence(given) and getattr(given, "ndim", 1) > 0:
        add_sequence_readings(readings, line, given)
    elif PyIndex_Check(given):
        add_reading(readings, line, int(given), from_mask)
    else:
        raise TypeError(f"a placement is a mask, a string, cells or starts, not {show(given)}")
    return readings if owner.has_placement else []
