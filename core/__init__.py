"""The engine of Stonehall. What this module exports is the Python API; the rest may change."""

from core.errors import StonehallError
from core.rules.actions import Action, IllegalAction, UnreadableText
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.notation import play_moves
from core.rules.position import Colour, Outcome

__all__ = [
    "Action",
    "Colour",
    "IllegalAction",
    "Outcome",
    "Point",
    "StonehallError",
    "UnreadableText",
    "play_moves",
    "rules_for",
]
