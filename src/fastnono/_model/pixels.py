"""A path, a Pillow image or an array, as an upright image of 8 bits with transparency."""

import os
import warnings
from contextlib import suppress
from typing import Any

import numpy
from PIL import Image, ImageOps

from fastnono._base.errors import FormatError, InvalidInput, LimitExceeded, show
from fastnono._base.limits import MAX_IMAGE_PIXELS
from fastnono._base.types import Array

ENOUGH = (4096, 4096)  # pixels, to which a larger JPEG may be reduced as it is decoded


def opened(given: Any, *, stretch: bool) -> Image.Image:
    """Opens any picture. With `stretch`, deep grey is spread from black to white."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # Pillow's, about sizes and damaged EXIF
        if isinstance(given, str | os.PathLike):
            return _from_file(os.fsdecode(given), stretch)
        return _upright(given if isinstance(given, Image.Image) else _from_array(given), stretch)


def _from_file(name: str, stretch: bool) -> Image.Image:
    with open(name, "rb") as file:  # noqa: PTH123
        try:
            image = Image.open(file)
            image.draft(None, ENOUGH)
            return _upright(image, stretch)
        except Image.DecompressionBombError as error:
            raise LimitExceeded(f"{name}: {error}", limit=MAX_IMAGE_PIXELS) from None
        except (LimitExceeded, MemoryError):
            raise
        except Exception as error:  # Pillow reports damage in many ways
            reason = "its format is not known" if "identify" in str(error) else error
            raise FormatError(f"cannot read the image: {reason}", file=name) from None


def _upright(image: Image.Image, stretch: bool) -> Image.Image:
    if image.width * image.height > MAX_IMAGE_PIXELS:
        raise LimitExceeded(
            f"an image of {image.width}x{image.height} pixels is past the limit "
            f"of {MAX_IMAGE_PIXELS:,}",
            limit=MAX_IMAGE_PIXELS,
        )
    if not image.width * image.height:
        raise InvalidInput("the image has no pixels")
    image.load()
    with suppress(Exception):  # damaged EXIF leaves the picture sound, but unturned
        image = ImageOps.exif_transpose(image)
    if image.mode[0] not in "IF":
        return image.convert("RGBA")
    grey = numpy.asarray(image)  # which converting would clip
    is_clear = ~numpy.isfinite(grey) | (grey == image.info.get("transparency"))
    grey = numpy.where(is_clear, grey[~is_clear].max(initial=0), grey).astype(numpy.float32)
    darkest, palest = float(grey.min()), float(grey.max())
    if not (stretch and palest > darkest):
        darkest, palest = min(0, darkest), _white_for(palest, image.mode == "F")
    shades = numpy.rint((grey - darkest) * (255 / (palest - darkest))).clip(0, 255)
    return Image.fromarray(
        numpy.dstack([shades, numpy.where(is_clear, 0, 255)]).astype("u1")
    ).convert("RGBA")


def _white_for(palest: float, is_float: bool) -> float:
    """Returns the top of the least usual depth that holds a shade."""
    if is_float and palest < 1.5:
        return 1.0
    return min((2**n - 1 for n in (8, 12, 16) if palest < 2**n), default=palest)


def _from_array(given: Any) -> Image.Image:
    """Takes booleans, and integers that are all 0 or 1, as cells, and all else as brightness."""
    pixels: Array = numpy.asarray(given)
    if pixels.dtype.kind not in "biuf":
        raise TypeError(f"an image is a path, a Pillow image or an array, not {show(given)}")
    if pixels.shape[2:] not in ((), (1,), (2,), (3,), (4,)) or pixels.ndim < 2 or not pixels.size:
        raise InvalidInput(f"an array of pixels cannot have the shape {pixels.shape}")
    if not 0 <= pixels.min() <= pixels.max() <= (65535 if pixels.dtype == "u2" else 255):
        raise InvalidInput("pixels are from 0 to 255, or as floats from 0 to 1")
    pixels = pixels[..., 0] if pixels.shape[2:] == (1,) else pixels
    if pixels.max() <= 1 and pixels.dtype.kind != "f" and pixels.ndim == 2:
        pixels = pixels == 0
    elif pixels.max() > 255 and pixels.ndim == 2:
        return Image.fromarray(pixels)
    white = _white_for(float(pixels.max()), is_float=True)
    return Image.fromarray(numpy.rint(pixels * (255 / white)).clip(0, 255).astype(numpy.uint8))
