"""What every format can hold of a game: its stones and passes, in order."""

from collections.abc import Iterator
from typing import NamedTuple

from core.game.game import Game
from core.rules.actions import PASS
from core.rules.grid import Point
from core.rules.position import Colour


class PlayedStone(NamedTuple):
    #: None for a pass.
    point: Point | None
    colour: Colour
    seconds: float
    is_forced: bool


def stones_of(game: Game) -> Iterator[PlayedStone]:
    for entry, before in zip(game.history, game.positions, strict=False):
        if (point := entry.point) or entry.action == PASS:
            is_forced = not point and bool(before.forced_action)
            yield PlayedStone(point, before.next_stone, entry.seconds, is_forced)


def has_usual_start(game: Game) -> bool:
    """The one that a reader takes for granted, which knows of no named opening."""
    if "opening" in game.rules.chosen:
        return not game.setup.stones_at_start and game.setup.start.next_stone is Colour.BLACK
    return game.setup.start == game.rules.start


def stones_at_start(game: Game) -> dict[Point, Colour]:
    start = game.setup.start
    return {point: colour for point in game.rules.grid.points if (colour := start.stone_at(point))}
