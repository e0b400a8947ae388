"""The twelve corner and edge cases. Each counts how often `X` has it on one line."""

import re


def _from_both_ends(pattern: str, line: str) -> int:
    return sum(bool(re.match(pattern, way)) for way in (line, line[::-1]))


def secure_discs(edge: str) -> int:
    """1. Discs that cannot be taken at once along the edge, as after a sound capture."""
    return edge.count("X") - exposed_discs(edge)


def guarded_c_squares(edge: str) -> int:
    """2. An edge square next to one's own corner."""
    return _from_both_ends("XX", edge)


def guarded_x_squares(diagonal: str) -> int:
    """3. The diagonal square next to one's own corner."""
    return _from_both_ends("XX", diagonal)


def anchored_discs(edge: str) -> int:
    """4. Discs in an unbroken run from one's own corner, the corners aside."""
    loose = edge.strip("X")
    return len(edge) - len(loose) - _from_both_ends("X", edge)


def wedges(edge: str) -> int:
    """5. A run between two opposing discs."""
    return len(re.findall("(?<=O)X+(?=O)", edge))


def gaps(edge: str) -> int:
    """6. One empty square between own discs, where the opponent could wedge."""
    return len(re.findall("(?<=X)-(?=X)", edge))


def unbalanced_five(edge: str) -> int:
    """7. Five in a row that touch one empty corner."""
    return _from_both_ends("-XXXXX--", edge)


def balanced_six(edge: str) -> int:
    """8. All six squares between two empty corners."""
    return int(edge == "-XXXXXX-")


def exposed_discs(edge: str) -> int:
    """9. Discs that the opponent can take at once along the edge."""
    return sum(map(len, re.findall("(?<=O)X+(?=-)|(?<=-)X+(?=O)", edge)))


def corners_offered(edge: str) -> int:
    """10. A run over which the opponent can reach an empty corner."""
    return _from_both_ends("-X+O", edge)


def covered_x_squares(diagonal: str) -> int:
    """11. The square next to an empty corner, on a diagonal that the opponent has no part of."""
    return _from_both_ends("-XXXXXX[X-]", diagonal)


def full_edge_discs(edge: str) -> int:
    """12. Discs on an edge with no empty square, which can never turn."""
    return 0 if "-" in edge else edge.count("X")
