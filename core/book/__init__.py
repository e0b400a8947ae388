"""The opening books: their file format, and looking a position up. Nothing here needs NumPy."""
