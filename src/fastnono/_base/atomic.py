"""Writing a file so that a failure leaves the old one whole, and compressed if its name says so."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from io import BufferedIOBase

# Every load of a file imports this module, so it leaves pathlib, which is slow to load, till later.

DRAFT_PREFIX = ".fastnono-"  # of a file that holds output until it is complete


def suffix_of(name: str) -> str:
    """Returns the ending that tells a file's format, in lower case: `.non` for `a.NON.gz`."""
    return os.path.splitext(name.lower().removesuffix(".gz"))[1]  # noqa: PTH122


def is_special(name: str) -> bool:
    """Tells whether `name` is a device, a pipe or a folder, none of which can be replaced."""
    return os.path.exists(name) and not os.path.isfile(name)  # noqa: PTH110, PTH113


def write_atomically(name: str, data: bytes) -> None:
    with replacing(name) as file:
        file.write(data)


@contextmanager
def replacing(name: str) -> Iterator[BufferedIOBase]:
    """Opens a new file, which takes the place of `name` if the block ends without an error.

    If the name ends in `.gz`, what is written is compressed.
    """
    with open(name, "wb") if is_special(name) else _draft_of(name) as file:  # noqa: PTH123
        if not name.lower().endswith(".gz"):
            yield file
            return
        from gzip import GzipFile

        # With no name and no time in the header, the same content gives the same bytes.
        with GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as compressed:
            yield compressed


@contextmanager
def _draft_of(name: str) -> Iterator[BufferedIOBase]:
    from pathlib import Path

    target = Path(os.path.realpath(name))
    draft = target.with_name(f"{DRAFT_PREFIX}{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        if error.filename == str(draft):
            error.filename, error.filename2 = name, None
        raise
    finally:
        if draft.exists():
            draft.chmod(0o600)  # Windows keeps a file that is read-only
            draft.unlink()
