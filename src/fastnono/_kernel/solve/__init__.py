"""Solving one line. deduce.pxd picks the kernel."""
