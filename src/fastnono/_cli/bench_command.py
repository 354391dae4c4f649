"""fastnono bench"""

import argparse
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing
from importlib import metadata, util
from pathlib import Path

from fastnono import InvalidInput
from fastnono._base.errors import show
from fastnono._bench import reports
from fastnono._bench.outsiders import Function, Program, own_program
from fastnono._bench.peers import PEERS, Fastnono, Peer
from fastnono._bench.results import Result, race
from fastnono._bench.workers import Worker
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
    add("--quick", action="store_true", help="tiny workloads, to see that it works")
    add("--list", action="store_true", help="list the workloads and the peers")
    add("--output", type=Path, metavar="FOLDER", help="for the JSON, the CSV and the plots")
    parser.set_defaults(timeout=10.0)


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        for name, workload in WORKLOADS.items():
            about = {"workload": name, "about": workload.about}
            print(as_json(**about) if arguments.json else f"{name:<16} {workload.about}")
        if not arguments.json:
            print(f"\npeers: {', '.join(_flag(peer.name) for peer in PEERS)}")
        return Exit.DONE
    peers, failures = _peers(arguments), list[int]()
    cases = list(_cases(arguments, failures))
    if arguments.output:
        arguments.output.mkdir(parents=True, exist_ok=True)
    results, facts = _race_all(peers, cases, arguments), reports.setting(peers)
    text = reports.summary(results, arguments.timeout, facts)
    if not arguments.json:
        print(text, end="")
    if arguments.output:
        reports.write_files(arguments.output, results, text, facts)
        if util.find_spec("matplotlib"):
            from fastnono._bench.charts import draw_charts

            draw_charts(arguments.output, results, arguments.timeout)
        else:
            say(f"there are no plots without matplotlib; {EXTRA}")
    is_ours_faulty = any(
        r.solver == "fastnono" and r.outcome in ("wrong", "error") for r in results
    )
    return max([int(is_ours_faulty), *failures])


def _flag(name: str) -> str:
    return name.lower().replace(" ", "-").replace("_", "-")


def _peers(arguments: argparse.Namespace) -> list[Peer]:
    known = {_flag(peer.name): peer for peer in PEERS}
    outsiders: list[Peer] = [Program(one, arguments.command_format) for one in arguments.command]
    outsiders = [*[own_program()] * bool(outsiders), *outsiders, *map(Function, arguments.python)]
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
    """A user's solver finds one solution, so beside one that is all that any is asked for."""
    has_outsider = bool(arguments.command or arguments.python)
    for entry in entries(arguments.files, arguments):
        if isinstance(entry, Failure):
            failures.append(complain(entry.error))
        else:
            yield Case("files", entry.name, "solve", [entry.puzzle])
    for name in dict.fromkeys(arguments.workload or ([] if arguments.files else WORKLOADS)):
        for case in cases_of(name, quick=arguments.quick):
            yield case._replace(kind="solve") if has_outsider and case.kind == "check" else case


def _race_all(peers: list[Peer], cases: list[Case], arguments: argparse.Namespace) -> list[Result]:
    results: list[Result] = []
    with ExitStack() as stack:
        workers = [stack.enter_context(closing(Worker(peer))) for peer in peers]
        style = {"total": len(cases), "unit": "case", "disable": not sys.stderr.isatty()}
        bar = stack.enter_context(ticking_bar(lambda _: None, **style))
        for case in cases:
            own = race(workers, case, arguments.timeout, arguments.repeats)
            bar.clear()
            for result in own:
                if result.outcome == "error":
                    say(f"{result.solver}, on {result.case}: {result.note}")
                if arguments.json:
                    print(as_json(**result._asdict()), flush=True)
            results += own
            bar.update()
    return results
