"""What the engines share: the way from Python to machine code, and a transposition table.

`cache`, `module`, `target`, `cdata` and `constants` are all that it takes to run compiled code.
The other modules need Numba, and are imported only in the process that compiles.
"""
