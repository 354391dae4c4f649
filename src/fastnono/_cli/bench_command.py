"""fastnono bench"""

import argparse
import shlex
import sys
from importlib import metadata
from pathlib import Path

from fastnono import InvalidInput
from fastnono._base.errors import show
from fastnono._bench import reports
from fastnono._bench.attempts import check_loads
from fastnono._bench.judging import OWN
from fastnono._bench.outsiders import Function, Program, own_program
from fastnono._bench.peers import PEERS, Fastnono, Peer
from fastnono._bench.results import race
from fastnono._bench.runs import FILE_NAME, Run, load_run, new_run
from fastnono._bench.tasks import WANTED, Case
from fastnono._bench.workloads import WORKLOADS, cases_of
from fastnono._cli import bench_options
from fastnono._cli.bench_files import EXTRA, begin_saving, check_output, export, write_report
from fastnono._cli.inputs import Failure, entries
from fastnono._cli.output import Exit, as_json, complain, say
from fastnono._cli.progress import ticking_bar

OWN_FAULT = 1  # the exit status if fastnono was wrong, or failed

configure = bench_options.configure


def run(arguments: argparse.Namespace) -> int:
    if arguments.list:
        _list(arguments)
        return Exit.DONE
    if arguments.report:
        if arguments.export:
            raise InvalidInput("--export writes the puzzles of --workload, and takes no --report")
        runs = _saved_runs(arguments.report)
        if arguments.output:
            check_output(arguments)
        _report(runs, arguments)
        return Exit.DONE

    saved = _run_to_resume(arguments) if arguments.resume else None
    bench_options.settle(arguments, saved.options if saved else None)
    if arguments.export and not _asks_for_results(arguments):
        return export(_cases(arguments)[0], arguments)
    return _compare(saved, arguments)


def _asks_for_results(arguments: argparse.Namespace) -> bool:
    solvers = [*arguments.peer, *arguments.command, *arguments.python]
    return bool(solvers or arguments.output or arguments.json)


def _list(arguments: argparse.Namespace) -> None:
    for name, workload in WORKLOADS.items():
        if arguments.json:
            print(as_json(workload=name, about=workload.about))
        else:
            print(f"{name:<16} {workload.about}")
    if not arguments.json:
        print(f"\npeers: {', '.join(_flag(peer.name) for peer in PEERS)}")


def _saved_runs(paths: list[Path]) -> list[Run]:
    """Opens runs. Several are labelled by folder or name, or by number where those clash."""
    runs = [load_run(path / FILE_NAME if path.is_dir() else path) for path in paths]
    labels = [path.resolve().parent.name if path.name == FILE_NAME else path.stem for path in paths]
    if len(runs) > 1:
        for number, (saved, label) in enumerate(zip(runs, labels, strict=True), 1):
            saved.label = label if labels.count(label) == 1 else str(number)
    return runs


def _run_to_resume(arguments: argparse.Namespace) -> Run | None:
    if not arguments.output:
        raise InvalidInput("--resume needs --output, the folder of the run")
    path = arguments.output / FILE_NAME
    if not path.exists():
        say(f"there is no run in {arguments.output} to resume, so a new one begins")
        return None
    saved = load_run(path)
    if saved.plan is None:
        raise InvalidInput(
            f"{path} is from an earlier release, which measured in another way; "
            "--report opens it, but it cannot be resumed"
        )
    return saved


def _compare(saved: Run | None, arguments: argparse.Namespace) -> int:
    peers = _peers(arguments)
    for peer in peers:
        if peer.command:  # at once, since the cases take a while to make
            check_loads(peer, arguments.timeout)
    cases, status = _cases(arguments)
    if not cases:  # no file could be read, and an empty run must not take the place of a saved one
        return status
    for peer in peers:
        if peer.module and any(map(peer.takes, cases)):
            check_loads(peer, arguments.timeout)

    own = new_run(peers, cases, bench_options.options_of(arguments))
    if saved:
        _check_same_run(own, saved, arguments.output)
        own.results = saved.results
    if arguments.output:
        check_output(arguments)
    if arguments.export:
        status = max(status, export(cases, arguments))
    if arguments.output and not saved:
        begin_saving(own, arguments)
    try:
        _race_all(own, peers, cases, arguments)
    finally:
        _report([own], arguments)
    if any(one.solver == OWN and one.outcome in ("wrong", "error") for one in own.results):
        return max(status, OWN_FAULT)
    return status


def _check_same_run(own: Run, saved: Run, folder: Path) -> None:
    """Refuses to mix results from other cases, solvers, versions or machines."""
    if own.plan != saved.plan:
        raise InvalidInput(
            f"the run in {folder} has other cases; resume it where it began, with the same files"
        )
    for name in own.setting | saved.setting:
        now, before = own.setting.get(name, "none"), saved.setting.get(name, "none")
        if now != before:
            raise InvalidInput(f"the run in {folder} has another {name}: {before}, not {now}")


def _report(runs: list[Run], arguments: argparse.Namespace) -> None:
    if not arguments.json:
        print(reports.summary(runs), end="")
    elif arguments.report:
        for result in (result for saved in runs for result in saved.results):
            print(as_json(**result._asdict()))
    for caveat in filter(None, map(Run.caveat, runs)):
        if arguments.output and not arguments.report:
            folder = shlex.quote(str(arguments.output))
            say(f"{caveat} To go on: fastnono bench --output {folder} --resume")
        elif arguments.json:
            say(caveat)
    if arguments.output:
        write_report(runs, arguments.output)


def _flag(name: str) -> str:
    return name.lower().replace(" ", "-").replace("_", "-")


def _peers(arguments: argparse.Namespace) -> list[Peer]:
    outsiders: list[Peer] = [Program(one, arguments.command_format) for one in arguments.command]
    if outsiders:
        outsiders.insert(0, own_program(arguments.task))
    outsiders += map(Function, arguments.python)
    built_in = _built_in(arguments.peer) if arguments.peer or not outsiders else []
    peers = [Fastnono(), *built_in, *outsiders]
    if len({peer.name for peer in peers}) < len(peers):
        raise InvalidInput("two solvers have the same name")
    return peers


def _built_in(names: list[str]) -> list[Peer]:
    """Returns the peers that are named, or without names all that are installed."""
    known = {_flag(peer.name): peer() for peer in PEERS}
    peers = []
    for name in dict.fromkeys(map(_flag, names or known)):
        if name == OWN:
            continue
        if name not in known:
            raise InvalidInput(f"there is no peer {show(name)}, only {', '.join(known)}")
        try:
            known[name].version()
            peers.append(known[name])
        except metadata.PackageNotFoundError:
            remedy = f"run `pip install {known[name].package}`, or {EXTRA}"
            if names:
                raise InvalidInput(f"the peer {name} is not installed: {remedy}") from None
            say(f"{name} is left out: {remedy}")
    return peers


def _cases(arguments: argparse.Namespace) -> tuple[list[Case], int]:
    """Returns the cases, each once, and the exit status for any file that could not be read."""
    files, status = {}, int(Exit.DONE)
    for entry in entries(arguments.files, arguments):
        if isinstance(entry, Failure):
            status = max(status, complain(entry.error))
        else:
            files[entry.name] = Case("files", entry.name, arguments.task or "solve", [entry.puzzle])
    cases = list(files.values())
    for name in dict.fromkeys(arguments.workload or ([] if arguments.files else WORKLOADS)):
        if name not in WORKLOADS:  # a saved run may name any
            raise InvalidInput(f"there is no workload {show(name)}")
        for case in cases_of(name, quick=arguments.quick):
            is_asked_otherwise = arguments.task and case.task in WANTED
            cases.append(case._replace(task=arguments.task) if is_asked_otherwise else case)
    return cases, status


def _race_all(
    own: Run, peers: list[Peer], cases: list[Case], arguments: argparse.Namespace
) -> None:
    left = set(own.not_run())
    cases = [case for case in cases if (case.workload, case.name, case.task) in left]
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
