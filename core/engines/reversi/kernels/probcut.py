"""ProbCut's statistics: how well a shallow search predicts a deep one.

If the shallow value lies outside the window by several standard deviations of the prediction's
error, the deep search is left out. A `depth` that equals `empties` is a search to the end.
"""

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.reversi.kernels.state import DISC, PROBCUT_SIGMAS

_tenths_of_sigma = constant_table("probcut_sigmas", np.array(PROBCUT_SIGMAS, np.int64), int)


@inline
def shallow_depth(depth: int, empties: int) -> int:
    """Return the depth of the search that stands in for one of `depth`."""
    parity = depth & 1  # It is kept, since who moves last in a search tilts its score.
    if depth == empties:
        return max(2 * ((depth - 8) // 6), 0) + parity
    return 2 * (depth // 7) + parity if depth > 3 else 0


@inline
def margin(confidence: int, empties: int, shallow: int, depth: int) -> int:
    """Return how far outside the window the shallow value has to be for a cutoff."""
    # The standard deviations are straight lines through what `tools/probcut_errors.py` measures,
    # which were then tuned for the quality of the move in a given time.
    if depth == empties:
        sigma = DISC * max(72 - 4 * shallow, 32) // 10
    else:
        phase_sigma = DISC * (86 - empties) // 17
        sigma = phase_sigma * (140 + 15 * min(depth - shallow, 8) - 12 * min(shallow, 7)) // 160
    return _tenths_of_sigma(confidence) * sigma // 10
