"""Fuzzes the file readers: python fuzz/files.py -max_total_time=60 CORPUS_FOLDER

A file gives puzzles or a FormatError, and a puzzle that can be written reads back the same.
"""

import sys
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["fastnono"]):
    import fastnono
    from fastnono._formats import FORMATS
    from fastnono._formats.files import read_all

    for format in FORMATS.values():
        __import__(f"fastnono._formats.{format.module}")
    __import__("fastnono._formats.guess")


def try_file(data: bytes) -> None:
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
                text = fastnono.dumps(puzzle, name)
            except fastnono.FormatError:
                continue
            assert fastnono.loads(text, format=name) == puzzle, name


atheris.Setup(sys.argv, try_file)
atheris.Fuzz()
