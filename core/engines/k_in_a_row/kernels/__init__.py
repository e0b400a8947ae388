"""The compiled part. `constants` and `state` are plain Python, and are used outside it too.

A cell is a point's number on a 32x32 field that has the board inside it, so that no step along a
line needs a bounds check. Every value is that of the side to move (negamax).
`bits &= bits - 1` removes a mask's lowest bit.
"""
