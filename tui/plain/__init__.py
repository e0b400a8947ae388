"""The line-by-line front end: no cursor movement, no colour, and nothing but ASCII of its own."""
