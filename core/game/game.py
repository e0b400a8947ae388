"""A game is its setup and its history. All else follows from those by replay."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property

from core.game.setup import Mode, Player, Seat, Setup
from core.rules.actions import Action, IllegalAction
from core.rules.grid import Point
from core.rules.notation import read_moves
from core.rules.position import Colour, Outcome, Position
from core.rules.rules import Rules


class Ending(Enum):
    """A way to end the game that is open to either seat at any moment."""

    RESIGN = "resign"


@dataclass(frozen=True)
class Entry:
    """One line of the history: who did what, and how long it took."""

    seat: Seat
    deed: Action | Ending
    seconds: float = 0.0

    @property
    def point(self) -> Point | None:
        return self.deed.point if isinstance(self.deed, Action) else None


@dataclass(frozen=True)
class Game:
    """Immutable. Forced actions are made as they arise, so the side to move always has a say."""

    setup: Setup
    history: tuple[Entry, ...]
    #: The start, then the position after each entry.
    positions: tuple[Position, ...] = field(compare=False, repr=False)

    @classmethod
    def replay(cls, setup: Setup, history: Iterable[Entry] = ()) -> "Game":
        """Raises `IllegalAction`, naming the first entry that the rules refuse."""
        game = cls(setup, (), (setup.start,))
        for number, entry in enumerate(history, 1):
            try:
                game = game._with(entry)
            except IllegalAction as error:
                raise IllegalAction(f"move {number} is illegal: {error}") from None
        return game._with_forced_actions()

    @classmethod
    def from_moves(cls, setup: Setup, moves: str) -> "Game":
        """The game after a transcript such as `f5 d6`."""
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
        if self.history and self.history[-1].deed is Ending.RESIGN:
            loser = self.colour_of(self.history[-1].seat)
            return Outcome(loser.opponent, f"{loser} resigned")
        return self.position.outcome

    def seat_of(self, colour: Colour) -> Seat:
        return Seat.FIRST if colour is Colour.BLACK else Seat.SECOND

    def colour_of(self, seat: Seat) -> Colour:
        return next(colour for colour in Colour if self.seat_of(colour) is seat)

    def player_of(self, colour: Colour) -> Player:
        return self.setup.players[self.seat_of(colour)]

    @property
    def seat_to_move(self) -> Seat:
        return self.seat_of(self.position.to_move)

    @property
    def player_to_move(self) -> Player:
        return self.setup.players[self.seat_to_move]

    @property
    def points_played(self) -> list[Point]:
        return [entry.point for entry in self.history if entry.point is not None]

    @cached_property
    def choices(self) -> list[int]:
        """The indexes of the actions that a player chose, which leaves out forced passes."""
        return [
            index
            for index, entry in enumerate(self.history)
            if isinstance(entry.deed, Action) and not self.positions[index].forced_action
        ]

    @property
    def forced_to_pass(self) -> Colour | None:
        """The side that has just had no choice, if the last entry was made for it."""
        before = self.positions[-2] if self.history else None
        return before.to_move if before and before.forced_action else None

    def play(self, action: Action, seconds: float = 0.0) -> "Game":
        return self._with(Entry(self.seat_to_move, action, seconds))._with_forced_actions()

    def resign(self, seat: Seat) -> "Game":
        return self._with(Entry(seat, Ending.RESIGN))

    def undone(self) -> "Game | None":
        """The game when a person last had a choice, if one ever had.

        Where only computers play, it is the game one move ago.
        """
        for index in reversed(self.choices):
            chooser = self.setup.players[self.history[index].seat]
            if chooser.is_person or self.setup.mode is Mode.COMPUTERS:
                return self.rewound_to(index)
        return None

    def rewound_to(self, length: int) -> "Game":
        """The game as it was after `length` entries."""
        return Game(self.setup, self.history[:length], self.positions[: length + 1])

    def _with(self, entry: Entry) -> "Game":
        if self.outcome:
            raise IllegalAction("the game is over")
        position = self.position
        if isinstance(entry.deed, Action):
            if entry.seat is not self.seat_to_move:
                raise IllegalAction(f"it is {position.to_move}'s turn")
            position = position.play(entry.deed)
        return Game(self.setup, (*self.history, entry), (*self.positions, position))

    def _with_forced_actions(self) -> "Game":
        game = self
        while not game.outcome and (forced := game.position.forced_action):
            game = game._with(Entry(game.seat_to_move, forced))
        return game
