"""Commands, and the two ways of showing them: as buttons, and in the footer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from tui.terminal import palette
from tui.terminal.keymap import key_name
from tui.terminal.repeats import Press
from tui.widgets.rows import Row, Span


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
        return key_name(self.key)

    def answer(self, press: Press) -> None:
        if not (press.held if self.tappable else press.repeated):
            self.run()


def footer(commands: Sequence[Command], width: int) -> Row:
    """In a narrow window the last three have first claim: they lead to the menu and the help."""
    offered = [command for command in commands if command.in_footer]
    shown: dict[Command, list[Span]] = {}
    for command in offered[-3:] + offered[:-3]:
        key, label = (palette.KEY, palette.PLAIN) if command.applies else (palette.DISABLED,) * 2
        spans = [
            Span(f" {command.key_name}".rstrip(), key, command.run),
            Span(f" {command.label} ", label, command.run),
        ]
        if (length := sum(len(span.text) for span in spans)) <= width:
            shown[command], width = spans, width - length
    return [span for command in offered for span in shown.get(command, ())]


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
