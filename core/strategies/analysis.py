"""What an engine thinks of a position, at some moment of its search."""

from dataclasses import dataclass, field, replace

from core.game.game import Game
from core.rules.actions import Action
from core.rules.position import Colour, Position

#: The value of an even game, where a value is a chance.
EVEN = 50


@dataclass(frozen=True)
class Line:
    """A move with its value and its principal variation."""

    #: A move, and the play that is expected to follow it.
    actions: tuple[Action, ...]
    #: For the mover: the final margin, or if `is_chance` the points to expect from 100 games.
    value: float
    #: In plies.
    depth: int
    #: Whether the value is proved, and not an estimate.
    exact: bool = False
    is_chance: bool = False
    #: For a proved win or loss: at most how many plies it takes.
    ends_in: int = 0
    #: Of two estimates of equal depth, the one with more of this has pruned less.
    confidence: int = field(default=0, compare=False)

    def as_estimate(self) -> "Line":
        """Return only the move and its chance, for a search that has not seen all that comes."""
        return Line(self.actions[:1], min(max(self.value, 1), 99), self.depth, is_chance=True)


@dataclass(frozen=True)
class Analysis:
    """The best moves of a position, with their values."""

    #: The best first. There is at least one.
    lines: tuple[Line, ...]
    nodes: int = 0
    #: Whether the lines are the opening book's, and nothing has been searched.
    from_book: bool = False

    @property
    def best(self) -> Line:
        return self.lines[0]

    @property
    def depth(self) -> int:
        return min(line.depth for line in self.lines)

    @property
    def exact(self) -> bool:
        return all(line.exact for line in self.lines)


def best_first(line: Line) -> tuple[float, int]:
    """Return a sort key by which a quick win and a slow loss come before the others."""
    return -line.value, line.ends_in if line.value > EVEN else -line.ends_in


def line_into(action: Action, reply: Line) -> Line:
    """Return a move's line, given the opponent's best line after it."""
    value = (2 * EVEN if reply.is_chance else 0) - reply.value  # Negating would give -0.0.
    ends_in = reply.ends_in + 1 if reply.ends_in else 0
    return replace(reply, actions=(action, *reply.actions), value=value, ends_in=ends_in)


def final_line(action: Action, mover: Colour, after: Position) -> Line:
    """Return the line of a move that ends the game."""
    margin = after.final_margin(mover)
    if after.score(mover) is not None:
        return Line((action,), margin, 1, exact=True)
    return Line((action,), EVEN * (1 + margin), 1, exact=True, is_chance=True, ends_in=abs(margin))


def last_move_line(game: Game, reply: Line | None) -> Line:
    """Return the line of the last move that was chosen, with any forced pass that followed it.

    `reply` is the best line in the position reached, or None if the game is over.
    """
    entries = game.history[game.choices[-1] :]
    actions = [entry.action for entry in entries if isinstance(entry.action, Action)]
    line = reply or final_line(actions.pop(), game.positions[-2].to_move, game.position)
    for action in reversed(actions):
        line = line_into(action, line)
    return line
