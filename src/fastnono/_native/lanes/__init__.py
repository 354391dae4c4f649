"""The kernels for lines that use vector lanes, built once for each CPU level."""
