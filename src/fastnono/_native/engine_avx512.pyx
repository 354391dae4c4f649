"""The vector code, as setup.py builds it for the avx512 level."""

include "engine/engine.pxi"
