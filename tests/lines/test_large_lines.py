"""Lines too large for an oracle: long numbers, many words and many primes cannot be shrunk.

Each impossible line comes with a twin that only just has a placement. On those that have one, the
calls are held against each other.
"""

import ctypes
import math
import random
from concurrent.futures import ThreadPoolExecutor

import numpy
import pytest

import fastnono
from fastnono import Contradiction, SparseLine, capi, count, log_count, placements, solve_line
from tests import reference
from tests.support import blocky_line, random_line

MODULI = (998244353, 2**61 - 1, 2**64)


def cells_of(text):
    return tuple(".#a?".index(symbol) if symbol != "?" else -1 for symbol in text)


def plain(sizes):
    return [(size, 1) for size in sizes]


def run_too_long(at, excess):
    """No block is as long as a run of known cells, which lies at a share of the line."""
    line = "?" * int(3000 * at) + "." + "#" * (3 + excess) + "." + "?" * int(3000 * (1 - at))
    return plain([3, 1, 2, 3] * 150), cells_of(line)


def too_few_pockets(excess):
    """Each pocket holds one block, though all of them together have cells to spare."""
    return plain([3] * (900 + excess)), cells_of("??????." * 900)


def too_many_runs(excess):
    return plain([2] * (700 - excess)), cells_of("???#???" * 700)


def no_gap_for_the_long_block(excess):
    line = "?" * 2500 + "." + "?" * 2500
    return plain([1] * 400 + [2500 + excess]), cells_of(line)


def colours_out_of_order(excess):
    """The last block of the second colour must lie before 300 blocks of the first."""
    clue = [(1, 2), (2, 1)] * 300 + [(1, 1)] * 300
    return clue, cells_of("?" * 3000 + "a" + "?" * (602 - excess))


def a_colour_that_the_clue_lacks(excess):
    return plain([1, 2] * 400), cells_of("?" * 2000 + "#a"[excess] + "?" * 2000)


def one_cell_short(excess):
    return plain([1, 2] * 3000), cells_of("?" * (14_999 - excess))


TWINS = {
    "a run at the start": lambda excess: run_too_long(0, excess),
    "a run in the middle": lambda excess: run_too_long(0.5, excess),
    "a run at the end": lambda excess: run_too_long(1, excess),
    "pockets": too_few_pockets,
    "runs": too_many_runs,
    "a long block": no_gap_for_the_long_block,
    "order of colours": colours_out_of_order,
    "a strange colour": a_colour_that_the_clue_lacks,
    "blank": one_cell_short,
}
POSSIBLE = {name: lambda make=make: make(0) for name, make in TWINS.items()} | {
    "a tenth known": lambda: random_line(random.Random(1), 6000, known=0.1),
    "a fiftieth known": lambda: random_line(random.Random(2), 4000, known=0.02),
    "a third known": lambda: random_line(random.Random(3), 30_000, known=0.33),
    "three colours": lambda: random_line(random.Random(4), 4000, colors=3, known=0.08),
    "three known": lambda: random_line(random.Random(5), 5000, known=0.0006),
    "few long blocks": lambda: blocky_line(random.Random(6), 40_000, 2, known=0.0003, blocks=40),
}


def as_sparse(line):
    return SparseLine(len(line), {i: cell for i, cell in enumerate(line) if cell >= 0})


def count_from_c(clue, line, modulus):
    sizes, colors = numpy.array(clue, "i4").T.copy()
    colors, cells, total = colors.astype("i1"), numpy.array(line, "i1"), ctypes.c_uint64(1)
    arguments = sizes.ctypes, colors.ctypes, len(clue), cells.ctypes, len(line)
    assert capi.fastnono_count(*arguments, modulus, ctypes.byref(total)) == 0
    return total.value


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("name", TWINS)
def test_no_call_finds_a_placement_of_an_impossible_line(name, mirrored):
    clue, line = (own[::-1] if mirrored else own for own in TWINS[name](1))
    for given in (line, as_sparse(line)):
        assert count(clue, given) == count(clue, given, workers=3) == 0
        assert {count(clue, given, mod=mod) for mod in MODULI} == {0}
        assert log_count(clue, given) == -math.inf
        with ThreadPoolExecutor(2) as pool:
            assert count(clue, given, executor=pool) == 0
        for dtype in (object, "u8"):
            assert fastnono.count_many([clue], [given], dtype=dtype).tolist() == [0]
        for call in (solve_line, fastnono.overlap, fastnono.probabilities, fastnono.block_ranges):
            with pytest.raises(Contradiction):
                call(clue, given)
    assert count_from_c(clue, line, 0) == count_from_c(clue, line, 997) == 0
    assert not fastnono.solve_lines([clue], [line])[1].any()

    found = placements(clue, line)
    assert (bool(found), found.size, list(found), list(found.chunks())) == (False, 0, [], [])
    assert len(found.to_array(1, 5)) == 0
    with pytest.raises(Contradiction):
        found.sample(1)
    for index in (0, 1, -1, 10**50):
        with pytest.raises(IndexError):
            found[index]


@pytest.fixture(params=POSSIBLE, scope="module")
def counted(request):
    clue, line = POSSIBLE[request.param]()
    total = count(clue, line)
    assert total > 0
    return clue, line, total


def test_the_exact_count_its_remainders_and_its_logarithm_agree(counted):
    clue, line, total = counted
    for given in (line, as_sparse(line)):
        assert [count(clue, given, mod=mod) for mod in MODULI] == [total % mod for mod in MODULI]
        assert log_count(clue, given) == pytest.approx(math.log(total), rel=1e-10, abs=1e-10)
    assert count_from_c(clue, line, 10**9 + 7) == total % (10**9 + 7)
    assert count(clue, as_sparse(line), workers=3) == total
    with ThreadPoolExecutor(2) as pool:
        assert count(clue, line, executor=pool, workers=2) == total


def test_the_mirror_image_has_the_mirrored_answers(counted):
    clue, line, total = counted
    assert count(clue[::-1], line[::-1]) == total
    assert solve_line(clue[::-1], line[::-1]) == solve_line(clue, line)[::-1]
    assert fastnono.overlap(clue[::-1], line[::-1]) == fastnono.overlap(clue, line)[::-1]
    mirrored = fastnono.block_ranges(clue[::-1], line[::-1])[::-1]
    assert [(len(line) - own.stop, len(line) - own.start) for own in mirrored] == [
        (own.start, own.stop) for own in fastnono.block_ranges(clue, line)
    ]


def test_the_values_of_a_cell_share_out_the_count(counted):
    clue, line, total = counted
    solved, shares = solve_line(clue, line), fastnono.probabilities(clue, line)
    unknown = [i for i, cell in enumerate(line) if cell < 0]
    forced = [i for i in unknown if solved[i] >= 0]
    values = range(1 + max(color for _, color in clue))
    for i in {unknown[0], unknown[len(unknown) // 3], *forced[len(forced) // 2 :][:1]}:
        counts = [count(clue, (*line[:i], value, *line[i + 1 :])) for value in values]
        assert sum(counts) == total
        assert solved[i] == (counts.index(total) if total in counts else -1)
        assert shares[i] == pytest.approx((total - counts[0]) / total, rel=1e-9, abs=1e-300)


def test_samples_are_placements_and_have_an_index(counted):
    clue, line, total = counted
    found = placements(clue, line)
    for cells in found.sample(2, seed=1, form="cells").tolist():
        assert reference.clue_of(cells) == clue
        assert reference.agrees(line, cells)
        index = found.index(numpy.array(cells, "i1"))
        assert 0 <= index < total
        assert found[index] == reference.mask_of(cells)
    ends = [next(found.starts()), tuple(found.to_array(-1, form="starts")[0])]
    ranges = fastnono.block_ranges(clue, line)
    assert ends == [
        tuple(own.start for own in ranges),
        tuple(own.stop - own.length for own in ranges),
    ]
