"""What the main screens share: a header, a message line and a footer around their body."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, TypeVar, final

from textual import events
from textual.app import ComposeResult
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget

from tui.i18n import _
from tui.terminal.compositor import render_only_changed_lines
from tui.terminal.environment import on_touch_screen
from tui.terminal.footer import KeyFooter
from tui.widgets.geometry import has_room_for
from tui.widgets.message_line import MessageLine
from tui.widgets.text import TextLabel, lines, plain
from tui.wording.status_message import StatusMessage

if TYPE_CHECKING:
    from tui.app import StonehallApp
    from tui.dialogs.dialog import Dialog

Answer = TypeVar("Answer")
_WIDTH_FOR_NAME = 60  # Columns. On a narrower phone, the heading needs the room of the app's name.
_HEIGHT_FOR_GAPS = 24  # Rows. From here on, a touch screen has a blank row between rows of buttons.


class BaseScreen(Screen[None]):
    """A subclass yields its widgets from `compose_body`, and fills them in `update_body`.

    After any change, it calls `update_view`.
    """

    OFFERS_SETTINGS = True
    #: Whether the footer's keys come a frame after the rest, for a screen that is slow to open.
    HAS_LATE_FOOTER = False
    DEFAULT_CSS = """
    BaseScreen {
        & > #header {
            height: 1;
            background: $panel;
        }
        & > #header > #heading {
            width: 1fr;
            height: 1;
            text-wrap: nowrap;
            text-overflow: ellipsis;
        }
        & > #header > ActionButton { margin-left: 1; }
        & > #body { height: 1fr; }
        & > #too-small {
            display: none;
            dock: top;
            layer: too-small;
            height: 100%;
            content-align: left middle;
            background: $background;
        }
        &.too-small > #too-small { display: block; }
        &.spaced ButtonRow { grid-gutter: 1 1; }
    }
    """

    # The stock one has the whole screen painted again at each change of the focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    if TYPE_CHECKING:
        app: StonehallApp

    def __init__(self, status: StatusMessage | None = None) -> None:
        super().__init__()
        render_only_changed_lines(self)
        self.set_class(on_touch_screen(), "touch", update=False)
        #: The latest thing that the screen has said.
        self.status = status
        self.preferences = self.app.preferences
        self.message_line = MessageLine(self.preferences.key_of("message"))
        self._heading, self._too_small = TextLabel(id="heading"), TextLabel(id="too-small")
        self._is_composed, self._window = False, Size()
        self._holds_updates = False
        self._wanted_game: str | None = None

    @property
    def is_heading_cut_short(self) -> bool:
        """Whether the header lacks room for the heading. The help then begins with it."""
        return self._heading_line().cell_length > self._heading.size.width

    @property
    def columns_beside_heading(self) -> int:
        """How much of the header the whole heading leaves free."""
        return self._window.width - self._heading_line().cell_length

    def heading(self) -> str:
        """Return what follows the app's name in the header."""
        raise NotImplementedError

    def wanted_game(self) -> str | None:
        """Return the name of the game whose engine the user is likely to need next."""
        return None

    def compose_header(self) -> ComposeResult:
        """Yield what stands at the right end of the header."""
        yield from ()

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def update_body(self) -> None:
        """Have the body's widgets show the present state."""

    def sizes_needed(self) -> Sequence[Size]:
        """Return the least window for each of the screen's layouts."""
        return [Size(30, 12)]

    def fit_to(self, window: Size) -> None:
        """Arrange the body for a window of this size."""

    def message(self) -> StatusMessage | None:
        """Return what the message line is to show."""
        return self.status

    def help_text(self) -> Sequence[str]:
        """Return the paragraphs that the help has above the keys."""
        return ()

    def explain_refusal(self, action: str) -> None:
        """Say why an action is dimmed. This is called when its key is pressed all the same."""

    @final
    def compose(self) -> ComposeResult:
        with HorizontalGroup(id="header"):
            yield self._heading
            yield from self.compose_header()
        yield from self.compose_body()
        yield self.message_line
        yield KeyFooter(self.HAS_LATE_FOOTER)
        yield self._too_small

    def on_mount(self) -> None:
        self._is_composed = True
        self._fit(self.app.size)  # Before the first frame, which would otherwise jump.

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        event.refresh_styles = False  # They are up to date, and applying them again is slow.

    def on_unmount(self) -> None:
        self._is_composed = False

    def on_resize(self, event: events.Resize) -> None:
        if event.size != self._window:
            self._fit(event.size)

    def update_view(self) -> None:
        """Bring the header, the body, the message line and the footer up to date."""
        if self._holds_updates:
            return
        # A screen that is closing loses its widgets some turns of the loop before it is told.
        if not (self._is_composed and self.app.is_running and self in self.app.screen_stack):
            return
        self._heading.show(self._heading_line())
        self.update_body()
        self.message_line.show(self.message())
        self.call_after_refresh(self.refresh_bindings)
        game = self.wanted_game()
        if game and game != self._wanted_game:
            self._wanted_game = game
            self.call_after_refresh(self.app.precompile, game)

    @contextmanager
    def one_update(self) -> Iterator[None]:
        """Bring the view up to date once at the end, however often the block asks for that."""
        self._holds_updates = True
        try:
            yield
        finally:
            self._holds_updates = False
            self.update_view()

    def reword(self) -> None:
        """Follow a change of language. A subclass adds the texts that `update_body` leaves alone.

        A message that cannot be worded again was the answer to a key, and is dropped.
        """
        self.status = self.status.reword() if self.status and self.status.reword else None
        for footer in self.query(KeyFooter):
            footer.call_later(footer.recompose)
        for widget in self.walk_children(Widget):
            widget.refresh()
        if self._is_composed:
            self._fit(self._window)

    def say(self, status: StatusMessage | None) -> None:
        if status or self.status:
            self.status = status
            self.update_view()

    def ask(self, dialog: "Dialog[Answer]", then: Callable[[Answer], object]) -> None:
        """Open a dialog, and call `then` with its answer unless it is cancelled."""

        def answered(answer: Answer | None) -> None:
            if answer is not None:
                then(answer)

        self.app.push_screen(dialog, answered)

    def _heading_line(self) -> Content:
        if on_touch_screen() and self._window.width < _WIDTH_FOR_NAME:
            return plain(f" {self.heading()}", "bold")
        return plain(" Stonehall   ", "bold $accent") + plain(self.heading())

    def _fit(self, window: Size) -> None:
        self._window = window
        fits = any(has_room_for(window, needed) for needed in self.sizes_needed())
        self.set_class(not fits, "too-small")
        self.set_class(on_touch_screen() and window.height >= _HEIGHT_FOR_GAPS, "spaced")
        if not fits:
            self._too_small.show(self._too_small_text(window))
        self.fit_to(window)
        self.update_view()

    def _too_small_text(self, window: Size) -> Content:
        first, *others = (f"{size.width}x{size.height}" for size in self.sizes_needed())
        if others:
            text = _("Stonehall needs {size} or {other}. This window is too small: {window}.")
        else:
            text = _("Stonehall needs {size}. This window is too small: {window}.")
        text = text.format(size=first, other="".join(others), window="{}x{}".format(*window))
        advice = _("Enlarge it, or quit with ^c: nothing is lost. --plain fits any window.")
        if self.app.HAS_LOBBY:
            advice = _("Enlarge it. A game against another guest goes on meanwhile.")
        return lines(plain(text, "bold $accent"), plain(advice))
