"""The moves of a repertoire, position by position. Transpositions and mirror images meet."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from enum import IntEnum
from typing import ClassVar, NamedTuple

from core.game.tree import Node
from core.rules.actions import Action
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.rules.symmetry import PositionKey, Symmetry, position_key

#: The same for a position and its mirror images, if the same player has each colour.
Key = tuple[str, bool]


class MoveRole(IntEnum):
    """What a repertoire makes of a move. Where a move is listed twice, the highest holds."""

    #: It is right, but no new line goes through it.
    ACCEPTED = 0
    PRACTISED = 1
    MISTAKE = 2


class StudyPlace(NamedTuple):
    """A node of a study, and its position as the study has it."""

    node: Node
    position: Position


class Move(NamedTuple):
    action: Action
    after: Position
    role: MoveRole
    place: StudyPlace | None = None


class MoveSource(ABC):
    """Knows a repertoire's moves in any position. It works out only what it is asked for."""

    #: Whether a line whose reply is gone goes on with another reply. If not, it is gone too.
    replaces_replies: ClassVar[bool]
    #: Where a study begins.
    start_place: StudyPlace | None = None
    #: A study has another after each edit.
    revision = ""

    def __init__(self, rules: Rules, start: Position, colour: Colour) -> None:
        self.rules, self.start, self._colour = rules, start, colour
        self._keys: dict[Position, PositionKey] = {}
        self._moves: dict[Position, dict[Key, Move]] = {}

    @abstractmethod
    def _find_moves(self, position: Position) -> Iterator[Move]:
        """Yield the moves of a position in its own orientation, the main one first."""

    def moves(self, position: Position) -> list[Move]:
        """Return a position's moves. Of those that mirror each other, only one is listed."""
        return list(self._moves_by_key(position).values())

    def move_to(self, position: Position, after: Position) -> Move | None:
        """Return the move that leads from a position to `after`, or to its mirror image."""
        return self._moves_by_key(position).get(self.key(after))

    def is_playable(self, position: Position, after: Position) -> bool:
        """Return whether a move that is not among `moves` is no slip. No line ends with it."""
        return False

    def continuations(self, position: Position) -> Iterator[Move]:
        """Yield the moves with which lines go on from a position."""
        for move in self.moves(position):
            if move.role is MoveRole.PRACTISED and self.leads_to_question(position, move):
                yield move

    def leads_to_question(self, position: Position, move: Move) -> bool:
        """Return whether a move is the player's own, or is followed by one."""
        return self.is_question(position) or any(self.continuations(move.after))

    def is_question(self, position: Position) -> bool:
        """Return whether the player has to choose in a position."""
        has_swapped = position.swapped != self.start.swapped
        colour = self._colour.opponent if has_swapped else self._colour
        return position.to_move is colour and not position.forced_action

    def key(self, position: Position) -> Key:
        return self._position_key(position).text, position.swapped

    def symmetry(self, position: Position, image: Position) -> Symmetry:
        """Return what takes a position to another with the same key."""
        to_key, from_key = self._position_key(position), self._position_key(image)
        return to_key.symmetry.then(from_key.symmetry.inverse)

    def turned(self, action: Action, position: Position, image: Position) -> Action:
        """Return a position's action as it is made in another with the same key."""
        return self.symmetry(position, image).action(self.rules.grid, action)

    def _position_key(self, position: Position) -> PositionKey:
        if position not in self._keys:
            self._keys[position] = position_key(self.rules.grid, position)
        return self._keys[position]

    def _moves_by_key(self, position: Position) -> dict[Key, Move]:
        if position not in self._moves:
            moves: dict[Key, Move] = {}
            for move in self._find_moves(position):
                key = self.key(move.after)
                moves[key] = _merged(moves[key], move) if key in moves else move
            self._moves[position] = moves
        return self._moves[position]


def _merged(first: Move, second: Move) -> Move:
    """Return one move for two that lead to the same position. A comment is kept."""
    has_comment = first.place and first.place.node.comment
    adds_comment = second.place and second.place.node.comment and not has_comment
    place = second.place if adds_comment else first.place
    return first._replace(role=max(first.role, second.role), place=place)
