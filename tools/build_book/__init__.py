"""Builds the opening books in `core/book/data`, with nothing but our own engines."""
