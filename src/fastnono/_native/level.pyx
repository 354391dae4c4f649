"""The kernels in vector lanes. setup.py compiles this once for each CPU level, under its name."""

from cpython.pycapsule cimport PyCapsule_New

from fastnono._kernel.level cimport Level
from fastnono._kernel.offer cimport offer_kernels

cdef Level level
offer_kernels(&level)

KERNELS = PyCapsule_New(&level, "level", NULL)
