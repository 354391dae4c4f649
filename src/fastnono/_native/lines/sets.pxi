# Solving a line whose cells are sets of values.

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


cdef list solve_listed_sets(clue, list cells, int bits):
    """`bits` is how many values the container can hold."""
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
            if type(cell) is not int:
                cell = read_integer(cell, f"cell {i}")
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


def solve_sets(clue, cells):
    """`solve_line` for cells that are sets of possible values.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    cells : list, tuple or integer array
        Bit c of a cell says that value c is still possible; bit 0 is empty.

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
    if not is_sequence(cells) and not isinstance(cells, (bytes, bytearray)):
        raise TypeError(f"cells must be a list, a tuple or an array of integers, not {show(cells)}")
    if type(cells) is tuple:
        return tuple(solve_listed_sets(clue, list(cells), MAX_COLOR + 1))
    read_length(len(cells))
    if hasattr(cells, "dtype") or hasattr(cells, "to_numpy"):
        return solve_set_array(clue, cells)
    if hasattr(cells, "typecode"):
        bits = 8 * cells.itemsize - cells.typecode.islower()
        return type(cells)(cells.typecode, solve_listed_sets(clue, list(cells), bits))
    is_bytes = isinstance(cells, (bytes, bytearray))
    solved = solve_listed_sets(clue, list(cells), 8 if is_bytes else MAX_COLOR + 1)
    return type(cells)(solved) if is_bytes or hasattr(cells, "popleft") else solved


cdef object solve_set_array(clue, cells):
    numpy = sys.modules["numpy"]
    array = cells.to_numpy() if hasattr(cells, "to_numpy") else cells
    if array.dtype.kind not in "iuO":
        raise TypeError(f"an array of sets must hold integers, not {array.dtype}")
    if array.ndim != 1:
        raise InvalidInput(f"a line has one dimension, but this array has {array.ndim}")
    bits = (
        MAX_COLOR + 1 if array.dtype.kind == "O" else numpy.iinfo(array.dtype.str).max.bit_length()
    )
    return numpy.array(solve_listed_sets(clue, array.tolist(), bits), array.dtype)
