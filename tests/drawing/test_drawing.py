import gzip
import re
import sys
from xml.etree import ElementTree

import pytest

from fastnono import FormatError, Grid, InvalidInput, Puzzle, load, render, save_image, solve
from fastnono._model.puzzle import replaced

PUZZLE = Puzzle.from_grid("##.a/...a", palette=["#000080", "#ffff00"])
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def image():
    return pytest.importorskip("PIL.Image")


def test_text():
    assert render(PUZZLE, "#?.a/????").splitlines() == [
        "       1# 1#  0 2a",
        "2# 1a   #  ?  .  a",
        "   1a   ?  ?  ?  ?",
    ]


def test_ansi_cells_are_square_and_coloured():
    text = render(PUZZLE, PUZZLE.goal, format="ansi")
    assert "48;2;255;255;0m\u2588\u2588" in text
    assert (
        re.sub("\x1b.*?m", "", text).splitlines()[1] == "2 1 \u2588\u2588\u2588\u2588  \u2588\u2588"
    )


def test_clues_are_readable_on_their_colour():
    labels = ElementTree.fromstring(render(PUZZLE, format="svg")).iter(f"{SVG}text")
    assert [(label.text, label.get("fill")) for label in labels][:2] == [
        ("1", "#000000"),
        ("2", "#ffffff"),
    ]


def test_every_fifth_line_is_heavier():
    boxes = ElementTree.fromstring(render(Puzzle.from_grid(["." * 12]), format="svg")).iter(
        f"{SVG}rect"
    )
    upright = sorted(
        (int(box.get("x")), box.get("width")) for box in boxes if int(box.get("width")) < 3
    )
    assert "".join(weight for _, weight in upright) == "2111121111212"


def test_a_title_stays_text():
    puzzle = replaced(PUZZLE, metadata={"title": "</title><script>\x1b[2J\0\ud800&"})
    root = ElementTree.fromstring(render(puzzle, format="svg"))
    assert root.find(f"{SVG}title").text == "</title><script>\ufffd[2J\ufffd\ufffd&"
    assert "\x1b" not in render(puzzle)


def test_jupyter():
    assert PUZZLE._repr_svg_() == render(PUZZLE, format="svg")
    assert "#000080" in solve(PUZZLE)._repr_svg_()


def test_png(image, tmp_path):
    save_image(PUZZLE, tmp_path / "a.PNG", PUZZLE.goal)
    with image.open(tmp_path / "a.PNG") as drawn:
        assert drawn.getpixel((drawn.width - 40, drawn.height - 40)) == (255, 255, 0)
    with pytest.raises(InvalidInput, match=".svg or .png"):
        save_image(PUZZLE, tmp_path / "a.jpg")


@pytest.mark.parametrize("scale", [1, 8])
@pytest.mark.parametrize("background", [(255, 255, 255, 255), (9, 9, 9, 0), (250, 240, 220, 255)])
def test_pixel_art(image, tmp_path, scale, background):
    art = image.new("RGBA", (3, 2), background)
    for position, color in {(0, 0): (200, 0, 0), (1, 0): (0, 0, 0), (2, 1): (200, 0, 0)}.items():
        art.putpixel(position, color)
    art.resize((3 * scale, 2 * scale), image.Resampling.NEAREST).save(tmp_path / "art", "PNG")
    puzzle = load(tmp_path / "art")
    assert (puzzle.goal, puzzle.palette[1]) == (Grid("#a./..#"), "#c80000")


def test_a_png_that_is_not_pixel_art(image, tmp_path):
    path = tmp_path / "a.png"
    image.linear_gradient("L").save(path)
    with pytest.raises(FormatError, match="not pixel art"):
        load(path)
    path.write_bytes(path.read_bytes()[:90])
    with pytest.raises(FormatError, match="PNG"):
        load(path)


def test_without_pillow(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "PIL.Image", None)
    with pytest.raises(ImportError, match="pip install Pillow"):
        save_image(PUZZLE, tmp_path / "a.png")


def test_a_colour_past_the_letters_is_written_as_its_number():
    puzzle = Puzzle.from_grid([[53, 54, 127, 127]])
    assert render(puzzle, puzzle.goal).splitlines() == [
        "                  1Z  1:54 1:127 1:127",
        "1Z 1:54 2:127      Z    54   127   127",
    ]
    assert render(puzzle, puzzle.goal, clues=False).split() == ["Z", "54", "127", "127"]


def test_white_cells_can_be_told_from_unknown_ones(image, tmp_path):
    night = Puzzle.from_grid("#.#", givens="#.?", palette={0: "#000033", 1: "#ffffff"})
    save_image(night, tmp_path / "a.png", clues=False, cell_size=20)
    with image.open(tmp_path / "a.png") as drawn:
        cells = [drawn.getpixel((x, 15)) for x in (15, 35, 55)]
    assert cells == [(255, 255, 255), (0, 0, 0x33), (200, 200, 200)]


def test_a_compressed_picture(tmp_path):
    save_image(PUZZLE, tmp_path / "a.svg.gz")
    text = gzip.decompress((tmp_path / "a.svg.gz").read_bytes()).decode()
    assert text == render(PUZZLE, format="svg")
