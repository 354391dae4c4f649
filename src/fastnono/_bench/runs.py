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
from typing import Any, get_type_hints

from fastnono import FormatError
from fastnono._base.atomic import write_atomically
from fastnono._bench.judging import WANTED
from fastnono._bench.peers import PEERS, Peer
from fastnono._bench.results import Result
from fastnono._formats.files import read_file
from fastnono._native.core import LEVEL

FILE_NAME = "comparison.json"
OWN, OWN_PROGRAM = "fastnono", "fastnono (program)"


@dataclass
class Run:
    setting: dict[str, str]
    options: dict[str, Any]  # timeout, repeats, task, quick, commands and programs
    results: list[Result] = field(default_factory=list)
    label: str = ""  # that tells it from others in one report

    @property
    def timeout(self) -> float:
        return float(self.options["timeout"])

    def name_of(self, solver: str) -> str:
        return f"{solver} [{self.label}]" if self.label else solver

    def save(self, folder: Path) -> None:
        results = [result._asdict() for result in self.results]
        document = {"setting": self.setting, "options": self.options, "results": results}
        write_atomically(str(folder / FILE_NAME), json.dumps(document, indent=1).encode())


def new_run(peers: Sequence[Peer], **options: Any) -> Run:
    info = Path("/proc/cpuinfo")
    model = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    name = model[1] if model else platform.processor() or platform.machine()
    setting = {
        "processor": f"{name}, {os.cpu_count()} cores, {LEVEL}",
        "system": platform.system(),
        "Python": platform.python_version(),
    } | {peer.package: peer.version() for peer in peers if peer.package}
    options["commands"] = {peer.name: peer.command for peer in peers}
    options["programs"] = [peer.name for peer in peers if peer.is_program]
    return Run(setting, options)


def load_run(path: Path) -> Run:
    try:
        document = json.loads(read_file(str(path)))
        results = [Result(**fields) for fields in document["results"]]
        for name, kind in get_type_hints(Result).items():
            kind = kind | int if "seconds" in name or kind is float else kind
            if not all(isinstance(getattr(result, name), kind) for result in results):
                raise TypeError(f"a result's {name} is of the wrong kind")
        if "options" not in document:
            return _from_release_2(dict(document["setting"]), results)
        options = document["options"]
        options |= {"timeout": float(options["timeout"]), "programs": list(options["programs"])}
        return Run(dict(document["setting"]), options, results)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise FormatError(f"this is no saved comparison: {error}", file=str(path)) from None


def _from_release_2(setting: dict[str, str], results: list[Result]) -> Run:
    """It saved no options, and called a count or a line right that only one solver gave."""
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
    return Run(setting, {"timeout": timeout, "programs": programs}, results)


def set_aside(path: Path) -> Path:
    """Renames a saved run, from which --report can make its tables and plots again."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in count(1))
    return path.rename(next(name for name in names if not name.exists()))
