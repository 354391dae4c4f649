"""From any picture to a grid of cells."""

from typing import Any

import numpy
from PIL import Image, ImageChops

from fastnono._base.checks import check_size, integer
from fastnono._base.errors import InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR
from fastnono._base.types import Array
from fastnono._model.pixels import opened

USUAL_SIDE = 30
DETAIL = 1024  # pixels a side that are enough to choose colours by
PALE = 200  # of 255
LEAST_GROUND = 0.03  # a smaller transparent share is only rounded corners
MOST_CUT = 0.35  # of a shape, for its details
# Differences between colours, as distances in CIELAB.
STRONG_DETAIL = 25
TELLABLE = 30
SHADED_WHITE = (208, 208, 208)  # for a white subject, which would vanish on paper


def cells_of_image(
    given: Any, width: int | None, height: int | None, colors: int, threshold: Any, crop: bool
) -> tuple[Array, dict[int, str]]:
    """Returns the cells and the palette of a picture."""
    width, height = (None if n is None else integer(n, "a size") for n in (width, height))
    check_size(1 if width is None else width, 1 if height is None else height)
    if integer(colors, "colors", 1) > MAX_COLOR:
        raise LimitExceeded(
            f"{show(colors)} colours are past the limit of {MAX_COLOR}", limit=MAX_COLOR
        )
    level = _level(threshold, colors)
    image = opened(given, stretch=colors == 1 and level is None)
    has_ground = LEAST_GROUND <= float(numpy.mean(numpy.asarray(image.getchannel("A")) < 128)) < 1
    if not has_ground or (level is not None and _is_darker(image, PALE)):
        image, has_ground = (
            Image.alpha_composite(Image.new("RGBA", image.size, "white"), image),
            False,
        )
    if crop:
        image = image.crop(_subject(image, has_ground).getbbox())
    size = _size(image, width, height)
    check_size(*size)
    if colors > 1:
        return _in_colors(image, size, colors, has_ground)
    if has_ground:
        return _shape_with_details(image, size), {}
    grey = image.convert("L")
    level = _otsu_level(grey) if level is None else level
    return numpy.asarray(grey.resize(size, Image.Resampling.BOX)) < level, {}


def _level(threshold: Any, colors: int) -> float | None:
    if threshold is None:
        return None
    if isinstance(threshold, bool) or not hasattr(threshold, "__float__"):
        raise TypeError(f"threshold must be a number, not {show(threshold)}")
    if not 0 <= threshold <= 255 or colors > 1:
        raise InvalidInput(f"threshold is for one colour, and from 0 to 255; not {show(threshold)}")
    is_share = threshold <= 1 and not hasattr(threshold, "__index__")
    return float(threshold * 255 if is_share else threshold)


def _is_darker(image: Image.Image, shade: int) -> bool:
    """Tells whether any opaque pixel is darker than a shade."""
    is_opaque = numpy.asarray(image.getchannel("A")) >= 128
    return bool(numpy.asarray(image.convert("L"))[is_opaque].min() <= shade)


def _subject(image: Image.Image, has_ground: bool) -> Image.Image:
    """Masks what differs from the transparent ground, or else from the top left pixel."""
    paper = Image.new("RGBA", image.size, image.getpixel((0, 0)))
    ink = image.getchannel("A") if has_ground else ImageChops.difference(image, paper).convert("L")
    return ink.point(lambda step: 255 if step > 24 else 0)


def _size(image: Image.Image, width: int | None, height: int | None) -> tuple[int, int]:
    if width and height:
        return width, height
    scale = min(1, USUAL_SIDE / max(image.size))
    scale = width / image.width if width else height / image.height if height else scale
    return max(1, round(scale * image.width)), max(1, round(scale * image.height))


def _otsu_level(grey: Image.Image) -> float:
    """Finds the level that parts the shades with most variance between classes (Otsu, 1979)."""
    counts = numpy.array(grey.histogram(), float)
    if numpy.ptp(numpy.flatnonzero(counts)) <= 16:  # it is all of one shade
        return 128
    weights, sums = counts.cumsum(), (counts * numpy.arange(256)).cumsum()
    dark = sums / numpy.maximum(weights, 1)
    pale = (sums[-1] - sums) / numpy.maximum(weights[-1] - weights, 1)
    best = numpy.argmax(weights * (weights[-1] - weights) * (pale - dark) ** 2)
    return float(dark[best] + pale[best] + 1) / 2


def _in_lab(rgb: Array) -> Array:
    """Converts from sRGB to CIELAB, in which distances are about as people see them."""
    share = rgb / 255
    linear = numpy.where(share > 0.04045, ((share + 0.055) / 1.055) ** 2.4, share / 12.92)
    xyz = linear @ [[0.4339, 0.2126, 0.0178], [0.3762, 0.7152, 0.1095], [0.1899, 0.0722, 0.8727]]
    curved = numpy.where(xyz > 0.008856, numpy.cbrt(xyz), 7.787 * xyz + 16 / 116)
    lab: Array = curved @ [[0, 500, 0], [116, -500, 200], [0, 0, -200]] - [16, 0, 0]
    return lab


def _shape_with_details(image: Image.Image, size: tuple[int, int]) -> Array:
    """Fills what is opaque, but for the cells that differ most from its usual colour."""
    cells = numpy.asarray(image.resize(size, Image.Resampling.BOX))
    shape = cells[..., 3] >= min(128, max(1, cells[..., 3].max()))
    if not shape.any():
        return shape
    colors = _in_lab(cells[shape][:, :3])
    usual = colors[numpy.linalg.norm(colors - numpy.median(colors, 0), axis=1).argmin()]
    contrast = numpy.zeros(shape.shape)
    contrast[shape] = numpy.linalg.norm((colors - usual) * [1, 0.5, 0.5], axis=1)
    around = numpy.pad(shape, 1)
    edge = shape & ~(around[:-2, 1:-1] & around[2:, 1:-1] & around[1:-1, :-2] & around[1:-1, 2:])
    if (contrast[edge] > STRONG_DETAIL).mean() > 0.5:  # that is an outline
        contrast[edge] = 0
    least = max(STRONG_DETAIL, contrast.max() / 2, numpy.quantile(contrast[shape], 1 - MOST_CUT))
    kept: Array = shape & (contrast <= least)
    return kept


def _in_colors(
    image: Image.Image, size: tuple[int, int], colors: int, has_ground: bool
) -> tuple[Array, dict[int, str]]:
    """Gives each cell the colour that covers most of it, so smooth edges add none."""
    detail = [max(side, min(own, DETAIL)) for side, own in zip(size, image.size, strict=True)]
    pixels = numpy.asarray(image.resize((detail[0], detail[1]), Image.Resampling.NEAREST))
    is_opaque, ground = pixels[..., 3] >= 128, MAX_COLOR + 1
    numbers = numpy.full(is_opaque.shape, ground, numpy.uint8)
    shades: dict[int, Any] = {}
    if is_opaque.any():
        most = colors if has_ground else colors + 1  # one is then the paper
        numbers[is_opaque], shades = _tellable(pixels[is_opaque][:, :3], most)
    cells, covered = numpy.zeros(size[::-1], numpy.uint8), numpy.zeros(size[::-1], numpy.uint8)
    for number in numpy.unique(numbers):
        mask = Image.fromarray(numpy.where(numbers == number, 255, 0).astype(numpy.uint8))
        share = numpy.asarray(mask.resize(size, Image.Resampling.BOX))
        cells[share > covered], covered = number, numpy.maximum(share, covered)
    order = sorted(set(numpy.unique(cells).tolist()) - {ground}, key=lambda n: (-min(shades[n]), n))
    if has_ground or (min(shades[order[0]]) <= PALE and len(order) <= colors):
        order.insert(0, ground)  # otherwise the palest is the paper
    table, palette = numpy.zeros(256, numpy.int8), {}
    for color, number in enumerate(order):
        table[number], shade = color, shades.get(number, (255, 255, 255))
        palette[color] = f"#{bytes(SHADED_WHITE if color and min(shade) > 225 else shade).hex()}"
    if palette[0] == "#ffffff":
        del palette[0]
    return table[cells], palette


def _tellable(pixels: Array, most: int) -> tuple[Array, dict[int, Any]]:
    """Picks up to `most` colours that a reader can tell apart, and the nearest for each pixel."""
    reduced = Image.fromarray(pixels[None]).quantize(
        min(256, 4 * most + 16), Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE
    )
    _, kinds, counts = numpy.unique(numpy.asarray(reduced), return_inverse=True, return_counts=True)
    kinds = kinds.ravel()
    shades = numpy.array([numpy.median(pixels[kinds == i], 0) for i in range(len(counts))], int)
    lab = _in_lab(shades)
    distances = numpy.linalg.norm(lab[:, None] - lab, axis=2)
    chosen = [int(counts.argmax())]
    while len(chosen) < most:
        gaps = distances[chosen].min(axis=0)
        if gaps.max() < TELLABLE:
            break
        chosen.append(int(numpy.argmax(numpy.where(gaps >= TELLABLE, gaps * counts, 0))))
    return distances[chosen].argmin(axis=0)[kinds], dict(enumerate(shades[chosen].tolist()))
