"""The board's music. `remote` is the app's part; the rest runs in a process of its own."""
