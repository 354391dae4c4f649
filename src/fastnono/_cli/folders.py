"""Which of the files in a folder are read as puzzles."""

import os
from pathlib import Path

from fastnono._base.atomic import DRAFT_PREFIX, is_special, suffix_of
from fastnono._formats import BY_SUFFIX

# A PNG beside puzzles is more often a picture of one than pixel art, and CNF is never read.
SUFFIXES = {*BY_SUFFIX, ".txt", ".csv", ".tsv", ".dat", ".in"} - {".png", ".cnf"}


def files_under(folder: str) -> list[str]:
    """Lists the files at any depth, in order, but for the drafts of output.

    A folder that cannot be listed is among them, and so is a link to one, which is not followed.
    """
    paths: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda e: paths.append(Path(e.filename))):
        paths.extend(filter(Path.is_symlink, (Path(parent, name) for name in folders)))
        paths.extend(Path(parent, name) for name in names if not name.startswith(DRAFT_PREFIX))
    return list(map(str, sorted(paths)))


def may_be_puzzle(name: str) -> bool:
    """Tells whether a file is worth opening. So is one that will fail to open, to say why."""
    path = Path(name)
    if path.is_dir():
        return not path.is_symlink()
    return suffix_of(name) in SUFFIXES and not path.name.startswith(".") and not is_special(name)


def is_earlier_result(name: str, output: str | None) -> bool:
    """Tells whether a file is the command's own --output, from when it ran before."""
    if not output or not Path(output).is_file() or not Path(name).is_file():
        return False
    if not Path(name).samefile(output):
        return False
    from fastnono._cli.contents import Content, content_of  # which only writing needs

    return content_of(name) is Content.RESULT
