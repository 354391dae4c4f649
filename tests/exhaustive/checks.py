"""Every public call on a line, with what it must give."""

import ctypes
import math
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any, NamedTuple

import numpy

import fastnono
from fastnono import Contradiction, Encoding, LimitExceeded, SparseLine, capi
from tests import reference
from tests.exhaustive.probes import shrunk
from tests.exhaustive.truth import Truth

LISTED = 40  # placements of each line
MODULI = (3, 4, 998244353, 2**61 - 1, 2**64 - 59, 2**64)
LONG = 99  # seconds; only a call that has a timeout can be made to run out of time
BITS = Encoding(unknown=None, empty=False, filled=True)


class Check(NamedTuple):
    name: str
    call: Callable[[Any], Any]  # is given a `Kept`
    expected: Any  # or Contradiction
    spared: tuple[type, ...] = ()  # the exceptions that test_faults.py must not bring about


class Kept:
    """The objects that outlive a call, so that a test can go on with them after a failure."""

    def __init__(self, clue, line):
        self.placements = cache(lambda: fastnono.placements(clue, line))
        self.iterators = {}

    def first(self, number, name, make):
        """The first items of an iterator. A second call goes on where the first stopped."""
        if name not in self.iterators:
            self.iterators[name] = make(self.placements()), []
        iterator, items = self.iterators[name]
        items.extend(islice(iterator, number - len(items)))
        return items


def outcome_of(check, kept):
    try:
        return check.call(kept)
    except Contradiction:
        return Contradiction


def agrees(outcome, expected):
    if isinstance(expected, numpy.ndarray):
        is_array = isinstance(outcome, numpy.ndarray) and outcome.shape == expected.shape
        return is_array and bool((abs(outcome - expected) <= 1e-9 * expected).all())
    if isinstance(expected, float):
        is_float = isinstance(outcome, float)
        return is_float and math.isclose(outcome, expected, rel_tol=1e-9, abs_tol=1e-12)
    return type(outcome) is type(expected) and outcome == expected


def checks_of(clue, line):
    truth = Truth(clue, line)
    for checks in (counting, solving, weighing, listing, indexing, sampling, from_c):
        yield from checks(truth, clue, line)


def check_of(name, expected, function, *arguments, **options):
    return Check(name, lambda _: function(*arguments, **options), expected)


def if_placed(truth, answer):
    return answer() if truth.size else Contradiction


def as_sparse(line):
    return SparseLine(len(line), {i: cell for i, cell in enumerate(line) if cell >= 0})


def as_table(line, copies):
    return numpy.array([line] * copies, numpy.int8).reshape(copies, len(line))


def as_text(line):
    return "".join(".#ab?"[cell] for cell in line)


def as_bits(line):
    return [None if cell < 0 else bool(cell) for cell in line]


def too_long_for_masks(clue, line):
    """Its placements, as if it had more cells than masks are made for."""
    with shrunk({"MASKED_LENGTH": -1}):
        return fastnono.placements(clue, as_sparse(line))


@cache
def executor():
    return ThreadPoolExecutor(2)


def counting(truth, clue, line):
    size, count = truth.size, fastnono.count
    log = math.log(size) if size else -math.inf
    forms = {"cells": line, "a sparse line": as_sparse(line)}
    if max(line, default=-1) < 0:
        forms["a length"] = len(line)
    for name, form in forms.items():
        yield check_of(f"count of {name}", size, count, clue, form)
        yield check_of(f"log_count of {name}", log, fastnono.log_count, clue, form)
        for mod in MODULI:
            yield check_of(f"count of {name} mod {mod}", size % mod, count, clue, form, mod=mod)
    yield check_of("count with a timeout", size, count, clue, line, timeout=LONG)
    threads = {"workers": 3, "timeout": LONG}
    yield check_of("remainder on threads", size % 1009, count, clue, line, mod=1009, **threads)
    yield check_of("log_count on threads", log, fastnono.log_count, clue, line, **threads)
    for name, pool in (("threads", None), ("an executor", executor())):
        yield Check(
            f"count on {name}",
            lambda _, pool=pool: count(clue, line, executor=pool, **threads),
            size,
            spared=(KeyboardInterrupt,),  # which could strike within the pool's own locks
        )
    yield Check("size without masks", lambda _: too_long_for_masks(clue, line).size, size)

    def count_many(lines, **options):
        return fastnono.count_many([clue] * len(lines), lines, **options).tolist()

    yield check_of("count_many", [size], count_many, [line], dtype=object)
    yield check_of("count_many mod 7", [size % 7] * 5, count_many, as_table(line, 5), mod=7)
    if size < 2**64:
        yield check_of("count_many in words", [size] * 2, count_many, as_table(line, 2))


def solving(truth, clue, line):
    def solved_as(convert):
        return if_placed(truth, lambda: convert(truth.solved))

    def solve_lines(clues):
        solved, ok = fastnono.solve_lines(clues, as_table(line, len(clues)))
        if not ok.any():
            assert solved.tolist() == [list(line)] * len(clues)
            raise Contradiction("none is ok")
        return solved[ok].tolist()

    def block_ranges():
        blocks = fastnono.block_ranges(clue, line)
        return [{own.start + i for i in range(len(line)) if own._starts >> i & 1} for own in blocks]

    solve_line, sets = fastnono.solve_line, if_placed(truth, lambda: truth.sets)
    yield check_of("solve_line", solved_as(tuple), solve_line, clue, line)
    yield check_of("solve_line, sparse", solved_as(as_sparse), solve_line, clue, as_sparse(line))
    yield check_of("solve_lines", solved_as(lambda cells: [cells] * 2), solve_lines, [clue] * 2)
    yield check_of("solve_sets", sets, fastnono.solve_sets, clue, sets_of(truth))
    overlapped = if_placed(truth, lambda: tuple(truth.overlapped))
    yield check_of("overlap", overlapped, fastnono.overlap, clue, line)
    starts = if_placed(truth, lambda: list(map(set, truth.by_start)))
    yield check_of("block_ranges", starts, block_ranges)
    if truth.values == 2:
        table = numpy.array([[size for size, _ in clue] + [0]] * 3)
        yield check_of("solve_lines, padded", solved_as(lambda c: [c] * 3), solve_lines, table)
        masks = masks_of(line)
        yield check_of(
            "solve_masks", solved_as(masks_of), fastnono.solve_masks, clue, len(line), *masks
        )
        yield check_of("an Encoding", solved_as(as_bits), BITS.solve_line, clue, as_bits(line))


def sets_of(truth):
    return [2**truth.values - 1 if cell < 0 else 1 << cell for cell in truth.line]


def masks_of(line):
    return tuple(sum(1 << i for i, cell in enumerate(line) if cell == value) for value in (1, 0))


def weighing(truth, clue, line):
    def check(name, ways, **options):
        shares = if_placed(truth, lambda: numpy.array([own / truth.size for own in ways]))
        return check_of(name, shares, fastnono.probabilities, clue, line, timeout=LONG, **options)

    yield check("probabilities", [truth.size - empty for empty in truth.with_value[0]])
    for value in sorted({0, truth.values - 1}):
        yield check(f"probabilities of colour {value}", truth.with_value[value], color=value)
    for j in sorted({0, len(clue) // 2, len(clue) - 1} & set(range(len(clue)))):
        yield check(f"probabilities of block {j}", truth.under_block[j], block=j)


def listing(truth, clue, line):
    starts = [truth.starts(i) for i in range(min(truth.size, LISTED))]
    cells = [truth.cells(own) for own in starts]
    masks = [reference.mask_of(own) for own in cells]
    words = range(0, max(1, len(line)), 64)
    rows = {
        "masks": [[mask >> first & 2**64 - 1 for first in words] for mask in masks],
        "starts": [list(own) for own in starts],
        "cells": cells,
    }

    def in_chunks(form, kept):
        chunks = kept.first(LISTED // 5, form, lambda found: found.chunks(5, form=form))
        return [row for chunk in chunks for row in chunk.tolist()]

    def as_array(form, start, kept):
        return kept.placements().to_array(start, 9, form=form).tolist()

    yield Check("size", lambda kept: kept.placements().size, truth.size)
    yield Check("bool", lambda kept: bool(kept.placements()), truth.size > 0)
    yield Check("iter", lambda kept: kept.first(LISTED, "iter", iter), masks)
    yield Check("starts", lambda kept: kept.first(LISTED, "tuples", lambda p: p.starts()), starts)
    strings = list(map(as_text, cells))
    yield Check("strings", lambda kept: kept.first(LISTED, "text", lambda p: p.strings()), strings)
    for start, (form, expected) in enumerate(rows.items()):
        yield Check(f"chunks of {form}", partial(in_chunks, form), expected)
        yield Check(f"to_array of {form}", partial(as_array, form, start), expected[start:9])


def indexing(truth, clue, line):
    def index_of(placement, kept):
        return kept.placements().index(placement)

    def holds(cells, kept):
        return numpy.array(cells, numpy.int8) in kept.placements()

    size = truth.size
    for i in range(size) if size <= 4 else (1, size // 3, size // 2, size - 1):
        cells = truth.cells(truth.starts(i))
        yield Check(f"[{i}]", lambda kept, i=i: kept.placements()[i], reference.mask_of(cells))
        yield Check(f"index {i}", partial(index_of, as_text(cells)), i)
    if len(line) > len(clue):  # or else an array of cells could be taken for one of starts
        nearly = [max(cell, 0) for cell in line]
        for cells in (nearly, truth.cells(truth.starts(0)) if size else nearly[::-1]):
            yield Check(f"{cells} in", partial(holds, cells), truth.is_placement(cells))


def sampling(truth, clue, line):
    def are_placements(found):
        samples = found.sample(3, seed=1, form="starts").tolist()
        return [truth.is_placement(truth.cells(starts)) for starts in samples]

    expected = if_placed(truth, lambda: [True] * 3)
    yield Check("sample", lambda kept: are_placements(kept.placements()), expected)
    yield Check(
        "sample without masks", lambda _: are_placements(too_long_for_masks(clue, line)), expected
    )


def from_c(truth, clue, line):
    sizes = (ctypes.c_int32 * len(clue))(*[size for size, _ in clue])
    colors = (ctypes.c_int8 * len(clue))(*[color for _, color in clue])

    def call(function, given, *rest, item=ctypes.c_int8):
        cells = (item * len(line))(*given)
        code = function(sizes, colors, len(clue), cells, len(line), *rest)
        if code:
            assert list(cells) == list(given)
            raise {1: Contradiction, -2: LimitExceeded, -3: MemoryError, -4: OverflowError}[code](
                ""
            )
        return list(cells)

    def count(modulus):
        total = ctypes.c_uint64()
        try:
            call(capi.fastnono_count, line, modulus, ctypes.byref(total))
        except OverflowError:
            return OverflowError
        return total.value

    @contextmanager
    def opened():
        handle = ctypes.c_void_p()
        call(capi.fastnono_placements_open, line, ctypes.byref(handle))
        yield handle
        capi.fastnono_placements_close(handle)

    def listed():
        starts, mask, rows = (ctypes.c_int32 * len(clue))(), bytes_for_mask(line), []
        with opened() as handle:
            while len(rows) < LISTED and not capi.fastnono_placements_next(handle, starts, mask):
                rows.append((tuple(starts), int.from_bytes(mask, "little")))
        return rows

    starts = [truth.starts(i) for i in range(min(truth.size, LISTED))]
    rows = [(own, reference.mask_of(truth.cells(own))) for own in starts]
    solved, sets = if_placed(truth, lambda: truth.solved), if_placed(truth, lambda: truth.sets)
    yield check_of("C count", truth.size if truth.size < 2**64 else OverflowError, count, 0)
    yield check_of("C count mod 7", truth.size % 7, count, 7)
    yield check_of("C solve_line", solved, call, capi.fastnono_solve_line, line)
    solve_sets = partial(call, capi.fastnono_solve_sets, item=ctypes.c_uint64)
    yield check_of("C solve_sets", sets, solve_sets, sets_of(truth))
    yield check_of("C placements", rows, listed)


def bytes_for_mask(line):
    return (ctypes.c_uint64 * -(-len(line) // 64))()
