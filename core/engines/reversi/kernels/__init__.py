"""The compiled part. `state` and `patterns` are plain Python, and are used outside it too.

A set of squares is a 64-bit integer, with a1 as bit 0. A square is its number, from 0 to 63. `own`
is the side to move, and every score is that side's.
"""
