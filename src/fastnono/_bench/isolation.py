"""Measures and ends a solver's process together with whatever it starts."""

import os
import signal
import sys
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36  # from <linux/prctl.h>


def tree_of(pid: int) -> list[psutil.Process]:
    """Returns a process's descendants, and last of all the process itself."""
    try:
        return [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]
    except psutil.Error:
        return []


def adopt_orphans() -> None:
    """Keeps a descendant in this process's tree after its parent has ended. Only Linux can."""
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, *map(ctypes.c_ulong, (1, 0, 0, 0)))


def end_tree(pid: int) -> None:
    """Kills a process with all that it started. It may be this one, so its turn comes last."""
    tree = tree_of(pid)
    _kill(tree[:-1])
    if sys.platform != "win32":  # the group also holds those whose parent has ended
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    _kill(tree[-1:])


def end_descendants() -> None:
    _kill(tree_of(os.getpid())[:-1])


def _kill(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.Error):
            process.kill()


def resident_bytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def cpu_seconds(processes: list[psutil.Process], *, without: int | None = None) -> float:
    """Returns the CPU time of processes and of the children that they waited for, to the tick.

    Of the process whose id is `without`, only the children count.
    """
    total = 0.0
    for process in processes:
        with suppress(psutil.Error):
            times = process.cpu_times()
            total += times.children_user + times.children_system
            if process.pid != without:
                total += times.user + times.system
    return total


def cpu_seconds_of_descendants() -> float:
    """Returns the CPU time of all that this process started, exactly for those that have ended."""
    running = cpu_seconds(tree_of(os.getpid())[:-1])
    if sys.platform == "win32":
        return running
    import resource

    ended = resource.getrusage(resource.RUSAGE_CHILDREN)
    return running + ended.ru_utime + ended.ru_stime


def peak_bytes(*, of_children: bool) -> int:
    """Returns the most memory so far of this process, or of those that it waited for.

    A process inherits its parent's peak, so only a peak that has grown says anything.
    """
    if sys.platform == "win32":
        return 0
    import resource

    used = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    return used.ru_maxrss if sys.platform == "darwin" else used.ru_maxrss * 1024


def memory_cap() -> int:
    return psutil.virtual_memory().total // 2
