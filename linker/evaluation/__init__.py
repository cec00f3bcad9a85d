"""Benchmarks: the runner, its statistics and report, and the suites that it runs."""
