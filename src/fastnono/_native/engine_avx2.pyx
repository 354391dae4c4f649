"""The vector code, as setup.py builds it for the avx2 level."""

include "engine/engine.pxi"
