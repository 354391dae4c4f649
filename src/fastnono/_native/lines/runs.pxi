# The clues of finished lines and pictures.
#
# Uses values/containers.pxi, values/jobs.pxi, values/cells.pxi.

from cpython.bytes cimport PyBytes_AS_STRING
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int8_t, int32_t, uint8_t

from fastnono._base.errors import InvalidInput

from fastnono._kernel.job cimport Job, spend


cdef tuple runs_of(const int8_t* cells, Py_ssize_t length, Py_ssize_t stride, bint paired):
    cdef list blocks = []
    cdef Py_ssize_t i, start = 0
    cdef int color
    for i in range(1, length + 1):
        color = cells[start * stride]
        if i < length and cells[i * stride] == color:
            continue
        if color > 0:
            blocks.append((i - start, color) if paired else <object>(i - start))
        start = i
    PyErr_CheckSignals()
    return tuple(blocks)


def derive_clues(bytes cells not None, Py_ssize_t width, bint paired, deadline):
    """Finds the row and column clues of a picture, in which unknown cells count as empty."""
    cdef const int8_t* first = <const int8_t*>PyBytes_AS_STRING(cells)
    cdef Py_ssize_t i, height = len(cells) // width if width > 0 else 0
    cdef list rows = [], columns = []
    cdef Job job
    if not height:
        return (), ()
    begin_until(&job, deadline)
    for i in range(height):
        rows.append(runs_of(first + i * width, width, 1, paired))
        raise_for(&job, spend(&job, 2 * width))
    for i in range(width):
        columns.append(runs_of(first + i, height, width, paired))
        raise_for(&job, spend(&job, 2 * height))
    return tuple(rows), tuple(columns)


def clue_of(line):
    """The clue of a finished line.

    Parameters
    ----------
    line : str, sequence or array
        Cells, none of them unknown.

    Returns
    -------
    tuple
        Lengths, or `(length, color)` pairs if it has colour.

    Examples
    --------
    >>> clue_of("##.#."), clue_of([2, 2, 1])
    ((2, 1), ((2, 2), (1, 1)))
    """
    cdef bytes cells = pack_cells(line)
    cdef const int8_t* first = <const int8_t*>PyBytes_AS_STRING(cells)
    cdef int8_t least = 0, greatest = 0
    cdef Py_ssize_t i
    for i in range(len(cells)):
        least, greatest = min(least, first[i]), max(greatest, first[i])
    if least < 0:
        raise InvalidInput(f"a finished line has no unknown cell, but cell {cells.index(255)} is")
    return runs_of(first, len(cells), 1, greatest > 1)


cdef inline void write_runs(
    const uint8_t* cells, size_t length, size_t stride, int32_t* sizes
) noexcept nogil:
    """Writes the clue of a line of 0 and 1. Branches would be mispredicted, so there are none:
    each cell writes the run so far, and an empty cell after a run moves on to the next size."""
    cdef size_t run = 0, before = 0, filled, i
    for i in range(length):
        filled = cells[i * stride]
        run += filled
        sizes[0] = run
        sizes += before & ~filled
        run, before = run & -filled, filled


def fill_clues(pictures, rows, columns):
    """Writes the clues of pictures, which are contiguous bytes of 0 and 1, into zeroed int32 tables
    that have room for any clue."""
    cdef size_t count, height, width, most = rows.shape[2], i
    count, height, width = pictures.shape
    assert 2 * most >= max(height, width) and pictures.itemsize == 1
    assert rows.nbytes == 4 * count * height * most and columns.nbytes == 4 * count * width * most
    cdef const uint8_t* cells = <const uint8_t*>data_of(pictures)
    cdef int32_t* row = <int32_t*>data_of(rows)
    cdef int32_t* column = <int32_t*>data_of(columns)
    cdef Job job
    begin(&job)
    with nogil:
        for _ in range(count):
            for i in range(height):
                write_runs(cells + i * width, width, 1, row + i * most)
            for i in range(width):
                write_runs(cells + i, height, width, column + i * most)
            row, column = row + height * most, column + width * most
            cells += height * width
            if spend(&job, 2 * height * width):
                break
    raise_for(&job, job.stopped)
