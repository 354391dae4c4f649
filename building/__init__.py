"""What setup.py and library/build share, in order to compile the kernels."""
