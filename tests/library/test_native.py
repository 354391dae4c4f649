"""libfastnono, as a C programmer meets it."""

import re
from collections import Counter

import pytest

import fastnono
from fastnono import capi
from fastnono._native.core import supported_levels
from tests.library.builds import STRICT, compile_answers, need, output_of, pkg_config, run
from tests.library.cases import CALLS, Case, answers, case_of, cases, input_for_c
from tests.support import ROOT, random_puzzle

pytestmark = pytest.mark.slow

PRINTS_RANK = """
#define FN_EACH_LEVEL(step) step(portable) step(avx2) step(avx512)
#define FN_DEFAULT_MEMORY_LIMIT 1
#include "settings.h"
int main(void) { printf("%d", fn_chosen_level()); }
"""
ONE_OF_EACH = [Case(call, [[(1, 1)]] * (1 if i < 4 else 2), [[-1]]) for i, call in enumerate(CALLS)]


@pytest.fixture(scope="module")
def program(native, tmp_path_factory):
    return compile_answers(native, tmp_path_factory.mktemp("shared") / "answers")


def test_the_cases_are_of_every_kind():
    kinds = Counter(answers())
    assert len(cases()) > 1000
    for kind in ("-", "0", "!invalid", "!overflow", "unique", "multiple", "impossible"):
        assert kinds[kind] >= 10, kind
    assert kinds["!limit"] == 3


@pytest.mark.parametrize("cpu", supported_levels())
def test_pythons_answers_on_several_threads(program, cpu):
    printed = output_of(program, 8, input=input_for_c(cases()), env={"FASTNONO_CPU": cpu})
    assert printed.splitlines() == answers()


def test_pythons_answers_from_the_static_library(native, tmp_path):
    program = compile_answers(native, tmp_path / "answers", static=True)
    assert output_of(program, 1, input=input_for_c(cases())).splitlines() == answers()


@pytest.mark.parametrize(("name", "table"), [("libfastnono.so", "-D"), ("libfastnono.a", "-g")])
def test_only_the_eight_functions_are_public(native, name, table):
    need("nm")
    listed = output_of("nm", table, "--defined-only", native / "lib" / name)
    assert sorted(re.findall(r"(?m)^\w+ \w (\S+)", listed)) == sorted(capi.__pyx_capi__)
    assert "Py" not in output_of("nm", table, "--undefined-only", native / "lib" / name)


def test_the_header_from_c_plus_plus(native, tmp_path):
    need("c++")
    source = "#include <fastnono.h>\nint main() { fastnono_placements_close(nullptr); }\n"
    (tmp_path / "main.cpp").write_text(source)
    flags = pkg_config(native, "--cflags", "--libs")
    output_of("c++", *STRICT, "main.cpp", *flags, cwd=tmp_path)
    assert pkg_config(native, "--modversion") == [fastnono.__version__]


def test_the_level_is_the_best_unless_one_is_named(native, tmp_path):
    """The levels give the same answers, so this asks the library's own header for its choice."""
    (tmp_path / "rank.c").write_text(PRINTS_RANK)
    folders = [f"-I{ROOT / 'library'}", f"-I{ROOT / 'src/fastnono/_kernel'}"]
    output_of("cc", *folders, "rank.c", "-o", "rank", cwd=tmp_path)
    ranks = {
        name: int(output_of(tmp_path / "rank", env={"FASTNONO_CPU": name}))
        for name in ("portable", "avx2", "avx512")
    }
    for name in supported_levels():
        assert ranks[name] == list(ranks).index(name)
    assert int(output_of(tmp_path / "rank")) == max(ranks.values())


def test_the_memory_limit_from_the_environment(program):
    text = input_for_c([case_of("check", random_puzzle(1, 200, fill=0.95))])
    for limit, expected in (("", "unique"), ("100000000", "unique"), ("20000", "!limit")):
        printed = output_of(program, input=text, env={"FASTNONO_MEMORY_LIMIT": limit})
        assert printed == f"{expected}\n"


@pytest.mark.parametrize("setting", ["", " ", " Portable\n"])
def test_a_cpu_level_as_people_type_it(program, setting):
    printed = output_of(program, input=input_for_c(ONE_OF_EACH), env={"FASTNONO_CPU": setting})
    assert printed.split() == ["#", "2,", "1", "0,;", "#", "#", "unique"]


@pytest.mark.parametrize(
    ("name", "setting"),
    [("FASTNONO_CPU", setting) for setting in ("avx", "avx2x", "portable avx2")]
    + [("FASTNONO_MEMORY_LIMIT", size) for size in ("1G", "0", "-1", str(2**56 + 1), "9" * 30)],
)
def test_a_bad_setting_is_named_once_and_fails_every_call(program, name, setting):
    done = run(program, 4, input=input_for_c(ONE_OF_EACH), env={name: setting})
    assert done.stdout.split() == ["!invalid"] * len(CALLS)
    assert done.stderr.count(f"fastnono: {name}") == 1
