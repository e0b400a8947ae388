"""A tournament as a value: its plan, its entrants, and the pairings so far with their scores."""

import math
from dataclasses import dataclass
from enum import Enum
from functools import cached_property
from typing import NamedTuple

from core.game.document import Document
from core.hall.games.terms import Terms

MOST_PLACES = 128
LONGEST_NAME = 40


class System(Enum):
    SWISS = "swiss"
    ROUND_ROBIN = "round-robin"


class Stage(Enum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @property
    def is_over(self) -> bool:
        return self in (Stage.FINISHED, Stage.CANCELLED)


class Status(Enum):
    """Whether an entrant is paired in the rounds to come."""

    ACTIVE = "active"
    #: They may come back.
    WITHDRAWN = "withdrawn"
    #: By the host, or by a ban. Only the host can bring them back.
    REMOVED = "removed"


class Plan(NamedTuple):
    """What the host has chosen."""

    name: str
    terms: Terms
    system: System = System.SWISS
    #: Until the start, None leaves it to the number of players.
    rounds: int | None = None
    places: int = 64
    #: From the last result of a round to the next round.
    break_seconds: float = 30.0

    @classmethod
    def read(cls, data: Document) -> "Plan":
        parsed: Document = {"terms": Terms.read(data["terms"]), "system": System(data["system"])}
        return cls(**data | parsed)

    def write(self) -> Document:
        return self._asdict() | {"terms": self.terms.write(), "system": self.system.value}


class Entrant(NamedTuple):
    player: str
    #: In the tournament's game. It is brought up to date at the start, and then stays.
    rating: int
    status: Status = Status.ACTIVE


class Score(NamedTuple):
    """The points of a pairing's two players."""

    first: float
    second: float
    #: False for a bye or a forfeit.
    is_played: bool = True

    @property
    def reversed(self) -> "Score":
        return Score(self.second, self.first, self.is_played)


WIN_BY_FORFEIT = Score(1.0, 0.0, is_played=False)
DOUBLE_FORFEIT = Score(0.0, 0.0, is_played=False)


class Pairing(NamedTuple):
    round: int
    #: Who begins, with Black. A swap in the opening does not change this.
    first: str
    #: None for a bye.
    second: str | None
    #: None until it is decided.
    score: Score | None = None
    #: The id of its game, which is fixed before the game begins.
    id: str = ""
    #: Whether its game has been recorded, and so can be replayed.
    has_record: bool = False

    @property
    def players(self) -> tuple[str, ...]:
        return (self.first,) if self.second is None else (self.first, self.second)


class PlayerRound(NamedTuple):
    """A pairing from the side of one player, whose points are the score's `first`."""

    round: int
    opponent: str | None
    began: bool
    score: Score | None


@dataclass(frozen=True)
class Tournament:
    number: int
    plan: Plan
    stage: Stage
    #: In the order of their seeds.
    entrants: tuple[Entrant, ...]
    pairings: tuple[Pairing, ...] = ()
    #: Rises with each change, except the result of a game.
    version: int = 0

    @property
    def round(self) -> int:
        """The last round that has been paired, or 0."""
        return self.pairings[-1].round if self.pairings else 0

    @cached_property
    def active(self) -> list[str]:
        return [entrant.player for entrant in self.entrants if entrant.status is Status.ACTIVE]

    @cached_property
    def undecided(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.score]

    @cached_property
    def rounds_of(self) -> dict[str, list[PlayerRound]]:
        """Each entrant's pairings, in order."""
        rounds: dict[str, list[PlayerRound]] = {entrant.player: [] for entrant in self.entrants}
        for number, first, second, score, *_ in self.pairings:
            rounds[first].append(PlayerRound(number, second, True, score))
            if second is not None:
                rounds[second].append(PlayerRound(number, first, False, score and score.reversed))
        return rounds

    @cached_property
    def points(self) -> dict[str, float]:
        return {
            player: math.fsum(own.score.first for own in rounds if own.score)
            for player, rounds in self.rounds_of.items()
        }

    def status_of(self, player: str) -> Status | None:
        return next((each.status for each in self.entrants if each.player == player), None)

    def pairings_in(self, round: int) -> list[Pairing]:
        return [pairing for pairing in self.pairings if pairing.round == round]


def most_swiss_rounds(players: int) -> int:
    """Return how many rounds can always be paired without a repeat, whatever the results are.

    With the bye as one more player there are 2k. Before round k, each has yet to meet k of them,
    so by Dirac's theorem a pairing exists. One more round fails only if the players fall into two
    halves of k who have met all of the other half, and k is odd.
    """
    half = math.ceil(players / 2)
    return half if half % 2 else half + 1


def usual_rounds(system: System, players: int) -> int:
    """Return the rounds of a round robin, or those that a Swiss needs to find a winner."""
    if system is System.ROUND_ROBIN:
        return players - 1 + players % 2
    return math.ceil(math.log2(players))
