"""Starting a front end: the screens, or plain mode."""

import io
import os
import shlex
import shutil
import sys
import threading
from collections.abc import Callable, Coroutine
from typing import TYPE_CHECKING

from core.errors import Reason, StonehallError
from core.files.folders import Folders
from core.game.game import Game
from core.players.balanced_start import new_game
from core.storage.studies.folders import is_any_left_open
from core.storage.user_data import UserData
from tui.cli.reasons import BadUsage
from tui.i18n import _
from tui.language import follow_settings
from tui.terminal.environment import has_other_driver, over_ssh
from tui.wording.status_message import Wording
from tui.wording.storage import settings_problems
from tui.wording.unsaved import unsaved_games_message

if TYPE_CHECKING:
    from core.storage.studies.studies import OpenedStudy
    from tui.app import Opener, StonehallApp
    from tui.plain.main_loop import PlainMode

_LEFTOVERS_DELAY = 1.0  # Seconds.


def launch_default(plain: bool) -> None:
    """Start with no game named, by offering an unfinished one or else a new one."""
    user_data = UserData(Folders.of_user())
    follow_settings(user_data.settings)
    if not (plain or is_dumb_terminal()):
        launch(user_data)
        return
    from tui.cli.output import complain

    for problem in settings_problems(user_data.settings):
        complain(problem)
    if is_any_left_open(user_data.folders):
        complain(_("a study was left open. To go on with it: stonehall study --plain"))
    lineup = user_data.settings.lineup(user_data.settings.word("play.game"))
    launch_plain(user_data, new_game(lineup.new_setup()), lambda old: True)


def launch(
    user_data: UserData,
    first: "Game | OpenedStudy | Opener | None" = None,
    remarks: Wording = tuple,
) -> None:
    """Run the full-screen app, at `first` if that is given, and exit with its status."""
    require_terminal()

    from tui.terminal.early_import import import_textual_app

    import_textual_app()
    from tui.app import StonehallApp

    app = StonehallApp(user_data, first, remarks)
    prepare_terminal(app, user_data)
    _delete_leftovers_soon(user_data.folders)
    app.run()
    print(unsaved_message(app), end="", file=sys.stderr)
    sys.exit(app.return_code or 0)


def require_terminal() -> None:
    """Raise `StonehallError` unless the screens can be shown."""
    if not (has_other_driver() or all(os.isatty(stream) for stream in (0, 1, 2))):
        raise StonehallError(_no_terminal_reason())


def _delete_leftovers_soon(folders: Folders) -> None:
    """Delete what killed processes have left, in a thread, and not before the first frame."""

    def delete() -> None:
        from core.storage.leftovers import delete_leftovers

        delete_leftovers(folders)

    timer = threading.Timer(_LEFTOVERS_DELAY, delete)
    timer.daemon = True
    timer.start()


def prepare_terminal(app: "StonehallApp", user_data: UserData) -> None:
    """Set the encoding of the app's output, and how signals end it."""
    from tui.terminal.exits import exit_on_signals

    if isinstance(sys.__stderr__, io.TextIOWrapper) and not app.profile.ascii_only:
        sys.__stderr__.reconfigure(encoding="utf-8", errors="replace")  # Whatever the locale says.
    if app.page:
        app.page.unsaved_message = lambda: unsaved_message(app)
    elif not has_other_driver():
        exit_on_signals(lambda: unsaved_message(app))


def is_dumb_terminal() -> bool:
    return os.environ.get("TERM") == "dumb" and os.isatty(0)


def launch_plain(user_data: UserData, game: Game, may_resume: Callable[[Game], bool]) -> None:
    """Run plain mode."""
    _run_plain(user_data, lambda session: session.run(game, may_resume))


def launch_plain_learn(user_data: UserData, game: str, first_command: str = "") -> None:
    """Run a game's lessons and puzzles in plain mode."""
    from tui.cli.output import complain

    for problem in settings_problems(user_data.settings):
        complain(problem)
    _run_plain(user_data, lambda session: session.run_learn(game, first_command))


def _run_plain(
    user_data: UserData, run: "Callable[[PlainMode], Coroutine[None, None, None]]"
) -> None:
    import asyncio

    from core.storage.leftovers import delete_leftovers
    from tui.plain.main_loop import PlainMode

    delete_leftovers(user_data.folders)
    session = PlainMode(user_data)
    try:
        asyncio.run(run(session))
    finally:
        print(unsaved_games_message(session.unsaved_games), end="", file=sys.stderr)


def launch_plain_study(user_data: UserData, opened: "OpenedStudy") -> None:
    """Run a study in plain mode."""
    from core.storage.leftovers import delete_leftovers
    from tui.plain.study_session import run_study

    delete_leftovers(user_data.folders)
    run_study(user_data, *opened)


def _no_terminal_reason() -> Reason:
    # Without a terminal, the shell reads no profile, so a full path may have been needed.
    program = "stonehall" if shutil.which("stonehall") else sys.argv[0]
    command = shlex.join([program, *sys.argv[1:]])
    if command != " ".join([program, *sys.argv[1:]]):
        command = f'"{command}"'  # It goes through two shells.
    if over_ssh() and not os.environ.get("SSH_TTY"):
        return BadUsage.SSH_WITHOUT_TERMINAL(command=command)
    return BadUsage.NO_TERMINAL()


def unsaved_message(app: "StonehallApp") -> str:
    """Return what the user needs in order to go on with all that the disk would not take."""
    message = unsaved_games_message(app.unsaved_games)
    for document in app.unsaved_studies:
        from tui.cli.unsaved_study import rescue

        message += rescue(document)
    return message
