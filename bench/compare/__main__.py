import argparse
import sys
from pathlib import Path

from bench.compare import __doc__ as summary
from bench.compare.jobs import Job, folder_job, standard_jobs
from bench.compare.peers import Command, installed_peers
from bench.compare.reports import setting, write_all
from bench.compare.runs import judge, run


def main() -> int:
    parser = argparse.ArgumentParser("python -m bench.compare", description=summary)
    parser.add_argument("--quick", action="store_true", help="tiny workloads, to see that it works")
    parser.add_argument(
        "--puzzles", type=Path, metavar="FOLDER", help="solve and check these instead"
    )
    parser.add_argument("--limit", type=float, default=60, help="seconds for a peer on a workload")
    parser.add_argument("--output", type=Path, default=Path("bench/results"), metavar="FOLDER")
    parser.add_argument(
        "--command", action="append", default=[], metavar="'NAME=PROGRAM {}'", help=Command.__doc__
    )
    parser.add_argument("--command-format", default="non", help="of the files that commands get")
    arguments = parser.parse_args()

    peers = [*installed_peers(), *(Command(c, arguments.command_format) for c in arguments.command)]
    if arguments.puzzles:
        job = folder_job(arguments.puzzles)
        if not job.items:
            parser.error(f"there are no puzzles in {arguments.puzzles}")
        jobs = [Job(f"{job.name}: {kind}", kind, job.items) for kind in ("solve", "check")]
    else:
        jobs = standard_jobs(quick=arguments.quick)
    runs = []
    for job in jobs:
        able = [p for p in peers if hasattr(p, job.kind) and all(map(p.accepts, job.items))]
        print(
            f"{job.name}, {len(job.items)} items: {', '.join(p.name for p in able)}",
            file=sys.stderr,
        )
        runs += [run(peer, job, arguments.limit) for peer in able]
        judge(runs[-len(able) :])
    print(write_all(runs, setting(peers), arguments.output))
    return int(any(run.outcome in ("wrong", "failed") for run in runs))


if __name__ == "__main__":
    sys.exit(main())
