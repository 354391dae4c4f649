# Builds and tests a wheel for each platform and Python in pyproject.toml, and the sdist.
name: Wheels

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  wheels:
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v6
      - run: pipx run "cibuildwheel>=4.4,<5" --output-dir dist
      - uses: actions/upload-artifact@v6
        with:
          name: wheels-${{ matrix.runner }}
          path: dist/*.whl

  sdist:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - run: pipx run build --sdist
      - run: pipx run --spec dist/*.tar.gz fastnono solve examples/lighthouse.non
      - uses: actions/upload-artifact@v6
        with:
          name: sdist
          path: dist/*.tar.gz
