"""The Reversi engine: `master`, and the levels below it."""
