"""Draws a picture, and makes a book of fair puzzles of it: python picture_to_puzzle.py book.pdf"""

import sys

from PIL import Image, ImageDraw

import fastnono


def sailing_boat() -> Image.Image:
    image = Image.new("RGBA", (700, 700))
    draw = ImageDraw.Draw(image)
    draw.polygon([(330, 70), (330, 450), (110, 450)], "#d03020")
    draw.polygon([(380, 160), (380, 450), (560, 450)], "#d03020")
    draw.rectangle((342, 50, 368, 500), "#403020")
    draw.polygon([(70, 490), (630, 490), (530, 600), (170, 600)], "#403020")
    for left in range(50, 650, 150):
        draw.arc((left, 570, left + 150, 660), 10, 170, "#2060c0", 24)
    return image


def main(book: str) -> None:
    puzzles = []
    for width, colors in ((15, 1), (20, 3), (30, 1)):
        drawn = fastnono.Puzzle.from_image(sailing_boat(), width=width, colors=colors, crop=True)
        fair = fastnono.repair(drawn, seed=1)
        puzzles.append(fair)
        print(f"{fair.width}x{fair.height}: {fastnono.check(fair).verdict}")
    fastnono.save_booklet(puzzles, book)


if __name__ == "__main__":
    main(*sys.argv[1:])
