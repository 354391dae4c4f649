"""Counts the distinct, unique and line-solvable n x n puzzles: python census.py 4"""

import sys
from itertools import product

import fastnono


def main(side: int) -> None:
    rows = ["".join(cells) for cells in product(".#", repeat=side)]
    puzzles = set(map(fastnono.Puzzle.from_grid, product(rows, repeat=side)))
    unique = line_solvable = 0
    for report in fastnono.check_many(puzzles):
        unique += report.verdict == "unique"
        line_solvable += report.line_solvable
    print(f"{len(puzzles)} distinct, {unique} unique, {line_solvable} line-solvable")


if __name__ == "__main__":
    main(int(sys.argv[1]))
