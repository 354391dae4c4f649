# Solving one line.
#
# Uses values/numbers.pxi, values/jobs.pxi, values/levels.pxi, values/clues.pxi, values/cells.pxi,
# lines/owned.pxi.

from cpython.bytes cimport PyBytes_FromStringAndSize
from cpython.long cimport PyLong_AsLongLongAndOverflow
from libc.stdint cimport int8_t, uint64_t

from fastnono._base.errors import Contradiction, InvalidInput, show

cimport fastnono._kernel.solve.word64 as word64
from fastnono._base.thresholds cimport SHORT_LINE
from fastnono._kernel.bits cimport low_bits, words_for
from fastnono._kernel.job cimport DONE, IMPOSSIBLE, Job, Status, release
from fastnono._kernel.line cimport Block, Line, mask_of, mask_words, open_line, store_cells
from fastnono._kernel.listing.ranges cimport find_shifts
from fastnono._kernel.solve.deduce cimport LINE_LOGIC, OVERLAP, Method
from fastnono._kernel.solve.lone cimport deduce_in_place


cdef dict METHODS = {"overlap": OVERLAP, "line": LINE_LOGIC}


cdef int narrow(Job* job, Line* line, Method method) except -1:
    cdef Status status
    if line.length <= SHORT_LINE:  # quicker than letting go of the GIL
        status = deduce_in_place(job, line, method, &level.kernels.lines)
    else:
        with nogil:
            status = deduce_in_place(job, line, method, &level.kernels.lines)
    return raise_for(job, status) if status else 0


cdef object solve_by(Method method, clue, given):
    cdef Job job
    cdef Line line
    cdef Cells cells
    begin(&job)
    try:
        read_line(&job, &line, &cells, clue, given)
        narrow(&job, &line, method)
        if not cells.value:
            cells.value = <int8_t*>allocate_or_raise(&job, cells.length, 1)
        store_cells(&line, cells.value)
        return cells_like(&cells, given)
    finally:
        release(&job)


cdef int solve_plain_cells(clue, int8_t* cells, int length, bint by_overlap) except -1:
    """Solves a line of one colour in place, for an `Encoding`."""
    cdef Job job
    cdef Line line
    begin(&job)
    try:
        read_clue(&job, &line, clue)
        if line.values > 2:
            raise InvalidInput(f"an Encoding has one colour, but the clue is {show(clue)}")
        raise_for(&job, open_line(&job, &line, length, cells))
        narrow(&job, &line, OVERLAP if by_overlap else LINE_LOGIC)
        store_cells(&line, cells)
    finally:
        release(&job)
    return 0


def solve_line(clue, line):
    """Sets every cell on which all the placements agree.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Returns
    -------
    str, tuple, ndarray or SparseLine
        The line in the form that it came in. A length gives a string.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.

    Examples
    --------
    >>> solve_line([2, 2], "?#??.???")
    '?#?..?#?'
    """
    return solve_by(LINE_LOGIC, clue, line)


def overlap(clue, line):
    """Like `solve_line`, but sets only what each block's leftmost and rightmost positions force.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    line : int, str, sequence, array or SparseLine
        The cells, such as `"?#."`, or a length for a line that is all unknown.

    Returns
    -------
    str, tuple, ndarray or SparseLine
        The line in the form that it came in.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.

    Examples
    --------
    >>> overlap([4], "?#??????")
    '?###?...'
    """
    return solve_by(OVERLAP, clue, line)


def narrowed(clue, bytes cells not None, str method):
    """Does `overlap` or `solve_line` on one byte a cell. Returns None if there is no placement."""
    cdef Job job
    cdef Line line
    cdef bytes result = PyBytes_FromStringAndSize(NULL, len(cells))
    begin(&job)
    try:
        read_clue(&job, &line, clue)
        raise_for(&job, open_line(&job, &line, read_length(len(cells)), <int8_t*><char*>cells))
        narrow(&job, &line, METHODS[method])
        store_cells(&line, <int8_t*><char*>result)
        return result
    except Contradiction:
        return None
    finally:
        release(&job)


cdef inline int read_known(mask, str name, int length, uint64_t* words) except -1:
    if not read_mask(read_integer(mask, name), length, words):
        raise InvalidInput(f"{name} is {show(mask)}, which is not a mask of {length} cells")
    return 0


cdef inline uint64_t read_word(mask, str name, int length) except? 0xffffffffffffffff:
    """Reads a mask of up to 62 cells, more quickly than `read_known` does."""
    cdef int overflow
    cdef uint64_t word = PyLong_AsLongLongAndOverflow(mask, &overflow) if type(mask) is int else -1
    if word >> length:
        read_known(mask, name, length, &word)
    return word


cdef inline void invert(Line* line) noexcept:
    """Turns the masks of cells known to have the other value into those of the line, or back."""
    cdef int w
    for w in range(words_for(line.length)):
        mask_of(line, 0)[w] ^= low_bits(line.length - 64 * w)
        mask_of(line, 1)[w] ^= low_bits(line.length - 64 * w)


cdef inline tuple solve_one_mask(const Job* job, Line* line, filled, empty):
    """Does `solve_masks` for a line of one word, which needs no memory for the masks."""
    cdef uint64_t cells = low_bits(line.length)
    cdef uint64_t may[2]
    may[0] = read_word(filled, "filled", line.length) ^ cells
    may[1] = read_word(empty, "empty", line.length) ^ cells
    line.words, line.may = 1, may
    if level.kernels.lines.solve_short(line, may):
        raise_for(job, IMPOSSIBLE)
    return may[0] ^ cells, may[1] ^ cells


def solve_masks(clue, length, filled, empty):
    """`solve_line` for one colour, on bit masks. It is the quickest single call.

    Parameters
    ----------
    clue : sequence
        The blocks in order: lengths, or `(length, color)` pairs.
    length : int
        The number of cells.
    filled, empty : int
        Bit i is set if cell i is known to be so.

    Returns
    -------
    (int, int)
        The two masks, with the forced cells added.

    Raises
    ------
    Contradiction
        If the clue does not fit the line.

    Examples
    --------
    >>> [bin(mask) for mask in solve_masks([3], 5, 0b00001, 0)]
    ['0b111', '0b11000']
    """
    cdef Job job
    cdef Line line
    begin(&job)
    try:
        read_clue(&job, &line, clue)
        if line.values > 2:
            raise InvalidInput(f"masks hold one colour, but the clue is {show(clue)}")
        line.length = read_length(length)
        if line.length <= word64.MAX_CELLS:
            return solve_one_mask(&job, &line, filled, empty)
        line.words = mask_words(line.length)
        line.may = <uint64_t*>allocate_or_raise(&job, 2 * line.words, 8)
        read_known(filled, "filled", line.length, mask_of(&line, 0))
        read_known(empty, "empty", line.length, mask_of(&line, 1))
        invert(&line)
        narrow(&job, &line, LINE_LOGIC)
        invert(&line)
        return (
            int_of_words(mask_of(&line, 0), words_for(line.length)),
            int_of_words(mask_of(&line, 1), words_for(line.length)),
        )
    finally:
        release(&job)


def extreme_starts(clue, given):
    """Lists each block's leftmost and rightmost start. Returns None if there is no placement."""
    cdef OwnedLine owner = OwnedLine(clue, given)
    cdef const Block* block = owner.masks().block
    if not owner.has_placement:
        return None
    return [
        (block[j].offset + owner.whole.low[j], block[j].offset + owner.whole.high[j])
        for j in range(owner.blocks)
    ]


def possible_starts(clue, given):
    """Lists each block's first start, with a mask whose bit i says that it can start i later."""
    read_length(max(0, listed_length(given)))
    cdef OwnedLine owner = OwnedLine(clue, given)
    cdef const uint64_t** shifts
    cdef Job job
    cdef int j, low, high, band_width = -1
    cdef list found = []
    begin(&job)
    raise_for(&job, DONE if owner.has_placement else IMPOSSIBLE)
    try:
        shifts = <const uint64_t**>allocate_or_raise(&job, owner.blocks, sizeof(void*))
        with nogil:
            find_shifts(&job, &owner.whole, &level.kernels.lines, shifts)
        raise_for(&job, job.stopped)
        for j in range(owner.blocks):
            low, high = owner.whole.low[j], owner.whole.high[j]
            if shifts[j]:
                starts = int_of_words(shifts[j], (high >> 6) - (low >> 6) + 1) >> (low & 63)
            else:
                if high - low != band_width:  # blocks with bands of one width share a long mask
                    band_width, whole_band = high - low, (<object>2 << high - low) - 1
                starts = whole_band
            found.append((owner.line.block[j].offset + low, starts))
        return found
    finally:
        release(&job)
