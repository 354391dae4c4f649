"""A saved comparison: the machine, what was asked, and the results so far."""

import json
import os
import platform
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, get_type_hints

from fastnono import FormatError
from fastnono._base.atomic import write_atomically
from fastnono._bench.judging import OWN, OWN_PROGRAM
from fastnono._bench.peers import PEERS, Peer
from fastnono._bench.results import Result
from fastnono._bench.tasks import ARRAYS, INTEGERS, WANTED, Case
from fastnono._formats.files import read_file
from fastnono._native.core import LEVEL

FILE_NAME = "comparison.json"


class Planned(NamedTuple):
    """A case that a run was asked for."""

    workload: str
    case: str
    task: str


@dataclass
class Run:
    setting: dict[str, str]
    options: dict[str, Any]  # those of the command, and the solvers' `commands` and `programs`
    plan: list[Planned] | None  # releases up to 0.3 saved none
    results: list[Result] = field(default_factory=list)
    label: str = ""  # that tells it from others in one report

    @property
    def timeout(self) -> float:
        return float(self.options["timeout"])

    @property
    def clock(self) -> str:
        """Returns the time that the run limited, and by which it is scored and plotted."""
        return "wall" if self.plan is None else "CPU"

    def seconds_of(self, result: Result) -> float:
        """Returns a result's time by the run's clock, or its wall time where there is no other."""
        if self.clock == "wall" or result.cpu_seconds is None:
            return result.seconds
        return result.cpu_seconds

    def not_run(self) -> list[Planned]:
        done = {(result.workload, result.case) for result in self.results}
        return [one for one in self.plan or () if (one.workload, one.case) not in done]

    def caveat(self) -> str:
        """Returns the sentence that an unfinished run carries in every table and plot, if any."""
        if not (self.plan and (left := len(self.not_run()))):
            return ""
        run = f"Unfinished run [{self.label}]" if self.label else "Unfinished run"
        return f"{run}: {len(self.plan) - left} of {len(self.plan)} cases were run."

    def name_of(self, solver: str) -> str:
        return f"{solver} [{self.label}]" if self.label else solver

    def save(self, folder: Path) -> None:
        document = {
            "setting": self.setting,
            "options": self.options,
            "plan": self.plan,
            "results": [result._asdict() for result in self.results],
        }
        write_atomically(str(folder / FILE_NAME), json.dumps(document, indent=1).encode())


def new_run(peers: Sequence[Peer], cases: Sequence[Case], options: dict[str, Any]) -> Run:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor() or platform.machine()
    setting = {
        "processor": f"{name}, {os.cpu_count()} cores, {LEVEL}",
        "system": platform.system(),
        "Python": platform.python_version(),
    } | {peer.package: peer.version() for peer in peers if peer.package}
    solvers = {
        "commands": {peer.name: peer.command for peer in peers},
        "programs": [peer.name for peer in peers if peer.is_program],
    }
    plan = [Planned(case.workload, case.name, case.task) for case in cases]
    return Run(setting, options | solvers, plan)


def load_run(path: Path) -> Run:
    try:
        document = json.loads(read_file(str(path)))
        setting, results = dict(document["setting"]), _checked_results(document["results"])
        if "options" not in document:
            return _from_release_2(setting, results)
        options = document["options"]
        options |= {"timeout": float(options["timeout"]), "programs": list(options["programs"])}
        if "plan" not in document:
            return Run(setting, options, None, _with_own_arrays(results))
        return Run(setting, options, [Planned(*map(str, one)) for one in document["plan"]], results)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        reason = f"it has no {error}" if isinstance(error, KeyError) else error
        raise FormatError(f"this is no saved comparison: {reason}", file=str(path)) from None


def _checked_results(entries: Any) -> list[Result]:
    results = [Result(**fields) for fields in entries]
    for name, kind in get_type_hints(Result).items():
        kinds = kind | int if isinstance(0.0, kind) else kind  # JSON may write 0.0 as 0
        if not all(isinstance(getattr(result, name), kinds) for result in results):
            raise TypeError(f"a result's {name} is of the wrong kind")
    return results


def _with_own_arrays(results: list[Result]) -> list[Result]:
    """Moves fastnono's enumerations to their true task: up to release 0.3, it alone made arrays."""
    return [
        one._replace(task=ARRAYS) if (one.solver, one.task) == (OWN, INTEGERS) else one
        for one in results
    ]


def _from_release_2(setting: dict[str, str], results: list[Result]) -> Run:
    """Release 0.2 saved no options, and called a count or line right that only one solver gave."""
    solvers = list(dict.fromkeys(result.solver for result in results))
    outsiders = [name for name in solvers if name not in {peer.name for peer in PEERS}]
    late = [result.seconds for result in results if result.outcome == "timeout"]
    timeout = max(late or [10.0, *(result.seconds for result in results)])  # 10 was the default
    agreeing = Counter(result.case for result in results if result.outcome == "right")
    lone = {result.case for result in results if result.task not in WANTED} & {
        case for case, solvers in agreeing.items() if solvers == 1
    }
    results = [
        one._replace(outcome="unchecked")
        if one.case in lone and one.outcome in ("right", "wrong")
        else one
        for one in results
    ]
    programs = outsiders if OWN_PROGRAM in solvers else []
    return Run(setting, {"timeout": timeout, "programs": programs}, None, _with_own_arrays(results))


def set_aside(path: Path) -> Path:
    """Renames a saved run, from which --report can make its tables and plots again."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
