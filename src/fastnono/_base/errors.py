"""The errors that fastnono raises. Details are attributes, which pickling keeps."""


class NonogramError(Exception):
    """The base of every error of fastnono's own.

    Examples
    --------
    >>> issubclass(Contradiction, NonogramError)
    True
    """

    __module__ = "fastnono"


class InvalidInput(NonogramError, ValueError):
    """A value that makes no sense where it was given. It is a `ValueError`.

    Examples
    --------
    >>> count([2, 0, 1], 5)
    Traceback (most recent call last):
    fastnono.InvalidInput: block 1 of the clue is 0, but a block needs at least 1 cell
    """

    __module__ = "fastnono"


class FormatError(InvalidInput):
    """A file that cannot be read or written. It is an `InvalidInput`.

    Attributes
    ----------
    reason : str
        The message without its place.
    file : str or None
        The file's name.
    line : int or None
        From 1.

    Examples
    --------
    >>> loads("1 1\\none\\n1", format="nin")
    Traceback (most recent call last):
    fastnono.FormatError: line 2: expected a block length, found 'one'
    """

    __module__ = "fastnono"

    def __init__(self, reason: str, *, file: str | None = None, line: int | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.file = file
        self.line = line

    def __str__(self) -> str:
        place = ", ".join(filter(None, [self.file, f"line {self.line}" if self.line else None]))
        return f"{place}: {self.reason}" if place else self.reason


class LimitExceeded(InvalidInput):
    """A request past one of the stated limits. It is an `InvalidInput`.

    Attributes
    ----------
    limit : int
        That limit.

    Examples
    --------
    >>> solve_line([1], 10**9)
    Traceback (most recent call last):
    fastnono.LimitExceeded: a line of 1000000000 cells is past the limit of 16777216
    """

    __module__ = "fastnono"

    def __init__(self, reason: str, *, limit: int | None = None) -> None:
        super().__init__(reason)
        self.limit = limit


class Contradiction(NonogramError):
    """Nothing satisfies the clues.

    Attributes
    ----------
    row, column : int or None
        The line to blame, where there is one.

    Examples
    --------
    >>> propagate(Puzzle(rows=[[2]], columns=[[1], [1]]), [".?"])
    Traceback (most recent call last):
    fastnono.Contradiction: row 0 has no placement that agrees with the rest of the puzzle
    """

    __module__ = "fastnono"

    def __init__(self, reason: str, *, row: int | None = None, column: int | None = None) -> None:
        super().__init__(reason)
        self.row = row
        self.column = column


class SolveTimeout(NonogramError, TimeoutError):
    """The time ran out before there was an answer. It is a `TimeoutError`.

    Examples
    --------
    >>> solve(Puzzle(rows=[[1]] * 9, columns=[[1]] * 9), timeout=0)
    Traceback (most recent call last):
    fastnono.SolveTimeout: the time ran out before there was an answer
    """

    __module__ = "fastnono"


class NotAnInteger(InvalidInput, TypeError):
    """A block such as 1.5, which is both a bad value and of the wrong type."""

    __module__ = "fastnono"


class FileTooLarge(FormatError, LimitExceeded):
    """A file, or the puzzle in it, is past a limit."""

    __module__ = "fastnono"


class BlocksDoNotFit(Contradiction, AssertionError):
    """The function of Rosetta Code's Nonoblock task signals this with an assertion."""

    __module__ = "fastnono"


class BudgetSpent(Exception):
    """A search met as many conflicts as it was allowed. It never reaches a user."""


class FormatWarning(UserWarning):
    """Says what was assumed of an ambiguous file: its layout, or its encoding.

    Examples
    --------
    >>> import warnings
    >>> with warnings.catch_warnings(record=True, action="always") as caught:
    ...     puzzle = loads("2\\n1\\n\\n2\\n1\\n0\\n")
    >>> print(caught[0].message)
    assumed the rows, then the columns; if it comes out turned, use Puzzle.transposed
    """

    __module__ = "fastnono"


class NotUnique(UserWarning):
    """A puzzle in a book is not known to have just one solution."""


def show(value: object) -> str:
    """Returns a short, safe `repr` for messages, whatever the size of the value."""
    import reprlib

    if isinstance(value, int) and value.bit_length() > 128:
        return f"{'-' if value < 0 else ''}2**{value.bit_length() - 1} or beyond"
    try:
        return reprlib.repr(value)
    except ValueError:  # it holds an integer too long to print
        return f"a {type(value).__name__}"
