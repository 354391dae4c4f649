import numpy
import pytest

from fastnono import (
    Contradiction,
    InvalidInput,
    LimitExceeded,
    SparseLine,
    count,
    count_many,
    solve_line,
    solve_lines,
)
from tests import reference
from tests.support import WORD_EDGES, blocky_line, listable_line, random_line


def padded(clues, dtype=numpy.int64, spare=0):
    table = numpy.zeros((len(clues), max(map(len, clues)) + spare), dtype)
    for row, clue in zip(table, clues, strict=True):
        row[: len(clue)] = [size for size, _ in clue]
    return table


@pytest.mark.parametrize("length", [5, 25, *WORD_EDGES[:12], 127])
def test_solve_lines_against_the_oracle(length, level, rng):
    clues, lines = zip(*(listable_line(rng, length) for _ in range(70)), strict=True)
    clues = [*clues[:-2], [(length + 1, 1)], [(1, 1)] * (length // 2 + 2)]
    expected = list(map(reference.solve_line, clues, lines))
    array = numpy.array(lines, numpy.int8).reshape(70, length)
    for given in [
        (padded(clues), array),
        (padded(clues, "u1", 9), array.astype(int)),
        (clues, lines),
    ]:
        solved, ok = solve_lines(*given)
        assert (solved.dtype, ok.dtype, solved.shape) == ("int8", "bool", (70, length))
        for i in range(70):
            assert (tuple(solved[i]), ok[i]) == (expected[i] or lines[i], expected[i] is not None)


def one_at_a_time(clues, lines):
    for clue, line in zip(clues, lines, strict=True):
        try:
            yield list(solve_line(clue, line)), True
        except Contradiction:
            yield list(line), False


def rows_of(solved, ok):
    return list(zip(solved.tolist(), ok.tolist(), strict=True))


@pytest.mark.parametrize("length", [62, 63, 64, 65, 100, 126, 127, 128, 191, 192, 254, 255])
def test_lanes_of_several_words(length, level, rng):
    """Blocks and gaps cross the words' edges, and clues end on either side of a brief's."""
    cases = [random_line(rng, length, 1, known, known > 0.2) for known in (0, 0.1, 0.3, 0.6) * 8]
    cases += [blocky_line(rng, length, 1, known, 4) for known in (0, 0.03, 0.3) * 8]
    blank = (-1,) * length
    for blocks in (0, 31, 32, 33, 63, 64, 65, 96, 127, 128):
        cases.append(([(1, 1)] * blocks, blank))
    for size in (31, 32, 62, 63, 64, 65, length, 256, 257):
        cases += [([(size, 1)], blank), ([(1, 1), (size, 1)], (1, *blank[2:], 1))]
    cases += [([(1, 1)], (*blank[1:], 1)), ([(1, 1)], (2, *blank[1:]))]
    rng.shuffle(cases)
    clues, lines = zip(*cases, strict=True)
    expected = list(one_at_a_time(clues, lines))
    assert rows_of(*solve_lines(clues, numpy.array(lines))) == expected
    assert rows_of(*solve_lines(padded(clues), numpy.array(lines))) == expected


@pytest.mark.parametrize("length", [9, 62, 126, 254, 300])
@pytest.mark.parametrize("spare", [1, 7, 8, 9, 200])
def test_padding_at_either_end_changes_nothing(length, spare, rng):
    clues, lines = zip(*(random_line(rng, length, 1, 0.3, 1) for _ in range(20)), strict=True)
    table = padded(clues, spare=spare)
    for row, clue in zip(table, clues, strict=True):
        row[:] = numpy.roll(row, rng.choice([0, len(row) - len(clue), rng.randint(0, spare)]))
    assert rows_of(*solve_lines(table, lines)) == list(one_at_a_time(clues, lines))
    assert count_many(table, lines, dtype=object).tolist() == list(map(count, clues, lines))


@pytest.mark.parametrize("function", [count_many, solve_lines])
@pytest.mark.parametrize("length", [20, 126, 254])
def test_a_block_among_the_padding_is_refused(function, length, level):
    lines = numpy.full((2, length), -1, "i1")
    for blocks, column in [(1, 2), (1, 31), (1, 32), (31, 32), (32, 33), (32, 64), (1, 149)]:
        table = numpy.zeros((2, 150), int)
        table[1, :blocks] = table[1, column] = 1
        with pytest.raises(InvalidInput, match=f"line 1: block {blocks} of the clue is 0"):
            function(table, lines)


def test_colour_lines_among_plain_ones(level, rng):
    clues, lines = zip(
        *(listable_line(rng, 12, rng.choice([1, 3])) for _ in range(200)), strict=True
    )
    solved, _ = solve_lines(clues, numpy.array(lines))
    expected = [reference.solve_line(c, line) or line for c, line in zip(clues, lines, strict=True)]
    assert list(map(tuple, solved.tolist())) == expected


@pytest.mark.parametrize("workers", [1, 3])
def test_many_parts(workers, rng):
    clues, lines = zip(*(random_line(rng, 40, faults=1) for _ in range(9000)), strict=True)
    table, array = numpy.asfortranarray(padded(clues)), numpy.asfortranarray(lines)
    counts = count_many(table, array, workers=workers)
    assert counts.tolist() == list(map(count, clues, lines))
    assert solve_lines(table, array, workers=workers)[1].tolist() == (counts > 0).tolist()


def test_count_many_takes_lines_of_any_length_and_form(rng):
    clues, lines = zip(*(random_line(rng, n, 2, 0.05) for n in range(0, 300, 7)), strict=True)
    expected = list(map(reference.count, clues, lines))
    assert count_many(clues, lines, dtype=object).tolist() == expected
    assert count_many(clues, lines, mod=10**9).tolist() == [n % 10**9 for n in expected]
    mixed = [5, "?#?", 10**12, SparseLine(10**12, {0: 0})]
    assert count_many([[1]] * 4, mixed).tolist() == [5, 1, 10**12, 10**12 - 1]


def test_overflow_is_exact():
    lengths = range(93, 100)
    totals = [count([1] * 27, n) for n in lengths]
    assert totals[0] < 2**63 < 2**64 < totals[-1]
    for length, total in zip(lengths, totals, strict=True):
        for dtype, bound in ((numpy.uint64, 2**64), (numpy.int64, 2**63)):
            if total < bound:
                assert count_many([[1] * 27], [length], dtype=dtype).tolist() == [total]
                continue
            with pytest.raises(LimitExceeded, match="line 1 .*dtype=object or mod="):
                count_many([[1], [1] * 27], [1, length], dtype=dtype)


def test_no_lines():
    assert count_many([], []).shape == (0,)
    assert solve_lines(numpy.zeros((0, 2), int), numpy.zeros((0, 7), int))[0].shape == (0, 7)


@pytest.mark.parametrize("function", [count_many, solve_lines])
@pytest.mark.parametrize(
    ("clues", "lines", "message"),
    [
        (numpy.array([[1, 0, 0], [1, 0, 1]]), [5, 5], "line 1: block 1 of the clue is 0"),
        (numpy.array([[1], [-255]]), [5, 5], "line 1: block 0 of the clue is -255"),
        (numpy.array([[1], [1]]), numpy.array([[0, 1], [-2, 0]], "i1"), "line 1: cell 0 is -2"),
        ([[1], [1]], numpy.array([[0, 1], [257, 0]]), "line 1: cell 0 has colour 257"),
        ([[1], [1.5]], [5, 5], "line 1: block 0"),
        ([[1], [1]], ["??", "?x"], "line 1: cell 1 is 'x'"),
        ([[1]], [5, 5], "1 clues for 2 lines"),
    ],
)
def test_a_fault_names_its_line(function, clues, lines, message, level):
    with pytest.raises(InvalidInput, match=message):
        function(clues, lines)


def test_solve_lines_needs_one_length():
    with pytest.raises(InvalidInput, match="line 1 has 4 cells"):
        solve_lines([[1], [1]], [5, 4])
