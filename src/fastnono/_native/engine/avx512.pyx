"""The engine, as setup.py builds it for the avx512 level."""

include "engine.pxi"
