"""Writing a file so that a failure leaves the old one whole."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(name: str) -> Iterator[BinaryIO]:
    """A new file that takes the place of `name` if the block ends without an error."""
    if Path(name).exists() and not Path(name).is_file():  # a device or a pipe cannot be replaced
        with Path(name).open("wb") as stream:
            yield stream
        return
    target = Path(os.path.realpath(name))
    draft = target.with_name(f".fastnono-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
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


def write_atomically(name: str, data: bytes) -> None:
    with replacing(name) as file:
        file.write(data)
