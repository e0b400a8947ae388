"""Starting a front end: the screens, or plain mode."""

import io
import os
import shlex
import shutil
import sys
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from core.errors import StonehallError
from core.files.folders import Folders
from core.game.game import Game
from core.rules.actions import Action
from core.rules.notation import write_action, write_position
from core.rules.position import Colour
from core.storage.user_data import UserData
from tui.cli.output import complain
from tui.terminal.environment import over_ssh
from tui.terminal.look import Look

if TYPE_CHECKING:
    from core.records.record import Record
    from tui.app import StonehallApp


def launch_default(plain: bool) -> None:
    """With no game named: an unfinished one is offered, or else a new one."""
    home = UserData(Folders.of_user())
    if not (plain or is_dumb_terminal()):
        launch(home)
        return
    for problem in home.settings.problems:
        complain(problem)
    lineup = home.settings.lineup(home.settings.word("play.game"))
    launch_plain(home, Game.replay(lineup.new_setup()), lambda old: True)


def launch(
    home: UserData, first: "Game | Record | None" = None, remarks: Iterable[str] = ()
) -> None:
    if not all(os.isatty(stream) for stream in (0, 1, 2)):
        raise StonehallError(_no_terminal_reason())

    from tui.app import StonehallApp

    prepare_terminal(app := StonehallApp(home, first, remarks), home)
    app.run()
    print(unsaved_games_message(app.unsaved_games), end="", file=sys.stderr)
    sys.exit(app.return_code or 0)


def prepare_terminal(app: "StonehallApp", home: UserData) -> None:
    from tui.terminal.exits import exit_on_signals

    if isinstance(sys.__stderr__, io.TextIOWrapper) and not Look.of(home.settings).ascii_only:
        sys.__stderr__.reconfigure(encoding="utf-8", errors="replace")  # Whatever the locale says.
    exit_on_signals(lambda: unsaved_games_message(app.unsaved_games))


def is_dumb_terminal() -> bool:
    return os.environ.get("TERM") == "dumb" and os.isatty(0)


def launch_plain(home: UserData, new_game: Game, may_resume: Callable[[Game], bool]) -> None:
    import asyncio

    from tui.plain.session import PlainSession

    session = PlainSession(home)
    try:
        asyncio.run(session.run(new_game, may_resume))
    finally:
        print(unsaved_games_message(session.unsaved_games), end="", file=sys.stderr)


def _no_terminal_reason() -> str:
    # Without a terminal, the shell reads no profile, so a full path may have been needed.
    program = "stonehall" if shutil.which("stonehall") else sys.argv[0]
    command = shlex.join([program, *sys.argv[1:]])
    if command != " ".join([program, *sys.argv[1:]]):
        command = f'"{command}"'  # It goes through two shells.
    plain = "To play line by line, add --plain."
    if over_ssh() and not os.environ.get("SSH_TTY"):
        return f"playing needs a terminal, so give ssh its -t:\n  ssh -t HOST {command}\n{plain}"
    return (
        "playing needs a terminal, and input or output here is not one. "
        f"Over SSH, use 'ssh -t'. {plain}"
    )


def unsaved_games_message(unsaved: Iterable[Game]) -> str:
    """Where the disk has failed, the terminal is the one place left to keep a game."""
    return "".join(
        f"This game could not be saved. To go on with it:\n  {shlex.join(_command_for(game))}\n"
        for game in unsaved
    )


def _command_for(game: Game) -> list[str]:
    rules, setup = game.rules, game.setup
    black, white = (game.rewound_to(0).player_of(colour).name for colour in Colour)
    command = ["stonehall", "play", rules.name, "--black", black, "--white", white]
    command += [word for name, value in rules.chosen.items() for word in (f"--{name}", value)]
    if setup.start != rules.start:
        command += ["--position", write_position(rules.grid, setup.start)]
    actions = (entry.action for entry in game.history if isinstance(entry.action, Action))
    return [*command, "--moves", " ".join(write_action(rules.grid, it) for it in actions)]
