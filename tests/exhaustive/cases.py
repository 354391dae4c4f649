"""The lines to try, as (clue, cells). Many have no placement."""

import random
from itertools import product

from tests import reference


def every_line(longest):
    """Each line of one colour, with each clue that would fit it if it had one more cell."""
    for length in range(longest + 1):
        pictures = product((0, 1), repeat=length + 1)
        clues = sorted({tuple(reference.clue_of(cells)) for cells in pictures})
        for line in product((-1, 0, 1), repeat=length):
            yield from ((clue, line) for clue in clues)


def random_lines(count, lengths, colors):
    """Finished lines with most cells hidden, and in half of them some cells then set at random."""
    rng = random.Random(f"{lengths} {colors}")
    for _ in range(count):
        length, last_color = rng.choice(lengths), rng.choice(colors)
        filled, known = rng.uniform(0.1, 0.7), rng.choice((0, 0.05, 0.1, 0.3, 0.6))
        run = rng.choice((1, 1, 1, 4, 40))
        cells = []
        while len(cells) < length:
            value = rng.randint(1, last_color) if rng.random() < filled else 0
            cells += [value] * rng.randint(1, run)
        del cells[length:]
        line = [cell if rng.random() < known else -1 for cell in cells]
        for _ in range(rng.choice((0, 0, 1, 3))):
            line[rng.randrange(length)] = rng.randint(0, max(1, *cells))
        yield tuple(reference.clue_of(cells)), tuple(line)


def colored_lines(count):
    return random_lines(count, range(1, 10), (2, 3))


def long_lines(count):
    """They lie to either side of one word and of two."""
    return random_lines(count, [*range(20, 131), *range(61, 67), *range(125, 131)], (1, 1, 2, 3))
