"""A sheet as PNG."""

import io
from functools import cache

from fastnono._base.errors import LimitExceeded
from fastnono._base.limits import MAX_PIXELS
from fastnono._base.markup import for_terminal
from fastnono._base.pillow import require_pillow
from fastnono._drawing.page import Page
from fastnono._drawing.sheet import Sheet


def as_png(sheet: Sheet) -> bytes:
    require_pillow()
    from PIL import Image, ImageDraw, ImageFont

    page = Page(sheet)
    area = page.width * page.height
    if area > MAX_PIXELS:
        raise LimitExceeded(
            f"{page.width}x{page.height} pixels are past the limit of {MAX_PIXELS:,}; use SVG",
            limit=MAX_PIXELS,
        )
    scale = 2 if area < 2**22 else 1
    image = Image.new("RGB", (scale * page.width, scale * page.height))
    for x, y, width, height, color in page.boxes:
        left, top, right, bottom = (round(scale * edge) for edge in (x, y, x + width, y + height))
        image.paste(color, (left, top, right, bottom))
    draw, font = ImageDraw.Draw(image), cache(ImageFont.load_default)
    for x, y, text, size, color in page.labels:
        if size >= 1:
            draw.text((scale * x, scale * y), for_terminal(text), color, font(scale * size), "ms")
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
