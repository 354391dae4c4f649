"""What the fixtures of a release hold.

To record a release, run `python -m tests.release.samples FOLDER` with that release installed.
It needs Chromium, for the progress in a page.
"""

import argparse
import inspect
import json
import multiprocessing
import pickle
import re
import shutil
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from unittest import mock

import fastnono
from fastnono import Grid, Puzzle, capi, compat
from fastnono._cli import COMMANDS, main
from tests.release import pages

METADATA = {"title": 'Café "Nord" <1>', "author": "Zoë & co", "copyright": "© 2026"}
PLAIN = Puzzle.from_grid("##..#/#.##./...../.###./....#", metadata=METADATA)
COLORED = {"palette": {1: "#102030", 2: "#ff8000", 3: "#00a0ff"}, "metadata": METADATA}
RICH = {**COLORED, "metadata": {**METADATA, "saved": Grid("aa???/?????/...../?????")}}
PICTURE = "aa#.b/#.bb./...../.#ab."
GIVENS = "?????/#????/?????/????."

# Each writable format's file, with the fullest puzzle that it holds.
FILES = {
    "non": [Puzzle.from_grid(PICTURE, **RICH), PLAIN],
    "xml": [Puzzle.from_grid(PICTURE, **RICH), PLAIN],
    "ipuz": [Puzzle.from_grid(PICTURE, givens=GIVENS, **RICH)],
    "json": [Puzzle.from_grid(PICTURE, givens=GIVENS, **RICH), PLAIN],
    "olsak": [Puzzle.from_grid(PICTURE, **COLORED)],
    "pattern": [Puzzle.from_grid(PLAIN.goal, givens=f"{GIVENS}/?????")],
    **{name: [PLAIN] for name in ("nin", "mk", "tournament", "puzzlink", "pbm", "dzn")},
}

# The formats that keep a title get a file for each of these.
TITLES = ["猫cat", "Кот", "γάτα", "قطة", "חתול", "बिल्ली", "고양이 1", "ねこ", "Łódź", "é", "🐈 cat"]
for name in ("non", "olsak", "xml"):
    FILES[name] += [Puzzle.from_grid("#.", metadata={"title": title}) for title in TITLES]

SUFFIXES = {"olsak": "g", "pattern": "txt", "tournament": "txt", "puzzlink": "txt"}


def file_name(format, number):
    return f"{format}-{number}.{SUFFIXES.get(format, format)}"


def raised(function, *arguments, **options):
    try:
        function(*arguments, **options)
    except fastnono.NonogramError as error:
        return error
    raise AssertionError(f"{function.__name__} raised nothing")


def values():
    """One of each public value and error."""
    puzzle, two = FILES["json"][0], Puzzle.from_grid("#./.#")
    return {
        "Encoding": fastnono.Encoding("?", 0, True),
        "Placements": fastnono.placements([2, (1, 2)], "??#????"),
        "huge Placements": fastnono.placements([2, 1], fastnono.SparseLine(10**18, {5: 1})),
        "Puzzle": puzzle,
        "Grid": fastnono.solve(puzzle),
        "SparseLine": fastnono.SparseLine(10**18, {3: 1, 10**17: 0, 9: 2}),
        "Report": fastnono.Report("multiple", (two.goal,), False, fastnono.Stats(9, 2, 1)),
        "Stats": fastnono.Stats(3, 2, 1),
        "Grade": fastnono.Grade("probe", 17),
        "Grade with sweeps": fastnono.Grade("line", 40, 6),
        "Hint": fastnono.Hint({(0, 1): 1}, (0,), (), "overlap", "Because."),
        "Mistakes": fastnono.Mistakes((1,), (0, 2), frozenset({(1, 2)})),
        "BlockRange": fastnono.block_ranges([(2, 2), 1], "??.????")[0],
        "NonogramError": fastnono.NonogramError("any"),
        "InvalidInput": fastnono.InvalidInput("bad"),
        "FormatError": fastnono.FormatError("bad", file="a.non", line=3),
        "LimitExceeded": fastnono.LimitExceeded("large", limit=7),
        "Contradiction": fastnono.Contradiction("none", row=1, column=2),
        "SolveTimeout": fastnono.SolveTimeout("late"),
        "a block that is no integer": raised(fastnono.count, [1.5], 5),
        "a file past a limit": raised(fastnono.loads, "5000 1\n", format="nin"),
        "blocks that do not fit": raised(list, compat.nonoblocks([3], 2)),
    }


def public():
    names = {name: getattr(fastnono, name) for name in fastnono.__all__}
    names |= {f"compat.{name}": getattr(compat, name) for name in compat.__all__}
    return names | {"capi.address": capi.address}


def contents(puzzle):
    """Everything in a puzzle, as JSON holds it."""
    names = ("rows", "columns", "givens", "goal", "palette", "metadata")
    fields = {name: getattr(puzzle, name) for name in names}
    text = json.dumps(fields, default=lambda v: str(v) if isinstance(v, Grid) else dict(v))
    return json.loads(text)


def parameters(value):
    with suppress(TypeError, ValueError):
        found = inspect.signature(value).parameters.values()
        return [
            [p.name, p.kind.name, None if p.default is p.empty else repr(p.default)] for p in found
        ]
    return None


def python_interface():
    """Each public name and member, with its parameters where it has any."""
    found = {}
    for name, value in public().items():
        found[name] = parameters(value)
        for member in vars(value) if isinstance(value, type) else ():
            if not member.startswith("_"):
                found[f"{name}.{member}"] = parameters(getattr(value, member))
            elif re.fullmatch("__(array|bool|contains|getitem|iter|len)__", member):
                found[f"{name}.{member}"] = None
    return found


def command_line():
    """Each command's flags, with their choices."""
    found = {}
    for command in COMMANDS:
        spy = mock.patch.object(argparse.ArgumentParser, "print_help", autospec=True)
        with spy as print_help, suppress(SystemExit):
            main([command, "--help"])
        actions = print_help.call_args.args[0]._actions
        found[command] = {f: list(a.choices or ()) for a in actions for f in a.option_strings}
    return found


def c_functions():
    """Each function's C type, by which Cython checks an import."""
    return {name: repr(capsule).split('"')[1] for name, capsule in capi.__pyx_capi__.items()}


def record_comparison(folder):
    """Saves a run with options, a peer, a program, and a case that the peer does not take."""
    options = ["--quick", "--timeout=7.5", "--repeats=2", "--task=check", "--peer=plain-python"]
    options += ["--workload=dom", "--workload=short-counts", "--command=mine=echo multiple {xml}"]
    multiprocessing.set_executable(sys.executable)  # the saved commands then name no path
    with tempfile.TemporaryDirectory() as scratch, mock.patch.object(sys, "executable", "python"):
        assert main(["bench", *options, "--output", scratch]) == 0
        shutil.copy(Path(scratch, "comparison.json"), folder)


def record(folder):
    record_comparison(folder)
    opened = {}
    for format, puzzles in FILES.items():
        for number, puzzle in enumerate(puzzles):
            path = folder / file_name(format, number)
            fastnono.save(puzzle, path, format=format)
            opened[path.name] = contents(fastnono.load(path))
    for protocol in (2, 5):
        (folder / f"values-{protocol}.pickle").write_bytes(pickle.dumps(values(), protocol))
    records = {
        "opened": opened,
        "python": python_interface(),
        "commands": command_line(),
        "c": c_functions(),
        "progress": pages.record(folder),
    }
    for name, entries in records.items():
        lines = ",\n".join(f" {json.dumps(key)}: {json.dumps(v)}" for key, v in entries.items())
        (folder / f"{name}.record").write_text(f"{{\n{lines}\n}}\n")
    shutil.copy(Path(fastnono.get_include(), "fastnono.h"), folder)
    shutil.copy(Path(fastnono.__file__).with_name("capi.pxd"), folder)


if __name__ == "__main__":
    record(Path(sys.argv[1]))
