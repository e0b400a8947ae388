"""The kinds of `Training`."""
