"""The engine, as setup.py builds it for the portable level."""

include "engine.pxi"
