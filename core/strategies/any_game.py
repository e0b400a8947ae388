"""Strategies that need to know nothing about the game."""

from core.strategies.strategy import Choice, Turn


def random_move(turn: Turn) -> Choice:
    """Choose any legal action."""
    return Choice(turn.random.choice(turn.game.position.legal_actions))
