"""Commands, and the two ways of showing them: as buttons, and in the footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.rows import Row, Span

_KEY_NAMES = {
    "question_mark": "?",
    "enter": "Enter",
    "escape": "Esc",
    "tab": "Tab",
}


@dataclass(frozen=True)
class Command:
    """One list of these feeds a screen's keys, footer, menu and help, so they cannot disagree."""

    key: str
    label: str
    run: Callable[[], object]
    help: str = ""
    #: One that does not apply is dimmed and left out of the menu. Its key still says why.
    applies: bool = True
    in_footer: bool = False
    #: Whether quick taps each count. A held key still counts once.
    tappable: bool = False

    @property
    def key_name(self) -> str:
        return _KEY_NAMES.get(self.key, self.key.replace("ctrl+", "^"))

    def answer(self, press: Press) -> None:
        if not (press.held if self.tappable else press.repeated):
            self.run()


def footer(commands: Sequence[Command], width: int) -> Row:
    """If the window is too narrow, the last ones stay: they lead to the menu and the help."""
    row: list[Span] = []
    for command in reversed([command for command in commands if command.in_footer]):
        key, label = (palette.KEY, palette.PLAIN) if command.applies else (palette.DISABLED,) * 2
        spans = [
            Span(f" {command.key_name}", key, command.run),
            Span(f" {command.label} ", label, command.run),
        ]
        if sum(len(span.text) for span in spans + row) <= width:
            row = spans + row
    return row


def buttons(commands: Sequence[Command], width: int, focused: int | None = None) -> list[Row]:
    rows: list[list[Span]] = [[]]
    for index, command in enumerate(commands):
        face = palette.PLAIN + palette.ON_SELECTED
        key = palette.KEY + palette.ON_SELECTED
        if index == focused:
            face = key = palette.FOCUSED
        elif command.key == "enter":
            face = key = palette.PRIMARY
        hint = f"({command.key_name}) " if command.key else ""
        spans = [
            Span(f"{'▸' if index == focused else ' '}{command.label} ", face, command.run),
            Span(hint, key, command.run),
        ]
        if rows[-1] and sum(len(span.text) for span in rows[-1] + spans) > width:
            rows.append([])
        rows[-1] += [*spans, Span(" ")]
    return [*rows]
