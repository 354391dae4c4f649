"""Programs that use fastnono. The tests and the benchmarks import the three recipes."""
