"""A name that ends in .gz is written compressed."""

import gzip

import pytest

from fastnono import Puzzle, dumps, load, save

CORNER = Puzzle.from_grid("##/#.")


@pytest.mark.parametrize("name", ["a.non.gz", "a.NON.GZ"])
def test_save_compresses(tmp_path, name):
    save(CORNER, tmp_path / name, format="non")
    assert gzip.decompress((tmp_path / name).read_bytes()).decode() == dumps(CORNER, "non")
    assert load(tmp_path / name) == CORNER


def test_the_header_has_no_name_and_no_time(tmp_path):
    save(CORNER, tmp_path / "a.non.gz", format="non")
    assert (tmp_path / "a.non.gz").read_bytes()[3:8] == bytes(5)
