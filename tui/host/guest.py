"""A guest's process. It runs in their home, for their terminal or page, with a link to the hall."""

import asyncio
import gc
import os
import socket
import sys
import traceback
from contextlib import suppress
from pathlib import Path

from core.files.confinement import confine
from core.files.folders import Folders
from core.files.priority import lower_priority
from core.hall.client.client import HallClient
from core.hall.link import Link
from core.storage.leftovers import delete_leftovers
from core.storage.library.club_names import CLUB_GAMES_FILE
from core.storage.user_data import UserData
from tui.cli.launch import is_dumb_terminal, prepare_terminal, unsaved_message
from tui.language import follow_settings

#: They are relative, so that no message shows a path of the host.
_FOLDERS = Folders.under(Path())._replace(club_games=Path("..", "..", CLUB_GAMES_FILE))
_GC_THRESHOLDS = (700, 2, 2)  # Sooner than Python's, since a guest's garbage is the hall's memory.


async def _run(link: socket.socket, largest: tuple[int, int]) -> None:
    user_data = UserData(_FOLDERS)
    follow_settings(user_data.settings)
    client = await HallClient.over(await Link.over(link), user_data)
    if is_dumb_terminal():
        await _run_plain_mode(user_data, client)
    else:
        await _run_screens(user_data, client, largest)


async def _run_screens(user_data: UserData, client: HallClient, largest: tuple[int, int]) -> None:
    from tui.host.guest_app import GuestApp

    app = GuestApp(user_data, client, largest)
    prepare_terminal(app, user_data)
    app.collects_closed_screens = True
    await app.run_async()
    print(unsaved_message(app), end="", file=sys.stderr)
    if app.failure:
        raise app.failure


async def _run_plain_mode(user_data: UserData, client: HallClient) -> None:
    from tui.plain.hall.guest_mode import GuestMode
    from tui.plain.hall.line_editor import LineEditor

    editor = LineEditor(sys.stdin.encoding)
    with editor.reading_the_terminal():
        await GuestMode(user_data, client, editor).visit()


def main(link: int, megabytes: float, largest: tuple[int, int]) -> None:
    """Confine this process, and run the app. `link` is the descriptor of the hall's socket."""
    lower_priority()  # Every move passes through the server, which must not wait for a screen.
    gc.set_threshold(*_GC_THRESHOLDS)
    delete_leftovers(_FOLDERS)
    confine(_FOLDERS.data, megabytes, _FOLDERS.club_games)
    try:
        asyncio.run(_run(socket.socket(fileno=link), largest))
    except Exception:  # The report is for the host, and not for the guest.
        with suppress(OSError):
            _FOLDERS.logs.mkdir(exist_ok=True)
            (_FOLDERS.logs / "crash.log").write_text(traceback.format_exc())
        os._exit(1)
