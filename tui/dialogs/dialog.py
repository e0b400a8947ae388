"""The base of all dialogs."""

from typing import ClassVar, TypeVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import VerticalGroup
from textual.screen import ModalScreen

from tui.i18n import _
from tui.terminal.keymap import command, key_name
from tui.widgets.buttons import ButtonSpec
from tui.widgets.text import plain

Answer = TypeVar("Answer")
_LEAST_WIDTH, _LEAST_HEIGHT = 30, 10


class Dialog(ModalScreen[Answer | None]):
    """A box with a title. Esc, or a click beside it, dismisses it with None.

    A subclass yields what the box holds from `compose_body`, and calls `dismiss` with its answer.
    A screen opens it with `self.ask(dialog, then)`. Textual calls the handlers of a subclass and
    of its bases alike, so an `on_resize` needs no `super()`.
    """

    #: Whether it waits for an answer, which would be stale once the game under it has ended.
    IS_QUESTION = True
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "dismiss", show=False),
        command("redraw", "", "", action="app.redraw"),
        command("quit", "", "", action="app.quit"),
    ]
    HORIZONTAL_BREAKPOINTS = [(0, "narrow"), (50, "broad")]  # noqa: RUF012
    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: transparent;

        #box {
            width: 72;
            max-width: 100%;
            max-height: 100%;
            padding: 0 1;
            overflow-y: auto;
            background: $panel;
            border: round $accent;
            border-title-style: bold;
        }
        #text { margin-bottom: 1; }
        ButtonRow { margin-top: 1; }
        &.narrow #box { padding: 0; }
        &.too-small #box { display: none; }
    }
    """

    def __init__(self, title: str) -> None:
        super().__init__()
        self.title = title

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        with VerticalGroup(id="box") as box:
            box.border_title = plain(self.title or "")
            yield from self.compose_body()

    def on_resize(self, event: events.Resize) -> None:
        """Hide the box in a tiny window, so that the screen under it can say what is wrong."""
        width, height = event.size
        self.set_class(width < _LEAST_WIDTH or height < _LEAST_HEIGHT, "too-small")

    def on_click(self, event: events.Click) -> None:
        if event.widget is self:
            self.dismiss(None)


def close_button() -> ButtonSpec:
    return ButtonSpec(_("Close"), "dismiss", key_name("escape"))


def cancel_button() -> ButtonSpec:
    return ButtonSpec(_("Cancel"), "dismiss", key_name("escape"))
