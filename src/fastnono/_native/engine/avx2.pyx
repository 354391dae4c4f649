"""The engine, as setup.py builds it for the avx2 level."""

include "engine.pxi"
