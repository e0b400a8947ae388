"""Benchmarks and checks. They are not installed: run them with `python -m tools.NAME`."""
