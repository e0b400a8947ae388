"""What the main screens share: a header, a message line, a footer, a menu and help."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size
from textual.screen import Screen

from tui.preferences import Preferences
from tui.screens.dialogs import CANCEL, Question, Reading
from tui.screens.help import help_rows
from tui.screens.navigator import Navigator
from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.repeats import Press
from tui.widgets.commands import Command, footer
from tui.widgets.message_line import MessageLine
from tui.widgets.rows import Row, Rows, Sketch, Span, fitted, holds, spread, wrapped
from tui.wording.status_message import StatusMessage

_NAME = " Stonehall"


class Page(Screen[None], inherit_bindings=False):
    """A subclass gives its `body` and its `own_commands`, and calls `redraw` after a change."""

    AUTO_FOCUS = ""

    def __init__(
        self, go: Navigator, preferences: Preferences, notice: StatusMessage | None
    ) -> None:
        super().__init__()
        self.go, self.preferences, self.notice, self.keys = (
            go,
            preferences,
            notice,
            preferences.keys,
        )
        self.ready = asyncio.Event()
        self._rows: list[Rows] = []
        self._show_all = Command(
            self.keys["message"], "Message", self._show_whole_message, "Show it all"
        )
        self._message = MessageLine(self.message, self._show_all)
        #: For a body to place, if the message line is not always to be at the foot of the window.
        self.side_message = MessageLine(self.message, self._show_all)

    @property
    def look(self) -> DisplayProfile:
        return self.preferences.look

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def sizes_needed(self) -> Sequence[Size]:
        """The least window for each of its layouts."""
        raise NotImplementedError

    def show_preferences(self) -> None:
        """Called when they have changed."""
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

    def corner(self, room: int) -> Row:
        """For the right end of the header, while there is no alert."""
        return ()

    def settings_command(self) -> list[Command]:
        what = (
            "Theme, glyphs, pace and music" if self.preferences.has_music else "Theme, glyphs, pace"
        )
        return [
            Command(self.keys["settings"], "Settings", self.go.to_settings, what, in_footer=True)
        ]

    def message(self) -> StatusMessage | None:
        return self.notice

    def compose(self) -> ComposeResult:
        yield Sketch(self._header, id="header")
        yield from self.body()
        yield self._message
        yield Sketch(lambda width, _: [footer(self.commands(), width)], id="footer")
        yield Sketch(self._too_small, id="too-small")

    def on_mount(self) -> None:
        self._rows = list(self.query(Rows))
        self._lay_out(self.app.size)  # Before the first frame, which would otherwise jump.
        self.ready.set()

    def on_resize(self, event: events.Resize) -> None:
        self._lay_out(event.size)

    def commands(self) -> list[Command]:
        commands, keys = [*self.own_commands(), *self.settings_command()], self.keys
        if (self._message if self._message.display else self.side_message).is_cut_short:
            commands.append(self._show_all)
        menu = "List what can be done now"
        return [
            *commands,
            Command(keys["redraw"], "Redraw", self.go.repaint, "Draw the whole screen again"),
            Command(keys["menu"], "Menu", self._show_menu, menu, in_footer=True),
            Command(keys["help"], "Help", self._show_help, "Rules and keys", in_footer=True),
            Command(keys["quit"], "Quit", self.app.exit, "Leave; ^c does too", in_footer=True),
        ]

    def takes_as_text(self, press: Press) -> bool:
        return False

    def command_for(self, press: Press) -> Command | None:
        if self.takes_as_text(press):
            return None
        return next((command for command in self.commands() if press.means(command.key)), None)

    def press(self, press: Press) -> None:
        """What cannot be seen is not to be changed."""
        if not self.has_class("too-small"):
            self.press_in_view(press)

    def press_in_view(self, press: Press) -> None:
        if command := self.command_for(press):
            command.answer(press)
        else:
            self.press_other(press)

    def acts_on(self, press: Press) -> bool:
        return not press.steers

    def redraw(self) -> None:
        for rows in self._rows:
            rows.redraw()

    def put_message_aside(self, aside: bool) -> None:
        self._message.display, self.side_message.display = not aside, aside

    def say(self, notice: StatusMessage | None) -> None:
        self.notice = notice
        self.redraw()

    def _lay_out(self, size: Size) -> None:
        fits = any(holds(size, needed) for needed in self.sizes_needed())
        self.set_class(not fits, "too-small")
        self.arrange_for(size)

    def _too_small(self, width: int, height: int) -> list[Row]:
        needed = " or ".join(f"{size.width}x{size.height}" for size in self.sizes_needed())
        text = f"Stonehall needs {needed}. This window is too small: {width}x{height}."
        advice = "Enlarge it, or quit with ^c: nothing is lost. --plain fits any window."
        if self.go.lobby:
            advice = "Enlarge it. A game against another guest goes on meanwhile."
        rows = [*wrapped(text, width, palette.ACCENT), *wrapped(advice, width, palette.PLAIN)]
        return [*[()] * ((height - len(rows)) // 2), *rows]

    def _header(self, width: int, height: int) -> list[Row]:
        heading = f"   {self.heading()}"
        right = self.corner(width - len(_NAME + heading) - 1)
        if self.alert():
            right = [Span(f" {self.alert()} ", palette.WARNING)]
        room = width - len(_NAME) - sum(len(span.text) for span in right) - 1
        return [spread([Span(_NAME, palette.ACCENT), Span(fitted(heading, room))], right, width)]

    def _show_menu(self) -> None:
        offered = [
            replace(command, label=f"{command.label:15}")
            for command in self.commands()
            if command.applies and command.run != self._show_menu
        ]
        self.app.push_screen(Question("Menu", "", [*offered, CANCEL], chosen=-1))

    def _show_help(self) -> None:
        keys = self.other_keys() + [(it.key_name, it.help) for it in self.commands() if it.key]
        text = partial(help_rows, self.explanation(), keys)
        self.app.push_screen(Reading("Help", text, self.keys["help"]))

    def _show_whole_message(self) -> None:
        text = notice.text if (notice := self.message()) else ""
        rows = partial(wrapped, text, style=palette.PLAIN)
        self.app.push_screen(Reading("Message", rows, self.keys["message"]))
