"""The files that `fastnono bench` writes. None of them takes the place of a user's own."""

import argparse
import re
from collections.abc import Sequence
from importlib import util
from pathlib import Path

from fastnono import FormatError, InvalidInput
from fastnono._base.atomic import write_atomically
from fastnono._bench import reports
from fastnono._bench.charts import CHART_FILES, SIGNATURE, draw_charts
from fastnono._bench.outsiders import format_of_clues, problem_text, suffix_for
from fastnono._bench.runs import FILE_NAME, Run, load_run, set_aside
from fastnono._bench.tasks import WANTED, Case
from fastnono._cli.guard import check_target
from fastnono._cli.output import Exit, complain, say

EXTRA = "install fastnono's extra `peers`"
MARKDOWN, CSV = "comparison.md", "comparison.csv"
OWN_MARKDOWN = re.compile(rb"(?:Unfinished run.*\n+)*\| workload +\| (?:.*\n)+.*; Python .*\n")
OWN_CSV = b"solver,workload,case,seed,task,outcome,"


def check_output(arguments: argparse.Namespace) -> None:
    """Makes the output folder, and refuses to replace files there that no report wrote."""
    arguments.output.mkdir(parents=True, exist_ok=True)
    for path in (arguments.output / name for name in (MARKDOWN, CSV, *CHART_FILES)):
        check_target(str(path), arguments, inputs=_named_files(arguments), is_puzzle=True)
        if path.is_file() and not (arguments.force or _is_from_a_report(path)):
            raise _in_the_way(path, "is not as fastnono bench wrote it")


def _named_files(arguments: argparse.Namespace) -> list[str]:
    """Returns the inputs that are not folders. A folder of puzzles may hold the run's files too."""
    names = [*arguments.files, *map(str, arguments.report or ())]
    return [name for name in names if not Path(name).is_dir()]


def _is_from_a_report(path: Path) -> bool:
    content = path.read_bytes()
    if path.name == MARKDOWN:
        return bool(OWN_MARKDOWN.fullmatch(content))
    if path.name == CSV:
        return content.startswith(OWN_CSV)
    return SIGNATURE.encode() in content or _is_from_an_earlier_release(path.with_name(CSV))


def _is_from_an_earlier_release(table: Path) -> bool:
    """Tells whether a report is of 0.3 or before, which saved no verdicts and signed no plots."""
    headings = table.read_bytes().partition(b"\n")[0] if table.is_file() else b""
    return headings.startswith(OWN_CSV) and b",verdict" not in headings


def _in_the_way(path: Path, why: str) -> InvalidInput:
    return InvalidInput(f"{path} {why}; write to another folder, or give --force to replace it")


def begin_saving(run: Run, arguments: argparse.Namespace) -> None:
    """Saves a new run in the output folder, and keeps an earlier one under another name."""
    path = arguments.output / FILE_NAME
    check_target(str(path), arguments, inputs=_named_files(arguments), is_puzzle=True)
    if path.exists():
        try:
            load_run(path)
        except FormatError:
            if not arguments.force:
                raise _in_the_way(path, "is no saved comparison") from None
        say(f"the earlier run is kept as {set_aside(path)}; --resume would have gone on with it")
    run.save(arguments.output)


def write_report(runs: Sequence[Run], folder: Path) -> None:
    tables = {MARKDOWN: reports.summary(runs).replace("<", "&lt;"), CSV: reports.as_csv(runs)}
    for name, content in tables.items():
        write_atomically(str(folder / name), content.encode("utf-8", "replace"))
    if util.find_spec("matplotlib"):
        draw_charts(folder, runs)
    else:
        say(f"there are no plots without matplotlib; {EXTRA}")


def export(cases: Sequence[Case], arguments: argparse.Namespace) -> int:
    """Writes each of the workloads' puzzles as a program gets it, and returns the status."""
    folder, format = arguments.export, format_of_clues(arguments.command_format)
    puzzles = [case for case in cases if case.task in WANTED and case.workload != "files"]
    if not puzzles:
        raise InvalidInput("--export needs a workload of puzzles; --list shows them")
    contents, refused = {}, {}
    for case in puzzles:
        path = folder / f"{case.workload}-{case.seed}{suffix_for(format)}"
        try:
            contents[path] = problem_text(case.items[0], format).encode()
        except FormatError as error:
            refused[case.workload] = error
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        if path.is_file() and not (arguments.force or path.read_bytes() == content):
            raise _in_the_way(path, "holds something else")
    for path, content in contents.items():
        write_atomically(str(path), content)
    say(f"puzzles written to {folder}: {len(contents)}")
    statuses = [complain(error, f"{name} is left out") for name, error in refused.items()]
    return max(statuses, default=Exit.DONE)
