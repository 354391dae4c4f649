"""Pixel art as a picture."""

import io
from collections.abc import Iterator

import numpy

from fastnono._base.errors import FormatError
from fastnono._base.limits import MAX_COLOR, MAX_SIDE
from fastnono._base.pillow import require_pillow
from fastnono._base.types import Array
from fastnono._formats.colors import Colors
from fastnono._formats.source import Assumption, Source, too_large
from fastnono._model.palette import channels
from fastnono._model.puzzle import Puzzle

TRANSPARENT = -1
LEAST_SCALE = 3  # a picture drawn in blocks of two may well mean it
LARGEST_USUAL_SIDE = 100  # of a puzzle, so a picture past it is surely drawn enlarged


def read(source: Source) -> Iterator[Puzzle]:
    pixels = _pixels(source.data)
    scale = _scale_of(pixels)
    if scale > 1 and max(pixels.shape) <= LARGEST_USUAL_SIDE:
        source.assumptions.append(Assumption("scale", f"squares of {scale} pixels as the cells"))
    pixels = pixels[::scale, ::scale]
    values, first, picture = numpy.unique(pixels, return_index=True, return_inverse=True)
    if len(values) > MAX_COLOR + 1:
        raise too_large(f"this is not pixel art: its number of colours, {len(values)},", MAX_COLOR)
    names = [f"#{value:06x}" for value in values]
    colors = Colors()
    background = 0
    if values[0] != TRANSPARENT:
        background = max(range(len(names)), key=lambda i: min(channels(names[i])))
        if min(channels(names[background])) < 160:
            background = -1
        else:
            colors.values[0] = names[background]
    numbers = numpy.zeros(len(values), numpy.int8)
    for i in first.argsort():
        numbers[i] = 0 if i == background else colors.number(names[i], names[i])
    yield Puzzle.from_grid(numbers[picture.reshape(pixels.shape)], palette=colors.palette())


def _pixels(data: bytes) -> Array:
    """Reads each pixel as 0xRRGGBB, or as TRANSPARENT."""
    require_pillow()
    from PIL.PngImagePlugin import PngImageFile

    try:
        with PngImageFile(io.BytesIO(data)) as image:
            if max(image.size) > MAX_SIDE:
                raise too_large(f"a side of {max(image.size)} pixels", MAX_SIDE)
            if image.info.get("Software") == "fastnono":
                raise FormatError(
                    "this is a drawing of a puzzle, with rules; load the puzzle's file"
                )
            depth, clear = data[24], image.info.get("transparency")
            if image.mode.startswith("I"):  # 16-bit grey, which converting would clip
                grey = numpy.asarray(image).astype(numpy.int32)
                return numpy.where(grey == clear, TRANSPARENT, (grey >> 8) * 0x010101)
            # Pillow scales the pixels to 8 bits, but not the value that is transparent.
            if image.mode == "L" and isinstance(clear, int) and clear < 2**depth:
                image.info["transparency"] = clear * 255 // (2**depth - 1)
            elif depth == 16 and isinstance(clear, tuple):
                image.info["transparency"] = tuple(channel >> 8 for channel in clear)
            rgba = numpy.asarray(image.convert("RGBA")).view(">u4")[..., 0]
    except FormatError:
        raise
    except Exception as error:  # Pillow reports damage in many ways
        raise FormatError(f"expected a PNG image: {error}") from None
    return numpy.where(rgba & 255 < 128, TRANSPARENT, (rgba >> 8).astype(numpy.int32))


def _scale_of(pixels: Array) -> int:
    """Returns the side of the squares in which a picture is drawn."""
    edges = [numpy.flatnonzero(numpy.diff(pixels, axis=a).any(axis=1 - a)) + 1 for a in (0, 1)]
    scale = int(numpy.gcd.reduce([*pixels.shape, *edges[0], *edges[1]]))
    return scale if scale >= LEAST_SCALE and any(map(len, edges)) else 1
