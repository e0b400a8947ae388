"""`stonehall library list`."""

import sys
from contextlib import closing
from dataclasses import replace

import click

from core.errors import N_, StonehallError
from core.explorer.collections import collection_named
from core.files.folders import Folders
from core.records import json_lines
from core.rules.games import GAMES, game_named
from core.rules.position import Colour
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON, GameSummary
from tui.cli.help import help_text
from tui.cli.output import complain, json_option, say
from tui.i18n import _
from tui.library.filters import read_years
from tui.wording.errors import word_error
from tui.wording.games import word_title
from tui.wording.players import word_versus
from tui.wording.text import join_list

_RESULTS = {
    Colour.BLACK.value: N_("Black won"),
    Colour.WHITE.value: N_("White won"),
    DRAWN: N_("A draw"),
    UNFINISHED: N_("No result"),
}


@click.command(
    "list",
    short_help=_("List games, your own and imported ones."),
    help=help_text(
        _("List games, your own and imported ones, the latest first."),
        _("With --json, each is a line as convert writes it."),
        examples=[
            "stonehall library list --player tastet --year 1990-1995",
            "stonehall library list --mine --result lost --json",
        ],
    ),
)
@click.option("--collection", metavar="NAME", help=_("Only this collection's games."))
@click.option("--mine", is_flag=True, help=_("Only the games that were played here."))
@click.option(
    "--game", metavar="GAME", help=_("One of {choices}.").format(choices=join_list(GAMES))
)
@click.option("--player", metavar="TEXT", default="", help=_("Part of a player's name."))
@click.option(
    "--colour",
    type=click.Choice([colour.value for colour in Colour], case_sensitive=False),
    help=_("The colour that the player had, or with --mine that you had."),
)
@click.option("--event", metavar="TEXT", default="", help=_("Part of the event's name."))
@click.option("--opening", metavar="TEXT", default="", help=_("Part of its English name."))
@click.option("--year", metavar="YEAR[-YEAR]", help=_("A year, or the first and the last."))
@click.option(
    "--result",
    type=click.Choice([*_RESULTS, WON, LOST], case_sensitive=False),
    help=_("The last two are as the player saw it, or else as you did."),
)
@json_option
def list_games(
    collection: str | None,
    mine: bool,
    game: str | None,
    player: str,
    colour: str | None,
    event: str,
    opening: str,
    year: str | None,
    result: str | None,
    as_json: bool,
) -> None:
    if mine and collection is not None:
        raise StonehallError(_("your own games are in no collection, so leave one option out."))
    if colour and not (player.strip() or mine):
        raise StonehallError(_("--colour needs --player or --mine, to say whose colour it is."))
    wanted = GameFilter(
        game="" if game is None else game_named(game).name,
        own_only=mine,
        player=player.strip(),
        colour=Colour(colour) if colour else None,
        event=event.strip(),
        opening=opening.strip(),
        years=read_years(year or ""),
        result=result or "",
    )
    with closing(Library(Folders.of_user())) as library:
        if collection is not None:
            wanted = replace(wanted, collection=collection_named(library.database, collection).name)
        library.read_all()
        listed = sum(_print(library, summary, as_json) for summary in library.stream(wanted))
        sys.stdout.flush()
        if library.database_problem and not (listed or mine):
            raise StonehallError(library.database_problem)
        for problem in library.problems:
            complain(word_error(problem))
    if not listed and not as_json:
        say(_("No games."))


def _print(library: Library, summary: GameSummary, as_json: bool) -> bool:
    """Print a game's line, and return whether the game could be read."""
    if not as_json:
        say(_line_of(summary))
        return True
    try:
        record = library.open(summary)
    except StonehallError as error:
        if not library.database.problem or summary.path:  # That one is named once, at the end.
            complain(word_error(error))
        return False
    sys.stdout.buffer.write(json_lines.write(record).encode())
    return True


def _line_of(summary: GameSummary) -> str:
    parts = (
        f"{summary.date or '?':10}",
        word_title(GAMES[summary.game]),
        word_versus(summary.black or "?", summary.white or "?"),
        _(_RESULTS[summary.winner]),
        summary.event,
        f"[{summary.collection}]" if summary.collection else "",
    )
    return "  ".join(part for part in parts if part)
