"""What the main screens share: a header, a message line, a footer, a menu and help."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from core.table.events import Notice
from tui.screens.dialogs import CANCEL, Question, Reading
from tui.screens.navigator import Navigator
from tui.terminal import palette
from tui.terminal.repeats import Press
from tui.widgets.commands import Command, footer
from tui.widgets.message_line import MessageLine
from tui.widgets.rows import Row, Rows, Sketch, Span, spread, wrapped

_HELP_KEY_COLUMN = 13


class Page(Screen[None], inherit_bindings=False):
    """A subclass gives its `body` and its `own_commands`, and calls `redraw` after a change."""

    AUTO_FOCUS = ""

    def __init__(self, go: Navigator, notice: Notice | None, ascii_only: bool) -> None:
        super().__init__()
        self.go, self.notice, self.ascii_only = go, notice, ascii_only
        self.ready = asyncio.Event()
        self._rows: list[Rows] = []
        self._message = MessageLine(self.message, self._show_whole_message)
        #: For a body to place, if it may need the rows of the message line for itself.
        self.side_message = MessageLine(self.message, self._show_whole_message)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def arrange_for(self, size: Size) -> None:
        raise NotImplementedError

    def heading(self) -> str:
        raise NotImplementedError

    def own_commands(self) -> list[Command]:
        raise NotImplementedError

    def other_keys(self) -> list[tuple[str, str]]:
        """For the help: the keys that `press_other` takes, and what they do."""
        raise NotImplementedError

    def press_other(self, press: Press) -> None:
        """A key that is not a command's."""
        raise NotImplementedError

    def explanation(self) -> Sequence[str]:
        """For the help: the paragraphs above the keys."""
        return ()

    def alert(self) -> str:
        """A few words for the header, about a state that must not be overlooked."""
        return ""

    def message(self) -> Notice | None:
        return self.notice

    def compose(self) -> ComposeResult:
        yield Sketch(self._header, id="header")
        yield from self.body()
        yield self._message
        yield Sketch(lambda width, _: [footer(self.commands(), width)], id="footer")

    def on_mount(self) -> None:
        self._rows = list(self.query(Rows))
        self.arrange_for(self.app.size)  # Before the first frame, which would otherwise jump.
        self.ready.set()

    def on_resize(self, event: events.Resize) -> None:
        self.arrange_for(event.size)

    def commands(self) -> list[Command]:
        commands = [*self.own_commands()]
        if (self._message if self._message.display else self.side_message).is_cut_short:
            commands.append(Command("ctrl+e", "Message", self._show_whole_message, "Show it all"))
        return [
            *commands,
            Command("ctrl+o", "Menu", self._show_menu, "List what can be done now", in_footer=True),
            Command("question_mark", "Help", self._show_help, "Rules and keys", in_footer=True),
            Command("ctrl+q", "Quit", self.app.exit, "Leave; ^c does too", in_footer=True),
        ]

    def press(self, press: Press) -> None:
        for command in self.commands():
            if command.key == press.key.lower():
                command.answer(press)
                return
        self.press_other(press)

    def acts_on(self, press: Press) -> bool:
        return not press.steers

    def redraw(self) -> None:
        for rows in self._rows:
            rows.redraw()

    def put_message_aside(self, aside: bool) -> None:
        self._message.display, self.side_message.display = not aside, aside

    def say(self, notice: Notice | None) -> None:
        self.notice = notice
        self.redraw()

    def _header(self, width: int, height: int) -> list[Row]:
        title = [Span(" Stonehall", palette.ACCENT), Span(f"   {self.heading()}")]
        alert = [Span(f" {self.alert()} ", palette.WARNING)] if self.alert() else []
        return [spread(title, alert, width)]

    def _show_menu(self) -> None:
        offered = [
            replace(command, label=f"{command.label:15}")
            for command in self.commands()
            if command.applies and command.key != "ctrl+o"
        ]
        self.app.push_screen(Question("Menu", "", [*offered, CANCEL], chosen=-1))

    def _show_help(self) -> None:
        keys = self.other_keys() + [(it.key_name, it.help) for it in self.commands() if it.key]

        def text(width: int) -> list[Row]:
            rows: list[Row] = []
            for paragraph in self.explanation():
                rows += [*wrapped(paragraph, width, palette.PLAIN), ()]
            for key, meaning in keys:
                lines = wrapped(meaning, width - _HELP_KEY_COLUMN, palette.PLAIN)
                for number, line in enumerate(lines):
                    label = "" if number else key
                    rows.append([Span(label.ljust(_HELP_KEY_COLUMN), palette.KEY), *line])
            return rows

        self.app.push_screen(Reading("Help", text))

    def _show_whole_message(self) -> None:
        text = notice.text if (notice := self.message()) else ""
        self.app.push_screen(Reading("Message", lambda width: wrapped(text, width, palette.PLAIN)))
