"""Taking a file from a browser, on any screen."""

from collections.abc import Callable

from core.errors import StonehallError
from core.storage.importing.request import UploadedFile
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.terminal.page import Upload
from tui.wording.errors import word_error
from tui.wording.status_message import StatusMessage


def ask_for_upload(screen: BaseScreen, take: Callable[[UploadedFile], None]) -> None:
    """Have the page ask for a file. If `take` raises `StonehallError`, the screen says why."""
    app = screen.app

    def receive(upload: Upload) -> None:
        if app.screen is not screen:  # A hall has called its guest to a game.
            text = _("The file was not read, since the screen had changed. Upload it again.")
            app.main_screens[-1].say(StatusMessage(text))
            return
        try:
            take(UploadedFile.named(upload.name, upload.content))
        except StonehallError as error:
            screen.say(StatusMessage(word_error(error)))

    assert app.page
    app.page.ask_for_upload(receive)


def offer_upload(
    screen: BaseScreen,
    title: str,
    take: Callable[[UploadedFile], None],
    other_way: str,
    ask_otherwise: Callable[[], None],
) -> None:
    """In a browser, offer an upload and the way that a terminal has. Elsewhere, take that way."""
    if not screen.app.page:
        ask_otherwise()
        return
    choices: list[Choice[Callable[[], None]]] = [
        Choice(lambda: ask_for_upload(screen, take), _("Upload a file"), "1"),
        Choice(ask_otherwise, other_way, "2"),
    ]
    screen.ask(ChoiceDialog(title, choices), lambda ask: ask())
