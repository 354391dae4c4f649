"""No letter is drawn as a box, or in the wrong order."""

import io
from pathlib import Path

import pytest

from fastnono import InvalidInput, Puzzle, save_booklet, save_image

pytest.importorskip("reportlab")
Image = pytest.importorskip("PIL.Image")
features = pytest.importorskip("PIL.features")

CAT = "\u732b"
HEBREW, ARABIC = "\u05d7\u05ea\u05d5\u05dc", "\u0642\u0637\u0629"
HINDI, THAI = "\u092c\u093f\u0932\u094d\u0932\u0940", "\u0e19\u0e49\u0e33"


@pytest.fixture(scope="module")
def font(tmp_path_factory):
    """A font with our own font's name and no Latin, whose letters are bars of different heights."""
    builders = pytest.importorskip("fontTools.fontBuilder")
    pens = pytest.importorskip("fontTools.pens.ttGlyphPen")
    names = {ord(letter): f"u{ord(letter):x}" for letter in f" {CAT}{HEBREW}{HINDI}"}
    glyphs = {}
    for number, name in enumerate([".notdef", *names.values()], 1):
        pen = pens.TTGlyphPen(None)
        pen.moveTo((100, 0))
        for point in ((100, 70 * number), (900, 70 * number), (900, 0)):
            pen.lineTo(point)
        pen.closePath()
        glyphs[name] = pen.glyph()
    builder = builders.FontBuilder(1000)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(names)
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 100)))
    builder.setupHorizontalHeader(ascent=900, descent=-100)
    builder.setupNameTable({"familyName": "Bars", "styleName": "Book", "psName": "DejaVuSans"})
    builder.setupOS2(fsType=0)
    builder.setupPost()
    path = tmp_path_factory.mktemp("font") / "bars.ttf"
    builder.save(path)
    return path


def titled(title):
    return Puzzle.from_grid("######/#.....", metadata={"title": title})


def png_title(text, path, **options):
    save_image(titled(text), path.with_suffix(".png"), **options)


def pdf_title(text, path, **options):
    save_booklet([titled(text)], path, **options)


def pdf_cover(text, path, **options):
    save_booklet([titled("")], path, cover=text, **options)


def pdf_key(text, path, **options):
    puzzle = Puzzle.from_grid("#a", metadata={"color_names": ["red", text]})
    save_booklet([puzzle], path, **options)


PLACES = [png_title, pdf_title, pdf_cover, pdf_key]


def title_band(path):
    with Image.open(path) as image:
        return image.convert("L").crop((0, 0, image.width, 70)).point(lambda shade: shade < 128)


def text_in(path):
    book = pytest.importorskip("pypdfium2").PdfDocument(io.BytesIO(Path(path).read_bytes()))
    return "".join(page.get_textpage().get_text_range() for page in book)


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("letter", [CAT, "\u306d", "\uace0", "\U0001f9a5", "\ue000"])
def test_a_missing_letter_is_refused_by_name(place, letter, tmp_path):
    with pytest.raises(InvalidInput, match=f"U\\+{ord(letter):04X}.*--font"):
        place(f"A {letter}", tmp_path / "a.pdf")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("place", PLACES[1:])
def test_a_pdf_takes_letters_from_both_fonts(place, font, tmp_path):
    place(f"Cat{CAT}", tmp_path / "a.pdf", font=font)
    assert f"Cat{CAT}" in text_in(tmp_path / "a.pdf")
    with pytest.raises(InvalidInput, match="U\\+72AC"):
        place("\u72ac", tmp_path / "a.pdf", font=font)


def test_a_png_takes_letters_from_both_fonts_and_keeps_them_inside(font, tmp_path):
    path = tmp_path / "a.png"
    png_title(CAT, path, font=font)
    left, top, right, bottom = title_band(path).getbbox()
    assert (right - left, bottom - top) == pytest.approx((0.8 * 32, 0.21 * 32), abs=1.5)
    png_title("W" * 20 + CAT * 9, path, font=font)
    left, _, right, _ = title_band(path).getbbox()
    assert 0 < left < right < title_band(path).width


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("text", [HEBREW, ARABIC, HINDI, THAI])
def test_a_script_that_cannot_be_shaped(place, text, font, tmp_path, monkeypatch):
    monkeypatch.setattr(features, "check", lambda feature: False)
    with pytest.raises(InvalidInput, match="shaping or right-to-left"):
        place(text, tmp_path / "a.pdf", font=font)


@pytest.mark.skipif(not features.check("raqm"), reason="this Pillow has no Raqm")
def test_a_png_runs_from_the_right_where_pillow_can(font, tmp_path):
    png_title(HEBREW, tmp_path / "a.png", font=font)
    band = title_band(tmp_path / "a.png")
    left, right = (band.crop((x, 0, x + band.width // 2, 70)) for x in (0, band.width // 2))
    assert left.getbbox()[1] < right.getbbox()[1]  # the last letter is the tallest
    with pytest.raises(InvalidInput, match="HEBREW LETTER HET"):
        png_title(HEBREW, tmp_path / "a.png")


def test_what_has_no_shape_or_is_not_drawn_is_no_obstacle(tmp_path):
    pdf_title("\ufeffCafe\u0301\u200d\xa0\u2605\ufe0f\x1b", tmp_path / "a.pdf")
    assert "Caf\xe9 \u2605\ufffd" in text_in(tmp_path / "a.pdf")
    png_title("\u200b", tmp_path / "a.png")
    png_title(CAT, tmp_path / "a.png", clues=False)
    pdf_title(CAT, tmp_path / "a.pdf", solutions=False)
    save_image(titled(ARABIC), tmp_path / "a.svg")
    assert ARABIC in (tmp_path / "a.svg").read_text("utf-8")


def test_a_cover_without_spaces_is_broken_into_lines(font, tmp_path):
    pdf_cover(CAT * 90, tmp_path / "a.pdf", font=font)
    assert text_in(tmp_path / "a.pdf").count(CAT) == 90


def test_the_key_shows_every_name_whole(tmp_path):
    names = [f"a rather pale shade {number}" for number in range(14)]
    puzzle = Puzzle.from_grid([range(1, 15)], metadata={"color_names": names})
    save_booklet([puzzle], tmp_path / "a.pdf")
    text = text_in(tmp_path / "a.pdf")
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize("place", [png_title, pdf_title])
def test_a_file_that_is_no_font(place, tmp_path):
    with pytest.raises(FileNotFoundError):
        place("A", tmp_path / "a.pdf", font=tmp_path / "DejaVuSans.ttf")
    for data in (b"", b"no font at all", b"\0\1\0\0\0\x09"):
        (tmp_path / "bad.ttf").write_bytes(data)
        with pytest.raises(InvalidInput, match="bad.ttf.* not a TrueType font"):
            place("A", tmp_path / "a.pdf", font=tmp_path / "bad.ttf")
    with pytest.raises(TypeError, match="font must be"):
        place("A", tmp_path / "a.pdf", font=12)
