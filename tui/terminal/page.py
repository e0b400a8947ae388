"""The browser's page, as the app sees it. `tui/web` has the server and the page itself."""

import os
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from textual.app import App

from tui.terminal.environment import PLACE_VARIABLE


class PageState(NamedTuple):
    """What the page has to know of the screen."""

    #: The colour around the screen, as `#rrggbb`.
    background: str
    #: Whether a text field has the focus. Only then does a phone show its keyboard.
    is_typing: bool
    #: How many columns a phone that is held upright is to have, or 0 for its usual number.
    columns: int = 0
    #: What is open. It stands after the `#` of the page's address, and a reload leads back there.
    place: str = ""


class Upload(NamedTuple):
    #: As the browser has sent it. It is text to show, and no path.
    name: str
    content: bytes


class Page:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        #: The place that the page's address named when the app started.
        self.first_place = os.environ.get(PLACE_VARIABLE, "")
        #: On a touch screen, the width of a column in CSS pixels. Otherwise it is 0.
        self.touch_column_pixels = 0.0
        #: Sends the server a message. The driver sets it.
        self.send: Callable[[dict[str, object]], None] = lambda message: None
        #: Returns what is to be said of unsaved games if the page closes.
        self.unsaved_message: Callable[[], str] = lambda: ""
        self._state: PageState | None = None
        self._take_upload: Callable[[Upload], object] | None = None
        self._download = BytesIO()

    def show(self, state: PageState) -> None:
        if state != self._state:
            self._state = state
            self.send({"type": "state", **state._asdict()})

    def download(self, content: bytes, name: str) -> None:
        """Have the browser save a file. An earlier one is dropped from memory, fetched or not."""
        self._download.close()
        self._download = BytesIO(content)
        self._app.deliver_binary(
            self._download,
            save_directory=Path(),
            save_filename=name,
            mime_type="application/octet-stream",
            name=str(len(content)),  # The one free field, in which the server finds the size.
        )

    def ask_for_upload(self, then: Callable[[Upload], object]) -> None:
        """Have the page ask for a file, and call `then` if the user sends one."""
        self._take_upload = then
        self.send({"type": "ask_for_upload"})

    def receive(self, upload: Upload) -> None:
        take, self._take_upload = self._take_upload, None
        if take:
            take(upload)
