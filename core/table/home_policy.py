"""When a game at one keyboard is paused, and what is granted in it."""

from core.game.game import Game
from core.game.setup import Seat
from core.table.coach import Coach
from core.table.request import Request


class HomePolicy:
    """A `Policy` by which every request is granted at once.

    Play is paused for the coach, and for as long as the computer `lacks_engine`.
    """

    def __init__(self, coach: Coach, lacks_engine: bool) -> None:
        self._coach, self.lacks_engine = coach, lacks_engine

    @property
    def is_paused(self) -> bool:
        return self.lacks_engine or self._coach.is_checking or self._coach.blunder is not None

    def note_change(self, game: Game, *, is_move: bool) -> None:
        self._coach.stop()
        if is_move and self._coach.should_check(game):
            self._coach.start_check(game)

    def consider(self, game: Game, seat: Seat, request: Request) -> Seat:
        return seat
