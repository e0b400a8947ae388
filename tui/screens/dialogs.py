"""Boxes over a screen: a question with its answers, and a text to read."""

import asyncio
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from os.path import commonprefix
from pathlib import PurePath

from rich.cells import cell_len
from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset, Size
from textual.screen import ModalScreen

from core.errors import StonehallError
from core.files.text import printable
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.commands import Command, buttons
from tui.widgets.rows import Row, Sketch, Span, fitted, holds, restyled, window, wrapped

_STEPS = {"up": -1, "left": -1, "shift+tab": -1, "down": 1, "right": 1, "tab": 1}
Then = Callable[[], object]
CANCEL = Command("escape", "Cancel", lambda: None)
_LONGEST_VALUE, _LEAST_HELP = 20, 12  # Columns.
_MOST_LISTED = 120  # Characters of completions.
_SMALLEST_WINDOW = Size(30, 10)
_BORDER_ROWS = 4  # The border, and a row of the screen above and below it.
_LOW_WINDOW = 16  # Rows. Up to this, the box may cover the screen from top to bottom.


class Dialog(ModalScreen[None], inherit_bindings=False):
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (50, "broad")]  # noqa: RUF012

    def __init__(self, title: str) -> None:
        super().__init__()
        self.ready = asyncio.Event()
        self._box = Sketch(lambda width, height: self.draw(width, self.room), id="box")
        self._box.border_title = title

    @property
    def room(self) -> int:
        height = self.app.size.height
        return height - (_BORDER_ROWS if height > _LOW_WINDOW else _BORDER_ROWS // 2)

    def compose(self) -> ComposeResult:
        yield self._box

    def on_mount(self) -> None:
        self.ready.set()

    def on_resize(self, event: events.Resize) -> None:
        """Hidden, it lets the message of the screen under it be seen."""
        self._box.display = holds(event.size, _SMALLEST_WINDOW)

    def press(self, press: Press) -> None:
        if self._box.display:
            self.press_in_view(press)

    def press_in_view(self, press: Press) -> None:
        raise NotImplementedError

    def draw(self, width: int, room: int) -> Sequence[Row]:
        raise NotImplementedError

    def acts_on(self, press: Press) -> bool:
        return not press.steers

    def takes_as_text(self, press: Press) -> bool:
        return False

    def click_at(self, offset: Offset) -> None:
        """A click beside the box."""
        self.close()

    def close(self, then: Callable[[], object] = lambda: None) -> None:
        self.app.pop_screen()
        then()


class Question(Dialog):
    """Each answer has a key of its own, and Esc leaves the question unanswered."""

    def __init__(self, title: str, text: str, answers: Sequence[Command], chosen: int = 0) -> None:
        super().__init__(title)
        self._text = text
        self._answers = answers
        self._chosen = chosen % len(self._answers)

    def press_in_view(self, press: Press) -> None:
        answer = next((it for it in (*self._answers, CANCEL) if press.means(it.key)), None)
        if press.key in ("enter", "space"):
            answer = self._answers[self._chosen]
        if press.key in _STEPS:
            self._chosen = (self._chosen + _STEPS[press.key]) % len(self._answers)
            self._box.redraw()
        elif answer and not press.repeated:
            self.close(then=answer.run)

    def draw(self, width: int, room: int) -> Sequence[Row]:
        rows = [*wrapped(self._text, width, palette.PLAIN), ()] if self._text else []
        key_width = max(len(answer.key_name) for answer in self._answers)
        for index in window(len(self._answers), room - len(rows), self._chosen):
            answer, chosen = self._answers[index], index == self._chosen
            lead = f"{'▸' if chosen else ' '} {answer.key_name:{key_width}}  "
            text = fitted(answer.label, min(len(answer.label), width - len(lead)))
            room_left = width - len(lead) - len(text)
            aside = fitted(f"  {answer.help}" * (room_left >= _LEAST_HELP), room_left)
            row = [Span(lead, palette.KEY), Span(text), Span(aside, palette.QUIET)]
            style = palette.FOCUSED if chosen else palette.ON_RAISED
            rows.append(restyled(row, style, partial(self.close, answer.run)))
        return rows


class Prompt(Dialog):
    """Asks for a value. `take` raises `StonehallError` for a bad one, and the box stays open."""

    longest = _LONGEST_VALUE

    def __init__(
        self, title: str, text: str, take: Callable[[str], Then | None], typed: str = ""
    ) -> None:
        """What `take` gives is done once the box has closed."""
        super().__init__(title)
        self._text, self._take = text, take
        self._typed, self._problem = typed, ""

    def acts_on(self, press: Press) -> bool:
        return press.key in ("enter", "escape")

    def takes_as_text(self, press: Press) -> bool:
        return bool(press.text)

    def press_in_view(self, press: Press) -> None:
        if press.key == "enter" and not press.repeated:
            self._accept()
        elif press.key == "escape":
            self.close()
        else:
            self._typed = self.edited(press)[: self.longest]
            self._box.redraw()

    def edited(self, press: Press) -> str:
        if press.key == "ctrl+u":
            return ""
        typed = self._typed[:-1] if press.key == "backspace" else self._typed + press.text
        return printable(typed.replace("\n", "").replace("\r", ""))

    def draw(self, width: int, room: int) -> Sequence[Row]:
        room, shown = min(self.longest + 3, width), self._typed[-width:]
        while cell_len(shown) > room - 2:  # Its end stays in view.
            shown = f"…{shown[2:]}"
        field = Span(fitted(f" {shown}_", room), palette.FOCUS + palette.ON_SELECTED)
        answers = [Command("enter", "Use it", self._accept), replace(CANCEL, run=self.close)]
        problem = wrapped(self._problem, width, palette.BAD) or [()]
        text = wrapped(self._text, width, palette.PLAIN)
        return [*text, (), [field], *problem, *buttons(answers, width)]

    def _accept(self) -> None:
        try:
            then = self._take(self._typed)
        except StonehallError as error:
            self._problem = str(error)
            self._box.redraw()
        else:
            self.close(then or (lambda: None))


class LongPrompt(Prompt):
    """For a path or a transcript. Tab completes it, as far as all its `completions` agree."""

    longest = 4096

    def __init__(
        self,
        title: str,
        text: str,
        take: Callable[[str], Then | None],
        typed: str = "",
        completions: Callable[[str], list[str]] = lambda typed: [],
    ) -> None:
        super().__init__(title, text, take, typed)
        self._completions, self._asked = completions, text

    def edited(self, press: Press) -> str:
        self._text, self._problem = self._asked, ""
        if press.key != "tab" or not (found := self._completions(self._typed)):
            return super().edited(press)
        if len(found) > 1:
            names = "  ".join(PurePath(it).name for it in found)
            self._text = textwrap.shorten(names, _MOST_LISTED, placeholder=" …")
        return printable(commonprefix(found))  # noqa: RUF071


class Reading(Dialog):
    DEFAULT_CLASSES = "wide"

    def __init__(self, title: str, text: Callable[[int], Sequence[Row]], key: str) -> None:
        """The key that has opened it closes it too."""
        super().__init__(title)
        self._text, self._closing_keys = text, ("escape", "enter", "space", "q", key)
        self._top = self._last_top = 0

    def press_in_view(self, press: Press) -> None:
        steps = _STEPS | {"pageup": 2 - self.room, "pagedown": self.room - 2}
        if press.key in steps:
            self._scroll(steps[press.key])
        elif any(map(press.means, self._closing_keys)) and not press.repeated:
            self.close()

    def on_mouse_scroll_down(self) -> None:
        self._scroll(2)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-2)

    def draw(self, width: int, room: int) -> Sequence[Row]:
        rows, room = self._text(width), max(room - 2, 1)
        self._last_top = max(len(rows) - room, 0)
        self._top = min(self._top, self._last_top)
        commands = [Command("escape", "Close", self.close)]
        if self._top < self._last_top:
            commands.append(Command("↓", "More", partial(self._scroll, room)))
        elif self._top:
            commands.append(Command("↑", "Back", partial(self._scroll, -room)))
        return [*rows[self._top : self._top + room], (), *buttons(commands, width, focused=0)]

    def _scroll(self, rows: int) -> None:
        self._top = min(max(self._top + rows, 0), self._last_top)
        self._box.redraw()
