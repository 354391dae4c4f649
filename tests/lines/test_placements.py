import math
import pickle
from collections import Counter
from itertools import islice, product

import numpy
import pytest
from hypothesis import given

from fastnono import (
    Contradiction,
    InvalidInput,
    LimitExceeded,
    Placements,
    SparseLine,
    block_ranges,
    crossed_off,
    overlap,
    placements,
    probabilities,
    solve_line,
    solve_lines,
)
from fastnono._lines.calls import spans
from tests import reference
from tests.exhaustive.truth import Truth
from tests.support import WORD_EDGES, blocky_line, listable_line, random_line, small_lines


def masks_in(array):
    assert array.dtype == numpy.uint64
    return [sum(word << 64 * i for i, word in enumerate(row)) for row in array.tolist()]


def check_against_oracle(clue, line):
    found = reference.placements(clue, line)
    masks = [reference.mask_of(cells) for cells in found]
    p = placements(clue, line)
    assert list(p) == list(p) == masks
    assert list(p.starts()) == list(reference.all_starts(clue, line))
    assert list(p.strings()) == ["".join(".#ab"[cell] for cell in cells) for cells in found]
    assert (p.size, len(p), bool(p)) == (len(masks), len(masks), bool(masks))
    assert masks_in(p.to_array()) == masks
    assert [mask for chunk in p.chunks(7) for mask in masks_in(chunk)] == masks
    starts = [list(row) for row in p.starts()]
    for form, rows in (("starts", starts), ("cells", list(map(list, found)))):
        assert p.to_array(form=form).tolist() == rows
        assert p.to_array(2, 5, form=form).tolist() == rows[2:5]
        assert [row for chunk in p.chunks(7, form=form) for row in chunk.tolist()] == rows
    for forms in (p.strings(), p.starts(), found, p.to_array(), p.to_array(form="cells")):
        assert [p.index(one) for one in islice(forms, 9)] == list(range(min(9, len(masks))))
    assert list(pickle.loads(pickle.dumps(p)).strings()) == list(p.strings())
    assert [p[i] for i in range(-len(masks), len(masks))] == masks * 2
    assert [p.index(mask) for mask in masks] == list(range(len(masks)))
    for start in (1, len(masks) // 2, -2):
        assert masks_in(p.to_array(start, start + 9)) == masks[start : start + 9]
    for mask in masks[:5]:
        for other in [mask, *(mask ^ 1 << i for i in range(len(line) + 1)), mask << 1, mask >> 1]:
            assert (other in p) == (other in masks)
    if found:
        shares = (numpy.array(found) > 0).mean(axis=0)
        assert probabilities(clue, line) == pytest.approx(shares, abs=1e-12)
        assert (probabilities(clue, line) % 1 == 0).tolist() == (shares % 1 == 0).tolist()


@given(small_lines())
def test_small_lines(case):
    check_against_oracle(*case)


@pytest.mark.parametrize("length", WORD_EDGES)
@pytest.mark.parametrize("colors", [1, 3])
def test_lengths_around_word_edges(length, colors, rng):
    for _ in range(10):
        check_against_oracle(*listable_line(rng, length, colors))


@pytest.mark.parametrize(
    ("clue", "length", "size", "some"),
    [
        ([2, 1], 5, 3, {0: "##.#.", 1: "##..#", 2: ".##.#"}),
        ([], 5, 1, {0: "....."}),
        ([0], 5, 1, {0: "....."}),
        ([8], 10, 3, {}),
        ([2, 3, 2, 3], 15, 15, {0: "##.###.##.###..", 1: "##.###.##..###.", 14: "..##.###.##.###"}),
        ([4, 3], 10, 6, {}),
        ([3, 1], 10, 21, {}),
        ([2, 3], 5, 0, {}),
        ([(2, 19), (1, 3)], 3, 1, {0: "rrb"}),
        ([(2, 19), (1, 3)], 4, 3, {0: "rrb.", 1: "rr.b", 2: ".rrb"}),
        ([(2, 19), (1, 19)], 3, 0, {}),
    ],
)
def test_known_answers(clue, length, size, some):
    strings = list(placements(clue, length).strings())
    assert len(strings) == size
    assert {i: strings[i] for i in some} == some


@pytest.mark.slow
@pytest.mark.parametrize("line", [34, "???#?????.??????????????#?????????????.?????"])
def test_more_placements_than_the_table_of_tails_holds(line, level):
    clue = [2, 1, 3, 1, 2, 1]
    p = placements(clue, line)
    masks = [
        sum((1 << n) - 1 << s for n, s in zip(clue, starts, strict=True)) for starts in p.starts()
    ]
    assert len(masks) > 20_000
    assert list(p) == masks
    assert masks_in(numpy.concatenate(list(p.chunks()))) == masks
    assert masks_in(p.to_array(12_345)) == masks[12_345:]
    assert p.to_array(form="starts").tolist() == list(map(list, p.starts()))
    cells = numpy.concatenate(list(p.chunks(5001, form="cells")))
    assert (cells.astype(int) << numpy.arange(cells.shape[1])).sum(axis=1).tolist() == masks


def plainly_listed(clue, line, count):
    """The starts, cells and masks of the first placements."""
    truth = Truth(clue, line)
    starts = [truth.starts(i) for i in range(min(count, truth.size))]
    cells = numpy.array([truth.cells(own) for own in starts], "int8")
    packed = numpy.packbits(cells > 0, axis=1, bitorder="little")
    return starts, cells, [int.from_bytes(row.tobytes(), "little") for row in packed]


@pytest.mark.parametrize("length", [33, 65, 128, pytest.param(330, marks=pytest.mark.slow)])
@pytest.mark.parametrize("colors", [1, 3])
def test_tails_of_several_words(length, colors, level, rng):
    """The last blocks are settled, so a row has bytes of the head to either side of its tail."""
    clue, line = blocky_line(rng, length, colors, known=0.02, blocks=9, longest=length // 12)
    settled = rng.choice([0, 1, 40])
    clue, line = (*clue, *[(2, 1)] * settled), line + (0, 1, 1) * settled
    starts, cells, masks = plainly_listed(clue, line, 150)
    p, count = placements(clue, line), len(starts)
    assert list(islice(p, count)) == masks
    assert list(islice(p.starts(), count)) == starts
    texts = [row.tobytes().translate(bytes.maketrans(b"\0\1\2\3", b".#ab")) for row in cells]
    assert list(map(str.encode, islice(p.strings(), count))) == texts
    words = p.to_array(0, count)
    assert masks_in(words) == masks
    for form, rows in (("masks", words), ("starts", numpy.array(starts)), ("cells", cells)):
        chunks = islice(p.chunks(37, form=form), count // 37 + 1)
        assert numpy.array_equal(numpy.concatenate(list(chunks))[:count], rows)
        assert numpy.array_equal(p.to_array(count // 3, count, form=form), rows[count // 3 :])


@pytest.mark.parametrize(("length", "known"), [(100, 0.1), (200, 0.3), (700, 0.1), (700, 0.5)])
def test_long_listings_agree_with_indices(length, known, level, rng):
    """The table of tails grows as far as it may. In the longer lines it begins again, too."""
    p = placements(*random_line(rng, length, 2, known))
    for form in ("masks", "starts", "cells"):
        chunks = islice(p.chunks(4001, form=form), 8)
        for number, chunk in enumerate(chunks):
            for i in (0, len(chunk) // 3, len(chunk) - 1):
                assert p.index(chunk[i]) == 4001 * number + i


def test_a_listing_goes_on_without_room_for_its_tails(memory_limit):
    expected = list(islice(placements([1, 2] * 10, 100), 3000))
    p = placements([1, 2] * 10, 100)
    memory_limit(1)
    assert list(islice(p, 3000)) == expected


@pytest.mark.parametrize("line", ["?" * 30, "." * 3000 + "?" * 30], ids=["short", "long"])
@pytest.mark.parametrize(
    "make",
    [iter, Placements.starts, Placements.strings, spans, lambda p: p.chunks(3)],
    ids=["masks", "starts", "strings", "spans", "chunks"],
)
def test_an_iterator_loses_nothing_when_memory_runs_out(make, line):
    testcapi = pytest.importorskip("_testcapi")
    p = placements([2, 1, 3], line)
    expected = list(islice(make(p), 60))
    iterator, items, failures = make(p), [], 0
    for attempt in range(1000):
        if len(items) < 60:
            try:
                testcapi.set_nomemory(attempt % 6, attempt % 6 + 1)
                try:
                    item = next(iterator)
                finally:
                    testcapi.remove_mem_hooks()
            except MemoryError:
                failures += 1
            else:
                items.append(item)
    assert numpy.array_equal(items, expected)
    assert failures > 0 or (make is Placements.starts and len(line) < 256)  # which allocates none


def test_strings_refuse_a_colour_that_has_no_letter():
    assert list(placements([(1, 53)], 2).strings()) == ["Z.", ".Z"]
    p = placements([(1, 1), (1, 54)], 2)
    with pytest.raises(InvalidInput, match=r'colour 54.*starts\(\).*form="cells"'):
        p.strings()
    assert p.to_array(form="cells").tolist() == [[1, 54]]


@pytest.mark.parametrize("length", [0, 9])
def test_ranges_are_slices(length):
    p = placements([2, 2] if length else [], length)
    masks, bounds = list(p), [-99, -15, -4, -1, 0, 1, 4, 15, 99]
    for start, stop in product(bounds, [*bounds, None]):
        assert masks_in(p.to_array(start, stop)) == masks[start:stop]


def test_running_out_of_memory_does_not_deny_a_placement(memory_limit):
    p = placements([1], 5000)
    cells = [1] + [0] * 4999
    assert cells in p
    assert [200, *cells[1:]] not in p
    memory_limit(100)
    with pytest.raises(LimitExceeded):
        assert cells in p


def test_more_than_a_word_can_count():
    p = placements([1] * 25, 100)
    assert p.size == 78367246720143449328
    assert next(iter(p)) == p[0] == int("01" * 25, 2)
    assert p[-1] == p[0] << 51
    assert p.index(p[2**66]) == 2**66
    assert masks_in(p.to_array(2**66, 2**66 + 3)) == [p[2**66 + i] for i in range(3)]
    with pytest.raises(OverflowError, match="size"):
        len(p)
    with pytest.raises(LimitExceeded, match="chunks"):
        p.to_array()


def test_no_recursion_and_no_dead_ends():
    assert len(list(islice(placements([1] * 50_000, 100_010), 5))) == 5
    dead_end = "?" * 200 + "." + "#" * 3
    assert list(placements([1] * 40 + [2], dead_end)) == []


def test_random_access_in_a_long_line(rng):
    p = placements(*random_line(rng, 1500, colors=2, known=0.05))
    for _ in range(10):
        i = rng.randrange(p.size)
        assert p[i] in p
        assert p.index(p[i]) == i


def test_samples_are_uniform_and_seeded():
    p = placements([2, 1, 1], "???#????????")
    sampled = p.sample(400 * p.size, seed=1)
    tally = Counter(sampled)
    assert set(tally) == set(p)
    chi_squared = sum((seen - 400) ** 2 / 400 for seen in tally.values())
    assert chi_squared < p.size + 4 * math.sqrt(2 * p.size)
    assert sampled[:50] == p.sample(50, seed=1) != p.sample(50, seed=2)


def test_probabilities_neither_overflow_nor_underflow():
    shares = probabilities([1] * 1000, 5000)
    assert shares.sum() == pytest.approx(1000)
    assert shares[0] == pytest.approx(1000 / 4001)


def test_when_nothing_fits():
    p = placements([2, 3], 5)
    assert (list(p), list(p.chunks()), p.to_array().shape, 0 in p) == ([], [], (0, 1), False)
    with pytest.raises(IndexError):
        p[0]
    with pytest.raises(InvalidInput):
        p.index(0)
    with pytest.raises(Contradiction):
        p.sample(1)
    with pytest.raises(Contradiction):
        probabilities([2, 3], 5)


def test_chunks_are_fresh_arrays():
    first, second, *_ = placements([1], 8).chunks(3)
    assert not numpy.shares_memory(first, second)
    assert masks_in(first) == [1, 2, 4]


def test_forms_have_their_types_even_with_no_rows():
    for p in (placements([2, 1], 5), placements([2, 1], 3)):
        starts, cells = p.to_array(form="starts"), p.to_array(form="cells")
        assert (starts.dtype, starts.shape[1], cells.dtype) == ("int64", 2, "int8")
    assert placements([2, 1], 5).sample(0, form="cells").shape == (0, 5)
    with pytest.raises(InvalidInput, match="form must be one of masks, starts, cells"):
        p.chunks(form="strings")


def test_samples_are_the_same_in_every_form():
    p = placements([(2, 1), (1, 2), (1, 2)], 70)
    indices = [p.index(mask) for mask in p.sample(20, seed=1)]
    for form in ("starts", "cells"):
        assert p.sample(20, seed=1, form=form).tolist() == p.to_array(form=form)[indices].tolist()


@pytest.mark.parametrize(
    "other",
    [
        *("##.#", "##.#..", "#.##.", "##.a.", "##?#.", "##x#.", "##..#"),
        *((0, 2), (3, 0), (0, 5), (0, 3, 4), (0, 10**30), (1, 1, 0, 2, 0), (1, 1, -1, 1, 0), ()),
        *(numpy.array([7], "u8"), numpy.array([[0, 3]]), None, 1.5, [1.5, 3], b"##.#.", -11),
    ],
    ids=repr,
)
def test_what_is_no_placement(other):
    p = placements([2, 1], "????.")
    assert other not in p
    with pytest.raises((InvalidInput, TypeError)):
        p.index(other)


def test_a_sparse_line_goes_wherever_a_line_does():
    clue, text, line = [2, 2], "?#??.???", SparseLine(8, {1: 1, 4: 0})
    assert list(placements(clue, line)) == list(placements(clue, text))
    assert solve_line(clue, line) == SparseLine(8, {1: 1, 3: 0, 4: 0, 6: 1})
    assert overlap(clue, line) == solve_line(clue, line)
    assert solve_lines([clue], [line])[0].tolist() == solve_lines([clue], [text])[0].tolist()
    assert probabilities(clue, line).tolist() == probabilities(clue, text).tolist()
    for function in (block_ranges, crossed_off):
        assert function(clue, line) == function(clue, text)
    with pytest.raises(LimitExceeded, match="past the limit of 16777216"):
        solve_line(clue, SparseLine(10**9, {}))
