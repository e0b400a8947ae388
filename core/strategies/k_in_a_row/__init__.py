"""The classic opponents for k in a row."""
