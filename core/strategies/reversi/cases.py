"""The twelve corner and edge cases. Each counts how often `X` has it in one line's text."""

import re


def _from_both_ends(pattern: str, line: str) -> int:
    """Return from how many of its two ends the line matches."""
    return sum(bool(re.match(pattern, way)) for way in (line, line[::-1]))


def secure_discs(edge: str) -> int:
    """Count the discs that cannot be taken at once along the edge, as after a sound capture."""
    return edge.count("X") - exposed_discs(edge)


def guarded_c_squares(edge: str) -> int:
    """Count the edge squares next to one's own corners."""
    return _from_both_ends("XX", edge)


def guarded_x_squares(diagonal: str) -> int:
    """Count the diagonal squares next to one's own corners."""
    return _from_both_ends("XX", diagonal)


def anchored_discs(edge: str) -> int:
    """Count the discs in an unbroken run from one's own corner, the corners aside."""
    loose = edge.strip("X")
    return len(edge) - len(loose) - _from_both_ends("X", edge)


def wedges(edge: str) -> int:
    """Count the runs between two opposing discs."""
    return len(re.findall("(?<=O)X+(?=O)", edge))


def gaps(edge: str) -> int:
    """Count the single empty squares between own discs, where the opponent could wedge."""
    return len(re.findall("(?<=X)-(?=X)", edge))


def unbalanced_five(edge: str) -> int:
    """Return 1 for five in a row that touch one empty corner."""
    return _from_both_ends("-XXXXX--", edge)


def balanced_six(edge: str) -> int:
    """Return 1 for all six squares between two empty corners."""
    return int(edge == "-XXXXXX-")


def exposed_discs(edge: str) -> int:
    """Count the discs that the opponent can take at once along the edge."""
    return sum(map(len, re.findall("(?<=O)X+(?=-)|(?<=-)X+(?=O)", edge)))


def corners_offered(edge: str) -> int:
    """Count the runs over which the opponent can reach an empty corner."""
    return _from_both_ends("-X+O", edge)


def covered_x_squares(diagonal: str) -> int:
    """Count the squares next to empty corners, on a diagonal that the opponent has no part of."""
    return _from_both_ends("-XXXXXX[X-]", diagonal)


def full_edge_discs(edge: str) -> int:
    """Count the discs on an edge with no empty square, which can never be flipped."""
    return 0 if "-" in edge else edge.count("X")
