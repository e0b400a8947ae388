"""All that is settled before the first move."""

import random
from dataclasses import dataclass, replace
from enum import Enum, IntEnum
from functools import cached_property
from typing import NamedTuple

from core.game.clock import Clock
from core.rules.position import Position
from core.rules.rules import Rules

HUMAN = "human"


class Seat(IntEnum):
    """A place at the table. The first has Black unless a lot or a swap has changed that."""

    FIRST = 0
    SECOND = 1

    @property
    def other(self) -> "Seat":
        return Seat.SECOND if self is Seat.FIRST else Seat.FIRST


@dataclass(frozen=True)
class Player:
    """Who sits in a seat: a strategy, a person at this keyboard, or a `remote` one."""

    name: str = HUMAN
    remote: bool = False

    @property
    def is_person(self) -> bool:
        return self.name == HUMAN and not self.remote


PERSON = Player()


class Mode(Enum):
    """Which seats have a person at this keyboard."""

    TWO_PEOPLE = "two-people"
    PERSON_FIRST = "person-first"
    PERSON_SECOND = "person-second"
    COMPUTERS = "computers"

    @classmethod
    def seating(cls, person_first: bool, person_second: bool) -> "Mode":
        """Return the mode in which these seats have a person."""
        if person_first:
            return cls.TWO_PEOPLE if person_second else cls.PERSON_FIRST
        return cls.PERSON_SECOND if person_second else cls.COMPUTERS

    def has_person_in(self, seat: Seat) -> bool:
        alone = Mode.PERSON_FIRST if seat is Seat.FIRST else Mode.PERSON_SECOND
        return self in (alone, Mode.TWO_PEOPLE)


def new_seed() -> int:
    return random.getrandbits(32)


class Lot(NamedTuple):
    """The handful of stones that each seat took. An odd difference exchanges the colours."""

    first: int
    second: int

    @classmethod
    def draw(cls) -> "Lot":
        return cls(random.randint(5, 24), random.randint(5, 24))

    @property
    def exchanges(self) -> bool:
        return (self.first - self.second) % 2 == 1


@dataclass(frozen=True)
class Setup:
    """The rules, the players and the start of a game."""

    rules: Rules
    start: Position
    players: tuple[Player, Player]
    seed: int
    clock: Clock | None = None
    lot: Lot | None = None
    #: How many of the first entries were given, and not chosen by these players.
    given_entries: int = 0
    #: Whether a coach stops the game after a blunder of the one person who plays the computer.
    coached: bool = False
    #: Whether the game begins with an even opening from the book, as its given entries.
    balanced: bool = False

    @property
    def mode(self) -> Mode:
        if self.is_watched:
            return Mode.TWO_PEOPLE
        return Mode.seating(*(player.is_person for player in self.players))

    @property
    def is_watched(self) -> bool:
        """Whether both players are guests elsewhere, so that the user only watches."""
        return all(player.remote for player in self.players)

    @property
    def is_against_computer(self) -> bool:
        """Whether one person at this keyboard plays the computer."""
        is_alone = self.mode in (Mode.PERSON_FIRST, Mode.PERSON_SECOND)
        return is_alone and not any(player.remote for player in self.players)

    @cached_property
    def moves_at_start(self) -> int:
        """The number of the start's last move, as in a named opening, or 0."""
        return self.rules.move_count(self.start)

    @property
    def stones_at_start(self) -> int:
        return sum(self.start.stone_at(point) is not None for point in self.rules.grid.points)

    def again(self) -> "Setup":
        """Return the same players and rules with a new seed, so that the computer varies.

        A balanced start is drawn anew from that seed.
        """
        return replace(self, seed=new_seed(), lot=Lot.draw() if self.lot else None, given_entries=0)
