"""The interface for compiled callers, through ctypes, Cython and C."""

import shutil
from ctypes import byref, c_int8, c_int32, c_int64, c_uint64, c_void_p

import numpy
import pytest

import fastnono
from fastnono import InvalidInput, capi, clues_of
from tests import reference
from tests.support import (
    ROOT,
    blocky_line,
    hard_puzzle,
    hide,
    listable_line,
    needs_compiler,
    random_line,
    run_python,
    small_puzzle,
)

solve_line, count = capi.fastnono_solve_line, capi.fastnono_count
open_placements, step = capi.fastnono_placements_open, capi.fastnono_placements_next
close = capi.fastnono_placements_close


def in_c(clue, line):
    sizes, colors = (
        (c_int32 * len(clue))(*(n for n, _ in clue)),
        (c_int8 * len(clue))(*(c for _, c in clue)),
    )
    return sizes, colors, len(clue), (c_int8 * len(line))(*line), len(line)


@pytest.mark.parametrize("length", [0, 9, 64, 130])
def test_against_the_oracle(length, rng):
    for _ in range(30):
        clue, line = listable_line(rng, length, rng.choice([1, 2]))
        found, arguments = reference.placements(clue, line), in_c(clue, line)
        total, handle = c_uint64(), c_void_p()
        assert (count(*arguments, 0, byref(total)), total.value) == (0, len(found))
        assert (count(*arguments, 7, byref(total)), total.value) == (0, len(found) % 7)

        assert open_placements(*arguments, byref(handle)) == 0
        starts, mask = (c_int32 * len(clue))(), (c_uint64 * ((length + 63) // 64))()
        for cells in found:
            assert step(handle, starts, mask) == 0
            assert reference.draw(clue, starts, length) == cells
            assert int.from_bytes(mask, "little") == reference.mask_of(cells)
        assert step(handle, None, None) == step(handle, starts, mask) == 1
        close(handle)

        assert solve_line(*arguments) == (0 if found else 1)
        assert tuple(arguments[3]) == (reference.common(found) if found else line)


HEAVY = {
    "wavefront": lambda rng: random_line(rng, 9000, 2, 0.03),
    "many pieces": lambda rng: random_line(rng, 30_000, 1, 0.25),
    "convolution": lambda rng: blocky_line(rng, 200_000, 2, 1e-4, blocks=40),
    "transfer": lambda rng: ([(1, 1)] * 3000, (-1,) * 20_000 + (0,) + (-1,) * 20_000),
    "blank": lambda rng: ([(2, 1)] * 3000, (-1,) * 20_000),
    "a count that fits": lambda rng: ([(1, 1)] * 3, hide(rng, [0] * 300_000, 0.1)),
    "one that just does not": lambda rng: ([(1, 1)] * 4, hide(rng, [0] * 165_000, 0.1)),
}


@pytest.mark.parametrize("kind", HEAVY)
def test_heavy_lines_against_the_exact_count(kind, level, rng):
    """The exact count comes by other methods, which tests/counting holds against the oracle."""
    clue, line = HEAVY[kind](rng)
    exact, arguments, total = fastnono.count(clue, line), in_c(clue, line), c_uint64()
    for modulus in (10**9 + 7, 2**61 - 1, 2**64 - 1):
        assert (count(*arguments, modulus, byref(total)), total.value) == (0, exact % modulus)
    status = count(*arguments, 0, byref(total))
    assert (status, total.value) == (0 if exact < 2**64 else -4, exact % 2**64)

    handle, starts = c_void_p(), (c_int32 * len(clue))()
    assert open_placements(*arguments, byref(handle)) == 0
    for expected in fastnono.placements(clue, line).to_array(0, 50, form="starts").tolist():
        assert (step(handle, starts, None), list(starts)) == (0, expected)
    close(handle)
    assert (solve_line(*arguments), tuple(arguments[3])) == (0, fastnono.solve_line(clue, line))


def test_errors_are_return_codes():
    total, handle = c_uint64(), c_void_p(1)
    assert solve_line(*in_c([(0, 1)], [-1])) == solve_line(*in_c([(1, 1)], [-2])) == -1
    assert solve_line(None, None, 1, None, 0) == solve_line(None, None, 0, None, 3) == -1
    assert count(None, None, 0, None, 2**30, 0, byref(total)) == -2
    assert count(*in_c([(1, 1)] * 25, [-1] * 100), 0, byref(total)) == -4
    assert (open_placements(None, None, -1, None, 0, byref(handle)), handle.value) == (-1, None)
    assert step(None, None, None) == -1
    with pytest.raises(InvalidInput, match="fastnono_count"):
        capi.address("count")


def grid_in_c(rows, columns, givens=None, padding=0):
    clues = [[(0, 0)] * padding + list(clue) + [(0, 0)] * padding for clue in [*rows, *columns]]
    first = numpy.cumsum([0, *map(len, clues)]).astype("i4")
    sizes, colors = in_c([block for clue in clues for block in clue], ())[:2]
    cells = numpy.array(givens or reference.blank(rows, columns), "i1")
    return (len(rows), len(columns), first.ctypes, sizes, colors, cells.ctypes), cells


def test_grids_against_the_oracle(rng):
    for _ in range(200):
        rows, columns, givens = small_puzzle(rng)
        start = givens or reference.blank(rows, columns)
        settled = reference.propagate(rows, columns, givens)
        arguments, cells = grid_in_c(rows, columns, givens, padding=rng.randrange(2))
        assert capi.fastnono_propagate(*arguments) == (0 if settled else 1)
        assert tuple(map(tuple, cells.tolist())) == (settled or start)
        solutions, found = reference.solutions(rows, columns, givens), c_int64(-1)
        for wanted in (1, 2, 3, 10**18):
            arguments, cells = grid_in_c(rows, columns, givens)
            assert capi.fastnono_solve(*arguments, wanted, 0, byref(found)) == (not solutions)
            assert found.value == min(wanted, len(solutions))
            assert tuple(map(tuple, cells.tolist())) in (solutions or [start])


def test_a_grid_out_of_time():
    hard, found = hard_puzzle(), c_int64(-1)
    clues = ([[(size, 1) for size in clue] for clue in side] for side in (hard.rows, hard.columns))
    arguments, cells = grid_in_c(*clues)
    assert capi.fastnono_solve(*arguments, 1, 0.01, byref(found)) == -5
    assert (found.value, cells.max()) == (0, -1)


def test_faulty_grids():
    (height, width, first, *rest), cells = grid_in_c([[(1, 1)]], [[(1, 1)]])
    assert capi.fastnono_solve(height, width, first, *rest, 1, 0, None) == 0
    for wanted, seconds in ((0, 0), (1, -1), (1, float("nan"))):
        assert capi.fastnono_solve(height, width, first, *rest, wanted, seconds, None) == -1
    assert capi.fastnono_propagate(0, width, first, *rest) == -1
    assert capi.fastnono_propagate(5000, width, first, *rest) == -2
    assert capi.fastnono_propagate(height, width, None, *rest) == -1
    assert capi.fastnono_propagate(height, width, (c_int32 * 3)(0, 2, 1), *rest) == -1
    assert capi.fastnono_propagate(height, width, first, None, *rest[1:]) == -1
    assert capi.fastnono_propagate(*grid_in_c([[(-1, 1)]], [[(1, 1)]])[0]) == -1
    cells[0] = -2
    assert capi.fastnono_propagate(height, width, first, *rest) == -1


@pytest.mark.slow
def test_a_grid_from_numba():
    numba, solve = pytest.importorskip("numba"), capi.fastnono_solve

    @numba.njit(nogil=True)
    def solved(table, side):
        first = numpy.arange(0, table.size + 1, table.shape[1]).astype(numpy.int32)
        cells = numpy.full((side, side), -1, numpy.int8)
        return solve(side, side, first.ctypes, table.ctypes, 0, cells.ctypes, 1, 0.0, 0), cells

    picture = [[1, 1, 0], [0, 1, 1], [1, 1, 1]]
    code, cells = solved(numpy.concatenate(clues_of(picture)), 3)
    assert (code, cells.tolist()) == (0, picture)


@pytest.mark.slow
@needs_compiler
def test_outside_modules_in_cython_and_c(tmp_path):
    pytest.importorskip("Cython")
    shutil.copytree(ROOT / "examples" / "compiled", tmp_path, dirs_exist_ok=True)
    built = run_python("setup.py", "build_ext", "--inplace", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    script = "import from_c, from_cython; print(from_c.count_pairs(5), from_cython.last_starts(5))"
    assert run_python("-c", script, cwd=tmp_path).stdout == "3 [3, 4, 4]\n"
