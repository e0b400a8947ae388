"""Playing a draft's moves, under rules that are known."""

from dataclasses import replace
from functools import lru_cache

from core.errors import Reason, StonehallError, reason_of
from core.game.game import Ending, Entry, Game
from core.game.setup import PERSON, Seat, Setup
from core.records.draft import Draft
from core.records.reasons import BadGame
from core.records.record import Result
from core.records.steps import DraftMove
from core.rules.actions import PASS, Action, IllegalAction, UnreadableText
from core.rules.notation import read_action
from core.rules.position import Colour, Position
from core.rules.reasons import BadNotation, Illegal
from core.rules.rules import Rules

_read_action = lru_cache(maxsize=2048)(read_action)
# An enum's members are slow to look up.
_BLACK = Colour.BLACK
_SEATS, _SWAPPED_SEATS = (Seat.FIRST, Seat.SECOND), (Seat.SECOND, Seat.FIRST)


class IllegalRecord(UnreadableText):
    """The draft's move at `index` cannot be played."""

    def __init__(self, index: int, reason: Reason) -> None:
        super().__init__(reason)
        self.index = index


def start_of(draft: Draft, rules: Rules) -> Position:
    """Return the position that a draft's moves begin in. Raises `StonehallError`."""
    if any(point not in rules.grid for point in draft.stones or ()):
        raise IllegalAction(BadGame.START_OFF_BOARD())
    return rules.start if draft.stones is None else rules.arrange(draft.stones, draft.to_move)


def replay(draft: Draft, rules: Rules) -> Game:
    """Play a draft's moves, with the passes and decisions that they imply.

    It gathers the history in lists, where `Game.play` would copy it for each move.
    """
    start = start_of(draft, rules)
    setup = Setup(rules, start, (PERSON, PERSON), 0, draft.clock, coached=draft.coached)
    history: list[Entry] = []
    positions = [start]

    def play(action: Action, move: DraftMove) -> None:
        position = positions[-1]
        if move.colour and move.colour is not position.next_stone and not position.outcome:
            raise IllegalAction(Illegal.OTHERS_TURN(side=position.next_stone))
        if position.in_opening and action.stone:  # A bare point may be an offer.
            action = position.action_at(action.stone)
        positions.append(position.play(action))
        blacks_seat, whites_seat = _SWAPPED_SEATS if position.swapped else _SEATS
        seat = blacks_seat if position.to_move is _BLACK else whites_seat
        history.append(Entry(seat, action, move.seconds))

    has_stated_opening = rules.chosen.get("opening") == draft.options.get("opening")
    moves = (has_stated_opening and draft.moves_with_steps) or draft.moves
    for index, move in enumerate(moves):
        try:
            given = move.action
            action = _read_action(rules.grid, given) if isinstance(given, str) else given
            try:
                play(action, move)
            except IllegalAction:
                implied = positions[-1].forced_action or positions[-1].leading_to(action)
                if implied:
                    play(implied, DraftMove(implied))
                    play(action, move)
                elif action != PASS or not positions[-1].outcome:  # Some programs end with passes.
                    raise
        except StonehallError as error:
            number = Game(setup, tuple(history), tuple(positions)).move_count + 1
            reason = BadNotation.AT_MOVE(number=number, reason=reason_of(error))
            raise IllegalRecord(index, reason) from None
        if index + 1 == draft.given_moves:
            setup = replace(setup, given_entries=len(history))
    forced = positions[-1].forced_action
    if forced:
        play(forced, DraftMove(forced))
    return ended_as(Game(setup, tuple(history), tuple(positions)), draft.stated)


def ended_as(game: Game, stated: Result | None) -> Game:
    """Add the resignation, loss on time or agreed draw that the file states, if it can be."""
    if not stated or not stated.ending or game.outcome:
        return game
    if stated.winner is None:
        return game.end(game.seat_to_move, Ending.DRAW)
    if stated.ending is Ending.DRAW:
        return game
    return game.end(game.seat_of(stated.winner.opponent), stated.ending)
