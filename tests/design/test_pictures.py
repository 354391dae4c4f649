"""From a picture to a printed book."""

import io
import json
from functools import reduce
from itertools import islice

import numpy
import pytest

from fastnono import (
    FormatError,
    Grid,
    InvalidInput,
    LimitExceeded,
    Puzzle,
    SolveTimeout,
    check,
    count_solutions,
    grade,
    hint,
    load,
    render,
    repair,
    save,
    save_image,
    solutions,
    steps,
)
from fastnono._base.checks import METHODS
from fastnono._cli import main
from fastnono._model.grid import with_cells
from fastnono._model.puzzle import replaced
from fastnono._solving import tallies
from tests.support import random_puzzle, small_puzzle

Image = pytest.importorskip("PIL.Image")
CORNER = Grid("##./#../#../#.#")


def enlarged(grid, colors=("white", "black"), scale=40):
    image = Image.new("RGBA", (grid.width, grid.height))
    for row, column in numpy.ndindex(grid.height, grid.width):
        image.paste(colors[grid[row, column]], (column, row, column + 1, row + 1))
    large = image.resize((scale * grid.width // 4, scale * grid.height // 4), Image.NEAREST)
    return large.resize((scale * grid.width, scale * grid.height), Image.BILINEAR)


@pytest.mark.parametrize(
    "colors", [("white", "black"), ("#0000", "navy"), ("#0000", "white"), ("#ddd", "#999")]
)
def test_one_colour(colors):
    image = enlarged(CORNER, colors)
    assert (
        Puzzle.from_image(image, width=3).goal == Puzzle.from_image(image, height=4).goal == CORNER
    )
    assert Puzzle.from_image(image).height == 30


def test_arrays_thresholds_and_cropping():
    cells = numpy.array(CORNER)
    for array in (cells, cells > 0, 1.0 - cells, (255 - 200 * cells.astype(int))):
        assert Puzzle.from_image(array).goal == CORNER
    assert Puzzle.from_image(numpy.pad(cells, 3), crop=True).goal == CORNER
    shades = numpy.array([[20, 100, 220]])
    assert [str(Puzzle.from_image(shades, threshold=t).goal) for t in (50, 0.5, 255)] == [
        "#..",
        "##.",
        "###",
    ]
    assert (
        Puzzle.from_image(Image.fromarray((60000 - 50000 * cells.astype(int)).astype("u2"))).goal
        == CORNER
    )


def test_smooth_edges_add_no_colours():
    grid = Grid("#a./.aa/##.")
    puzzle = Puzzle.from_image(enlarged(grid, ("#0000", "#e04020", "#102080")), width=3, colors=2)
    assert (puzzle.goal, dict(puzzle.palette)) == (grid, {1: "#e04020", 2: "#102080"})


def test_exif_rotation(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    enlarged(CORNER).convert("RGB").rotate(90, expand=True).save(tmp_path / "a.jpg", exif=exif)
    assert Puzzle.from_image(tmp_path / "a.jpg", width=3).goal == CORNER


def test_huge_and_damaged_images(tmp_path):
    (tmp_path / "huge.pbm").write_bytes(b"P4 9000 9000 ")
    with pytest.raises(LimitExceeded, match="9000x9000"):
        Puzzle.from_image(tmp_path / "huge.pbm")
    enlarged(CORNER).save(file := io.BytesIO(), "PNG")
    for data in (file.getvalue()[:200], b"no image"):
        (tmp_path / "cut.png").write_bytes(data)
        with pytest.raises(FormatError, match="cut.png: cannot read"):
            Puzzle.from_image(tmp_path / "cut.png")
    with pytest.raises(InvalidInput, match="at least one row"):
        Puzzle.from_image([[0]], width=0)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("colors", [1, 3])
def test_repair(method, colors):
    for seed in range(6):
        puzzle = replaced(random_puzzle(seed, 14, colors, 0.3), metadata={"title": "T"})
        fair = repair(puzzle, method=method, seed=1)
        assert (check(fair).verdict, fair.givens, fair.metadata) == ("unique", None, {"title": "T"})
        assert METHODS.index(grade(fair).method) <= METHODS.index(method)
        assert (numpy.array(fair.goal) != puzzle.goal).sum() < 40
        assert repair(puzzle, method=method, seed=1) == fair
        assert repair(fair, method=method) is fair


def test_repair_keeps_its_time():
    with pytest.raises(SolveTimeout):
        repair(random_puzzle(1, 100, fill=0.3), timeout=0.01)


@pytest.mark.parametrize("few", [1, 500])
def test_count_solutions_against_listing_them(few, monkeypatch, rng):
    monkeypatch.setattr(tallies, "FEW", few)
    puzzles = [random_puzzle(seed, 13, 1 + seed % 2, 0.45 - seed % 2 / 6) for seed in range(60)]
    for rows, columns, givens in (small_puzzle(rng) for _ in range(200)):
        puzzles.append(Puzzle(rows=rows, columns=columns, givens=givens))
    for puzzle in puzzles:
        total = sum(1 for _ in islice(solutions(puzzle), 2000))
        found = [count_solutions(puzzle, limit=n) for n in (None if total < 2000 else 2000, 0, 3)]
        assert found == [total, 0, min(total, 3)]


def test_separate_ambiguities_multiply():
    tile = numpy.array(Grid("aaaa/a#.a/a.#a/aaaa"))
    assert count_solutions(Puzzle.from_grid(numpy.tile(tile, (5, 6))), timeout=20) == 2**30


def test_steps_lead_to_the_solution():
    puzzle = Puzzle.from_grid("..#../#...#/.###.")
    found = list(steps(puzzle))
    assert reduce(with_cells, [step.cells for step in found], Grid(["?????"] * 3)) == puzzle.goal
    assert "probe" in [step.method for step in found]
    assert len(list(steps(Puzzle.from_grid("#../.#.")))) == 1


def test_highlights_thumbnails_and_sizes(tmp_path):
    puzzle = Puzzle.from_grid("##/#.", metadata={"title": "\u00e9"})
    step = hint(puzzle, "??/??")
    assert render(puzzle, highlight=step, clues=False) == "[#][#]\n ?  ?"
    assert render(puzzle, highlight=step, format="svg").count("#ff8c00") == 8
    with pytest.raises(InvalidInput, match="hint"):
        render(Puzzle.from_grid("#"), highlight=step)
    save_image(puzzle, tmp_path / "a.png", puzzle.goal, clues=False, cell_size=8)
    assert Image.open(tmp_path / "a.png").size == (24, 24)
    for name, title in (("a", "\u00e9"), ("b", "\u0416"), ("c", "\u03a9")):
        save_image(replaced(puzzle, metadata={"title": title}), tmp_path / f"{name}.png")
    assert len({(tmp_path / f"{name}.png").read_bytes() for name in "abc"}) == 3


def test_the_commands(tmp_path, monkeypatch, capsys):
    def run(*words):
        return main(list(words)), capsys.readouterr().out

    pytest.importorskip("reportlab")
    monkeypatch.chdir(tmp_path)
    enlarged(Grid("#./.#")).save("two.png")
    assert "changed 1 of 4 cells" in run("make", "two.png", "--size", "2", "--output", "a.non")[1]
    assert check(load("a.non")).line_solvable
    assert json.loads(run("grade", "a.non", "--json")[1])["method"] == "overlap"
    assert run("render", "a.non", "a.non", "b.pdf") == (0, "")
    assert (tmp_path / "b.pdf").read_bytes().startswith(b"%PDF")
    assert run("solve", "--rows", "2 1,1", "--columns", "2 1 1") == (0, "##.\n#.#\n")
    assert run("solve", "a.non", "--steps")[1].startswith("1. ")
    save(Puzzle(rows=[[1]] * 4, columns=[[1]] * 4), "ones.non")
    assert "24 solutions" in run("check", "ones.non", "--count")[1]
    assert len(run("solve", "ones.non", "--all", "--limit", "5", "--json")[1].splitlines()) == 5
    assert run("solve", "--rows", "1")[0] == run("solve")[0] == 2
