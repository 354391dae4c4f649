# Solving a line whose cells are sets of values.
#
# Uses values/containers.pxi, values/numbers.pxi, values/jobs.pxi, values/clues.pxi,
# lines/solving.pxi.

import sys

from libc.stdint cimport uint64_t

from fastnono._base.errors import InvalidInput, show

from fastnono._kernel.bits cimport words_for
from fastnono._kernel.job cimport Job, release, spend_on_round
from fastnono._kernel.limits cimport MAX_COLOR
from fastnono._kernel.line cimport Line
from fastnono._kernel.solve.deduce cimport LINE_LOGIC
from fastnono._kernel.solve.sets cimport open_sets, store_sets


cdef enum:
    SET_WORDS = 2   # for the values up to MAX_COLOR

cdef object EVERY_VALUE = (<object>2 << MAX_COLOR) - 1


cdef list solve_listed_sets(clue, list cells, int bits):
    """Solves sets that are to go back into a container of so many bits. None is any value."""
    cdef Job job
    cdef Line line
    cdef int length = read_length(len(cells)), i
    cdef uint64_t* sets
    cdef list solved = []
    begin(&job)
    try:
        read_clue(&job, &line, clue)
        if line.values > bits:
            raise InvalidInput(
                f"the set for colour {line.values - 1} is too wide for a container of {bits} bits"
            )
        sets = <uint64_t*>allocate_or_raise(&job, length, 8 * SET_WORDS)
        for i in range(length):
            cell = cells[i]
            if cell is None:
                cell = EVERY_VALUE
            elif type(cell) is not int:
                cell = read_amount(cell, f"cell {i}")
            if not read_mask(cell, MAX_COLOR + 1, sets + SET_WORDS * i):
                fault = "is negative" if cell < 0 else f"is too wide: colours end at {MAX_COLOR}"
                raise InvalidInput(f"the set of cell {i}, {show(cell)}, {fault}")
            raise_for(&job, spend_on_round(&job, i, 50))
        raise_for(&job, open_sets(&job, &line, length, sets, SET_WORDS))
        narrow(&job, &line, LINE_LOGIC)
        raise_for(&job, store_sets(&job, &line, sets, SET_WORDS))
        for i in range(length):
            solved.append(int_of_words(sets + SET_WORDS * i, words_for(line.values)))
            raise_for(&job, spend_on_round(&job, i, 50))
        return solved
    finally:
        release(&job)


cdef int bits_of_dtype(dtype) except -1:
    """How many values a set can have in an array of this type."""
    numpy = sys.modules["numpy"]
    if dtype.kind in "iu":
        return numpy.iinfo(dtype.str).max.bit_length()
    if dtype.kind == "f":
        return numpy.finfo(dtype.str).nmant + 1
    if dtype.kind == "O":
        return MAX_COLOR + 1
    raise TypeError(f"an array of sets must hold integers, not {dtype}")


def solve_sets(clue, cells):
    """`solve_line` for cells that are sets of possible values.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    cells : list, tuple or integer array
        Bit c of a cell says that value c is still possible; bit 0 is empty. A cell that is
        None, or masked, may take any value.

    Returns
    -------
    list, tuple or array
        The same kind of container, without the values that no placement gives.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.
    InvalidInput
        If a set is negative, or too wide for its container.

    Examples
    --------
    >>> solve_sets([(2, 2)], [0b111, 0b111, 0b111])
    [5, 4, 5]
    """
    if type(cells) is list:
        return solve_listed_sets(clue, cells, MAX_COLOR + 1)
    if type(cells) is tuple:
        return tuple(solve_listed_sets(clue, list(cells), MAX_COLOR + 1))
    if isinstance(cells, (bytes, bytearray)):
        return type(cells)(solve_listed_sets(clue, list(cells), 8))
    if not is_sequence(cells):
        raise TypeError(f"cells must be a list, a tuple or an array of integers, not {show(cells)}")
    read_length(len(cells))
    sets = containers().as_line(cells)
    if containers().is_array(sets):
        solved = solve_listed_sets(clue, sets.tolist(), bits_of_dtype(sets.dtype))
        return sys.modules["numpy"].array(solved, sets.dtype).reshape(cells.shape)
    if hasattr(cells, "typecode"):  # the standard library's array
        is_signed = cells.typecode.islower()
        bits = 8 * cells.itemsize - 1 if is_signed else 8 * cells.itemsize
        return type(cells)(cells.typecode, solve_listed_sets(clue, list(sets), bits))
    solved = solve_listed_sets(clue, list(sets), MAX_COLOR + 1)
    is_deque = hasattr(cells, "popleft")
    return type(cells)(solved) if is_deque else solved
