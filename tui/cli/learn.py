"""`stonehall learn`."""

import sys
from pathlib import Path

import click

from core.files.folders import Folders
from core.rules.games import game_named
from core.storage.user_data import UserData
from tui.cli.help import help_text
from tui.cli.launch import is_dumb_terminal, launch, launch_plain_learn
from tui.cli.output import plain_option
from tui.i18n import _
from tui.language import follow_settings


@click.command(
    short_help=_("Open the lessons and puzzles."),
    help=help_text(
        _("Open the lessons and puzzles of GAME, with your progress and the next step."),
        _(
            "With --check, read a lesson that you have written, and have the engine confirm its "
            "answers. The status is 1 if it disagrees."
        ),
        examples=[
            "stonehall learn",
            "stonehall learn renju",
            "stonehall learn reversi --plain",
            "stonehall learn --check forks.toml",
        ],
    ),
)
@click.argument("game", required=False)
@plain_option
@click.option("--check", metavar="FILE", help=_("Check a lesson's file."))
def learn(game: str | None, plain: bool, check: str | None) -> None:
    if check is not None:
        from tui.cli.check_lesson import check_lesson

        if game or plain:
            raise click.UsageError(_("--check takes only a file, which names its own games."))
        sys.exit(0 if check_lesson(Path(check)) else 1)
    name = game_named(game).name if game else None
    user_data = UserData(Folders.of_user())
    follow_settings(user_data.settings)
    if not (plain or is_dumb_terminal()):
        launch(user_data, lambda app, status: app.to_learn(name, status))
    launch_plain_learn(user_data, name or user_data.settings.word("play.game"))
