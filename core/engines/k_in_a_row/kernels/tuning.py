"""The search's constants, mostly in parts of `UNIT`. `tools/tune_rows` tunes them together."""

from typing import NamedTuple


class Tuning(NamedTuple):
    """Each `Searcher` has a copy, so that two settings can play without compiling again."""

    # What a move costs in depth.
    #: Every move costs this, and its surprisal.
    base_move_cost: int = 36
    #: The first move costs no more than this, nor does one that is searched again for doing well.
    full_depth_cost: int = 106
    #: The block of a four, which is forced, costs only this.
    block_cost: int = 29
    #: A four costs this much less.
    four_discount: int = 39
    #: The transposition table's move has no greater surprisal than this.
    tt_move_max_surprisal: int = 50
    #: A position without such a move is searched this much less deep, to find one first.
    no_tt_move_reduction: int = 77

    # Where the search ends.
    #: A move is pruned if it costs this much more depth than is left.
    move_pruning_margin: int = 199
    #: An open three is answered even this far beyond the end.
    open_three_extension: int = 87
    #: A search for a VCF is given up after this many nodes.
    vcf_nodes: int = 141

    # How far the static evaluation is trusted, where it lies outside the window.
    #: It stands if it is this far above beta, and so much more for each `UNIT` of depth.
    reverse_futility_margin: int = 2
    reverse_futility_slope: int = 59
    #: Against an open three it has to be this much further above.
    open_three_margin: int = 85
    #: It stands if it is this far below alpha, unless there is a VCF.
    razoring_margin: int = 400
    razoring_slope: int = 155
    #: Otherwise the depth is reduced by this much for each `UNIT` that it lies above, or below.
    reduction_above_beta: int = 32
    reduction_below_alpha: int = 20

    #: What a cell's logit gains if it has always been the best move in this search.
    history_weight: int = 250


TUNED = Tuning()
