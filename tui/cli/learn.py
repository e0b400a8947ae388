"""`stonehall learn`."""

import click

from core.files.folders import Folders
from core.rules.games import game_named
from core.storage.user_data import UserData
from tui.cli.help import help_text
from tui.cli.launch import launch
from tui.i18n import _
from tui.language import follow_settings


@click.command(
    short_help=_("Open the lessons and puzzles."),
    help=help_text(
        _("Open the lessons and puzzles of GAME, with your progress and the next step."),
        examples=["stonehall learn", "stonehall learn renju"],
    ),
)
@click.argument("game", required=False)
def learn(game: str | None) -> None:
    name = game_named(game).name if game else None
    user_data = UserData(Folders.of_user())
    follow_settings(user_data.settings)
    launch(user_data, lambda app, status: app.to_learn(name, status))
