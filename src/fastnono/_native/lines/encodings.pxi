# The line functions in a tool's own cell values.
#
# Uses lines/counts.pxi, lines/placements.pxi, values/alphabets.pxi.

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport int8_t

from fastnono._base.containers import by_position
from fastnono._base.errors import InvalidInput, show
from fastnono._native.core import clue_of, pairs_of

from fastnono._native.core cimport is_sequence, solve_plain_cells, text_of_cells


cdef int check_plain(clue) except -1:
    for _, color in pairs_of(clue):
        if color > 1:
            raise InvalidInput(f"an Encoding has one colour, but the clue is {show(clue)}")
    return 0


@cython.final
cdef class Encoding:
    """The line functions in your own cell values, for one colour.

    A line comes back in the kind of container that it came in.

    Parameters
    ----------
    unknown, empty, filled : object
        Three distinct values. False is not 0 here, and True is not 1.

    Examples
    --------
    >>> Encoding(unknown=None, empty=False, filled=True).solve_line([2], [None, None, None])
    [None, True, None]
    >>> Encoding(unknown=" ", empty="-", filled="X").solve_line([1, 1], "   ")
    'X-X'
    """
    cdef Alphabet alphabet

    def __cinit__(self, unknown=None, empty=False, filled=True):
        self.alphabet = Alphabet(unknown, empty, filled)

    @property
    def unknown(self):
        return self.alphabet.values[0]

    @property
    def empty(self):
        return self.alphabet.values[1]

    @property
    def filled(self):
        return self.alphabet.values[2]

    def __repr__(self):
        return f"Encoding(unknown={self.unknown!r}, empty={self.empty!r}, filled={self.filled!r})"

    def __reduce__(self):
        return restore_encoding, self.alphabet.values

    cdef bytes cells_in(self, line, Py_ssize_t length):
        cdef bytes cells = PyBytes_FromStringAndSize(NULL, length)
        self.alphabet.read(line, <int8_t*>PyBytes_AS_STRING(cells), length)
        return cells

    cdef str text_of(self, line):
        cdef bytes cells = self.cells_in(line, length_of(line))
        return text_of_cells(<const int8_t*>PyBytes_AS_STRING(cells), len(cells))

    cdef object encode(self, bytes cells, like):
        return self.alphabet.write(<const int8_t*>PyBytes_AS_STRING(cells), len(cells), like)

    cdef object solve(self, clue, line, bint by_overlap):
        cdef bytes cells = self.cells_in(line, length_of(line))
        solve_plain_cells(clue, <int8_t*>PyBytes_AS_STRING(cells), len(cells), by_overlap)
        return self.encode(cells, line)

    def solve_line(self, clue, line):
        """Works as `fastnono.solve_line` does. An array keeps its dtype."""
        return self.solve(clue, line, False)

    def overlap(self, clue, line):
        """Works as `fastnono.overlap` does."""
        return self.solve(clue, line, True)

    def count(self, clue, line, *, mod=None):
        """Works as `fastnono.count` does."""
        check_plain(clue)
        return count(clue, self.text_of(line) if hasattr(line, "__len__") else line, mod=mod)

    def clue_of(self, line):
        """Gives the clue of a finished line."""
        return clue_of(self.text_of(line))

    def placements(self, clue, line):
        """Iterates over the complete lines, leftmost first, each in the form of `line`."""
        from copy import copy
        from functools import partial
        check_plain(clue)
        found = placements(clue, self.text_of(line))
        return map(partial(reencode, self, copy(line)), found.strings())

    def solve_lines(self, clues, lines, *, workers=1):
        """Works as `fastnono.solve_lines` does. An array gives an array, and a sequence a list."""
        import numpy
        from fastnono._base.checks import blaming
        from fastnono._lines.batches import solve_lines
        clues, lines = by_position(clues, "clues"), by_position(lines, "lines")
        if getattr(clues, "ndim", None) != 2:
            for i, clue in enumerate(clues):
                with blaming(f"line {i}"):
                    check_plain(clue)
        if isinstance(lines, numpy.ndarray) and lines.ndim == 2:
            table = numpy.frombuffer(self.read_table(lines, "line"), "int8").reshape(lines.shape)
            solved, ok = solve_lines(clues, table, workers=workers)
            return self.encode(solved.tobytes(), lines), ok
        solved, ok = solve_lines(clues, self.read_each(lines, "line"), workers=workers)
        return [self.encode(cells.tobytes(), like) for cells, like in zip(solved, lines)], ok

    cdef bytes read_table(self, table, str noun):
        try:
            return self.cells_in(table, table.size)
        except InvalidInput:
            self.read_each(table, noun)  # names the line
            raise

    cdef list read_each(self, lines, str noun):
        cdef list texts = []
        if not is_sequence(lines):
            raise TypeError(f"expected a sequence of {noun}s or a 2-D array, not {show(lines)}")
        try:
            for line in lines:
                if not hasattr(line, "__len__"):
                    raise TypeError(f"a {noun} is a sequence of cells, not {show(line)}")
                texts.append(self.text_of(line))
        except (InvalidInput, TypeError):
            from fastnono._base.checks import blaming
            with blaming(f"{noun} {len(texts)}"):
                raise
        return texts

    def read(self, grid):
        """Makes a `Grid` of a tool's rows, or of a string with a row on each line."""
        from fastnono._model.grid import Grid
        rows = grid.splitlines() if isinstance(grid, str) else by_position(grid, "a grid")
        return Grid(self.read_each(rows, "row"))

    def write(self, grid):
        """Turns a `Grid`, or anything that makes one, into a list of lists."""
        from fastnono._model.grid import Grid, cell_colors, line_of
        grid = Grid(grid)
        if colors := cell_colors(grid) - {1}:
            raise InvalidInput(f"an Encoding has one colour, but the grid has colour {min(colors)}")
        return [self.encode(line_of(grid, 0, row), []) for row in range(grid.height)]


cdef bytes CELLS_OF_SYMBOLS = bytes.maketrans(b".#", b"\0\1")


def reencode(Encoding encoding not None, like, str placement):
    return encoding.encode(placement.encode().translate(CELLS_OF_SYMBOLS), like)


def restore_encoding(unknown, empty, filled):
    return Encoding(unknown, empty, filled)


restore_encoding.__module__ = "fastnono"  # what a pickle names
