"""The way into a hall over SSH."""
