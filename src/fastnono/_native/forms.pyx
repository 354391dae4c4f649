"""Converts between a placement's shifts and the forms that it has in Python."""

import sys

from cpython.number cimport PyIndex_Check
from libc.stdint cimport int8_t, uint64_t

from fastnono._base.errors import InvalidInput, show
from fastnono._native.cells import pack_cells

from fastnono._kernel.bits cimport set_bit, words_for
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.forms cimport CELLS, MASKS, STARTS, RowForm, row_bytes
from fastnono._kernel.listing.odometer cimport draw_cells, draw_mask, read_shifts
from fastnono._native.cells cimport read_integer, read_mask, spell_mask
from fastnono._native.clues cimport is_sequence

cdef dict FORMS = {"masks": MASKS, "starts": STARTS, "cells": CELLS}


cdef RowForm read_form(form) except *:
    if type(form) is not str or form not in FORMS:
        from fastnono._base.checks import one_of
        one_of(form, "form", FORMS)
    return FORMS[form]


cdef object mask_at(const Line* line, const int* shifts):
    cdef bytearray mask = bytearray(8 * line.words)
    draw_mask(line, shifts, 0, line.blocks, <uint64_t*><char*>mask)
    return spell_mask(<uint64_t*><char*>mask, words_for(line.length))


cdef object new_rows(const Line* line, RowForm form, size_t count):
    import numpy
    dtype = numpy.dtype(("uint64", "int64", "int8")[<int>form])
    return numpy.empty((count, row_bytes(line, form) // <size_t>dtype.itemsize), dtype)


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
    draw_cells(line, shifts, 0, <int8_t*><char*>drawn)
    return drawn == packed


cdef bint from_starts(const Line* line, given, int* shifts) except -1:
    cdef bytearray words = bytearray(8 * line.words)
    cdef int j
    for j in range(line.blocks):
        shift = read_integer(given[j], "a start") - line.block[j].offset
        if not (shifts[j - 1] if j else 0) <= shift <= slack_of(line):
            return False
        shifts[j] = shift
    draw_mask(line, shifts, 0, line.blocks, <uint64_t*><char*>words)
    return read_shifts(line, <uint64_t*><char*>words, shifts)


cdef bint read_placement(const Line* line, given, int* shifts) except -1:
    """Whether a value is a placement; if so, writes its shifts. Raises if it is none in kind.

    A sequence holds the words of a mask if it is uint64. Otherwise its length tells cells from
    starts, and where the two agree there is only one placement.
    """
    if isinstance(given, str):
        return from_cells(line, given, shifts)
    if not is_sequence(given) or not getattr(given, "ndim", 1):
        if type(given) is not int and not PyIndex_Check(given):
            raise TypeError(f"a placement is a mask, a string, cells or starts, not {show(given)}")
        return from_mask(line, int(given), shifts)
    if getattr(given, "ndim", 1) != 1:
        raise InvalidInput(f"a placement has one dimension, but this array has {given.ndim}")
    numpy = sys.modules.get("numpy")
    if numpy and isinstance(given, numpy.ndarray) and given.dtype == numpy.uint64:
        if len(given) == max(1, words_for(line.length)):
            return from_mask(line, int.from_bytes(given.tobytes(), "little"), shifts)
    if len(given) == line.blocks and from_starts(line, given, shifts):
        return True
    return len(given) == line.length and from_cells(line, given, shifts)
