# Converts between a placement's shifts and the forms that it has in Python.

from cpython.number cimport PyIndex_Check
from libc.stdint cimport int8_t, uint64_t

from fastnono._base.errors import InvalidInput, LimitExceeded, show

from fastnono._kernel.bits cimport set_bit, words_for
from fastnono._kernel.line cimport Line, slack_of
from fastnono._kernel.listing.forms cimport CELLS, MASKS, STARTS, RowForm, row_bytes
from fastnono._kernel.listing.odometer cimport draw_cells, draw_mask, read_shifts

cdef dict FORMS = {"masks": MASKS, "starts": STARTS, "cells": CELLS}


cdef RowForm read_form(form) except *:
    if type(form) is not str or form not in FORMS:
        from fastnono._base.checks import one_of
        one_of(form, "form", FORMS)
    return FORMS[form]


cdef object mask_at(const Line* line, const int* shifts):
    cdef bytearray mask = bytearray(8 * line.words)
    draw_mask(line, shifts, 0, line.blocks, <uint64_t*><char*>mask)
    return int_of_words(<uint64_t*><char*>mask, words_for(line.length))


def mask_of_shifts(OwnedLine owner not None, shifts):
    return mask_at(owner.masks(), shifts_in(shifts, owner.blocks))


cdef object new_rows(OwnedLine owner, RowForm form, size_t count):
    import numpy
    dtype = numpy.dtype(("uint64", "int64", "int8")[<int>form])
    return numpy.empty((count, bytes_of_row(owner, form) // <size_t>dtype.itemsize), dtype)


cdef size_t bytes_of_row(OwnedLine owner, RowForm form) except? 0:
    return <size_t>8 * owner.blocks if form == STARTS else row_bytes(owner.masks(), form)


def no_rows(OwnedLine owner not None, form):
    owner.masks()
    return new_rows(owner, read_form(form), 0)


def most_rows(OwnedLine owner not None, form):
    """That fit the memory limit."""
    return memory_limit // max(<size_t>1, bytes_of_row(owner, read_form(form)))


def check_rows(OwnedLine owner not None, form, count, str advice):
    if count > most_rows(owner, form):
        raise LimitExceeded(
            f"{show(count)} placements do not fit the memory limit of {memory_limit:,} bytes; "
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


def shifts_of(OwnedLine owner not None, given):
    """Those of each placement that a value can be read as. Raises if it is none in kind.

    A sequence's length tells cells from starts, and where the two agree there is only one
    placement. The words of a mask may be as many as the starts. An array says by its dtype which it
    holds, and a tuple holds starts, since they are given out so; only a list can be either.
    """
    cdef const Line* line = owner.masks()
    cdef list readings = []
    if isinstance(given, str):
        add_reading(readings, line, given, from_cells)
        return readings if owner.has_placement else []
    if not is_sequence(given) or not getattr(given, "ndim", 1):
        if type(given) is not int and not PyIndex_Check(given):
            raise TypeError(f"a placement is a mask, a string, cells or starts, not {show(given)}")
        add_reading(readings, line, int(given), from_mask)
        return readings if owner.has_placement else []
    if getattr(given, "ndim", 1) != 1:
        raise InvalidInput(f"a placement has one dimension, but this array has {given.ndim}")
    dtype, items = str(getattr(given, "dtype", "")), list(given)
    cdef bint may_be_words = (
        dtype in ("", "uint64") and type(given) is not tuple
        and len(items) == max(1, words_for(line.length))
    )
    if may_be_words and all([PyIndex_Check(item) and type(item) is not bool for item in items]):
        add_reading(readings, line, items, from_words)
    if not (may_be_words and dtype):
        if len(items) == line.blocks:
            add_reading(readings, line, items, from_starts)
        if len(items) == line.length and not readings:
            add_reading(readings, line, given, from_cells)
    return readings if owner.has_placement else []
