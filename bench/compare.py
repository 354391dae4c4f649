"""`fastnono bench`, under the name and options that it had in release 1."""

import sys

from fastnono._cli import main

RENAMED = {"--limit": ["--timeout"], "--puzzles": []}

if __name__ == "__main__":
    words = ["bench", "--output", "bench/results"]
    for word in sys.argv[1:]:
        name, equals, value = word.partition("=")
        words += [*RENAMED[name], *[value] * bool(equals)] if name in RENAMED else [word]
    sys.exit(main(words))
