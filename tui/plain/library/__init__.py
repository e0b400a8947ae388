"""The library in plain mode."""
