"""The terminal itself: its input, its output, its colours, and leaving it as it was."""
