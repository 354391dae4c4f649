"""Tests a wheel as cibuildwheel does: python .ci/try_wheel.py WHEEL FOLDER [ARGUMENTS FOR PYTEST]

The new folder gets an environment with only the wheel, `test-extras` and `test-requires`, and a
copy of only the `test-sources` of pyproject.toml. The `test-command` then runs beside those.
"""

import os
import shlex
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path


def main(wheel: str, folder: str, *for_pytest: str) -> int:
    settings = tomllib.loads(Path("pyproject.toml").read_text())["tool"]["cibuildwheel"]
    home, sources = Path(folder, "venv"), Path(folder, "sources")
    venv.create(home, with_pip=True)
    wanted = [f"{wheel}[{','.join(settings['test-extras'])}]", *settings["test-requires"]]
    subprocess.run([home / "bin/python", "-m", "pip", "install", "--quiet", *wanted], check=True)
    sources.mkdir()
    for name in settings["test-sources"]:
        copy = shutil.copytree if Path(name).is_dir() else shutil.copy
        copy(name, sources / name)
    path = f"{home / 'bin'}{os.pathsep}{os.environ['PATH']}"
    environment = {**os.environ, "PATH": path, "PYTHONPATH": ""}
    command = [*shlex.split(settings["test-command"]), *for_pytest]
    return subprocess.run(command, cwd=sources, env=environment).returncode


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
