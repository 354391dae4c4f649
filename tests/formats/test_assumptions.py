"""What is assumed of a file is said, and nothing is said of a file that leaves no doubt."""

import gzip
import warnings

import pytest

from fastnono import (
    FormatError,
    FormatWarning,
    InvalidInput,
    Puzzle,
    dumps,
    load,
    load_all,
    loads,
    save,
)
from fastnono._formats import FORMATS

pytestmark = pytest.mark.filterwarnings("error")

TITLE = "\u0401\u043b\u043e\u0447\u043a\u0430"
PUZZLE = Puzzle.from_grid("##./.##/#.#", metadata={"title": TITLE})


def test_a_layout_is_told_once_and_to_the_caller(tmp_path):
    path = tmp_path / "two.txt"
    path.write_text(dumps(PUZZLE, "nin") * 2)
    for read in (lambda: list(load_all(path)), lambda: loads(dumps(PUZZLE, "nin"))):
        with pytest.warns(FormatWarning, match="the rows, then the columns.*transposed") as caught:
            read()
        assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("format", ["non", "olsak"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_code_page_is_told_unless_it_is_named(format, pack, tmp_path):
    data = pack(dumps(PUZZLE, format).encode("cp1251"))
    path = tmp_path / "tree"
    path.write_bytes(data)
    with pytest.warns(FormatWarning, match="tree: assumed the encoding cp1252.*encoding="):
        assert load(path).metadata["title"] == TITLE.encode("cp1251").decode("cp1252")
    named = {"encoding": "cp1251"}
    for puzzle in (load(path, **named), loads(data, **named), *load_all(path, **named)):
        assert puzzle.metadata["title"] == TITLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-32"])
def test_unicode_leaves_no_doubt(encoding):
    assert loads(dumps(PUZZLE, "non").encode(encoding)).metadata["title"] == TITLE


@pytest.mark.parametrize("format", [f for f in FORMATS.values() if f.holds and f.name != "cnf"])
def test_what_was_saved_opens_with_no_warning(format, tmp_path):
    for ending in ("", ".gz"):
        path = tmp_path / f"saved{(*format.suffixes, '.txt')[0]}{ending}"
        save(PUZZLE, path, format=None if format.suffixes else format.name)
        assert (load(path), path.read_bytes()[:2] == b"\x1f\x8b") == (PUZZLE, bool(ending))


def test_a_raw_bitmap_has_no_encoding():
    assert loads(b"P4 8 1 \xe9") == Puzzle.from_grid(["###.#..#"])


@pytest.mark.parametrize(
    ("declared", "title"),
    [
        ("gb2312", "\u5c0f\u732b"),  # whose bytes are UTF-8 too
        ("ISO-8859-1", "\u00c3\u00a9"),
        ("Shift_JIS", "\u306d\u3053"),
        ("KOI8-R", "\u041a\u043e\u0442"),
    ],
)
def test_the_encoding_that_xml_declares_wins(declared, title):
    text = dumps(Puzzle.from_grid(["#"], metadata={"title": title}), "xml")
    text = text.replace("UTF-8", declared)
    assert loads(text.encode(declared)).metadata["title"] == title
    assert loads(text.encode("utf-8-sig")).metadata["title"] == title
    assert loads(text.encode(), encoding="utf-8").metadata["title"] == title


def test_a_declaration_that_cannot_be_true():
    text = dumps(Puzzle.from_grid(["#"], metadata={"title": "Caf\u00e9"}), "xml")
    for declared in ("UTF-16", "no-such", "hex"):
        assert loads(text.replace("UTF-8", declared).encode()).metadata["title"] == "Caf\u00e9"
    with warnings.catch_warnings(record=True, action="always") as caught:
        assert loads(text.encode("cp1252")).metadata["title"] == "Caf\u00e9"
    assert len(caught) == 1


def test_a_wrong_encoding_is_refused():
    data = dumps(PUZZLE, "non").encode("cp1251")
    with pytest.raises(FormatError, match="not in utf-8"):
        loads(data, encoding="utf-8")
    for name in ("klingon", "base64", ""):
        with pytest.raises(InvalidInput, match="no text encoding"):
            loads(data, encoding=name)
    with pytest.raises(TypeError, match="encoding"):
        loads(data, encoding=1251)
