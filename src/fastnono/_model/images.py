"""From any picture to a grid of cells. Pillow does the work."""

import os
import warnings
from typing import Any

import numpy
from PIL import Image, ImageChops, ImageOps

from fastnono._base.checks import check_size, integer
from fastnono._base.errors import FormatError, InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_COLOR, MAX_IMAGE_PIXELS
from fastnono._base.types import Array

USUAL_SIDE = 30
DETAIL = 1024  # pixels a side that are enough to choose colours by
PALE = 200  # of 255


def cells_of_image(
    given: Any, width: int | None, height: int | None, colors: int, threshold: Any, crop: bool
) -> tuple[Array, dict[int, str]]:
    """The cells and the palette."""
    width, height = (None if n is None else integer(n, "a size") for n in (width, height))
    check_size(1 if width is None else width, 1 if height is None else height)
    if integer(colors, "colors", 1) > MAX_COLOR:
        raise LimitExceeded(
            f"{show(colors)} colours are past the limit of {MAX_COLOR}", limit=MAX_COLOR
        )
    level = _level(threshold, colors)
    image = _on_paper(_opened(given), is_plain=colors == 1)
    if crop:
        paper = Image.new("RGB", image.size, image.getpixel((0, 0)))
        ink = ImageChops.difference(image, paper).convert("L").point(lambda step: 255 * (step > 24))
        image = image.crop(ink.getbbox())
    size = _size(image, width, height)
    check_size(*size)
    if colors > 1:
        return _in_colors(image, size, colors)
    grey = image.convert("L")
    darkest, palest = numpy.asarray(grey).min(), numpy.asarray(grey).max()
    if level is None:  # midway, unless the picture is all of one shade
        level = (int(darkest) + int(palest) + 1) / 2 if palest > darkest + 16.0 else 128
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


def _opened(given: Any) -> Image.Image:
    if not isinstance(given, str | os.PathLike):
        return _upright(given if isinstance(given, Image.Image) else _from_array(given))
    name = os.fsdecode(given)
    with open(name, "rb") as file, warnings.catch_warnings():  # noqa: PTH123
        warnings.simplefilter("ignore", Image.DecompressionBombWarning)
        try:
            image = Image.open(file)
            image.draft(None, (4 * DETAIL, 4 * DETAIL))
            return _upright(image)
        except Image.DecompressionBombError as error:
            raise LimitExceeded(f"{name}: {error}", limit=MAX_IMAGE_PIXELS) from None
        except (LimitExceeded, MemoryError):
            raise
        except Exception as error:  # Pillow reports damage in many ways
            reason = "its format is not known" if "identify" in str(error) else error
            raise FormatError(f"cannot read the image: {reason}", file=name) from None


def _upright(image: Image.Image) -> Image.Image:
    if image.width * image.height > MAX_IMAGE_PIXELS:
        raise LimitExceeded(
            f"an image of {image.width}x{image.height} pixels is past the limit "
            f"of {MAX_IMAGE_PIXELS:,}",
            limit=MAX_IMAGE_PIXELS,
        )
    if not image.width * image.height:
        raise InvalidInput("the image has no pixels")
    image = ImageOps.exif_transpose(image)
    if image.mode[0] in "IF":  # deep grey, which converting would clip
        grey = numpy.asarray(image)
        white = 1 if image.mode == "F" and grey.max() <= 1 else 255
        white = 65535 if image.mode.startswith("I;16") or grey.max() > 255 else white
        image = _from_array(numpy.clip(grey / white, 0, 1))
    return image.convert("RGBA")


def _from_array(given: Any) -> Image.Image:
    """Booleans, and integers that are all 0 or 1, are cells. Anything else is brightness."""
    pixels = numpy.asarray(given)
    if pixels.dtype.kind not in "biuf":
        raise TypeError(f"an image is a path, a Pillow image or an array, not {show(given)}")
    if pixels.shape[2:] not in ((), (1,), (2,), (3,), (4,)) or pixels.ndim < 2 or not pixels.size:
        raise InvalidInput(f"an array of pixels cannot have the shape {pixels.shape}")
    if not 0 <= pixels.min() <= pixels.max() <= (65535 if pixels.dtype == "u2" else 255):
        raise InvalidInput("pixels are from 0 to 255, or as floats from 0 to 1")
    pixels = pixels[..., 0] if pixels.shape[2:] == (1,) else pixels
    if pixels.max() > 255:
        pixels = pixels >> 8
    elif pixels.max() <= 1:
        is_cells = pixels.dtype.kind != "f" and pixels.ndim == 2
        pixels = numpy.rint((pixels == 0 if is_cells else pixels) * 255.0)
    return Image.fromarray(pixels.astype(numpy.uint8))


def _on_paper(image: Image.Image, *, is_plain: bool) -> Image.Image:
    """In one colour, a pale shape on nothing is taken by its outline."""
    alpha = image.getchannel("A")
    opaque = numpy.asarray(alpha) >= 128
    if is_plain and opaque.any() and not opaque.all():
        shades = numpy.asarray(image.convert("L"))[opaque]
        if shades.min() > PALE:
            return ImageOps.invert(alpha).convert("RGB")
    return Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")


def _size(image: Image.Image, width: int | None, height: int | None) -> tuple[int, int]:
    if width and height:
        return width, height
    scale = min(1, USUAL_SIDE / max(image.size))
    scale = width / image.width if width else height / image.height if height else scale
    return max(1, round(scale * image.width)), max(1, round(scale * image.height))


def _in_colors(
    image: Image.Image, size: tuple[int, int], colors: int
) -> tuple[Array, dict[int, str]]:
    """Each cell takes the colour that covers most of it, so smooth edges add none."""
    detail = [max(side, min(own, DETAIL)) for side, own in zip(size, image.size, strict=True)]
    image = image.resize((detail[0], detail[1]), Image.Resampling.NEAREST)
    reduced = image.quantize(
        colors + 1, Image.Quantize.MAXCOVERAGE, kmeans=1, dither=Image.Dither.NONE
    )
    numbers, pixels = numpy.asarray(reduced), numpy.asarray(image)
    cells, covered = numpy.zeros(size[::-1], numpy.uint8), numpy.zeros(size[::-1], numpy.uint8)
    for number in numpy.unique(numbers):
        mask = Image.fromarray((numbers == number) * numpy.uint8(255))
        share = numpy.asarray(mask.resize(size, Image.Resampling.BOX))
        cells[share > covered], covered = number, numpy.maximum(share, covered)
    shades = {
        n: numpy.median(pixels[numbers == n], axis=0).astype(int) for n in numpy.unique(cells)
    }
    order: list[Any] = sorted(shades, key=lambda n: (-shades[n].min(), n))  # the palest is paper
    if shades[order[0]].min() <= PALE and len(order) <= colors:
        order.insert(0, None)
    table = numpy.zeros(256, numpy.int8)
    palette = {}
    for color, number in enumerate(order):
        if number is not None:
            table[number], palette[color] = color, f"#{bytes(shades[number].tolist()).hex()}"
    if palette.get(0) == "#ffffff":
        del palette[0]
    return table[cells], palette
