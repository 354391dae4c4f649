"""The one check that a command makes before it writes a file."""

import argparse
import errno
import os
import sys
from collections.abc import Iterable
from pathlib import Path

from fastnono import InvalidInput
from fastnono._cli.console import expanded
from fastnono._cli.contents import Content, content_of
from fastnono._cli.folders import files_under, may_be_puzzle
from fastnono._cli.inputs import is_folder


def check_target(
    name: str,
    arguments: argparse.Namespace,
    *,
    inputs: Iterable[str],
    is_puzzle: bool,
    spare_pictures: bool = False,
) -> None:
    """Refuses, unless --force was given, to replace what the user would miss.

    That is any of the `inputs`, which are files, folders or "-", and the font. Unless what is to be
    written `is_puzzle`, it is also a file of clues and, with `spare_pictures`, a picture in text.
    """
    if name == "-":
        return
    _check_place(name)
    if arguments.force or not Path(name).is_file():
        return
    sources = [source for pattern in inputs for source in expanded(pattern)]
    if font := getattr(arguments, "font", None):
        sources.append(font)
    if any(_is_read_from(name, source) for source in sources):
        raise _refusal(name, "is an input of this command")
    if is_puzzle:
        return
    content = content_of(name)
    if content is Content.CLUES or (content is Content.PICTURE and spare_pictures):
        raise _refusal(name, "holds a puzzle, which would be lost")


def _check_place(name: str) -> None:
    """Fails now, rather than after the work, if no file can be there."""
    if Path(name).is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if not Path(name).parent.is_dir():
        raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), name)


def _is_read_from(name: str, source: str) -> bool:
    if not is_folder(source):
        return _is_same_file(name, source)
    files = filter(may_be_puzzle, files_under(source))
    is_inside = any(_is_same_file(name, file) for file in files)
    return is_inside and content_of(name) is not Content.RESULT


def _is_same_file(name: str, source: str) -> bool:
    """Compares the files themselves, so that no link and no other way to write a path hides one."""
    try:
        if source != "-":
            return Path(name).samefile(source)
        return sys.stdin is not None and os.path.samestat(
            Path(name).stat(), os.fstat(sys.stdin.fileno())
        )
    except OSError:  # an input that is missing, or is no file, will not be replaced
        return False


def _refusal(name: str, why: str) -> InvalidInput:
    return InvalidInput(f"{name} {why}; write to another file, or give --force to replace it")
