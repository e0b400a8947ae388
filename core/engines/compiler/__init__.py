"""What the engines share: the way from Python to machine code, and a hash table.

`kernel`, `instructions`, `vectors`, `hashing` and `build` need Numba, and run only in the process
that compiles. `record` and `library` are all that it takes to run the result.
"""
