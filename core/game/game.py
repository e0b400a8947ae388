"""A game is its setup and its history. All else follows from those by replay."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from core.errors import reason_of
from core.game.setup import Mode, Player, Seat, Setup, new_seed
from core.rules.actions import Action, IllegalAction
from core.rules.grid import Point
from core.rules.notation import read_moves
from core.rules.position import Colour, OpeningName, Outcome, Position
from core.rules.reasons import Cause, Illegal
from core.rules.rules import Rules


class Ending(Enum):
    """A way to end the game that is open to either seat at any moment."""

    RESIGN = "resign"
    DRAW = "draw"
    TIME_OUT = "timeout"
    #: A guest of the hall has not come back in time.
    LEFT = "left"


_LOSSES = {
    Ending.RESIGN: Cause.RESIGNED,
    Ending.TIME_OUT: Cause.OUT_OF_TIME,
    Ending.LEFT: Cause.LEFT,
}


class Entry(NamedTuple):
    """One line of the history: who did what, and how long it took."""

    seat: Seat
    action: Action | Ending
    seconds: float = 0.0

    @property
    def point(self) -> Point | None:
        """The point on which it put a stone."""
        return self.action.stone if isinstance(self.action, Action) else None


@dataclass(frozen=True)
class Game:
    """An immutable game. Forced actions are made at once, so the side to move has a choice."""

    setup: Setup
    history: tuple[Entry, ...]
    #: The start, then the position after each entry.
    positions: tuple[Position, ...] = field(compare=False, repr=False)

    @classmethod
    def replay(cls, setup: Setup, history: Iterable[Entry] = ()) -> "Game":
        """Return the game with this history, or raise `IllegalAction` at its first bad entry."""
        return cls(setup, (), (setup.start,)).continued(history)

    def continued(self, history: Iterable[Entry]) -> "Game":
        """Return the game after these further entries, or raise `IllegalAction`."""
        entries, positions = list(self.history), list(self.positions)
        for entry in history:
            try:
                positions.append(_position_after(self.setup, entries, positions[-1], entry))
            except IllegalAction as error:
                number = Game(self.setup, tuple(entries), tuple(positions)).move_count + 1
                reason = Illegal.IN_HISTORY(number=number, reason=reason_of(error))
                raise IllegalAction(reason) from None
            entries.append(entry)
        return Game(self.setup, tuple(entries), tuple(positions))._with_forced_actions()

    @classmethod
    def from_moves(cls, setup: Setup, moves: str) -> "Game":
        """Return the game after a transcript such as `f5 d6`."""
        game = cls(setup, (), (setup.start,))
        for action, _ in read_moves(setup.rules, moves, setup.start):
            game = game._with(Entry(game.seat_to_move, action))
        return game

    @property
    def rules(self) -> Rules:
        return self.setup.rules

    @property
    def position(self) -> Position:
        return self.positions[-1]

    @cached_property
    def outcome(self) -> Outcome | None:
        ending = self.history[-1].action if self.history else None
        if not isinstance(ending, Ending):
            return self.position.outcome
        if ending is Ending.DRAW:
            return Outcome.because(None, Cause.DRAW_AGREED())
        loser = self.colour_of(self.history[-1].seat)
        return Outcome.because(loser.opponent, _LOSSES[ending](side=loser))

    def seat_of(self, colour: Colour) -> Seat:
        """Return the seat that has this colour now, after any lot and any swaps."""
        return _seat_of(self.setup, self.position, colour)

    def time_left(self, seat: Seat) -> float:
        """Return a seat's seconds as the turn in progress began. Without a clock, infinity."""
        clock = self.setup.clock
        if not clock:
            return math.inf
        used = sum(entry.seconds for entry in self.history if entry.seat is seat)
        # A turn may be several actions, such as ten offers. The increment comes as it ends.
        seats = [*(entry.seat for entry in self.history), self.seat_to_move]
        turns = sum(seats[at] is seat and seats[at + 1] is not seat for at in self.own_choices)
        return clock.seconds + turns * clock.increment - used

    def colour_of(self, seat: Seat) -> Colour:
        return next(colour for colour in Colour if self.seat_of(colour) is seat)

    def looks_of(self, colour: Colour) -> Colour:
        """Return the side that a colour appears as. Only tic-tac-toe makes a difference."""
        wanted = self.rules.person_looks
        if wanted is None or not self.setup.is_against_computer:
            return colour
        return wanted if self.player_of(colour).is_person else wanted.opponent

    def player_of(self, colour: Colour) -> Player:
        return self.setup.players[self.seat_of(colour)]

    @property
    def seat_to_move(self) -> Seat:
        return self.seat_of(self.position.to_move)

    @property
    def player_to_move(self) -> Player:
        return self.setup.players[self.seat_to_move]

    @cached_property
    def opening_name(self) -> OpeningName | None:
        """The last named opening that the game has passed through."""
        names = (position.opening_name for position in reversed(self.positions))
        return next(filter(None, names), None)

    @property
    def opening(self) -> str:
        """The opening's name in English, for JSON and files. It is empty if there is none."""
        return str(self.opening_name or "")

    def move_number(self, index: int) -> int:
        """Return the number of the stone that entry `index` places, or else of the next stone.

        A move's number is the count of stones placed so far, those of a named opening included.
        Passes, swaps and offers take no number.
        """
        return self._move_counts[index] + 1

    @property
    def move_count(self) -> int:
        """The number of the last stone that was placed, or 0."""
        return self._move_counts[-1]

    @cached_property
    def _move_counts(self) -> list[int]:
        """How many stones have been placed in each of `positions`."""
        placed = (int(entry.point is not None) for entry in self.history)
        return list(accumulate(placed, initial=self.setup.moves_at_start))

    @property
    def points_played(self) -> list[Point]:
        """The points on which the history has put stones, in order."""
        return [entry.point for entry in self.history if entry.point]

    @cached_property
    def choices(self) -> list[int]:
        """The indexes of the actions that a player chose, which leaves out forced passes."""
        return [
            index
            for index, entry in enumerate(self.history)
            if isinstance(entry.action, Action) and not self.positions[index].forced_action
        ]

    @property
    def own_choices(self) -> list[int]:
        """The `choices` without those of a balanced start, which nobody can take back."""
        if not self.setup.balanced:
            return self.choices
        return [index for index in self.choices if index >= self.setup.given_entries]

    @property
    def forced_to_pass(self) -> Colour | None:
        """The side that has just had no choice, if the last entry was made for it."""
        before = self.positions[-2] if self.history else None
        return before.to_move if before and before.forced_action else None

    def play(self, action: Action, seconds: float = 0.0) -> "Game":
        """Return the game after an action and any forced pass, or raise `IllegalAction`."""
        return self._with(Entry(self.seat_to_move, action, seconds))._with_forced_actions()

    def end(self, seat: Seat, ending: Ending, seconds: float = 0.0) -> "Game":
        """Return the game after a resignation or the like."""
        return self._with(Entry(seat, ending, seconds))

    def undone(self, seat: Seat | None = None) -> "Game | None":
        """Return the game as it was when a seat last had a choice, if it ever had.

        By default that is any seat of a person, or any at all where only computers play.
        """
        if seat is not None:
            seats = [seat]
        elif self.setup.mode is Mode.COMPUTERS:
            seats = list(Seat)
        else:
            seats = [each for each in Seat if self.setup.players[each].is_person]
        for index in reversed(self.own_choices):
            if self.history[index].seat in seats:
                earlier = self.rewound_to(index)
                # What is played in place of a given move is the player's own.
                if index < self.setup.given_entries:
                    return earlier.with_given_entries(index)
                return earlier
        return None

    def with_given_entries(self, length: int) -> "Game":
        """Return the game in which the first `length` entries count as given."""
        return replace(self, setup=replace(self.setup, given_entries=length))

    def given_up_to(self, number: int) -> "Game":
        """Return the game in which all that comes before move `number` + 1 counts as given.

        With a number below that of the first move, nothing does.
        """
        if number <= self._move_counts[0]:
            return self.with_given_entries(0)
        actions = sum(isinstance(entry.action, Action) for entry in self.history)
        return self.with_given_entries(min(bisect_right(self._move_counts, number) - 1, actions))

    def rewound_to(self, length: int) -> "Game":
        """Return the game as it was after `length` entries."""
        return Game(self.setup, self.history[:length], self.positions[: length + 1])

    def played_on(self, players: Mapping[Colour, Player]) -> "Game":
        """Return a new game from here, without a clock, in which these hold the colours."""
        black, white = players[Colour.BLACK], players[Colour.WHITE]
        seats = (white, black) if self.position.swapped else (black, white)
        actions = [entry.action for entry in self.history if isinstance(entry.action, Action)]
        setup = Setup(self.rules, self.setup.start, seats, new_seed(), given_entries=len(actions))
        game = Game(setup, (), (setup.start,))
        for action in actions:
            game = game._with(Entry(game.seat_to_move, action))
        return game._with_forced_actions()

    def _with(self, entry: Entry) -> "Game":
        position = _position_after(self.setup, self.history, self.position, entry)
        return Game(self.setup, (*self.history, entry), (*self.positions, position))

    def _with_forced_actions(self) -> "Game":
        game = self
        while not game.outcome and game.position.forced_action:
            game = game._with(Entry(game.seat_to_move, game.position.forced_action))
        return game


def _seat_of(setup: Setup, position: Position, colour: Colour) -> Seat:
    if setup.lot and setup.lot.exchanges:
        colour = colour.opponent
    if position.swapped:
        colour = colour.opponent
    return Seat.FIRST if colour is Colour.BLACK else Seat.SECOND


def _position_after(
    setup: Setup, history: Sequence[Entry], position: Position, entry: Entry
) -> Position:
    """Return the position after one more entry, or raise `IllegalAction`."""
    if history and isinstance(history[-1].action, Ending):
        raise IllegalAction(Illegal.GAME_OVER())
    try:
        if isinstance(entry.action, Action):
            if entry.seat is not _seat_of(setup, position, position.to_move):
                raise IllegalAction(Illegal.OTHERS_TURN(side=position.to_move))
            # A legal action shows that the game is not over, which is slow to find out otherwise.
            return position.play(entry.action)
    except IllegalAction:
        if not position.outcome:
            raise
    if position.outcome:
        raise IllegalAction(Illegal.GAME_OVER())
    return position
