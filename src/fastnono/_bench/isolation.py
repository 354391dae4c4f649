"""Watches and ends a solver's process together with whatever it starts."""

import os
import signal
import sys
import time
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread

import psutil


def isolate() -> None:
    """Makes this process one that does not outlive the comparison, and has nowhere to print."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            end_tree(os.getpid())

    if sys.platform != "win32":
        os.setpgrp()
    Thread(target=follow_parent, daemon=True).start()
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)


def tree_of(pid: int) -> list[psutil.Process]:
    """The process comes last."""
    try:
        return [*psutil.Process(pid).children(recursive=True), psutil.Process(pid)]
    except psutil.Error:
        return []


def end_tree(pid: int) -> None:
    tree = tree_of(pid)
    if sys.platform != "win32":  # the group also holds those whose parent has ended
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(pid, signal.SIGKILL)
    for process in tree:
        with suppress(psutil.Error):
            process.kill()


def resident_bytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def memory_cap() -> int:
    return psutil.virtual_memory().total // 2


def usage(*, of_children: bool) -> tuple[float, int]:
    """The CPU seconds and the peak bytes so far, of this process or of those that it waited for.

    A process inherits its parent's peak, so only a peak that has grown says anything.
    """
    if sys.platform == "win32":
        return (0.0 if of_children else time.process_time()), 0
    import resource

    used = resource.getrusage(resource.RUSAGE_CHILDREN if of_children else resource.RUSAGE_SELF)
    seconds = used.ru_utime + used.ru_stime if of_children else time.process_time()
    return seconds, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
