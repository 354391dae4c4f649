"""Tests of the paths that only size reaches. They need the build with FASTNONO_SHRINK=1.

There the thresholds are so low that tiny lines take the paths of huge ones, as in GMP's `minithres`
build, and each allocation and poll can be made to fail, as in SQLite's out-of-memory tests.
"""
