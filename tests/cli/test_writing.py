"""No command destroys, drops or gives away what the user has."""

import gzip
import json
import os
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest

from fastnono import Grid, Puzzle, SolveTimeout, dumps, load, load_all, save
from fastnono._cli import generate_command
from fastnono._formats import FORMATS
from fastnono._model.puzzle import replaced
from tests.cli.running import PUZZLES
from tests.support import ROOT

CLUES = "rows\n2\n1\ncolumns\n2\n1\n"
MANY_COLORS = Puzzle.from_grid([[60, 61], [0, 60]])


@pytest.fixture
def photo(cli):
    image = pytest.importorskip("PIL.Image").new("L", (8, 8), "white")
    image.paste(0, (0, 0, 4, 8))
    image.save("Jane_passport.png")
    return "Jane_passport.png"


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_needs_force(cli, command, target, why):
    before = files()
    status, printed, message = cli(command)
    assert (status, printed, files()) == (2, "", before)
    assert why in message
    assert "--force" in message
    assert cli(f"{command} --force")[0] == 0
    assert Path(target).read_bytes() != before[Path(target)]


@pytest.mark.parametrize(
    ("command", "target"),
    [
        ("solve p.txt -o p.txt", "p.txt"),
        ("solve easy.non p.txt -o set/../p.txt", "p.txt"),
        ("solve r.json --json -o r.json", "r.json"),
        ("solve two.non -o two.non", "two.non"),
        ("convert p.txt ./p.txt --to xml", "p.txt"),
        ("convert w.xml w.xml", "w.xml"),
        ("render p.txt p.txt", "p.txt"),
        ("list --file rows.txt --output rows.txt", "rows.txt"),
        ("solve set -o set/deep/p.txt", "set/deep/p.txt"),
        ("solve set -o set/picture.txt", "set/picture.txt"),
    ],
)
def test_an_input_is_not_replaced(cli, command, target):
    Path("set/deep").mkdir(parents=True)
    for name in ("p.txt", "set/deep/p.txt"):
        Path(name).write_text(CLUES)
    Path("set/picture.txt").write_text("##\n#.\n")
    Path("rows.txt").write_text("??? 1\n")
    Path("w.xml").write_text(dumps(PUZZLES["easy"], "xml") + "<!-- a note -->")
    save(PUZZLES["easy"], "r.json")
    assert_needs_force(cli, command, target, "is an input")


def test_make_does_not_replace_its_photograph(cli, photo):
    assert_needs_force(cli, f"make {photo} --output {photo}", photo, "is an input")


def test_a_font_is_an_input(cli):
    Path("font.svg").write_text("a font")
    assert_needs_force(cli, "render easy.non font.svg --font font.svg", "font.svg", "is an input")


@pytest.mark.skipif(sys.platform == "win32", reason="links take a privilege")
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("command", ["convert easy.non other.xml", "solve other.xml -o easy.non"])
def test_a_link_hides_no_input(cli, link, command):
    link("easy.non", "other.xml")
    before = files()
    status, _, message = cli(f"{command} --from non")
    assert (status, "is an input" in message, files()) == (2, True, before)


@pytest.mark.parametrize("command", ["solve - -o easy.non", "convert - easy.non"])
def test_redirected_standard_input_is_an_input(cli, command):
    before = files()
    with Path("easy.non").open() as file:
        status, _, message = cli(command, file)
    assert (status, "is an input" in message, files()) == (2, True, before)


NOT_PUZZLES = [
    "render easy.non b.txt",
    "render easy.non b.txt --to svg",
    "solve easy.non -o b.txt",
    "solve easy.non --json -o b.txt",
    "list 1 2 --output b.txt",
    "convert easy.non b.txt --to cnf",
    "generate 3 --output b.txt --to cnf",
]


@pytest.mark.parametrize("command", NOT_PUZZLES)
def test_a_file_of_clues_is_not_replaced_by_something_else(cli, command):
    Path("b.txt").write_text(CLUES)
    assert_needs_force(cli, command, "b.txt", "holds a puzzle")


@pytest.mark.parametrize(
    "content",
    [
        *(
            dumps(Puzzle.from_grid(picture), name).encode()
            for name, format in FORMATS.items()
            if format.holds and name != "cnf"
            for picture in ("##./#.#/..#", "#./.#")
        ),
        b"rows\n2\n1 x\ncolumns\n2\n1\n",  # a typo
        b"2\n1\n\n2\n1\n",
        b"B A\nB A\n",
        b"From example.org\n##\n#.\n\n" + CLUES.encode(),
        b"60\n\n" + b"1\n" * 60,
        CLUES.encode("utf-16"),
        gzip.compress(CLUES.encode(), mtime=0),
        b"##\n#.\n",  # a picture, which a shell's * can put last as well
    ],
)
def test_render_spares_every_kind_of_puzzle(cli, content):
    Path("b.txt").write_bytes(content)
    assert_needs_force(cli, "render easy.non b.txt", "b.txt", "holds a puzzle")


def test_a_puzzle_may_replace_a_puzzle_and_a_result_a_result(cli):
    assert cli("convert easy.non two.non")[0] == 0
    assert load("two.non") == PUZZLES["easy"]
    for command in ("solve easy.non -o", "list 1 3 -o", "render stuck.non", "solve stuck.non -o"):
        assert cli(f"{command} out.txt")[0] == 0


WRITERS = [
    *(f"solve p.json {option} -o out.txt" for option in ("", "--all", "--steps", "--method line")),
    *(f"solve p.json {option} --json -o out.json" for option in ("", "--steps")),
    *(f"solve p.json -o out.{suffix}" for suffix in ("ipuz", "svg", "txt.gz")),
    "solve p.json easy.non -o out.txt",
    *(f"render p.json out.{suffix}" for suffix in ("txt", "svg", "html", "png", "pdf", "svg.gz")),
    *(f"render p.json out --to {format}" for format in ("ansi", "svg", "html")),
    *(f"render p.json out.txt {option}" for option in ("--solution", "--no-clues")),
    "render p.json out.txt --solution --no-clues",
    *(f"convert p.json out.{suffix}" for suffix in ("xml", "cnf")),
]


@pytest.mark.parametrize("command", WRITERS)
def test_running_a_command_twice_works(cli, command):
    for suffix, package in (("png", "PIL"), ("pdf", "reportlab")):
        if command.endswith(suffix) and not find_spec(package):
            pytest.skip(f"{package} is missing")
    titled = replaced(PUZZLES["stuck"], metadata={"title": "3 rows"})
    others = [PUZZLES["easy"], Puzzle.from_grid("#"), Puzzle.from_grid("ab./.b#"), MANY_COLORS]
    for puzzle in [titled, *others]:
        save(puzzle, "p.json")
        first = cli(command)[0]
        assert first in (0, 3)
        assert cli(command)[0] == first, puzzle.goal


@pytest.mark.parametrize(
    "command",
    [
        *(f"list 1,1 4 {option} -o out" for option in ("", "--style plain", "--json", "--limit 0")),
        "solve questions.txt -o out.txt",
        "generate 3 --count 2 --seed 1 -o out.cnf",
        *(f"solve set {option} -o set/out.txt" for option in ("", "--steps", "--all")),
    ],
)
def test_a_second_run_writes_the_same(cli, command):
    Path("set").mkdir()
    Path("set/a.non").write_text(CLUES)
    Path("questions.txt").write_text("$1\n2\n1\n2\n1\n$2\n1\n1\n")
    first = cli(command), files()
    assert first[0][0] == 0
    assert (cli(command), files()) == first


@pytest.mark.parametrize(
    ("command", "status"),
    [
        ("solve --rows '2 2' --columns '1 1' -o out.txt", 1),
        ("solve hard.non --timeout 0 -o out.txt", 4),
        ("solve hard.non --timeout 0 --json -o out.txt", 4),
        ("solve hard.non --timeout 0 --all -o out.txt --force", 4),
        ("solve easy.non absent.non -o out.txt", 2),
        ("solve none.non stuck.non --method line -o out.txt", 3),
        ("list 2,3 5 --json -o out.txt", 1),
        ("convert none.non out.txt --to ipuz", 1),
        ("render none.non out.txt --solution", 1),
    ],
)
def test_a_failure_leaves_the_file_as_it_was(cli, command, status):
    Path("out.txt").write_text("my notes\n")
    before = files()
    assert (cli(command)[0], files()) == (status, before)


def test_the_results_beside_a_failure_are_not_lost(cli):
    command, solved = "solve easy.non none.non -o out.txt", "easy.non\n##\n#.\n\n"
    assert cli(command)[:2] == (1, "")
    assert Path("out.txt").read_text() == solved
    status, printed, message = cli(command)
    assert (status, printed, "out.txt is left as it was" in message) == (1, solved, True)


def test_a_failure_makes_no_empty_file(cli):
    assert cli("solve none.non -o out.txt")[0] == 1
    assert not Path("out.txt").exists()


def test_generate_keeps_old_files_and_new_puzzles_when_it_fails(cli, monkeypatch):
    def generate(seed, **options):
        if seed == 3:
            raise SolveTimeout("the time ran out")
        return PUZZLES["stuck"]

    monkeypatch.setattr(generate_command, "generate", generate)
    save(PUZZLES["easy"], "one-1.nin")
    for target in ("easy.non", "new.non", "one.nin"):
        assert cli(f"generate 5x3 --seed 1 --count 3 -o {target}")[0] == 4
    assert load("easy.non") == load("one-1.nin") == PUZZLES["easy"]
    assert [*load_all("new.non"), load("one-2.nin")] == [PUZZLES["stuck"]] * 3


@pytest.mark.parametrize("target", ["absent/out.txt", "."])
def test_a_place_for_no_file_is_refused_before_the_work(cli, target):
    status, _, message = cli(f"solve hard.non -o {target}")
    assert (status, message.startswith(f"fastnono: {target}: ")) == (2, True)


@pytest.mark.parametrize(
    ("command", "plain", "compressed"),
    [
        ("convert easy.non {} --to non", "z.non", "z.non.gz"),
        ("convert easy.non {}", "z.xml", "z.xml.gz"),
        ("solve easy.non -o {}", "z.non", "z.non.gz"),
        ("solve easy.non -o {}", "z.txt", "z.txt.gz"),
        ("render easy.non {}", "z.svg", "z.svg.gz"),
        ("render easy.non {}", "z.txt", "z.txt.GZ"),
        ("list 1 3 -o {}", "z", "z.gz"),
    ],
)
def test_a_gz_name_is_written_compressed(cli, command, plain, compressed):
    assert cli(command.format(plain))[0] == cli(command.format(compressed))[0] == 0
    assert gzip.decompress(Path(compressed).read_bytes()) == Path(plain).read_bytes()


def test_numbered_files_keep_their_ending(cli):
    assert cli("generate 4 --count 2 -o one.nin.gz")[0] == 0
    assert load("one-2.nin.gz").width == 4


@pytest.mark.parametrize(
    ("part", "name"),
    [
        ({"metadata": {"saved": Grid("#?/??")}}, "progress"),
        ({"metadata": {"reveal": [["#ff0000"] * 2] * 2}}, "reveal colours"),
        ({"palette": {0: "#000033", 1: "#ffffff"}}, "palette"),
    ],
)
@pytest.mark.parametrize("command", ["convert a.json b.nin", "solve a.json -o b.pbm"])
def test_a_loss_needs_lossy(cli, command, part, name):
    save(replaced(PUZZLES["easy"], **part), "a.json")
    before = files()
    status, _, message = cli(command)
    assert (status, name in message, "--lossy" in message, files()) == (2, True, True, before)
    status, _, message = cli(f"{command} --lossy")
    assert (status, name in message.partition("left out")[2]) == (0, True)


def test_convert_keeps_the_credits_or_names_them(cli):
    lighthouse = load(ROOT / "examples/lighthouse.non")
    save(lighthouse, "a.non")
    for name in ("b.xml", "b.g", "b.ipuz", "b.json"):
        status, _, message = cli(f"convert a.non {name}")
        assert status == 0
        for key, word in (("title", "title"), ("author", "author"), ("license", "licence")):
            assert (load(name).metadata.get(key) == lighthouse.metadata[key]) != (word in message)
    save(replaced(PUZZLES["easy"], metadata=lighthouse.metadata), "a.non")
    assert cli("convert a.non b.nin")[::2] == (
        0,
        "fastnono: the nin format left out the title, the author, the licence, the goal\n",
    )


def test_make_gives_no_title_unless_asked(cli, photo):
    for target in ("a.non", "a.html", "a.svg"):
        assert cli(f"make {photo} --output {target}")[0] == 0
        assert "Jane" not in Path(target).read_text("utf-8")
    assert "title" not in load("a.non").metadata
    assert cli(f"make {photo} --title 'A wall' --output a.non")[0] == 0
    assert load("a.non").metadata["title"] == "A wall"


@pytest.mark.parametrize("target", ["page.html", "--to html", "page.txt --to html"])
def test_an_impossible_puzzle_gets_no_page(cli, target):
    before = files()
    status, printed, message = cli(f"render none.non {target}")
    assert (status, printed, files()) == (1, "", before)
    assert "none.non: the puzzle has no solution: the rows fill 2" in message


@pytest.mark.parametrize(
    "command", ["render a.json b.png", "render a.json b.pdf", "solve a.json -o b.png"]
)
def test_a_letter_is_never_drawn_as_a_box(cli, command):
    pytest.importorskip("reportlab")
    save(replaced(PUZZLES["easy"], metadata={"title": "\u732b"}), "a.json")
    status, _, message = cli(command)
    assert (status, "\u732b" in message, "--font" in message) == (2, True, True)
    assert "absent.ttf: No such file" in cli(f"{command} --font absent.ttf")[2]


@pytest.mark.parametrize(
    "command", ["solve", "solve --all", "solve --steps", "hint", "render --solution"]
)
def test_a_colour_with_no_letter_is_given_as_its_number(cli, command):
    save(MANY_COLORS, "a.json")
    status, printed, _ = cli(f"{command} a.json")
    assert (status, "*" in printed, "60" in printed) == (0, False, True)
    assert json.loads(cli("solve a.json --json")[1])["grid"] == [[60, 61], [0, 60]]


@pytest.mark.parametrize(
    "command", ["render easy.non art.png", "solve easy.non -o art.png", "make {} -o art.png"]
)
def test_pixel_art_is_spared_as_any_puzzle_is(cli, photo, command):
    Path("art.png").write_bytes(Path(photo).read_bytes())
    assert_needs_force(cli, command.format(photo), "art.png", "holds a puzzle")
    assert cli(command.format(photo))[0] == 0


@pytest.mark.parametrize(
    "content", [gzip.compress(CLUES.encode(), mtime=0)[:-6], b"P4\n2 2\n\xc0\x80"]
)
def test_a_binary_puzzle_is_spared_even_if_it_does_not_unpack(cli, content):
    Path("b.txt").write_bytes(content)
    assert_needs_force(cli, "solve easy.non -o b.txt", "b.txt", "holds a puzzle")


@pytest.mark.parametrize("command", ["solve plain easy.non -o out", "render p.json out --to ansi"])
def test_no_name_or_title_makes_a_result_pass_for_clues(cli, command):
    Path("plain").write_text(dumps(MANY_COLORS, "json"))
    save(replaced(PUZZLES["easy"], metadata={"title": "rows: [[1], [2]]"}), "p.json")
    assert cli(command)[0] == cli(command)[0] == 0


@pytest.mark.parametrize("target", ["book.pdf", "page.html.gz"])
def test_solve_leaves_books_and_pages_to_render(cli, target):
    Path(target).write_text("%PDF-1.4")
    before = files()
    status, _, message = cli(f"solve easy.non -o {target}")
    assert (status, "fastnono render" in message, files()) == (2, True, before)


def test_make_names_what_the_format_left_out(cli, photo):
    assert "left out the title, the goal" in cli(f"make {photo} --title Wall -o a.nin")[2]
    assert cli(f"make {photo} --title Wall -o a.non")[::2] == (0, "")
