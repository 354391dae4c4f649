"""python -m fastnono.compat SCRIPT [ARGS] runs a script with each supported package accelerated."""

import runpy
import sys
from importlib.util import find_spec
from pathlib import Path

from fastnono import InvalidInput
from fastnono.compat._patching import ADAPTERS, accelerate


def main(arguments: list[str]) -> int:
    if arguments[:1] in (["-h"], ["--help"]):
        print(__doc__)
        return 0
    if not arguments or not Path(arguments[0]).exists():
        print(
            f"fastnono: there is no script {arguments[0]}" if arguments else __doc__,
            file=sys.stderr,
        )
        return 2
    sys.argv = arguments
    if not sys.flags.safe_path:
        sys.path[0] = str(Path(arguments[0]).resolve().parent)
    for package in ADAPTERS:
        spec = find_spec(package)
        # A plain module of that name is not the package; it may even be the script.
        if spec and spec.submodule_search_locations:
            try:
                accelerate(package)
            except (ImportError, InvalidInput) as error:
                print(f"fastnono: {package} runs unchanged: {error}", file=sys.stderr)
    runpy.run_path(arguments[0], run_name="__main__")
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
