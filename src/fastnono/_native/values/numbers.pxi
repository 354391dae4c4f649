# Checks lengths and other numbers, and converts between Python's integers and words.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongLongAndOverflow
from cpython.number cimport PyIndex_Check, PyNumber_Index
from libc.stdint cimport int64_t, uint64_t
from libc.string cimport memcpy

from fastnono._base.errors import InvalidInput, LimitExceeded, show

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.limits cimport MAX_LENGTH, MAX_SPARSE_LENGTH


cdef object read_integer(value, str name):
    if type(value) is int:
        return value
    if type(value) is bool or not PyIndex_Check(value):
        raise TypeError(f"{name} must be an integer, not {show(value)}")
    return int(PyNumber_Index(value))


cdef inline bint is_number(value) noexcept:
    return PyIndex_Check(value) or isinstance(value, float)


cdef object read_amount(value, str name):
    """Reads an integer, which may be written as a float such as 1e6."""
    if isinstance(value, float):
        from fastnono._base.checks import amount
        return amount(value, name)
    return read_integer(value, name)


cdef int refuse_length(length) except -1:
    raise LimitExceeded(
        f"a line of {show(length)} cells is past the limit of {MAX_LENGTH}", limit=MAX_LENGTH
    )


cdef int read_length(length) except -1:
    if type(length) is not int:
        length = read_amount(length, "a line's length")
    cdef int overflow
    cdef long long cells = PyLong_AsLongLongAndOverflow(length, &overflow)
    if overflow > 0 or cells > MAX_LENGTH:
        refuse_length(length)
    if cells < 0:
        raise InvalidInput(f"a line's length cannot be negative, but it is {show(length)}")
    return cells


cdef int64_t read_huge_length(length) except -1:
    """Reads a line's length for work that needs no masks, and so has a far higher limit."""
    length = read_amount(length, "a line's length")
    if length > MAX_SPARSE_LENGTH:
        raise LimitExceeded(
            f"a line of {show(length)} cells is past the limit of 10**18", limit=MAX_SPARSE_LENGTH
        )
    return read_length(length) if length < 0 else length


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
    """Makes an int of `count` words, lowest first."""
    if count <= 1:
        return words[0] if count else 0
    return int.from_bytes(PyBytes_FromStringAndSize(<const char*>words, 8 * count), "little")
