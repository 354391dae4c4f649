"""True pictures, stars, and the book."""

import io

import numpy
import pytest

from fastnono import (
    Contradiction,
    FormatError,
    Grade,
    Grid,
    InvalidInput,
    LimitExceeded,
    Puzzle,
    check,
    generate,
    grade,
    load,
    save,
    save_booklet,
    save_image,
    solve_sets,
)
from fastnono._cli import main
from fastnono._drawing.lettering import FONT
from tests.support import hide, random_picture

Image = pytest.importorskip("PIL.Image")


def painted(rows, colors):
    return Image.fromarray(numpy.array([[colors[sign] for sign in row] for row in rows], "u1"))


def test_a_shape_on_a_transparent_ground_keeps_its_eye_and_its_white():
    rows = [".www.", "wwkww", "wwwww", ".w.w."]
    image = painted(rows, {".": (0, 0, 0, 0), "w": (255,) * 4, "k": (20, 20, 20, 255)})
    assert Puzzle.from_image(image).goal == Grid(".###./##.##/#####/.#.#.")
    colored = Puzzle.from_image(image, colors=2)
    assert colored.goal == Grid(".###./##a##/#####/.#.#.")
    assert colored.palette == {1: "#d0d0d0", 2: "#141414"}


def test_colours_can_be_told_apart():
    shades = {".": (255, 255, 255), "k": (0, 0, 0), "g": (65, 67, 64), "y": (250, 200, 0)}
    puzzle = Puzzle.from_image(painted(["kkgy", "k.yy", "...."], shades), colors=6)
    assert puzzle.palette == {1: "#fac800", 2: "#000000"} or puzzle.palette == {
        1: "#000000",
        2: "#fac800",
    }


@pytest.mark.parametrize(
    ("dark", "pale", "dtype"),
    [(500, 4000, "u2"), (30000, 30100, "u2"), (0.1, 1.0001, "f4"), (70000, 900000, "i4")],
)
def test_deep_grey(dark, pale, dtype):
    image = Image.fromarray(numpy.array([[dark, pale], [pale, pale]], dtype))
    assert Puzzle.from_image(image).goal == Grid("#./..")


def test_transparency_in_16_bits(tmp_path):
    Image.fromarray(numpy.array([[9000, 0], [0, 0]], "u2")).save(tmp_path / "a.png", transparency=0)
    assert Puzzle.from_image(tmp_path / "a.png").goal == Grid("#./..")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("suffix", ["png", "webp", "jpg"])
@pytest.mark.parametrize("exif", [b"Exif\0\0garbage!", b"Exif\0\0II*\0\x08\0\0\0\xff\xff\x12\x01"])
def test_damaged_exif(suffix, exif, tmp_path):
    pixels = numpy.kron([[0, 255], [255, 255]], numpy.ones((16, 16))).astype("u1")
    Image.fromarray(pixels).save(tmp_path / f"a.{suffix}", exif=exif)
    assert Puzzle.from_image(tmp_path / f"a.{suffix}", width=2).goal == Grid("#./..")


def test_a_drawing_is_not_read_back_as_pixel_art(tmp_path):
    puzzle = generate(width=20, height=19, seed=1)
    save_image(puzzle, tmp_path / "a.png", puzzle.goal, clues=False, cell_size=8)
    with pytest.raises(FormatError, match="a drawing"):
        load(tmp_path / "a.png")
    with pytest.raises(LimitExceeded, match="60000x60000 pixels"):
        save_image(Puzzle(rows=[[]] * 3000, columns=[[]] * 3000), tmp_path / "b.png")


def test_the_font_covers_what_the_manual_says():
    fonts = pytest.importorskip("reportlab.pdfbase.ttfonts")
    assert set(map(ord, "\u0259\u02bb\u1f04\u1ea1\u0457\u2605")) <= set(
        fonts.TTFont("test", FONT).face.charToGlyph
    )


def plain_sweeps(puzzle):
    given = numpy.array(puzzle.givens or numpy.full((puzzle.height, puzzle.width), -1), int)
    grid = numpy.where(given < 0, 15, 1 << given.clip(0))
    for done in range(grid.size + 2):
        if not (grid & grid - 1).any():
            return done
        lines, clues = (grid.T, puzzle.columns) if done % 2 else (grid, puzzle.rows)
        lines[:] = list(map(solve_sets, clues, lines))
    return None


@pytest.mark.slow
def test_sweeps_against_their_definition(rng):
    seen = set()
    for _ in range(150):
        width, colors = rng.choice([3, 9, 14, 70]), rng.choice([1, 1, 3])
        picture = random_picture(rng, width, rng.randint(1, 9), colors, rng.choice([0.1, 0.6, 0.8]))
        givens = [hide(rng, row, 0.05) for row in picture] if rng.random() < 0.3 else None
        puzzle = Puzzle.from_grid(picture, givens=givens)
        assert grade(puzzle).sweeps == plain_sweeps(puzzle)
        seen.add(grade(puzzle).stars)
    assert {1, 2, 5} <= seen
    assert [Grade("line", 0, n).stars for n in (7, 8, 12, 13, 20, 21)] == [1, 2, 2, 3, 3, 4]


@pytest.mark.parametrize("side", [15, 30])
@pytest.mark.parametrize("stars", range(1, 6))
def test_generating_by_stars(side, stars):
    puzzle = generate(width=side, height=side, stars=stars, seed=stars)
    assert (grade(puzzle).stars, check(puzzle).verdict) == (stars, "unique")
    with pytest.raises(InvalidInput, match="stars"):
        generate(width=side, height=side, stars=stars, method="line" if stars == 5 else "probe")


@pytest.fixture
def pages(tmp_path):
    pytest.importorskip("reportlab")
    pdfium = pytest.importorskip("pypdfium2")

    def read():
        book = pdfium.PdfDocument(io.BytesIO((tmp_path / "book.pdf").read_bytes()))
        return book, [page.get_textpage().get_text_range() for page in book]

    return read


def test_a_book(pages, tmp_path):
    path, title = tmp_path / "book.pdf", "\u0141\u00f3d\u017a <b>"
    small = Puzzle.from_grid("#a/#.", metadata={"title": title})
    save_booklet([small] * 3, path, cover="Cats", paper=(152, 229))
    book, texts = pages()
    assert [text.count(title) for text in texts] == [0, 0, 3]
    assert ("Cats" in texts[0], book.get_metadata_value("Title")) == (True, "Cats")
    assert all(word in texts[1] for word in ("The rules", "\u2605\u2606", "colour 2"))
    assert book[0].get_size() == pytest.approx((430.9, 649.1), abs=0.1)
    assert b"Helvetica" not in path.read_bytes()
    save_booklet([small], path, titles=True, solutions=False)
    assert [title in text for text in pages()[1]] == [True]
    with pytest.raises(Contradiction, match="puzzle 2"):
        save_booklet([small, Puzzle(rows=[[1]], columns=[[]])], path)
    with pytest.warns(UserWarning, match="below 6 points"):
        save_booklet([generate(width=60, height=60, fill=0.7, seed=1)], path, paper="a5")


def test_a_puzzle_with_several_solutions_is_marked(pages, tmp_path, capsys):
    save(Puzzle.from_grid("#./.#"), tmp_path / "a.non")
    assert main(["render", str(tmp_path / "a.non"), str(tmp_path / "book.pdf")]) == 3
    assert "puzzle 1 has several solutions" in capsys.readouterr().err
    assert ["several solutions" in text for text in pages()[1]] == [True, True]
