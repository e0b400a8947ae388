"""Makes the shipped puzzles, and proves them again. docs/puzzles.md describes how."""
