"""From a picture to a checked, printable puzzle: python picture_to_puzzle.py art.png sheet.svg"""

import sys

import fastnono


def main(picture: str, sheet: str) -> None:
    puzzle = fastnono.make_unique(fastnono.load(picture), method="line")
    givens = sum(cell != fastnono.UNKNOWN for row in puzzle.givens or () for cell in row)
    print(f"{fastnono.check(puzzle).verdict}, givens: {givens}, {fastnono.grade(puzzle)}")
    fastnono.save_image(puzzle, sheet)


if __name__ == "__main__":
    main(*sys.argv[1:])
