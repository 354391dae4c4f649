"""Builds the two example modules: python setup.py build_ext --inplace"""

from Cython.Build import cythonize
from setuptools import Extension, setup

import fastnono

setup(
    ext_modules=[
        Extension("from_c", ["from_c.c"], include_dirs=[fastnono.get_include()]),
        *cythonize("from_cython.pyx", build_dir="build"),
    ]
)
