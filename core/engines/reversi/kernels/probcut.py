"""ProbCut's statistics: how well a shallow search foretells a deep one."""

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.vectors import constant_table
from core.engines.reversi.kernels.state import DISC, PROBCUT_SIGMAS

_caution = constant_table("caution", np.array(PROBCUT_SIGMAS, np.int64), int)


@inline
def shallow_depth(depth: int, empties: int) -> int:
    """It keeps the parity, since who moves last in a search tilts its score."""
    if depth == empties:
        return max(2 * ((depth - 8) // 6), 0) + (depth & 1)
    return 2 * (depth // 5) + (depth & 1) if depth > 3 else 0


@inline
def margin(confidence: int, empties: int, shallow: int, depth: int) -> int:
    """The deviations are straight lines through what `tools/probcut_errors.py` measures."""
    if depth == empties:
        deviation = DISC * max(78 - 9 * shallow // 2, 35) // 10
    else:
        for_the_phase = DISC * (72 - empties) // 12
        deviation = (
            for_the_phase * (140 + 15 * min(depth - shallow, 8) - 12 * min(shallow, 7)) // 160
        )
    return _caution(confidence) * deviation // 10
