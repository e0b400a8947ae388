"""Games in SQLite, with an index of their positions. docs/collections.md describes the tables."""
