"""The opponents by name, the process in which they think, and matches between them."""
