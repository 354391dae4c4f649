"""Fuzzes the file readers: python fuzz/files.py -max_total_time=60 CORPUS_FOLDER

A file gives puzzles or a FormatError, and a puzzle that can be written reads back the same.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["fastnono"]):
    import fastnono
    from fastnono._formats import FORMATS
    from fastnono._formats.attempts import tries_to_be_puzzle
    from fastnono._formats.files import read_all
    from fastnono._formats.losses import left_out

    for format in FORMATS.values():
        __import__(f"fastnono._formats.{format.module}")
    for module in ("guess", "inline_clues"):
        __import__(f"fastnono._formats.{module}")


def try_file(data: bytes) -> None:
    tries_to_be_puzzle(data, "file")
    puzzles = []
    for name in (None, list(FORMATS)[len(data) % len(FORMATS)]):
        with suppress(fastnono.FormatError):
            puzzles += read_all(data, name, None)[1]
    for puzzle in puzzles[:1]:
        if puzzle.width * puzzle.height > 900:
            continue
        fastnono.render(puzzle, puzzle.goal, format="svg")
        for name in sorted(FORMATS.keys() - {"cnf"}):  # which is only written
            try:
                text = fastnono.dumps(puzzle, name, lossy=True)
            except fastnono.FormatError:
                continue
            assert fastnono.loads(text, format=name) == puzzle, name
            left_out([puzzle], FORMATS[name])


atheris.Setup(sys.argv, try_file)
atheris.Fuzz()
