"""Starting the app on the terminal."""

import os
import shlex
import sys
from collections.abc import Iterable

from core.errors import StonehallError
from core.game.game import Game
from core.rules.actions import Action
from core.rules.notation import write_action, write_position
from core.rules.position import Colour
from core.storage.home import Home


def launch(home: Home, first_game: Game | None = None) -> None:
    if not all(os.isatty(stream) for stream in (0, 1, 2)):
        raise StonehallError(
            "playing needs a terminal, and input or output here is not one. Over SSH, use "
            "'ssh -t'. For scripts, 'stonehall --help' lists commands that need no terminal."
        )
    if os.environ.get("TERM") == "dumb":
        raise StonehallError("playing needs a terminal that can move its cursor, but TERM is dumb.")

    from tui.app import StonehallApp
    from tui.terminal.exits import exit_on_signals

    app = StonehallApp(home, first_game)
    exit_on_signals(lambda: last_words(app.unsaved_games))
    app.run()
    print(last_words(app.unsaved_games), end="", file=sys.stderr)
    sys.exit(app.return_code or 0)


def last_words(unsaved: Iterable[Game]) -> str:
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
    actions = (entry.deed for entry in game.history if isinstance(entry.deed, Action))
    return [*command, "--moves", " ".join(write_action(rules.grid, it) for it in actions)]
