"""A dialog that asks yes or no."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from tui.dialogs.dialog import Dialog
from tui.i18n import _
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.text import TextLabel, plain


class ConfirmDialog(Dialog[bool]):
    """Dismisses with True for yes. No has the focus, so that a stray Enter changes nothing."""

    AUTO_FOCUS = "ActionButton:last-of-type"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "dismiss(True)", show=False),
        Binding("n", "dismiss", show=False),
        Binding("left,up", "app.focus_previous", show=False),
        Binding("right,down", "app.focus_next", show=False),
    ]

    def __init__(self, title: str, text: str, yes: str) -> None:
        super().__init__(title)
        self._text, self._yes = text, yes

    def compose_body(self) -> ComposeResult:
        yield TextLabel(plain(self._text))
        yield ButtonRow(
            [ButtonSpec(self._yes, "dismiss(True)", "y"), ButtonSpec(_("No"), "dismiss", "n")]
        )
