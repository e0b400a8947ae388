"""Where the keyboard points on a board: the cursor, and the move that is being typed."""

import re

from core.files.text import printable
from core.rules.actions import Action
from core.rules.grid import Grid, Point
from core.rules.notation import read_action, write_action
from core.rules.position import Position

_LONGEST_WORD = 12
#: A letter and its digits, or the letter that follows a digit and so begins the next name.
_NAME_AT_END = re.compile(r"[^\W\d]\d+$|(?<=\d)[^\W\d]$")


class MoveInput:
    """The cursor is hidden until a key asks for it, so a stray Enter has nothing to play."""

    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._point = Point((grid.width - 1) // 2, (grid.height - 1) // 2)
        self._visible = False
        self.typed = ""

    @property
    def cursor(self) -> Point | None:
        return self._point if self._visible else None

    @property
    def text(self) -> str:
        """What Enter would play."""
        return self.typed or (self._grid.name(self._point) if self._visible else "")

    def point_to(self, point: Point, *, visible: bool = True) -> None:
        self._point, self._visible, self.typed = point, visible, ""

    def hide(self) -> None:
        self.point_to(self._point, visible=False)

    def move(self, across: int, down: int, position: Position) -> None:
        """Move the cursor by a step. Where no point is legal, go through the decisions."""
        if not position.legal_points:
            self.jump(position, across + down)
            return
        point = Point(self._point.column + across, self._point.row + down)
        self.point_to(point if point in self._grid else self._point)

    def jump(self, position: Position, step: int) -> None:
        """Go to the next legal point in reading order, or with -1 to the one before.

        Where there is none, go through the decisions instead.
        """
        if not position.legal_points:
            self._jump_among([action.word for action in position.decisions][::step])
            return
        order = self._grid.points[::step]
        if self._visible or not position.marked_points:
            first = order.index(self._point) + (1 if self._visible else 0)
            order = order[first:] + order[:first]
        legal = set(position.legal_points)
        self.point_to(next((point for point in order if point in legal), self._point))

    def continues_a_word(self, character: str, position: Position) -> bool:
        """Return whether the character goes on with a decision such as `swap`."""
        word = self.typed + character.lower()
        return bool(self.typed) and any(
            action.word.startswith(word) for action in position.decisions
        )

    def type(self, character: str, position: Position) -> None:
        """Add a character. What came before a point's name is dropped, so slips need no erasing."""
        longer = self.typed + character.lower()
        words = (write_action(self._grid, action) for action in position.decisions)
        if ":" not in longer and not any(word.startswith(longer) for word in words):
            name = _NAME_AT_END.search(longer)
            longer = name[0] if name else longer
        if self._grid.find(character) and not self._grid.find(longer):
            longer = character
        self.replace_typed(longer)

    def replace_typed(self, text: str) -> None:
        typed = printable(" ".join(text.lower().split()))[:_LONGEST_WORD]
        point = self._grid.find(typed)
        if point:
            self.point_to(point)
        elif typed or self.typed:
            self.hide()
        self.typed = typed

    def take(self, position: Position) -> Action | None:
        """Return the action aimed at, if any, and clear what is typed. Raises `UnreadableText`."""
        typed, self.typed = self.typed, ""
        for decision in position.decisions:
            if str(decision.number) == typed:
                return decision
        if typed and not self._grid.find(typed):
            return read_action(self._grid, typed)
        return position.action_at(self._point) if self._visible else None

    def _jump_among(self, words: list[str]) -> None:
        if words:
            following = words.index(self.typed) + 1 if self.typed in words else 0
            self.replace_typed(words[following % len(words)])
