"""Measures what a call leaves on the C heap, which glibc can count to the byte."""

import ctypes
import gc
import os
import sys

import pytest

mallinfo2 = getattr(ctypes.CDLL(None), "mallinfo2", None) if sys.platform == "linux" else None
needs_heap_count = pytest.mark.skipif(
    not mallinfo2 or "LD_PRELOAD" in os.environ, reason="it needs glibc's own allocator"
)
FIELDS = "arena ordblks smblks hblks hblkhd usmblks fsmblks uordblks fordblks keepcost".split()


class Heap(ctypes.Structure):
    _fields_ = tuple((name, ctypes.c_size_t) for name in FIELDS)


def bytes_in_use():
    mallinfo2.restype = Heap
    heap = mallinfo2()
    return heap.uordblks + heap.hblkhd


def leaks(call, times):
    """Whether the heap grows by the header of a job's allocation, or more, with each call.

    The first calls fill caches, the allocator's among them. A leak goes on in every round.
    """
    gc.collect()  # what earlier tests left would hide a leak
    quiet_rounds = 0
    for _ in range(30):
        before = bytes_in_use()
        for _ in range(times):
            call()
        gc.collect(1)
        quiet_rounds += bytes_in_use() - before < 64 * times
        if quiet_rounds == 3:
            return False
    return True
