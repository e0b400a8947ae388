"""The options that vary a game's rules."""

from collections.abc import Callable
from dataclasses import replace
from functools import wraps
from typing import Any

import click

from core.files.folders import Folders
from core.game.clock import read_clock
from core.rules.games import game_named, rules_for
from core.storage.settings.file import load_settings
from tui.cli.output import complain
from tui.i18n import _
from tui.wording.storage import settings_problems

FLAGS = {
    "size": ("N|WxH", _("The board of gomoku or tictactoe.")),
    "win": ("K", _("How many in a row win tictactoe.")),
    "rule": ("freestyle|standard", _("Whether more than five win gomoku.")),
    "opening": (
        "NAME",
        _("free, centre, swap, swap2, rif, yamaguchi, soosorv-8, taraguchi-10, or one of 26."),
    ),
    "fouls": ("block|lose|claim", _("What a foul means in renju.")),
    "clock": ("15m[+5s]", _("Each side's time, and its increment.")),
}


def game_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command GAME and its flags as one `lineup`, laid over the `settings`."""

    @wraps(command)
    def with_lineup(game: str, **others: Any) -> None:
        flags = {name: others.pop(name) for name in FLAGS}
        given = {name: value for name, value in flags.items() if value is not None}
        settings = load_settings(Folders.of_user().settings)
        for problem in settings_problems(settings):
            complain(problem)
        lineup = settings.lineup(game_named(game).name)
        if "clock" in given:
            lineup = replace(lineup, clock=read_clock(given.pop("clock")))
        rules = rules_for(lineup.rules.name, {**lineup.rules.chosen, **given})
        command(lineup=lineup.with_rules(rules), settings=settings, **others)

    return click.argument("game")(with_flags(with_lineup))


def with_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command each of `FLAGS`, as text or None."""
    for name, (metavar, text) in reversed(FLAGS.items()):
        command = click.option(f"--{name}", metavar=metavar, help=text)(command)
    return command
