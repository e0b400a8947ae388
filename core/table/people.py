"""People as the occupants of seats. Their moves come from a front end, so this is their clock."""

from collections.abc import Callable

from core.table.turn_loop import Occupant, TurnLoop


class RemotePerson(Occupant):
    """A guest of a hall, who loses as soon as their time is out."""

    def begin_turn(self, loop: TurnLoop) -> None:
        loop.run_clock(True)

    def end_turn(self) -> None:
        pass


class PersonHere(Occupant):
    """A person at this keyboard.

    Their time may have run out behind a dead link, so the game is lost only once a key has seen it.
    """

    def __init__(self, on_flag: Callable[[], None]) -> None:
        self._on_flag = on_flag
        #: Whether they are to move and have time left. Their clock then runs, except in a wait.
        self.is_to_move = False
        self.flag_fell = False

    def begin_turn(self, loop: TurnLoop) -> None:
        self.is_to_move = True
        loop.run_clock(True)

    def end_turn(self) -> None:
        self.is_to_move = self.flag_fell = False

    def run_out_of_time(self, loop: TurnLoop) -> None:
        self.is_to_move, self.flag_fell = False, True
        loop.checkpoint()
        self._on_flag()
