"""Each way to count a piece, forced in turn, against the oracle and against each other."""

import math

import pytest

from fastnono import SparseLine, count, log_count
from fastnono._base import thresholds
from fastnono._base.control import Deadline
from fastnono._base.effort import Effort
from fastnono._lines import binomials, exact, remainders
from fastnono._native.core import LOGARITHM, OwnedLine, whole_of
from tests import reference
from tests.counting.forcing import WAYS, count_by, heavy_plan
from tests.support import blocky_line, hide, on_every_level, random_line

MODULI = [1, 6**9, 10**9 + 7, 2**31, 2**31 + 1, 2**61 - 1, 2**63, 2**63 + 1, 2**64 - 1, 2**64]


def sparse_pieces(clue, line):
    """Held as sparse, a line is open to every method."""
    if not isinstance(line, SparseLine):
        line = SparseLine(len(line), {i: cell for i, cell in enumerate(line) if cell >= 0})
    return whole_of(OwnedLine(clue, line, None, True)).pieces(0)


def check_piece(piece, moduli):
    """Returns its count, and the methods that all gave that."""
    plan, totals = heavy_plan(piece), {}
    if plan:
        plan.choose(Effort.of(1, None))
        ways = [way for way in WAYS if plan.insist(way) and plan.nanoseconds < 1e8]
        totals = {way: count_by(plan, way) for way in ways}
    (total,) = set(totals.values()) or [exact.count_piece(piece, Effort.of(1, None))]
    methods = [method for method, cost in piece.costs(2**64).items() if cost < 3e8]
    for method in methods:
        for mod in moduli:
            assert piece.count_by(method, mod, None) == total % mod, (method, mod)
        log = piece.count_by(method, LOGARITHM, None)
        assert log == pytest.approx(math.log(int(total)), rel=1e-12, abs=1e-12), method
    return total, {*totals, *methods}


def check_methods(clue, line, total, moduli=MODULI):
    checked = [check_piece(piece, moduli) for piece in sparse_pieces(clue, line)]
    assert math.prod(own for own, _ in checked) == total
    return set().union(*(methods for _, methods in checked))


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("known", [0.003, 0.02, 0.15])
def test_every_method_against_the_oracle(colors, known, level, rng):
    used = set()
    for length in (20, 70, 150, 400, 900):
        for case in (
            random_line(rng, length, colors, known),
            blocky_line(rng, 3 * length, colors, known / 3),
        ):
            used |= check_methods(*case, reference.count(*case))
    in_words = {"recurrence", "convolution", "transfer"}
    assert used | {"series"} == {*WAYS, *in_words}  # which needs its known cells to be few


@pytest.mark.parametrize("colors", [1, 3])
def test_every_method_on_short_rows(colors, level, rng):
    used = set()
    for length, known in ((60, 0.05), (100, 0.1), (200, 0.05), (200, 0.1)):
        case = random_line(rng, length, colors, known)
        used |= check_methods(*case, reference.count(*case), MODULI[1::2])
    case = [(1, 1), (2, colors)], (-1,) * 20 + (0,) + (-1,) * 20
    used |= check_methods(*case, reference.count(*case))
    assert used == {*WAYS, "recurrence", "convolution", "transfer"}


@pytest.mark.slow
@pytest.mark.parametrize("colors", [1, 3])
def test_few_blocks_across_long_stretches(colors, level, rng):
    """Long enough for jumps, also while a long block lies over a known cell."""
    for _ in range(12):
        length = rng.randint(2000, 12_000)
        case = blocky_line(rng, length, colors, 8 / length, blocks=rng.randint(1, 9))
        check_methods(*case, count(*case), MODULI[1::4])
    case = blocky_line(rng, 3000, colors, 0.002, blocks=3)
    check_methods(*case, reference.count(*case))


def test_large_binomials_from_their_neighbours():
    half, blocks = 3000, 400
    total = sum(
        math.comb(half + 1 - j, j) * math.comb(half + 1 - blocks + j, blocks - j)
        for j in range(blocks + 1)
    )
    line = (-1,) * half + (0,) + (-1,) * half
    assert "series" in check_methods([(1, 1)] * blocks, line, total)


@pytest.mark.parametrize("shape", [(3000, 10**18), (2500, 50_000), (4000, 4000), (10**6, 2100)])
def test_binomials_from_their_factors(shape, monkeypatch):
    monkeypatch.setattr(thresholds, "QUICK_BITS", 0)
    assert binomials.binomial(*shape, Deadline(None)) == math.comb(sum(shape), shape[0])


@pytest.mark.parametrize("way", remainders.PRIME_BITS)
@pytest.mark.parametrize("bits", [1, 29, 30, 64, 65, 124, 125, 299, 5000, 40_000])
def test_a_number_from_its_remainders(bits, way, rng):
    moduli = remainders.moduli_for(bits, way, Deadline(None))
    for number in (0, 2**bits - 1, rng.getrandbits(bits)):
        assert remainders.combine([number % m for m in moduli], moduli, Deadline(None)) == number


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("width", [1, 2, 7, 40])
@pytest.mark.parametrize("lengths", [(60, 200), pytest.param((300, 1200), marks=pytest.mark.slow)])
def test_a_window_of_known_cells(lengths, colors, width, rng, monkeypatch):
    monkeypatch.setattr(thresholds, "SERIES_BLOCKS", 20)
    for length in lengths:
        clue, cells = random_line(rng, length, colors, 0.6)
        start = rng.choice([i for i in range(length - width) if cells[i] >= 0])
        line = tuple(cell if 0 <= i - start < width else -1 for i, cell in enumerate(cells))
        check_methods(clue, line, reference.count(clue, line), MODULI[1::2])


@pytest.mark.parametrize("prime", [10**9 + 7, 2**40 - 87])
def test_a_window_whose_binomials_meet_a_large_prime_of_the_modulus(prime):
    clue, line = [1, 2, 3] * 200, SparseLine(10**15, {prime + 500: 0, prime + 503: 1})
    total, (piece,) = count(clue, line), sparse_pieces(clue, line)
    for mod in (prime, 6 * prime):
        assert piece.count_by("transfer", mod, None) == count(clue, line, mod=mod) == total % mod


def test_one_known_cell_among_many_blocks_needs_little_memory(memory_limit):
    blocks, half = 8000, 40_000
    memory_limit(25_000_000)
    counts = [count([1] * blocks, "?" * half + cell + "?" * half) for cell in ".#"]
    assert sum(counts) == math.comb(2 * half + 2 - blocks, blocks)
    assert count([1] * blocks, "?" * half + "#" + "?" * half, mod=10**18) == counts[1] % 10**18


@pytest.mark.parametrize(("colors", "sizes"), [(1, [1, 2, 3]), (1, [2, 70, 90]), (3, [1, 66])])
def test_like_blocks_share_their_masks_over_many_refills(colors, sizes, level, rng):
    for _ in range(8):
        cells = []
        for _ in range(rng.randint(100, 200)):
            cells += [0] * rng.randint(1, 50) + [rng.randint(1, colors)] * rng.choice(sizes)
        case = reference.clue_of(cells), hide(rng, cells, 0.3 / sum(sizes))
        total = count(*case)
        assert [count(*case, mod=mod) for mod in MODULI] == [total % mod for mod in MODULI]


@pytest.mark.parametrize(("length", "colors", "known"), [(9000, 1, 0.1), (7000, 4, 0.01)])
def test_every_level_gives_the_same_bits(length, colors, known, rng):
    case = random_line(rng, length, colors, known)
    ((log, total, *found),) = on_every_level(
        lambda: (log_count(*case), count(*case), *(count(*case, mod=m) for m in MODULI))
    )
    assert found == [total % mod for mod in MODULI]
    assert log == pytest.approx(math.log(total), rel=1e-13)


@pytest.mark.slow
def test_a_few_ways_beside_very_many(level):
    clue = [1] * 3000 + [3] + [1] * 40
    line = "?" * 12_000 + "." + "??." * 500 + "?" * 400
    assert log_count(clue, line) == pytest.approx(math.log(count(clue, line)), rel=1e-13)


@pytest.mark.slow
def test_a_diagonal_too_steep_for_doubles(level):
    """With few blocks and a vast slack behind them, each block multiplies a count by 10**15."""
    clue, line = [1] * 200, SparseLine(10**18, {10**17: 0, 9 * 10**17: 1})
    (piece,) = sparse_pieces(clue, line)
    log = piece.count_by("convolution", LOGARITHM, None)
    assert log == pytest.approx(math.log(count(clue, line)), rel=1e-12)
    clue, line = [1] * 2**21, SparseLine(2**22 + 200, {2**22: 0})
    (piece,) = sparse_pieces(clue, line)
    log = piece.count_by("recurrence", LOGARITHM, None)
    assert log == pytest.approx(math.log(count(clue, line)), rel=1e-12)


@pytest.mark.parametrize(
    ("clue", "known"), [([10**12 - 5], {10**6: 0}), ([3, 1], {0: 1, 1: 0}), ([1, 3], {1: 1, 2: 1})]
)
def test_a_sparse_line_with_no_leftmost_placement(clue, known):
    assert count(clue, SparseLine(10**12, known)) == 0


@pytest.mark.parametrize("light", [500, 5000])
def test_both_sides_of_the_switch_to_heavy_pieces(light, memory_limit, rng):
    case = random_line(rng, 8000, known=0.25)
    total = count(*case)
    memory_limit(light * thresholds.BYTES_PER_AREA)
    assert count(*case) == count(*case, workers=3) == total


@pytest.mark.parametrize("colors", [1, 2])
def test_a_line_past_the_limit_on_cells_is_cut_like_any_other(colors, rng):
    """Blocks of a colour of their own, pinned far away, change no count."""
    for known in (0.001, 0.05, 0.4):
        clue, line = random_line(rng, 3000, colors, known)
        cells = {10**17 + 1 + i: cell for i, cell in enumerate(line) if cell >= 0}
        cells |= {10**17: 9, 10**17 + 3001: 9}
        huge = [(1, 9), *clue, (1, 9)], SparseLine(10**18, cells)
        assert count(*huge) == count(clue, line)
        assert count(*huge, mod=10**9) == count(clue, line, mod=10**9)
