"""Checking any of the coach's explanations by independent code."""

from tests.core.coach import reversi_checks, rows_checks

CHECKED_CODES = {*reversi_checks.CHECKS, *rows_checks.CHECKS}


def check(explanation, rules, position, played, best):
    """Raise `AssertionError` unless an explanation is right. For a hint, give its line twice."""
    assert explanation.mover is position.to_move
    assert explanation.points and all(point in rules.grid for point in explanation.points)
    if rules.name == "reversi":
        reversi_checks.check(explanation, position, played, best)
    else:
        rows_checks.check(explanation, rules, position, played, best)
