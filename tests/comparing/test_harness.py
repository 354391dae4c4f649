"""fastnono, entered as its own rival, is timed on the same calls as when it is built in."""

import sys
from pathlib import Path

import numpy
import pytest

from fastnono._bench import peers, worker
from fastnono._bench.harness import call_all
from fastnono._bench.outsiders import Function
from fastnono._bench.tasks import ARRAYS, INTEGERS, TASKS, OtherForm
from fastnono._bench.workloads import cases_of
from tests.comparing import solvers

RIVALS = {
    "solve": ("tournament", "right"),
    "check": ("unique", "both"),
    INTEGERS: ("enumeration", "integers"),
    ARRAYS: ("enumeration", "arrays"),
    "count": ("short-counts", "counts"),
    "remainder": ("long-remainders", "remainders"),
    "line": ("line-solving", "lines"),
}


def traced(peer, case):
    """A worker's attempt, and every call that it made with the clock running.

    The solver's own function is noted by its arguments, and not by its name.
    """
    calls = []

    def note(frame, event, argument):
        code = frame.f_code
        is_solver = code.co_filename in (peers.__file__, solvers.__file__)
        if event == "call" and is_solver:
            calls.append(repr([value for name, value in frame.f_locals.items() if is_given(name)]))
        elif event == "call":
            calls.append(code.co_qualname)
        elif event == "c_call" and not is_solver:
            calls.append(argument.__qualname__)

    def is_given(name):
        return name not in ("self", "givens")

    def send(message):
        sys.setprofile(note if isinstance(message, worker.Start) else None)

    try:
        return worker._Work(worker.Job(peer, case, 10, Path()), send).outcome(), calls
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize("task", TASKS)
def test_fastnono_as_a_rival_goes_through_the_same_calls(task, monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(solvers, "print", len, raising=False)
    workload, function = RIVALS[task]
    [case] = [case for case in cases_of(workload, quick=True) if case.task == task]
    rival = Function(f"rival={solvers.__name__}:{function}")
    traced(rival, case)  # whatever is imported on first use is now there for both
    own, own_calls = traced(peers.Fastnono(), case)
    other, other_calls = traced(rival, case)
    assert own.outcome == other.outcome == "answered"
    assert own.answers == other.answers
    assert "call_all" in own_calls
    assert own_calls == other_calls


@pytest.mark.parametrize(
    ("masks", "task"),
    [
        ([1, 2**63, 2**63 + 2], INTEGERS),
        (list(numpy.array([1, 2**63, 2**63 + 2], "u8")), INTEGERS),
        ([numpy.array([[1], [2**63]], "u8"), numpy.array([2**63 + 2], "u8")], ARRAYS),
        (numpy.array([1, 2**63, 2**63 + 2], "u8"), ARRAYS),
    ],
)
def test_masks_count_only_in_their_own_form(masks, task):
    assert call_all(task, lambda: masks, [()]) == [(3, 3)]
    with pytest.raises(OtherForm):
        call_all(ARRAYS if task == INTEGERS else INTEGERS, lambda: masks, [()])


def test_lazy_solutions_are_found_on_the_clock():
    assert call_all("check", lambda: iter("abc"), [()]) == [["a", "b"]]
