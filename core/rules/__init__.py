"""Immutable positions and their notation. No I/O, no time, no randomness."""
