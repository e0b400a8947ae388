"""The title of the terminal's window.

Private to Textual: `_driver`, since it has no way to set a title, or to write a sequence.
"""

from typing import TYPE_CHECKING, Any

from core.files.text import printable

if TYPE_CHECKING:  # A hall's server imports this module, and needs no Textual.
    from textual.app import App

#: These put the title on the terminal's stack, and take it back from there.
SAVE_TITLE, RESTORE_TITLE = "\x1b[22;2t", "\x1b[23;2t"


def set_window_title(app: "App[Any]", title: str) -> None:
    if app._driver and not app.is_headless:
        app._driver.write(f"\x1b]2;{printable(title)}\x1b\\")
