"""The board's music. `client` is the app's part; the rest runs in a process of its own."""
