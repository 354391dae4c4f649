"""Each way to count a piece, forced in turn, against the oracle and against each other."""

import math

import pytest

from fastnono import LimitExceeded, SparseLine, count, log_count
from fastnono._counting import methods, plan, series, strides
from fastnono._counting.arithmetic import EXACT, LOGARITHMIC, Modular
from fastnono._counting.effort import Effort
from fastnono._counting.halves import Halves
from fastnono._counting.methods import Piece
from fastnono._native.levels import LEVEL, supported_levels, use_lanes
from fastnono._native.parts import Banded
from fastnono._native.sparse import SparseRow
from tests import reference
from tests.support import blocky_line, random_line, random_text

MODULI = [1, 6**9, 10**9 + 7, 2**31, 2**31 + 1, 2**61 - 1, 2**63, 2**63 + 1, 2**64 - 1, 2**64]


def row_of(clue, line):
    known = {i: cell for i, cell in enumerate(line) if cell >= 0}
    return SparseRow.read(clue, SparseLine(len(line), known), None)


def by_each_method(clue, line, arithmetic):
    """The whole line's count, with every piece that can move counted by one method, apart from
    blank ones where it needs a known cell."""
    row = row_of(clue, line)
    assert row.has_placement
    factors, parts = {}, Banded(row.spelled_out(), None).parts(0)
    blanks = [arithmetic.binomial(part.blocks, part.slack) for part in parts if part.is_blank]
    for part in parts:
        piece = Piece(part, row.crop(range(part.first, part.first + part.blocks)))
        for method in piece.methods(arithmetic):
            if method.cost < 3e8:
                factors.setdefault(method.name, []).append(method.run(Effort.of(1, None)))
            else:
                factors.setdefault(method.name, []).append(None)
    return {
        name: arithmetic.answer(arithmetic.product(found + blanks * (len(found) < len(parts))))
        for name, found in factors.items()
        if None not in found
    }


def check_methods(clue, line, total, moduli=MODULI):
    exact = by_each_method(clue, line, EXACT)
    assert set(exact.values()) == {total}, exact.keys()
    for mod in moduli:
        assert set(by_each_method(clue, line, Modular(mod)).values()) == {total % mod}
    for log in by_each_method(clue, line, LOGARITHMIC).values():
        assert log == pytest.approx(math.log(total), rel=1e-12, abs=1e-12)
    return set(exact)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("known", [0.003, 0.02, 0.15])
def test_every_method_against_the_oracle(colors, known, level, rng):
    used = set()
    for length in (20, 70, 150, 400, 900):
        for case in (
            random_line(rng, length, colors, known),
            blocky_line(rng, 3 * length, colors, known / 3),
        ):
            if case[0]:
                used |= check_methods(*case, reference.count(*case))
    in_words = {f"remainders of {name}" for name in ("waves", "stretches", "patch")}
    assert used == {"points", "series", "digits", *in_words}


@pytest.mark.parametrize("colors", [1, 3])
def test_few_blocks_across_long_stretches(colors, level, rng):
    """Long enough for jumps, also while a long block lies over a known cell."""
    for _ in range(12):
        length = rng.randint(2000, 12_000)
        case = blocky_line(rng, length, colors, 8 / length, blocks=rng.randint(1, 9))
        check_methods(*case, count(*case), MODULI[1::4])
    case = blocky_line(rng, 3000, colors, 0.002, blocks=3)
    check_methods(*case, reference.count(*case))


def test_strides_between_large_binomials(monkeypatch):
    monkeypatch.setattr(strides, "PATIENCE", 3)
    half, blocks = 3000, 400
    total = sum(
        math.comb(half + 1 - j, j) * math.comb(half + 1 - blocks + j, blocks - j)
        for j in range(blocks + 1)
    )
    line = (-1,) * half + (0,) + (-1,) * half
    assert {"points", "series"} < check_methods([(1, 1)] * blocks, line, total)


@pytest.mark.parametrize("colors", [1, 3])
@pytest.mark.parametrize("width", [1, 2, 7, 40])
def test_a_patch_of_known_cells(colors, width, rng, monkeypatch):
    monkeypatch.setattr(series, "WINDOW", 50)
    for length in (60, 300, 1200):
        clue, cells = random_line(rng, length, colors, 0.6)
        start = rng.choice([i for i in range(length - width) if cells[i] >= 0])
        line = tuple(cell if 0 <= i - start < width else -1 for i, cell in enumerate(cells))
        check_methods(clue, line, reference.count(clue, line), MODULI[1::2])


@pytest.mark.parametrize("prime", [10**9 + 7, 2**40 - 87])
def test_a_patch_whose_binomials_meet_a_large_prime_of_the_modulus(prime):
    clue, line = [1, 2, 3] * 200, SparseLine(10**15, {prime + 500: 0, prime + 503: 1})
    total, row = count(clue, line), SparseRow.read(clue, line, None)
    assert (row.count_by_patch(Modular(prime), None) is None) == (prime > 2**32)
    for mod in (prime, 6 * prime):
        assert count(clue, line, mod=mod) == total % mod


def test_one_known_cell_among_many_blocks_needs_little_memory(memory_limit):
    blocks, half = 8000, 40_000
    memory_limit(25_000_000)
    counts = [count([1] * blocks, "?" * half + cell + "?" * half) for cell in ".#"]
    assert sum(counts) == math.comb(2 * half + 2 - blocks, blocks)
    assert count([1] * blocks, "?" * half + "#" + "?" * half, mod=10**18) == counts[1] % 10**18


@pytest.mark.parametrize(("length", "colors", "known"), [(9000, 1, 0.1), (7000, 4, 0.01)])
def test_every_level_gives_the_same_bits(length, colors, known, rng):
    case = random_line(rng, length, colors, known)
    results = set()
    try:
        for level in supported_levels():
            use_lanes(level)
            results.add((log_count(*case), count(*case), *(count(*case, mod=m) for m in MODULI)))
    finally:
        use_lanes(LEVEL)
    ((log, total, *remainders),) = results
    assert remainders == [total % mod for mod in MODULI]
    assert log == pytest.approx(math.log(total), rel=1e-13)


def test_a_few_ways_beside_very_many(level):
    clue = [1] * 3000 + [3] + [1] * 40
    line = "?" * 12_000 + "." + "??." * 500 + "?" * 400
    assert log_count(clue, line) == pytest.approx(math.log(count(clue, line)), rel=1e-13)


@pytest.mark.slow
def test_tiles_too_steep_for_doubles_in_a_crowded_line(level):
    """With millions of blocks and few spare cells, each shift multiplies a count by millions."""
    blocks, line = 2**21, SparseLine(2**22 + 200, {2**22: 0})
    (part,) = Banded(SparseRow.read([1] * blocks, line, None).spelled_out(), None).parts(0)
    log = Piece(part, None).count(LOGARITHMIC, Effort.of(1, None))
    assert log == pytest.approx(math.log(count([1] * blocks, line)), rel=1e-12)


@pytest.mark.parametrize("light", [0, 500, 2**30])
def test_both_sides_of_the_switch_to_heavy_pieces(light, monkeypatch, rng):
    case = random_line(rng, 8000, known=0.25)
    total = count(*case)
    monkeypatch.setattr(plan, "LIGHT", light)
    assert count(*case) == count(*case, workers=3) == total
    assert count(*case, mod=10**6) == total % 10**6


def test_what_is_modest_grows_with_the_memory_limit(memory_limit, monkeypatch):
    case = [1] * 150, ("?" * 19 + ".") * 3000
    total = count(*case)
    monkeypatch.setattr(methods, "MODEST_BITS", 0)
    monkeypatch.setattr(methods, "HEAVY_AREA", 0)
    memory_limit(2_000_000)
    with pytest.raises(LimitExceeded):
        count(*case)
    monkeypatch.setattr(methods, "MODEST_SHARE", 2**-10)
    assert count(*case) == total


def test_a_modest_count_needs_no_room_for_digits(memory_limit, rng):
    case = [1, 2] * 20, "".join(rng.choices("?.", [9, 1], k=60_000))
    total = count(*case)
    assert 64 < total.bit_length() < methods.MODEST_BITS
    memory_limit(2_000_000)
    assert count(*case) == total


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


@pytest.mark.parametrize("known", [0.02, 0.1, 0.2])
def test_the_floor_of_a_count(known, monkeypatch):
    def check_floor(self, arithmetic, effort):
        if self.halves:
            floor, needed = self.halves.floor(effort)
            bits = self.halves.measure(effort, lambda half, area: None)
            assert floor <= bits
            assert needed <= self.halves.bytes_needed()
            shares.append(floor / bits)
        return 1

    shares = []
    monkeypatch.setattr(Piece, "count", check_floor)
    for seed in range(5):
        count(*random_text(seed, 20_000, known))
    assert max(shares) > 0.8


def test_a_vast_count_is_refused_before_a_pass_over_it(monkeypatch):
    monkeypatch.delattr(Halves, "measure")
    with pytest.raises(LimitExceeded, match="mod="):
        count(*random_text(1, 10**6, 0.1))
