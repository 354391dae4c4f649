"""fastnono grade"""

import argparse
import sys

from fastnono import Grade, grade
from fastnono._cli.batch import Batch, add_files
from fastnono._cli.inputs import Entry
from fastnono._cli.output import Exit


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)


def run(arguments: argparse.Namespace) -> int:
    def show(entry: Entry, found: Grade) -> int:
        if arguments.json:
            batch.print_json(
                entry,
                method=found.method,
                effort=found.effort,
                sweeps=found.sweeps,
                stars=found.stars,
            )
        else:
            summary = f"{found.method}, effort {found.effort}, stars {found.stars}"
            sweeps = "" if found.sweeps is None else f", sweeps {found.sweeps}"
            batch.print(f"{batch.heading(entry)}: {summary}{sweeps}")
        return Exit.DONE

    batch = Batch(arguments, sys.stdout)
    return max(batch.run(lambda entry: grade(entry.puzzle, timeout=arguments.timeout), show))
