"""Makes the standard streams behave alike on every system."""

import errno
import io
import os
import sys

ON_WINDOWS = sys.platform == "win32"


def prepare() -> None:
    sys.stdout = sys.stdout or io.TextIOWrapper(io.FileIO(os.devnull, "w"))  # it may be closed
    sys.stderr = sys.stderr or io.TextIOWrapper(io.FileIO(os.devnull, "w"))
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Windows would give a pipe or a file a code page that lacks most letters.
        is_utf8 = ON_WINDOWS and not os.environ.get("PYTHONIOENCODING")
        sys.stdout.reconfigure(encoding="utf-8" if is_utf8 else None, errors="replace")


def wants_color() -> bool:
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not sys.stdout.isatty():
        return False
    if ON_WINDOWS:
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    return True


def is_closed_pipe(error: BaseException) -> bool:
    if ON_WINDOWS and isinstance(error, OSError) and not error.filename:
        return error.errno in (errno.EPIPE, errno.EINVAL)
    return isinstance(error, BrokenPipeError)


def expanded(name: str) -> list[str]:
    """Lists the files that a pattern matches, where the shell leaves that to the program."""
    if not (ON_WINDOWS and {"*", "?"} & set(name)):
        return [name]
    from glob import glob

    return sorted(glob(name.replace("[", "[[]"))) or [name]  # noqa: PTH207
