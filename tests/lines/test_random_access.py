"""Indices, samples and probabilities without the whole table. Small lines are forced that way."""

import math
import pickle
from collections import Counter
from fractions import Fraction
from itertools import islice, product
from unittest.mock import patch

import numpy
import pytest

from fastnono import (
    Contradiction,
    LimitExceeded,
    SolveTimeout,
    SparseLine,
    block_ranges,
    count,
    log_count,
    placements,
    probabilities,
    solve_line,
)
from fastnono._base import thresholds
from fastnono._lines import parts, samples
from fastnono._native.core import OwnedLine
from tests import reference
from tests.support import blocky_line, listable_line, random_line, random_text


@pytest.fixture(params=[0, 40], ids=["pieces alone", "pieces together"])
def no_whole_table(request, monkeypatch):
    monkeypatch.setattr(thresholds, "TABLE_PER_USE", 0)
    monkeypatch.setattr(thresholds, "WHOLE_INDEX_BYTES", 0)
    monkeypatch.setattr(thresholds, "INDEXED_TOGETHER", request.param)


def assert_uniform(sampled, everything):
    tally, expected = Counter(sampled), len(sampled) / len(everything)
    assert set(tally) == set(everything)
    chi_squared = sum((seen - expected) ** 2 / expected for seen in tally.values())
    assert chi_squared < len(everything) + 4.5 * math.sqrt(2 * len(everything))


def starts_sampled(p, n, seed=1):
    return list(map(tuple, p.sample(n, seed=seed, form="starts").tolist()))


@pytest.mark.parametrize("colors", [1, 3])
def test_indices_of_small_lines(colors, no_whole_table, rng):
    for length in range(0, 200, 5):
        case = listable_line(rng, length, colors)
        masks, p = list(map(reference.mask_of, reference.placements(*case))), placements(*case)
        assert [p[i] for i in range(len(masks))] == masks
        assert list(map(p.index, masks)) == list(range(len(masks)))


@pytest.mark.parametrize(("colors", "known"), [(1, 0), (1, 0.01), (1, 0.1), (3, 0.05), (1, 0.25)])
def test_indices_across_many_regions(colors, known, level, no_whole_table, monkeypatch, rng):
    for case in (random_line(rng, 1500, colors, known), blocky_line(rng, 2500, colors, known / 9)):
        p = placements(*case)
        indices = [0, p.size - 1, *(rng.randrange(p.size) for _ in range(6))]
        masks = [p[i] for i in indices]
        assert list(map(p.index, masks)) == indices
        with monkeypatch.context() as patched:
            patched.setattr(thresholds, "TABLE_PER_USE", 2**30)
            whole = placements(*case)
            assert [whole[i] for i in indices] == masks


def test_seeded_samples_do_not_depend_on_the_memory_limit(memory_limit, rng):
    case = random_line(rng, 1500, known=0.1)
    sampled = placements(*case).sample(30, seed=1)
    memory_limit(2_000_000)
    assert placements(*case).sample(30, seed=1) == sampled


SMALL = [
    ([2, 1, 1], "???#????????"),
    ([1, 2, 1], "?????????"),
    ([1, 1, 3, 1, 1], "?????.###.??.???"),
    ([(1, 1), (2, 2), (1, 2), (1, 1)], "????a????.?"),
]


SAMPLERS = ["checkpoints", "stretches", "window", "rejection"]
TRACEBACKS = SAMPLERS[:3]


def sampled_by(sampler, case, n, seed=1, doubt=0):
    with patch.object(thresholds, "DOUBT", doubt):
        rows = samples.sample(OwnedLine(*case), n, seed, "starts", sampler)
    return list(map(tuple, rows.tolist()))


@pytest.mark.parametrize("case", SMALL)
@pytest.mark.parametrize("sampler", [None, *SAMPLERS])
def test_samples_are_uniform(case, sampler):
    p = placements(*case)
    assert_uniform(sampled_by(sampler, case, 100 * p.size), list(p.starts()))
    assert starts_sampled(p, 9) == starts_sampled(p, 9) != starts_sampled(p, 9, seed=2)


def spread_out(clue, text, gap):
    """A line whose known cells are far enough apart for jumps."""
    known = {gap * (i + 1): ".#a".index(cell) for i, cell in enumerate(text)}
    return clue, SparseLine(gap * (len(text) + 1), known)


@pytest.mark.parametrize("sampler", TRACEBACKS)
@pytest.mark.parametrize(
    "case", [*SMALL, spread_out([2, 1], "#", 230), spread_out([300], "..", 350)]
)
def test_close_calls_are_ruled_as_the_odds_would_have_it(case, sampler):
    """With doubt, exact counts decide many steps. Away from a border they must agree."""
    for seed in range(5):
        assert sampled_by(sampler, case, 4, seed, doubt=0.2) == sampled_by(sampler, case, 4, seed)


@pytest.mark.parametrize("sampler", TRACEBACKS)
@pytest.mark.parametrize("error", [KeyboardInterrupt, MemoryError])
def test_what_the_referee_raises_comes_out(sampler, error):
    with patch.object(parts, "weight_of", side_effect=error), pytest.raises(error):
        sampled_by(sampler, SMALL[0], 4, doubt=1)


def test_close_calls_across_several_jumps():
    case = spread_out([2, 1, 3, 1], ".#", 1500)
    for seed in range(5):
        assert sampled_by("stretches", case, 4, seed, 0.2) == sampled_by("stretches", case, 4, seed)


FAR_APART = [
    spread_out([2, 1, 3, 1, 1], "#.", 700),
    spread_out([(1, 1), (400, 2), (2, 2), (1, 1)], ".a", 600),
    spread_out([1, 900, 2], "##", 650),
]
CLOSE_TOGETHER = [
    ([1, 40, 2, 1, 25] * 4, "?" * 300 + "#??.?????#?#" + "?" * 500),
    ([(1, 1), (30, 2), (2, 2), (1, 1)] * 2, "?" * 60 + "a??????.?" + "?" * 100),
]


@pytest.mark.parametrize(
    ("case", "sampler"),
    [*product(FAR_APART, ["checkpoints", "stretches"]), *product(CLOSE_TOGETHER, TRACEBACKS)],
)
def test_samples_follow_each_block_s_probabilities(case, sampler, level):
    starts, p = numpy.array(sampled_by(sampler, case, 4000)), placements(*case)
    assert all(row in p for row in starts[:200])
    for j, size in enumerate(block if isinstance(block, int) else block[0] for block in case[0]):
        shares = probabilities(*case, block=j)
        mean = (shares * numpy.arange(len(shares))).sum() / size - (size - 1) / 2
        assert abs(starts[:, j].mean() - mean) <= 5 * starts[:, j].std() / 4000**0.5 + 0.01


def test_samples_across_many_regions_follow_the_probabilities(level, rng):
    case = random_line(rng, 1500, 2, 0.05)
    p, shares = placements(*case), probabilities(*case)
    cells = p.sample(4000, seed=1, form="cells")
    assert all(row in p for row in cells[:50])
    spread = numpy.sqrt(shares * (1 - shares) / 4000)
    assert (abs((cells > 0).mean(axis=0) - shares) <= 5 * spread + 0.001).all()


@pytest.mark.parametrize("case", SMALL)
@pytest.mark.parametrize("sampler", [None, *SAMPLERS])
def test_samples_of_a_huge_line_are_uniform(case, sampler):
    """The small line is pinned between two far blocks."""
    clue, text, far = *case, 10**17
    known = {far + 1 + i: ".#a".index(cell) for i, cell in enumerate(text) if cell != "?"}
    line = SparseLine(10**18, known | {far: 9, far + 1 + len(text): 9})
    everything = list(placements(clue, text).starts())
    sampled = sampled_by(sampler, ([(1, 9), *clue, (1, 9)], line), 40 * len(everything))
    assert_uniform([tuple(s - far - 1 for s in starts[1:-1]) for starts in sampled], everything)


@pytest.mark.parametrize("shape", [(3, 4), (2, 70)], ids=["crowded", "roomy"])
def test_samples_of_a_blank_line_are_uniform(shape):
    p = placements([1] * shape[0], 2 * shape[0] - 1 + shape[1])
    assert_uniform(starts_sampled(p, 40 * p.size), list(p.starts()))


@pytest.mark.parametrize("cell", [".", "#"])
def test_samples_of_many_blocks_round_one_known_cell(cell):
    line = "?" * 500_000 + cell + "?" * 500_000
    cells = placements([1] * 10**5, line).sample(3, seed=1, form="cells")
    assert cells[:, 500_000].tolist() == [cell == "#"] * 3
    assert cells.sum(axis=1).tolist() == [10**5] * 3
    assert not (cells[:, 1:] & cells[:, :-1]).any()


def test_samples_of_huge_lines():
    starts = placements([1, 5], 10**18).sample(3000, seed=1, form="starts")
    assert (starts[:, 1] - starts[:, 0]).min() >= 2
    assert starts.mean(axis=0, dtype=float) / 10**18 == pytest.approx([1 / 3, 2 / 3], abs=0.02)
    covering = placements([10**12], SparseLine(10**18, {10**15: 1}))
    assert all(0 <= 10**15 - start < 10**12 for (start,) in starts_sampled(covering, 5))
    known = {i * 10**16: i % 2 for i in range(1, 9)}
    for row in placements([3] * 30, SparseLine(10**18, known)).sample(5, form="starts").tolist():
        assert {at: int(any(0 <= at - s < 3 for s in row)) for at in known} == known


def test_what_a_huge_line_cannot_do():
    p = pickle.loads(pickle.dumps(placements([2, 1], 10**18)))
    assert (p.size, bool(p)) == (math.comb(10**18 - 2, 2), True)
    for call in (iter, lambda p: p[0], lambda p: p.sample(1), lambda p: 3 in p, type(p).chunks):
        with pytest.raises(LimitExceeded, match='form="starts"'):
            call(p)
    with pytest.raises(Contradiction):
        placements([10**19], 10**18).sample(1, form="starts")


def exact_share(clue, line, i):
    return 1 - Fraction(count(clue, (*line[:i], 0, *line[i + 1 :])), count(clue, line))


@pytest.mark.parametrize("limit", [2**30, 1_500_000])
@pytest.mark.parametrize(("colors", "known"), [(1, 0), (1, 0.1), (3, 0.03), (1, 0.3)])
def test_probabilities_against_counts(colors, known, limit, level, memory_limit, rng):
    for clue, line in (
        random_line(rng, 3000, colors, known),
        blocky_line(rng, 3000, colors, known / 9),
    ):
        cells = [i for i in rng.sample(range(3000), 25) if line[i] < 0]
        memory_limit(2**30)
        expected = [float(exact_share(clue, line, i)) for i in cells]
        solved = numpy.array(solve_line(clue, line))
        memory_limit(limit)
        shares = probabilities(clue, line)
        assert shares[cells] == pytest.approx(expected, rel=1e-9, abs=0)
        assert ((shares == 0) == (solved == 0)).all()
        assert (shares[solved > 0] == 1).all()


@pytest.mark.parametrize(("ones", "before", "after"), [(30, 200, 62), (200, 1200, 600)])
def test_a_tiny_probability_keeps_its_digits(ones, before, after):
    """The cell is filled only if the first block has come all that way."""
    clue, line = [2] + [1] * ones, (-1,) * before + (1,) + (-1,) * after
    share = float(exact_share(clue, line, before - 1))
    assert 0 < share < 1e-30
    assert probabilities(clue, line)[before - 1] == pytest.approx(share, rel=1e-9, abs=0)


def test_probabilities_take_a_timeout():
    with pytest.raises(SolveTimeout):
        probabilities(*random_text(1, 10**5, 0.1), timeout=0)


@pytest.mark.slow
@pytest.mark.parametrize(
    "make",
    [
        lambda: ([1] * 20_000, "." + "?" * 10**6),
        lambda: random_text(1, 30_000, 0.1),
        lambda: random_text(1, 10**6, 0.3),
        lambda: random_text(1, 10**6, 0.9),
    ],
    ids=["blank", "a tenth known", "30% known", "90% known"],
)
def test_long_rows_within_the_default_limit(make):
    clue, line = make()
    p = placements(clue, line)
    (mask,) = p.sample(1, seed=1)
    index = p.index(mask)
    assert p[index] == mask
    assert p.index(p.to_array(index, index + 2, form="starts")[1]) == index + 1
    assert [p.index(first) for first in islice(p, 2)] == [0, 1]
    assert len(block_ranges(clue, line)) == len(clue)
    clue = clue if "#" in line else clue[:1000]
    assert probabilities(clue, line).sum() == pytest.approx(sum(clue))


@pytest.mark.slow
def test_an_index_past_the_limit_is_refused_and_samples_are_not():
    p = placements(*random_text(1, 10**5, 0.1))
    with pytest.raises(LimitExceeded, match="use sample"):
        p[2**40_000]
    assert p.sample(1)[0] in p


@pytest.mark.parametrize("colors", [1, 3])
def test_indices_by_bisection(colors, no_whole_table, monkeypatch, rng):
    monkeypatch.setattr(thresholds, "MOST_INDEX_BYTES", 0)
    for length in range(5, 80, 5):
        case = listable_line(rng, length, colors)
        masks, p = list(map(reference.mask_of, reference.placements(*case))), placements(*case)
        indices = rng.sample(range(len(masks)), min(len(masks), 25))
        assert [p[i] for i in indices] == [masks[i] for i in indices]
        assert [p.index(masks[i]) for i in indices] == indices


@pytest.mark.slow
def test_a_modest_answer_is_not_refused_for_the_size_of_a_table(memory_limit):
    p = placements([1], SparseLine(6 * 10**6, {3 * 10**6: 0}))
    assert (p[0], p.index(1), p[3 * 10**6].bit_length()) == (1, 0, 3 * 10**6 + 2)
    many = placements([1] * 40_000, SparseLine(400_000, {200_000: 0}))
    assert many.to_array(0, 1, form="starts").tolist() == [list(range(0, 80_000, 2))]
    memory_limit(10**7)
    p = placements([1, 2] * 35, SparseLine(200_000, {70_000: 0}))
    assert p.index(p[p.size // 3]) == p.size // 3


@pytest.mark.slow
def test_probabilities_of_a_long_blank_line_need_no_table(memory_limit):
    memory_limit(10**7)
    shares = probabilities([1] * 5000, 50_000)
    assert shares.sum() == pytest.approx(5000)
    assert shares[[0, -1]] == pytest.approx([5000 / 45_001] * 2, rel=1e-9)


def with_known(length, known):
    cells = ["?"] * length
    for start, text in known.items():
        cells[start : start + len(text)] = text
    return "".join(cells)


FEW_KNOWN = {
    "none": ([1, 2] * 1000, "?" * 20_000),
    "together": ([1] * 2000, with_known(20_000, {9000: "#?#?#?#"})),
    "scattered": ([1, 9, 2] * 700, with_known(30_000, {10: "#", 9000: ".##", 25_000: "#..#"})),
    "in colour": ([(1, 1), (2, 2), (1, 2)] * 700, with_known(15_000, {4000: "#aa", 9000: "a"})),
    "crowded": ([1] * 8000, with_known(18_000, {9000: "..."})),
    "far from the diagonal": ([1] * 2000, with_known(20_000, {3000: "#?" * 60})),
}


@pytest.mark.parametrize("name", FEW_KNOWN)
def test_probabilities_with_few_known_cells(name, level):
    """The way forward keeps to a corridor, and most regions are clear."""
    clue, line = FEW_KNOWN[name]
    log_size = log_count(clue, line)
    filled, empty = probabilities(clue, line), probabilities(clue, line, color=0)
    for i in (0, 2999, 4004, 8998, 9010, 12_345, len(line) - 1):
        if line[i] == "?":
            share = math.exp(log_count(clue, f"{line[:i]}.{line[i + 1 :]}") - log_size)
            assert (empty[i], filled[i]) == pytest.approx((share, 1 - share), abs=1e-9)
    solved = numpy.array(list(solve_line(clue, line)))
    assert ((filled == 0) == (solved == ".")).all()
    assert ((empty == 0) == ~numpy.isin(solved, [".", "?"])).all()
    cells = sum(block if isinstance(block, int) else block[0] for block in clue)
    assert filled.sum() == pytest.approx(cells, rel=1e-11)


@pytest.mark.slow
@pytest.mark.parametrize("name", list(FEW_KNOWN)[1:])
def test_samples_with_few_known_cells_follow_the_probabilities(name):
    clue, line = FEW_KNOWN[name]
    p = placements(clue, line)
    cells = p.sample(300, seed=1, form="cells")
    assert all(row in p for row in cells[:20])
    filled_so_far = (cells > 0).cumsum(axis=1)[:, ::997]
    expected = probabilities(clue, line).cumsum()[::997]
    spread = filled_so_far.std(axis=0) / 300**0.5
    assert (abs(filled_so_far.mean(axis=0) - expected) <= 5 * spread + 0.02).all()


@pytest.mark.slow
def test_few_known_cells_need_no_table_of_the_whole_line(memory_limit):
    clue = [1] * 30_000
    memory_limit(50_000_000)
    for known in ({150_000: "#?#?#?#"}, {50_000: "#?#?#", 150_000: "#?#?#", 250_000: "#"}):
        p = placements(clue, with_known(300_000, known))
        assert p.sample(1, seed=0)[0] in p


@pytest.mark.parametrize(("colors", "known"), [(1, 0), (1, 0.02), (1, 0.2), (3, 0.1), (1, 0.6)])
def test_indices_in_endings_are_those_of_the_whole_line(colors, known, monkeypatch, rng):
    case = random_line(rng, 600, colors, known)
    monkeypatch.setattr(thresholds, "ENDINGS_FROM", 10**9)
    whole = placements(*case)
    indices = [i for i in (0, 1, 2, 7, 100, 10**4, 10**9, 10**30) if i < whole.size]
    indices += [-1 - i for i in indices]
    masks = [whole[i] for i in indices]
    ranges = [(3, 9), (-9, -3), (-4, None), (5, 2), (-3, 2), (whole.size - 2, whole.size + 9)]
    arrays = [whole.to_array(*bounds).tolist() for bounds in ranges]
    monkeypatch.setattr(thresholds, "ENDINGS_FROM", 0)
    assert [placements(*case)[i] for i in indices] == masks
    assert [placements(*case).index(mask) for mask in masks] == [i % whole.size for i in indices]
    assert [placements(*case).to_array(*bounds).tolist() for bounds in ranges] == arrays
    for i in (whole.size, -whole.size - 1):
        with pytest.raises(IndexError):
            placements(*case)[i]


@pytest.mark.parametrize("settled_blocks", [0, pytest.param(300_000, marks=pytest.mark.slow)])
def test_early_placements_of_a_line_that_is_too_long_to_count(settled_blocks):
    clue, line = random_text(1, 600_000, 0.1)
    p = placements(clue + [1] * settled_blocks, line + ".#" * settled_blocks)
    first = list(islice(p, 4))
    assert [p[1], p[3], p.index(first[2])] == [first[1], first[3], 2]
    assert p.index(p[10**50]) == 10**50
    assert p.to_array(2, 4).tobytes() == next(p.chunks(4))[2:].tobytes()
    assert p[-1] in p
    with pytest.raises(OverflowError, match="size"):
        len(p)
    with pytest.raises(LimitExceeded, match="use chunks"):
        p.to_array()
    with pytest.raises(LimitExceeded, match="smaller chunks"):
        p.chunks(10**9)


@pytest.mark.parametrize(("size", "held"), [(1, "#"), (2, "##"), (2, "#."), (2, ".#")])
def test_early_placements_where_the_last_blocks_are_held(size, held, memory_limit, monkeypatch):
    """Those move only after some earlier block has, so they add nothing to an ending's count."""
    p = placements([size] * 3000, "?" * 20_000 + (held + "?" * 50) * 520)
    first = list(islice(p, 3))
    memory_limit(2**23)  # enough for the held blocks, but not for 500 free ones as well
    monkeypatch.setattr(thresholds, "BISECTION_NANOSECONDS", 0)
    assert [p[1], p[2], p.index(first[2])] == [first[1], first[2], 2]
