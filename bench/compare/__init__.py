"""Runs fastnono and each installed peer on the same workloads: python -m bench.compare"""
