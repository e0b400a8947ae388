"""The compiled part. `state` is plain Python, and is used outside it too.

A cell is a point's number on a 32x32 field that has the board in its middle. Black is side 0 and
White side 1. Every value is that of the side to move.
"""
