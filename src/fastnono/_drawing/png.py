"""A sheet as PNG."""

import io
from functools import cache, partial

from fastnono._base.errors import LimitExceeded
from fastnono._base.limits import MAX_PIXELS
from fastnono._base.markup import for_terminal
from fastnono._base.pillow import require_pillow
from fastnono._drawing.page import CELL, FONT, Page
from fastnono._drawing.sheet import Sheet


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitExceeded(
            f"{width}x{height} pixels are past the limit of {MAX_PIXELS:,}; "
            "use SVG, or a smaller cell_size",
            limit=MAX_PIXELS,
        )


def as_png(sheet: Sheet, cell_size: int | None) -> bytes:
    require_pillow()
    from PIL import Image, ImageDraw, ImageFont, PngImagePlugin

    page = Page(sheet)
    scale = cell_size / CELL if cell_size else 2 if page.width * page.height < 2**22 else 1
    pixels = round(scale * page.width), round(scale * page.height)
    check_pixels(*pixels)
    image, page = Image.new("RGB", pixels), page.drawn()
    for x, y, width, height, color in page.boxes:
        left, top, right, bottom = (round(scale * edge) for edge in (x, y, x + width, y + height))
        image.paste(color, (left, top, right, bottom))
    draw, font = ImageDraw.Draw(image), cache(partial(ImageFont.truetype, FONT))
    for x, y, text, size, color in page.labels:
        if scale * size >= 1:
            draw.text((scale * x, scale * y), for_terminal(text), color, font(scale * size), "ms")
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", "fastnono")  # by which the reader knows that it is no pixel art
    image.save(file, "PNG", pnginfo=notes)
    return file.getvalue()
