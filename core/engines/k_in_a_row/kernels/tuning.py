"""The search's constants, in parts of `UNIT`.

They were tuned together by SPSA, in about a thousand pairs of games between neighbouring settings.
"""

# What a move costs in depth.
#: Every move costs this, and its surprisal.
BASE_MOVE_COST = 45
#: The first move costs no more than this, nor does one that is searched again for doing well.
FULL_DEPTH_COST = 119
#: The block of a four, which is forced, costs only this.
BLOCK_COST = 32
#: A four costs this much less.
FOUR_DISCOUNT = 46
#: The transposition table's move has no greater surprisal than this.
TT_MOVE_MAX_SURPRISAL = 70
#: A position without such a move is searched this much less deep, to find one first.
NO_TT_MOVE_REDUCTION = 58

# Where the search ends.
#: A move is pruned if it costs this much more depth than is left.
MOVE_PRUNING_MARGIN = 184
#: An open three is answered even this far beyond the end.
OPEN_THREE_EXTENSION = 79
#: A search for a VCF is given up after this many nodes.
VCF_NODE_LIMIT = 100

# How far the static evaluation is trusted, where it lies outside the window.
#: It stands if it is this far above beta, and so much more for each `UNIT` of depth.
REVERSE_FUTILITY_MARGIN, REVERSE_FUTILITY_SLOPE = 12, 71
#: Against an open three it has to be this much further above.
OPEN_THREE_MARGIN = 128
#: It stands if it is this far below alpha, unless there is a VCF.
RAZORING_MARGIN, RAZORING_SLOPE = 445, 181
#: Otherwise the depth is reduced by this much for each `UNIT` that it lies above, or below.
REDUCTION_ABOVE_BETA, REDUCTION_BELOW_ALPHA = 36, 31

#: What a cell's logit gains if it has always been the best move in this search.
HISTORY_WEIGHT = 317
