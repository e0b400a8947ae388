"""Asking an engine for moves in the Gomocup protocol."""

from contextlib import suppress
from itertools import chain, zip_longest

from core.errors import quoted
from core.protocols import gomocup
from core.protocols.client import ProtocolClient, off_the_clock
from core.protocols.engine_process import EngineProcess
from core.protocols.external_engine import EngineFailed, EngineProblem
from core.protocols.gomocup import OPPONENTS, OWN, write_point
from core.rules.actions import UnreadableText
from core.rules.grid import Grid, Point
from core.rules.k_in_a_row.fouls import FoulRule
from core.rules.k_in_a_row.position import RowsPosition
from core.rules.position import Colour
from core.strategies.k_in_a_row.player import fair_points, position_of
from core.strategies.k_in_a_row.win_table import win_table
from core.strategies.strategy import Choice, Resigned, Turn

_NO_LIMIT = 2**31 - 1  # Milliseconds.
_GRACE_SECONDS = 1.0
Stones = list[tuple[Point, int]]


class GomocupClient(ProtocolClient):
    def greet(self, program: EngineProcess) -> None:
        """Any answer will do, even that it does not know the question."""
        self._game: tuple[Grid, int] | None = None
        self._known: Stones | None = None
        program.send("ABOUT")
        _next_answer(program)

    def __call__(self, turn: Turn) -> Choice:
        """The protocol knows only stones that may go anywhere. All else is done for the engine."""
        position = position_of(turn)
        if position.step or position.claimable or not fair_points(position):
            return win_table(turn)
        return super().__call__(turn)

    def ask(self, program: EngineProcess, turn: Turn) -> str:
        position, stones = position_of(turn), _stones_of(turn)
        game = (position.board.grid, _rule_of(position))
        goes_on = game == self._game and stones[:-1] == self._known and stones[-1][1] == OPPONENTS
        if not goes_on:
            with off_the_clock(turn):
                self._start(program, game)
        program.send(f"INFO timeout_turn {round(turn.limits.seconds * 1000)}")
        program.send(f"INFO time_left {_NO_LIMIT}")
        if goes_on:
            program.send(f"TURN {write_point(stones[-1][0])}")
        elif stones:
            for line in ("BOARD", *(f"{write_point(at)},{whose}" for at, whose in stones), "DONE"):
                program.send(line)
        else:
            program.send("BEGIN")
        point = _move(program, turn)
        self._known = [*stones, (point, OWN)]
        return position.board.grid.name(point)

    def _start(self, program: EngineProcess, game: tuple[Grid, int]) -> None:
        """Many engines do not clear their board at `BOARD`, and some do not know `RESTART`."""
        grid, rule = game
        if game == self._game:
            program.send("RESTART")
            if _next_answer(program).upper().startswith("OK"):
                return
        is_square = grid.width == grid.height
        start = f"START {grid.width}" if is_square else f"RECTSTART {grid.width},{grid.height}"
        program.send(start)
        if not (answer := _next_answer(program)).upper().startswith("OK"):
            raise EngineFailed(EngineProblem.REFUSED(command=quoted(start), answer=quoted(answer)))
        program.send(f"INFO rule {rule}")
        program.send("INFO timeout_match 0")
        self._game = game


def _rule_of(position: RowsPosition) -> int:
    variant = position.variant
    return gomocup.RENJU if variant.fouls else gomocup.EXACTLY_FIVE * bool(variant.exact)


def _stones_of(turn: Turn) -> Stones:
    """In the order of play, by which many engines tell the colours. Set-up stones alternate."""
    position, played = position_of(turn), turn.game.points_played
    stones = position.board.stones
    set_up = [[at for at in stones if at not in played and stones[at] is it] for it in Colour]
    order = [*filter(None, chain(*zip_longest(*set_up))), *played]
    return [(at, OWN if stones[at] is position.turn else OPPONENTS) for at in order]


def _move(program: EngineProcess, turn: Turn) -> Point:
    position, point = position_of(turn), _next_point(program, turn)
    if point not in position.board.grid:
        raise EngineFailed(EngineProblem.OFF_BOARD(point=write_point(point)))
    if position.variant.fouls is FoulRule.BLOCK and point in position.forbidden_points(
        position.turn
    ):
        raise Resigned  # By the rules that it knows, it has just lost.
    return point


def _next_point(program: EngineProcess, turn: Turn) -> Point:
    """Another line may be a complaint about an `INFO`, or the rest of a message. Then the move may
    still come, but it is not waited for long."""
    odd = ""
    while True:
        try:
            answer = _next_answer(program)
        except EngineFailed:
            if not odd:
                raise
            raise EngineFailed(EngineProblem.NOT_A_MOVE(answer=quoted(odd, 60))) from None
        if answer.upper().startswith("SUGGEST "):
            program.send(f"PLAY {answer[8:]}")
            continue
        with suppress(UnreadableText):
            return Point(*gomocup.read_numbers(answer, "x,y"))
        if not odd:
            program.allow(turn.limits.seconds + _GRACE_SECONDS, turn.check_stop)
        odd = answer


def _next_answer(program: EngineProcess) -> str:
    while not (line := program.read()) or line.upper().startswith(("MESSAGE", "DEBUG")):
        pass
    return line
