"""Where the keyboard points: the cursor, and the move being typed."""

import re

from core.files.text import printable
from core.rules.actions import Action
from core.rules.grid import Grid, Point
from core.rules.notation import read_action, write_action
from core.rules.position import Position
from tui.terminal.repeats import Press

_LONGEST_WORD = 12
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Aim:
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

    def steer(self, press: Press, position: Position) -> bool:
        """False for a key that does not steer."""
        if press.key in _ARROWS and not position.legal_points:
            self.jump(position, sum(_ARROWS[press.key]))
        elif press.key in _ARROWS:
            self.move(*_ARROWS[press.key])
        elif press.key in ("tab", "shift+tab"):
            self.jump(position, 1 if press.key == "tab" else -1)
        elif press.key == "backspace":
            self.replace_typed(self.typed[:-1])
        elif press.key in ("escape", "paste"):
            self.replace_typed(press.text)
        elif press.text.isalnum() or press.text == ":":
            self.type(press.text, position)
        else:
            return False
        return True

    def point_to(self, point: Point, *, visible: bool = True) -> None:
        self._point, self._visible, self.typed = point, visible, ""

    def move(self, across: int, down: int) -> None:
        point = Point(self._point.column + across, self._point.row + down)
        self.point_to(point if point in self._grid else self._point)

    def jump(self, position: Position, step: int) -> None:
        """To the next legal point in reading order, or with -1 to the one before.

        Where there is none, it goes through the decisions instead.
        """
        if not position.legal_points:
            self._jump_among([action.word for action in position.decisions][::step])
            return
        order = self._grid.points[::step]
        if self._visible or not position.marked_points:
            after = order.index(self._point) + self._visible
            order = order[after:] + order[:after]
        legal = set(position.legal_points)
        self.point_to(next((point for point in order if point in legal), self._point))

    def _jump_among(self, words: list[str]) -> None:
        if words:
            after = words.index(self.typed) + 1 if self.typed in words else 0
            self.replace_typed(words[after % len(words)])

    def hide(self) -> None:
        self.point_to(self._point, visible=False)

    def type(self, character: str, position: Position) -> None:
        """What came before a point's name is dropped, so a slip needs no erasing."""
        longer = self.typed + character.lower()
        words = (write_action(self._grid, action) for action in position.decisions)
        if ":" not in longer and not any(word.startswith(longer) for word in words):
            ending = re.search(r"[^\W\d]\d+$|(?<=\d)[^\W\d]$", longer)
            longer = ending[0] if ending else longer
        if self._grid.find(character) and not self._grid.find(longer):
            longer = character
        self.replace_typed(longer)

    def replace_typed(self, text: str) -> None:
        typed = printable(" ".join(text.lower().split()))[:_LONGEST_WORD]
        if point := self._grid.find(typed):
            self.point_to(point)
        elif typed or self.typed:
            self.hide()
        self.typed = typed

    @property
    def typed_a_whole_move(self) -> bool:
        """Where one character names a point, there is no need to wait for Enter."""
        return len(self.typed) == 1 and self._grid.find(self.typed) is not None

    def take(self, position: Position) -> Action | None:
        """The action aimed at, if any. Raises `UnreadableText`."""
        typed, self.typed = self.typed, ""
        if by_number := [it for it in position.decisions if str(it.number) == typed]:
            return by_number[0]
        if typed and not self._grid.find(typed):
            return read_action(self._grid, typed)
        return position.action_at(self._point) if self._visible else None
