"""The games between guests: their terms, their tables, and their files."""
