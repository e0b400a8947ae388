"""What the engines share: the way from Python to machine code, and a transposition table.

Only the process that compiles imports Numba, through `build`, `kernel`, `intrinsics`, `vectors`,
`struct_pointer` and `transposition`. The other modules are all that it takes to run the result.
"""
