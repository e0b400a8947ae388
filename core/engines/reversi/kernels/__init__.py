"""The compiled part. `state` and `patterns` are plain Python, and are used outside it too.

A bitboard is a set of squares as a 64-bit integer, with a1 as bit 0. A square is its bit's number,
from 0 to 63. `own` is the discs of the side to move, and every score is that side's (negamax).
`bits &= bits - 1` removes a bitboard's lowest square.
"""
