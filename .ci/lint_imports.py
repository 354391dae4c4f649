"""Runs import-linter on the whole package, with the contracts in pyproject.toml.

It reads only Python, so each Cython file is shown to it as a module of just its imports.
"""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

IMPORT = re.compile(r"(?m)^ *((?:from [\w.]+ )?)c?import (\([^)]*\)|.*)")

with TemporaryDirectory() as folder:
    shutil.copytree("src", folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns("*.so"))
    for path in sorted(Path(folder).rglob("*.p[xy][dix]")):
        if path.suffix != ".pyi":
            with path.with_suffix(".py").open("a") as module:
                for source, names in IMPORT.findall(path.read_text()):
                    print(f"{source}import {names}", file=module)
    environment = {**os.environ, "PYTHONPATH": folder}
    sys.exit(subprocess.run(["lint-imports", "--no-cache"], env=environment).returncode)
