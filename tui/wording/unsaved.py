"""The message that is left on the terminal for games that the disk would not take."""

import shlex
from collections.abc import Iterable

from core.game.game import Game
from core.rules.actions import Action
from core.rules.notation import write_action, write_position
from core.rules.position import Colour
from tui.i18n import _


def unsaved_games_message(unsaved: Iterable[Game]) -> str:
    """Return a command for each game that is not on disk, since only the terminal can keep it."""
    heading = _("This game could not be saved. To go on with it:")
    return "".join(f"{heading}\n  {shlex.join(_command_for(game))}\n" for game in unsaved)


def _command_for(game: Game) -> list[str]:
    """Return the command that goes on with this game."""
    rules, setup = game.rules, game.setup
    black, white = (game.rewound_to(0).player_of(colour).name for colour in Colour)
    command = ["stonehall", "play", rules.name, "--black", black, "--white", white]
    command += [word for name, value in rules.chosen.items() for word in (f"--{name}", value)]
    if setup.start != rules.start:
        command += ["--position", write_position(rules.grid, setup.start)]
    if setup.coached:
        command.append("--coach")
    given = game.rewound_to(setup.given_entries).move_count if setup.given_entries else 0
    command += ["--given", str(given)]
    actions = (entry.action for entry in game.history if isinstance(entry.action, Action))
    return [*command, "--moves", " ".join(write_action(rules.grid, action) for action in actions)]
