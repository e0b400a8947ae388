"""What was played in a position, and how those games ended."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from core.rules.actions import Action
from core.rules.position import Colour


class Results(NamedTuple):
    """How many games there are, and how they ended. Some may have no result."""

    games: int = 0
    black: int = 0
    draws: int = 0
    white: int = 0

    def plus(self, other: "Results") -> "Results":
        return Results(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))

    def score(self, colour: Colour) -> float | None:
        """Return a side's share of the points, from 0 to 1, or None if no game has a result."""
        decided = self.black + self.draws + self.white
        if not decided:
            return None
        wins = self.black if colour is Colour.BLACK else self.white
        return (wins + self.draws / 2) / decided


@dataclass(frozen=True)
class ExploredMove:
    """A stone or a pass, in the orientation that was asked about."""

    action: Action
    results: Results
    #: The other moves that a symmetry of the position makes the same. They are counted with it.
    equivalents: tuple[Action, ...] = ()


@dataclass(frozen=True)
class Exploration:
    """The games that reach a position, by the move that was played next."""

    #: With the games that end here.
    results: Results
    #: The most played first.
    moves: tuple[ExploredMove, ...]

    def plus(self, other: "Exploration") -> "Exploration":
        """Return these games and others of the same position together."""
        moves = {move.action: move for move in self.moves}
        for move in other.moves:
            ours = moves[move.action].results if move.action in moves else Results()
            moves[move.action] = replace(move, results=ours.plus(move.results))
        most_first = sorted(moves.values(), key=lambda move: -move.results.games)
        return Exploration(self.results.plus(other.results), tuple(most_first))
