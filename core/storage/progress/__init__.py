"""Progress in lessons and puzzles, in one SQLite file. docs/progress.md describes it."""
