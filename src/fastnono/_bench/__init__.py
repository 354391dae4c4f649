"""`fastnono bench`: fastnono beside other solvers, on the same cases."""
