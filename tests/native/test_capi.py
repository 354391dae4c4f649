"""The interface for compiled callers, through ctypes, Cython and C."""

import shutil
from ctypes import CFUNCTYPE, byref, c_int, c_int8, c_int32, c_uint64, c_void_p

import pytest

from fastnono import InvalidInput, capi
from tests import reference
from tests.support import ROOT, listable_line, run_python

LINE = (c_void_p, c_void_p, c_int32, c_void_p, c_int32)
solve_line = CFUNCTYPE(c_int, *LINE)(capi.address("fastnono_solve_line"))
count = CFUNCTYPE(c_int, *LINE, c_uint64, c_void_p)(capi.address("fastnono_count"))
open_placements = CFUNCTYPE(c_int, *LINE, c_void_p)(capi.address("fastnono_placements_open"))
step = CFUNCTYPE(c_int, c_void_p, c_void_p, c_void_p)(capi.address("fastnono_placements_next"))
close = CFUNCTYPE(None, c_void_p)(capi.address("fastnono_placements_close"))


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


@pytest.mark.slow
def test_outside_modules_in_cython_and_c(tmp_path):
    pytest.importorskip("Cython")
    shutil.copytree(ROOT / "examples" / "compiled", tmp_path, dirs_exist_ok=True)
    built = run_python("setup.py", "build_ext", "--inplace", cwd=tmp_path)
    assert built.returncode == 0, built.stderr
    script = "import from_c, from_cython; print(from_c.count_pairs(5), from_cython.last_starts(5))"
    assert run_python("-c", script, cwd=tmp_path).stdout == "3 [3, 4, 4]\n"
