"""Confines a solver's process, and whatever it starts, so that all can be ended together."""

import os
import signal
import sys
from contextlib import suppress
from multiprocessing import parent_process
from threading import Thread

if sys.platform == "win32":
    import ctypes
    import struct

    LIMIT_JOB_MEMORY, KILL_ON_JOB_CLOSE, EXTENDED_LIMITS = 0x200, 0x2000, 9

    def _start_group() -> None:
        """A job, whose only handle closes with this process."""
        system, status = ctypes.windll.kernel32, (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX
        system.GlobalMemoryStatusEx(status)
        flags, half = LIMIT_JOB_MEMORY | KILL_ON_JOB_CLOSE, status[1] // 2
        limits = struct.pack("<16xI100xQ16x", flags, half)  # JOBOBJECT_EXTENDED_LIMIT_INFORMATION
        job = ctypes.c_void_p(system.CreateJobObjectW(None, None))
        system.SetInformationJobObject(job, EXTENDED_LIMITS, limits, len(limits))
        system.AssignProcessToJobObject(job, ctypes.c_void_p(-1))

    def end_group(leader: int) -> None:
        with suppress(OSError):
            os.kill(leader, signal.SIGTERM)

else:
    import resource

    def _start_group() -> None:
        os.setpgrp()
        with suppress(ValueError, OSError):  # the limit may be lower already
            half = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") // 2
            resource.setrlimit(resource.RLIMIT_DATA, (half, half))

    def end_group(leader: int) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(leader, signal.SIGKILL)


def isolate() -> None:
    """Leads a group that does not outlive the comparison, has half of the machine's memory, and
    has nowhere to print."""

    def follow_parent() -> None:
        if parent := parent_process():
            parent.join()
            end_group(os.getpid())

    _start_group()
    Thread(target=follow_parent, daemon=True).start()
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
