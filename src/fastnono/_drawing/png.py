"""A sheet as PNG."""

import io
from functools import cache, partial
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont, PngImagePlugin, features

from fastnono._base.errors import LimitExceeded
from fastnono._base.limits import MAX_PIXELS
from fastnono._drawing.lettering import (
    FONT,
    FontPath,
    cannot_shape,
    font_paths,
    letter_to_shape,
    missing_letter,
    runs,
    unusable_font,
    visible,
)
from fastnono._drawing.page import BORDER, CELL, Label, Page
from fastnono._drawing.sheet import Sheet

MOST_DOUBLED = 2**22  # a page of fewer pixels is drawn at twice its size, unless a size is given
NO_LETTER = "\uffff"  # Unicode never assigns it, so a font draws its box for it
TRIAL_SIZE = 48  # in pixels, at which letters are compared and measured


class _Font:
    def __init__(self, path: str) -> None:
        self._data = Path(path).read_bytes()
        try:
            self._trial = self.sized(TRIAL_SIZE, shaping=False)
            self._box = self._look_of(NO_LETTER)
        except OSError as error:
            raise unusable_font(path, error) from None
        self.has = cache(self._has)

    def sized(self, size: float, *, shaping: bool) -> ImageFont.FreeTypeFont:
        engine = ImageFont.Layout.RAQM if shaping else ImageFont.Layout.BASIC
        return ImageFont.truetype(io.BytesIO(self._data), size, layout_engine=engine)

    def _has(self, letter: str) -> bool:
        """Pillow does not tell which letters a font has, so this compares one with the box."""
        return letter == " " or self._look_of(letter) != self._box

    def _look_of(self, letter: str) -> tuple[object, ...]:
        trial = self._trial
        return trial.getlength(letter), trial.getbbox(letter), bytes(trial.getmask(letter))


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitExceeded(
            f"{width}x{height} pixels are past the limit of {MAX_PIXELS:,}; "
            "use SVG, or a smaller cell_size",
            limit=MAX_PIXELS,
        )


def as_png(sheet: Sheet, cell_size: int | None, font: FontPath | None) -> bytes:
    fonts, page = [_Font(path) for path in font_paths(font)], Page(sheet)
    usual_scale = 2 if page.width * page.height < MOST_DOUBLED else 1
    scale = cell_size / CELL if cell_size else usual_scale
    pixels = round(scale * page.width), round(scale * page.height)
    check_pixels(*pixels)
    image, page = Image.new("RGB", pixels), page.drawn()
    for x, y, width, height, color in page.boxes:
        left, top, right, bottom = (round(scale * edge) for edge in (x, y, x + width, y + height))
        image.paste(color, (left, top, right, bottom))
    draw, clue_font = ImageDraw.Draw(image), cache(partial(ImageFont.truetype, FONT))
    for x, y, text, size, color in page.labels:
        if scale * size >= 1:
            draw.text((scale * x, scale * y), text, color, clue_font(scale * size), "ms")
    if page.title:
        _draw_title(draw, page.title, fonts, scale, room=page.width - BORDER)
    file, notes = io.BytesIO(), PngImagePlugin.PngInfo()
    notes.add_text("Software", "fastnono")  # by which the reader knows that it is no pixel art
    image.save(file, "PNG", pnginfo=notes)
    return file.getvalue()


def _draw_title(
    draw: ImageDraw.ImageDraw, title: Label, fonts: list[_Font], scale: float, room: float
) -> None:
    """Centres the title, and shrinks it if it is wider than the room."""
    if scale * title.size < 1:
        return
    letter = letter_to_shape(visible(title.text))
    shaping = letter is not None
    parts = _shaped_run(title.text, letter, fonts) if letter else runs(visible(title.text), fonts)
    ems = sum(font.sized(TRIAL_SIZE, shaping=shaping).getlength(text) for font, text in parts)
    ems /= TRIAL_SIZE
    size = max(1, scale * min(title.size, room / max(ems, 1)))
    sized = [(font.sized(size, shaping=shaping), text) for font, text in parts]
    left = scale * title.x - sum(font.getlength(text) for font, text in sized) / 2
    for font, text in sized:
        draw.text((left, scale * title.y), text, title.color, font, "ls")
        left += font.getlength(text)


def _shaped_run(text: str, letter: str, fonts: list[_Font]) -> list[tuple[_Font, str]]:
    """A text is shaped and ordered as a whole, so the first font must have all its letters."""
    if not features.check("raqm"):
        raise cannot_shape(text, letter, "which Pillow can do only with Raqm and FriBiDi")
    for one in visible(text):
        if not fonts[0].has(one):
            raise missing_letter(text, one)
    return [(fonts[0], visible(text, keep_joiners=True))]
