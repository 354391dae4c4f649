"""Measures the README's figures against other solvers, and plots the puzzles for the manual.

Run it on a quiet machine, with the extra `peers`: python -m bench.compare
Then FOLDER/puzzles/cactus.png is docs/comparison.png. Other options go on to `fastnono bench`.
"""

import argparse
import sys
from pathlib import Path

from fastnono._cli import main

# Each run's time limit, workloads and peers.
RUNS = {
    "enumeration": (15, "enumeration", "plain-python numpy"),
    "counts": (15, "long-counts", "gmpy2"),
    "lines": (15, "line-solving", "picross-solver"),
    "puzzles": (2, "tournament unique noise colour near-misses dom", "cadical kissat"),
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--output", type=Path, default=Path("bench/results"), metavar="FOLDER")
    parser.add_argument("--only", action="append", choices=RUNS, help="make only the runs named")
    arguments, others = parser.parse_known_args()
    for name in arguments.only or RUNS:
        timeout, workloads, peers = RUNS[name]
        words = [f"--timeout={timeout}", f"--output={arguments.output / name}", *others]
        words += [f"--workload={workload}" for workload in workloads.split()]
        words += [f"--peer={peer}" for peer in peers.split()]
        if status := main(["bench", *words]):
            sys.exit(status)
