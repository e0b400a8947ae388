"""The board's geometry and the search's scales."""

#: The sides. `side ^ 1` is the opponent.
BLACK, WHITE = range(2)
#: What wins for a side: five or more, exactly five, or exactly five with Renju's fouls.
FIVE_OR_MORE, EXACTLY_FIVE, WITH_FOULS = range(3)

#: A line is read this far each way: the rest of a five, and the point beyond that.
REACH = 5
STRIDE_BITS = 5
STRIDE = 1 << STRIDE_BITS
CELLS = STRIDE * STRIDE
#: Across, down, and the two diagonals.
DIRECTIONS = 4
LINES_PER_DIRECTION = 2 * STRIDE
MAX_POINTS = 400
MAX_PLIES = 100
#: No search goes on from a later ply, which leaves room for a four and its block.
LAST_SEARCHED_PLY = MAX_PLIES - 4

#: One in a natural logarithm. Values (log-odds), surprisals and depths all count in parts of it.
UNIT = 128
#: A proved win is worth `WIN`, less the plies to the five. No evaluation comes near `MIN_WIN`.
WIN, MIN_WIN = 30_000, 29_000
MAX_DEPTH = 63 * UNIT
#: A scored move is one word: its cell in these bits, and a value above them. See `scored_moves`.
CELL_BITS = 2 * STRIDE_BITS
CELL_MASK = CELLS - 1
