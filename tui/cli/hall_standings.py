"""`stonehall hall standings`."""

import time
from typing import NamedTuple

import click

from core.hall.ratings.profile import Member, ShownRating, ranked
from core.hall.ratings.results import Results
from core.rules.games import GAMES, game_named
from tui.cli.hall_folder import HallFolder, open_hall
from tui.cli.help import help_text
from tui.cli.output import json_option, say, say_json
from tui.cli.table import Column, say_table
from tui.i18n import _, pgettext
from tui.wording.games import word_title


class _Standing(NamedTuple):
    name: str
    game: str
    rating: ShownRating
    deviation: int


@click.command(
    short_help=_("Print the leaderboard."),
    help=help_text(
        _("Print the members' ratings in GAME, or in every game, the best first."),
        _("A question mark says that a rating is provisional. Banned members are left out."),
        examples=["stonehall hall standings", "stonehall hall standings renju --json"],
    ),
)
@click.argument("game", required=False)
@json_option
def standings(game: str | None, as_json: bool) -> None:
    games = list(GAMES) if game is None else [game_named(game).name]
    leaderboards = _leaderboards(open_hall(), games)
    if as_json:
        say_json([_as_data(standing) for rows in leaderboards for standing in rows])
        return
    for index, rows in enumerate(leaderboards):
        if index:
            say("")
        _print_leaderboard(rows)
    if not leaderboards:
        say(_("No rated game has been played yet."))


def _leaderboards(folder: HallFolder, games: list[str]) -> list[list[_Standing]]:
    """Return the rows for each of these games in which anyone has a rating."""
    results, banned = Results(folder.club.file), folder.club.accounts.banned()
    guests = {name: guest for guest, name in folder.register.names.items() if guest not in banned}
    members = [Member(name, results.ratings_of(guest)) for name, guest in guests.items()]

    def standing(member: Member, game: str) -> _Standing:
        deviation = results.latest(guests[member.name], game).at(time.time()).deviation
        return _Standing(member.name, game, member.ratings[game], round(deviation))

    leaderboards = ([standing(member, game) for member in ranked(members, game)] for game in games)
    return [rows for rows in leaderboards if rows]


def _as_data(standing: _Standing) -> dict[str, object]:
    return {
        "name": standing.name,
        "game": standing.game,
        "rating": standing.rating.points,
        "games": standing.rating.games,
        "deviation": standing.deviation,
        "provisional": standing.rating.is_provisional,
    }


def _print_leaderboard(rows: list[_Standing]) -> None:
    columns = [
        Column(pgettext("leaderboard", "Place"), is_number=True),
        Column(pgettext("leaderboard", "Name")),
        Column(pgettext("leaderboard", "Rating")),
        Column(pgettext("leaderboard", "Deviation"), is_number=True),
        Column(pgettext("leaderboard", "Games"), is_number=True),
    ]
    say(word_title(GAMES[rows[0].game]))
    say_table(
        columns,
        (
            (place, row.name, row.rating, row.deviation, row.rating.games)
            for place, row in enumerate(rows, 1)
        ),
    )
