"""The search's constants, in parts of `UNIT`.

They were tuned together by SPSA, in about a thousand pairs of games between neighbouring settings.
"""

# What a move costs in depth.
#: Every move costs this, and its surprise.
STEP = 45
#: A move that has done better than expected is searched again at no higher cost than this.
EARNEST_COST = 119
#: The block of a four is forced.
BLOCK_COST = 32
FOUR_DISCOUNT = 46
#: The move that was best the last time is no greater a surprise than this.
REMEMBERED_SURPRISE = 70
#: A position that has no such move is searched less deep, to find one first.
UNKNOWN_COST = 58

# Where the search ends.
#: A move is left out if it costs this much more than there is.
OVERDRAFT = 184
#: An open three is answered even so far beyond the end.
THREAT_OVERDRAFT = 79
#: A search for fours is given up after this many nodes.
PATIENCE = 100

# How far the evaluation is trusted, where it lies outside the window.
#: It stands if it is so far above, and so much more for each `UNIT` of depth.
WINNING_MARGIN, WINNING_SLOPE = 12, 71
#: Against an open three it has to be further above.
THREAT_MARGIN = 128
#: It stands if it is so far below, unless fours win.
LOSING_MARGIN, LOSING_SLOPE = 445, 181
#: Otherwise so much depth is saved for each `UNIT` that it lies above, or below.
SAVED_ABOVE, SAVED_BELOW = 36, 31

#: How much appeal a cell gains if it has always been the best move in this search.
HISTORY_WEIGHT = 317
