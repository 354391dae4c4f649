"""The vector code, as setup.py builds it for the portable level."""

include "engine/engine.pxi"
