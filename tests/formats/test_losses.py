"""Every part of a puzzle is kept, refused by name, or named as left out, in every format."""

import json
from itertools import combinations

import pytest

from fastnono import FormatError, Grid, Puzzle, dumps, loads, save
from fastnono._formats import FORMATS, Holds
from fastnono._formats.losses import left_out
from fastnono._model.palette import BLACK, WHITE, can_tell_apart, full_palette
from fastnono._model.puzzle import color_names, replaced
from tests.support import hide, random_picture

WRITABLE = [name for name, format in FORMATS.items() if format.holds]
NIGHT = {0: "#000033", 1: "#ffffff"}
CREDITS = {"title": "Owl", "author": "Zo\u00eb", "copyright": "\u00a9 2026", "license": "CC0-1.0"}
# The words that name each field, and whether a format must refuse to drop it.
FIELDS = {
    "title": ("title", False),
    "author": ("author", False),
    "copyright": ("copyright", False),
    "license": ("licence", False),
    "difficulty": ("difficulty", False),
    "goal": ("goal", False),
    "tint": ("palette|background", False),
    "night": ("palette|background", True),
    "saved": ("progress", True),
    "other_saved": ("progress", True),
    "reveal": ("reveal", True),
}


def puzzle_with(fields, rng):
    picture = [[1] * 4, *random_picture(rng, 4, 3)]
    metadata = CREDITS | {
        "difficulty": "hard",
        "saved": Grid([picture[0], *(hide(rng, row, 0.5) for row in picture[1:])]),
        "other_saved": [[[1, -1, -1, 0]] * 4],
        "reveal": [["#ff8800" if cell else None for cell in row] for row in picture],
    }
    palette = NIGHT if "night" in fields else {0: "#fdf6e3", 1: "#aa0000"}
    return Puzzle.from_grid(
        picture,
        palette=palette if {"night", "tint"} & fields else None,
        metadata={key: value for key, value in metadata.items() if key in fields},
    )


def value_of(puzzle, field):
    if field in ("night", "tint"):
        return full_palette(puzzle.palette, 1)
    return puzzle.goal if field == "goal" else puzzle.metadata.get(field)


def refusal_of(puzzle, format):
    try:
        dumps(puzzle, format)
    except FormatError as error:
        return error.reason
    return ""


@pytest.mark.parametrize("format", WRITABLE)
def test_every_field_is_kept_or_refused_or_named(format, rng):
    others = [set(rng.sample(sorted(FIELDS), 4)) for _ in range(15)]
    for fields in [{field} for field in FIELDS] + others:
        fields |= {"goal", "saved"} if "other_saved" in fields else {"goal"}
        fields -= {"tint"} if "night" in fields else set()
        puzzle = puzzle_with(fields, rng)
        text = dumps(puzzle, format, lossy=True)
        bare = Puzzle(rows=puzzle.rows, columns=puzzle.columns)
        copy = bare if format == "cnf" else loads(text, format=format)
        assert copy == puzzle
        refusal, named = refusal_of(puzzle, format), " ".join(left_out([puzzle], FORMATS[format]))
        for field in fields:
            words, matters = FIELDS[field]
            is_lost = value_of(copy, field) != value_of(puzzle, field)
            assert any(word in named for word in words.split("|")) == is_lost, field
            assert (words.split("|")[0] in refusal) == (is_lost and matters), field


@pytest.mark.parametrize("format", ["non", "xml", "ipuz", "json", "jsonl", "olsak"])
def test_the_credits_are_written_where_there_is_a_place(format):
    for count in range(5):
        for keys in combinations(CREDITS, count):
            metadata = {key: CREDITS[key] for key in keys}
            assert (
                loads(dumps(Puzzle.from_grid("#.", metadata=metadata), format)).metadata == metadata
            )


def test_a_licence_beside_a_note_and_in_libipuz_s_key():
    puzzle = Puzzle.from_grid("#.", metadata={"note": "published\ntwice", "license": "MIT"})
    assert loads(dumps(puzzle, "xml")).metadata == puzzle.metadata
    assert json.loads(dumps(puzzle, "ipuz"))["org.libipuz:license"] == "MIT"


def test_lossy_never_changes_the_puzzle_and_a_refusal_writes_nothing(tmp_path):
    with pytest.raises(FormatError, match="givens"):
        dumps(Puzzle.from_grid("#.", givens="#?"), "nin", lossy=True)
    with pytest.raises(FormatError, match="night.nin.*palette.*lossy"):
        save(Puzzle.from_grid("#.", palette=NIGHT), tmp_path / "night.nin")
    assert not list(tmp_path.iterdir())


def test_a_colour_that_would_vanish_on_white():
    clouds = Puzzle.from_grid("#a.", palette={0: "#87ceeb", 1: "#ffffff", 2: "#ff0000"})
    assert "palette" in refusal_of(clouds, "ipuz")
    for name, format in FORMATS.items():
        if Holds.BACKGROUND in format.holds:
            assert loads(dumps(clouds, name)).palette == clouds.palette


def test_further_solutions_and_games_in_xml():
    images = [("goal", "X.|.X"), ("solution", ".X|X."), ("saved", "X?|??"), ("saved", ".?|??")]
    text = "".join(
        f'<solution type="{kind}"><image>|{cells}|</image><note>{cells}</note></solution>'
        for kind, cells in images
    )
    puzzle = loads(f"<puzzle>{text}</puzzle>")
    copy = loads(dumps(loads(dumps(puzzle, "json")), "xml"))
    assert copy.metadata == puzzle.metadata
    assert copy.metadata["other_goals"] == [[[0, 1], [1, 0]]]
    assert copy.metadata["saved_notes"] == ["X?|??", ".?|??"]


def test_a_turned_puzzle_keeps_its_reveal():
    puzzle = Puzzle.from_grid("##", metadata={"reveal": [["#ff0000", "#00ff00"]]})
    turned = loads(dumps(puzzle, "ipuz")).transposed()
    assert loads(dumps(turned, "ipuz")).metadata["reveal"] == [["#ff0000"], ["#00ff00"]]
    assert "reveal" in refusal_of(replaced(puzzle, metadata={"reveal": (("#f00", None),)}), "non")


@pytest.mark.parametrize(
    "names",
    [
        ["green", "lime"],
        ["lime", "green"],
        ["black", "sky blue", "blue"],
        ["skin", "red"],
        ["gray", "grey", "silver", "white"],
        ["cyan", "aqua", "magenta", "fuchsia"],
        [f"shade {letter}" for letter in "abcdefghijklmnop"],
    ],
)
@pytest.mark.parametrize("has_css", [True, False])
def test_different_names_get_colours_that_can_be_told_apart(names, has_css, monkeypatch):
    if not has_css:
        monkeypatch.setattr("fastnono._formats.color_names.find_spec", lambda _: None)
    blocks = [[1, name] for name in names]
    puzzle = loads(json.dumps({"rows": [blocks], "columns": [[block] for block in blocks]}))
    assert color_names(puzzle) == dict(enumerate(names, 1))
    assert all(can_tell_apart(*two) for two in combinations([WHITE, *puzzle.palette.values()], 2))
    assert (BLACK in puzzle.palette.values()) == ("black" in names)


@pytest.mark.parametrize(
    "text",
    [
        "color red F00 r\ncolor skin FDB s\nrows\nred 1 skin 1\ncolumns\nred 1\nskin 1",
        "#d\n r:r red\n s:s #FFDDBB skin\n: rows\n1r 1s\n: columns\n1r\n1s\n: end",
        "[colors]\nr = (red) r\ns = (skin) s\n[clues]\nrows = 1r 1s\ncolumns = 1r, 1s",
    ],
)
def test_each_reader_keeps_the_names(text):
    assert color_names(loads(text)) == {1: "red", 2: "skin"}
