"""fastnono bench"""

import argparse
import sys
from collections.abc import Iterator
from importlib import metadata, util
from pathlib import Path

from fastnono import InvalidInput
from fastnono._base.atomic import write_atomically
from fastnono._base.errors import show
from fastnono._bench import reports
from fastnono._bench.charts import draw_charts
from fastnono._bench.judging import WANTED
from fastnono._bench.outsiders import Function, Program, own_program
from fastnono._bench.peers import PEERS, Fastnono, Peer
from fastnono._bench.results import race
from fastnono._bench.runs import FILE_NAME, OWN, Run, load_run, new_run, set_aside
from fastnono._bench.workloads import WORKLOADS, Case, cases_of
from fastnono._cli.arguments import positive
from fastnono._cli.inputs import Failure, add_reading, entries
from fastnono._cli.output import Exit, as_json, complain, say
from fastnono._cli.progress import ticking_bar
from fastnono._formats import FORMATS

EXTRA = "install fastnono's extra `peers`"


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "files", nargs="*", metavar="FILE_OR_FOLDER", help="puzzles to solve, in place of workloads"
    )
    add(
        "--workload",
        action="append",
        default=[],
        choices=WORKLOADS,
        metavar="NAME",
        help="see --list",
    )
    add("--peer", action="append", default=[], metavar="NAME", help="only these; see --list")
    add("--command", action="append", default=[], metavar="'NAME=PROGRAM {}'", help=Program.__doc__)
    add("--command-format", default="non", choices=FORMATS, metavar="FORMAT", help="what {} is in")
    add(
        "--python",
        action="append",
        default=[],
        metavar="NAME=MODULE:FUNCTION",
        help=Function.__doc__,
    )
    add_reading(parser, "--from")
    add("--repeats", type=positive, default=1, metavar="N", help="to give a median and a spread")
    add("--task", choices=WANTED, help="on puzzles: a first solution, or whether it is unique")
    add("--quick", action="store_true", help="tiny workloads, to see that it works")
    add("--list", action="store_true", help="list the workloads and the peers")
    add("--output", type=Path, metavar="FOLDER", help="for the JSON, the CSV and the plots")
    add("--resume", action="store_true", help="go on with the run in the output folder")
    add("--report", type=Path, nargs="+", metavar="RUN.json", help="report on saved runs instead")
    parser.set_defaults(timeout=10.0)


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        for name, workload in WORKLOADS.items():
            about = {"workload": name, "about": workload.about}
            print(as_json(**about) if arguments.json else f"{name:<16} {workload.about}")
        if not arguments.json:
            print(f"\npeers: {', '.join(_flag(peer.name) for peer in PEERS)}")
        return Exit.DONE
    if arguments.report:
        _report(_saved_runs(arguments.report), arguments)
        return Exit.DONE
    arguments.timeout = min(arguments.timeout, 1e6)  # a system cannot wait for ever
    if (arguments.command or arguments.python) and not arguments.task:
        arguments.task = "solve"
        say("on puzzles, all are asked for a first solution; for uniqueness, add --task check")
    peers, failures = _peers(arguments), list[int]()
    cases = list(_cases(arguments, failures))
    own = _begin(peers, arguments)
    try:
        _race_all(own, peers, cases, arguments)
    finally:
        _report([own], arguments)
    faults = [one.solver for one in own.results if one.outcome in ("wrong", "error")]
    return max([int(OWN in faults), *failures])


def _saved_runs(paths: list[Path]) -> list[Run]:
    runs = [load_run(path / FILE_NAME if path.is_dir() else path) for path in paths]
    labels = [path.resolve().parent.name if path.name == FILE_NAME else path.stem for path in paths]
    for number, (saved, label) in enumerate(zip(runs, labels, strict=True), 1):
        saved.label = "" if len(runs) == 1 else label if labels.count(label) == 1 else str(number)
    return runs


def _begin(peers: list[Peer], arguments: argparse.Namespace) -> Run:
    names = ("timeout", "repeats", "task", "quick", "command_format", "transpose")
    own = new_run(peers, **{name: getattr(arguments, name) for name in names})
    if not arguments.output:
        if arguments.resume:
            raise InvalidInput("--resume needs --output, the folder of the run")
        return own
    path = arguments.output / FILE_NAME
    if path.exists() and arguments.resume:
        saved = load_run(path)
        now, before = own.options | own.setting, saved.options | saved.setting
        if changed := [name for name in now if now[name] != before.get(name)]:
            raise InvalidInput(
                f"{path} was run with another {changed[0]}: {before.get(changed[0])}"
            )
        return saved
    if path.exists():
        say(f"the earlier run is kept as {set_aside(path)}; --resume would have gone on with it")
    arguments.output.mkdir(parents=True, exist_ok=True)
    own.save(arguments.output)
    return own


def _report(runs: list[Run], arguments: argparse.Namespace) -> None:
    text, folder = reports.summary(runs), arguments.output
    if not arguments.json:
        print(text, end="")
    elif arguments.report:
        print(*(as_json(**one._asdict()) for saved in runs for one in saved.results), sep="\n")
    if not folder:
        return
    folder.mkdir(parents=True, exist_ok=True)
    for suffix, content in (("md", text.replace("<", "&lt;")), ("csv", reports.as_csv(runs))):
        write_atomically(str(folder / f"comparison.{suffix}"), content.encode("utf-8", "replace"))
    if util.find_spec("matplotlib"):
        draw_charts(folder, runs)
    else:
        say(f"there are no plots without matplotlib; {EXTRA}")


def _flag(name: str) -> str:
    return name.lower().replace(" ", "-").replace("_", "-")


def _peers(arguments: argparse.Namespace) -> list[Peer]:
    known = {_flag(peer.name): peer for peer in PEERS}
    outsiders: list[Peer] = [Program(one, arguments.command_format) for one in arguments.command]
    outsiders = [
        *[own_program(arguments.task)] * bool(outsiders),
        *outsiders,
        *map(Function, arguments.python),
    ]
    peers: list[Peer] = [Fastnono()]
    for name in dict.fromkeys(map(_flag, arguments.peer or ([] if outsiders else known))):
        if name == "fastnono":
            continue
        if name not in known:
            raise InvalidInput(f"there is no peer {show(name)}, only {', '.join(known)}")
        try:
            known[name]().version()
            peers.append(known[name]())
        except metadata.PackageNotFoundError:
            say(f"{name} is left out: run `pip install {known[name].package}`, or {EXTRA}")
    if len({peer.name for peer in peers + outsiders}) < len(peers + outsiders):
        raise InvalidInput("two solvers have the same name")
    return peers + outsiders


def _cases(arguments: argparse.Namespace, failures: list[int]) -> Iterator[Case]:
    for entry in entries(arguments.files, arguments):
        if isinstance(entry, Failure):
            failures.append(complain(entry.error))
        else:
            yield Case("files", entry.name, arguments.task or "solve", [entry.puzzle])
    for name in dict.fromkeys(arguments.workload or ([] if arguments.files else WORKLOADS)):
        for case in cases_of(name, quick=arguments.quick):
            yield case._replace(kind=arguments.task or case.kind) if case.kind in WANTED else case


def _race_all(
    own: Run, peers: list[Peer], cases: list[Case], arguments: argparse.Namespace
) -> None:
    done = {(result.workload, result.case) for result in own.results}
    cases = [case for case in cases if (case.workload, case.name) not in done]
    style = {"total": len(cases), "unit": "case", "disable": not sys.stderr.isatty()}
    with ticking_bar(lambda _: None, **style) as bar:
        for case in cases:
            results = race(peers, case, arguments.timeout, arguments.repeats)
            own.results += results
            if arguments.output:
                own.save(arguments.output)
            bar.clear()
            for result in results:
                if result.outcome == "error":
                    say(f"{result.solver}, on {result.case}: {result.note}")
                if arguments.json:
                    print(as_json(**result._asdict()), flush=True)
            bar.update()
