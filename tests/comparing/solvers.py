"""Functions to enter in a comparison, which behave or misbehave in each way."""

import os
import subprocess
import sys
import time
from pathlib import Path

import fastnono


def right(rows, columns):
    print("chatter")
    return next(fastnono.solutions(fastnono.Puzzle(rows=rows, columns=columns)), None)


def blank(rows, columns):
    return [[0] * len(columns)] * len(rows)


def denies(rows, columns):
    return None


def stops(rows, columns):
    return [[None] * len(columns)] * len(rows)


def raises(rows, columns):
    raise MemoryError


def crashes(rows, columns):
    return os._exit(3) if rows[0] == [2] else right(rows, columns)


def both(rows, columns):
    return fastnono.check(fastnono.Puzzle(rows=rows, columns=columns)).solutions


def first(rows, columns):
    return both(rows, columns)[:1]


def counts(clue, line):
    return fastnono.count(clue, line)


def remainders(clue, line):
    return fastnono.count(clue, line, mod=10**9 + 7)


def miscounts(clue, line):
    return counts(clue, line) + 1


def declines(clue, line):
    raise NotImplementedError


def lines(clue, line):
    return fastnono.solve_line(clue, line)


def integers(clue, length):
    return fastnono.placements(clue, length)


def arrays(clue, length):
    return fastnono.placements(clue, length).chunks()


def only_the_sum(clue, length):
    yield sum(integers(clue, length))


seen = []


def once(rows, columns):
    seen.append(bytearray(b"x") * 100_000_000)
    return right(rows, columns) if len(seen) == 1 else None


def waits(rows, columns):
    """Is kept off the processor, as on a busy machine."""
    time.sleep(0.6)
    return right(rows, columns)


def spins(rows, columns):
    while True:
        pass


def delegates(rows, columns):
    subprocess.run([sys.executable, "-c", "while True: pass"])


def hangs(rows, columns):
    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(999)"])
    Path("child").write_text(str(child.pid))
    time.sleep(999)


def pauses(rows, columns):
    """Waits at any puzzle but the first, for as long as there is a file named `pause`."""
    if rows[0] != [2] and Path("pause").exists():
        Path("paused").touch()
        time.sleep(999)
    return right(rows, columns)


def disowns(rows, columns):
    """Leaves the work to a process in a session of its own, whose parent has ended."""
    reader, writer = os.pipe()
    if os.fork() == 0:
        if os.fork() == 0:
            os.setsid()
            Path("child").write_text(str(os.getpid()))
            while time.process_time() < 0.3:
                pass
            os.write(writer, b"done")
            time.sleep(20)
        os._exit(0)
    os.read(reader, 4)
    return right(rows, columns)


def hoards(rows, columns):
    seen.append(bytearray(b"x") * 200_000_000)
    time.sleep(999)
