"""Ctrl-C and a lack of memory stop a long call soon, for the right reason, and lose nothing."""

import sys

import pytest

from tests.support import run_python, unsanitized

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses Linux's timers and limits")

WITH_LITTLE_MEMORY = """
import resource, sys
from fastnono import *
count([1], 3), {warm_up}
call = lambda: {call}
size = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (size + {spare}, size + {spare}))
try:
    call()
    print("answered")
except MemoryError:
    print("MemoryError")
"""


def with_little_memory(call, megabytes, warm_up):
    script = WITH_LITTLE_MEMORY.format(call=call, spare=megabytes << 20, warm_up=warm_up)
    done = run_python("-c", script)
    return done.stdout.strip() or done.stderr


@unsanitized
@pytest.mark.slow
def test_an_index_without_the_memory_for_it_is_a_memory_error():
    call = 'placements([1, 2] * 1500, "?????????." * 1200)[10**200]'
    warm_up = 'placements([1, 2] * 500, "?????????." * 400).size'
    outcomes = {with_little_memory(call, megabytes, warm_up) for megabytes in (8, 12, 16, 24)}
    assert "MemoryError" in outcomes
    assert outcomes <= {"MemoryError", "answered"}


@unsanitized
@pytest.mark.slow
@pytest.mark.parametrize("warm_up", ["None", "count([1] * 3000, 10**18)"])
@pytest.mark.parametrize("blocks", [30_000, 300_000])
def test_gmp_never_aborts_for_lack_of_memory(blocks, warm_up):
    call = f"count([1] * {blocks}, 10**18)"
    outcomes = {with_little_memory(call, megabytes, warm_up) for megabytes in (1, 4, 7, 10, 16, 99)}
    assert outcomes == {"MemoryError", "answered"}


def test_chunks_lose_nothing_to_ctrl_c():
    """Compiled code drains the iterator, so that the interrupt is always met inside it."""
    script = """
import signal
from fastnono import placements
found = placements([2, 3, 2, 3, 1, 2], 70)
sizes, interrupts = [], 0
lengths = map(len, found.chunks())
signal.signal(signal.SIGALRM, signal.default_int_handler)
while interrupts < 3:
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.001)
        sizes.extend(lengths)
        signal.pause()
    except KeyboardInterrupt:
        interrupts += 1
sizes.extend(lengths)
print(found.size - sum(sizes), len(set(sizes[:-1])))
"""
    assert run_python("-c", script).stdout == "0 1\n"


LONGEST_DEAF_SPELL = """
import signal, time, numpy
from fastnono import *
arguments = {arguments}
heard = [time.process_time()]
signal.signal(signal.SIGALRM, lambda *_: heard.append(time.process_time()))
signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
result = {call}
heard.append(time.process_time())
signal.setitimer(signal.ITIMER_REAL, 0)
print(numpy.diff(heard).max() / (heard[-1] - heard[0]))
"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "arguments"),
    [
        ("probabilities(*arguments)", '[5, 3], "?" * 2**24'),
        ("solve_sets(*arguments)", "[(1, c) for c in range(1, 128)], [2**128 - 1] * 2**20"),
        ("arguments.sample(2, form='starts')", "placements([1] * 4 * 10**6, 10**18)"),
    ],
)
def test_signals_are_heard_all_through_a_long_call(call, arguments):
    """No stretch without a look at them is a large share of the call, however quick the machine."""
    script = LONGEST_DEAF_SPELL.format(call=call, arguments=arguments)
    assert float(run_python("-c", script).stdout) < 0.3
