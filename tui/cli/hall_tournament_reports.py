"""`stonehall hall tournament list`, `standings`, `pairings` and `export`, which change nothing."""

import sys
from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

import click

from core.errors import StonehallError
from core.game.document import Document
from core.hall.ratings.results import Results
from core.hall.tournaments.export import (
    PAIRING_KEYS,
    STANDING_KEYS,
    as_record,
    formats_for,
    pairing_data,
    recorded_games,
    standing_data,
    write_csv,
)
from core.hall.tournaments.reasons import TournamentRefusal
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import Pairing, Tournament
from core.hall.tournaments.view import TournamentListing, named_pairing, named_standings
from core.records.writing import FORMATS
from tui.cli.hall_folder import HallFolder, open_hall
from tui.cli.help import help_text
from tui.cli.output import complain, json_option, say, say_json
from tui.i18n import _
from tui.wording.tournaments import standings_table, word_listing, word_pairing, word_round

Command = Callable[..., None]
_COMMAND = "stonehall hall tournament"

csv_option = click.option("--csv", "as_csv", is_flag=True, help=_("Print CSV, in UTF-8."))


def round_option(text: str) -> Callable[[Command], Command]:
    return click.option("--round", type=click.IntRange(min=1), metavar="N", help=text)


def with_tournament(command: Command) -> Command:
    """Give a command the hall's `folder`, and the `tournament` that its first argument names."""

    @wraps(command)
    def with_found(tournament: str, **others: Any) -> None:
        folder = open_hall()
        command(folder, TournamentStore(folder.club.file).find(tournament), **others)

    return click.argument("tournament")(with_found)


def pairings_in(tournament: Tournament, round: int) -> list[Pairing]:
    """Return a round's pairings, or raise `StonehallError` if it has none."""
    if not 0 < round <= tournament.round:
        raise StonehallError(TournamentRefusal.NO_SUCH_ROUND(round=round or 1))
    return tournament.pairings_in(round)


def print_listing(tournament: Tournament, as_json: bool = False) -> None:
    listing, plan = TournamentListing.of(tournament), tournament.plan
    if not as_json:
        say(f"{listing.number}. {word_listing(listing)}")
        return
    say_json(
        {
            "number": listing.number,
            "name": plan.name,
            "game": plan.terms.rules.name,
            "system": plan.system.value,
            "stage": listing.stage.value,
            "round": listing.round,
            "rounds": plan.rounds,
            "players": listing.players,
        }
    )


@click.command("list", help=help_text(_("List the tournaments."), examples=[f"{_COMMAND} list"]))
@json_option
def list_tournaments(as_json: bool) -> None:
    store = TournamentStore(open_hall().club.file)
    numbers = list(store.versions())
    for number in numbers:
        print_listing(store.get(number), as_json)
    if not (numbers or as_json):
        say(_("There has been no tournament yet."))


@click.command(
    help=help_text(
        _("Print the standings, or who has joined."),
        examples=[f"{_COMMAND} standings Spring", f"{_COMMAND} standings 1 --csv > spring.csv"],
    )
)
@with_tournament
@csv_option
@json_option
def standings(folder: HallFolder, tournament: Tournament, as_csv: bool, as_json: bool) -> None:
    rows = named_standings(tournament, folder.register.name_of)
    if as_csv or as_json:
        _print_data(STANDING_KEYS, list(map(standing_data, rows)), as_csv, as_json)
        return
    print_listing(tournament)
    for line in standings_table(rows) if rows else ():
        say(line)


@click.command(
    help=help_text(
        _("Print who plays whom, and the scores."),
        examples=[f"{_COMMAND} pairings Spring", f"{_COMMAND} pairings Spring --round 2 --csv"],
    )
)
@with_tournament
@round_option(_("By default, all so far."))
@csv_option
@json_option
def pairings(
    folder: HallFolder, tournament: Tournament, round: int | None, as_csv: bool, as_json: bool
) -> None:
    chosen = pairings_in(tournament, round) if round else tournament.pairings
    named = [named_pairing(pairing, folder.register.name_of) for pairing in chosen]
    if as_csv or as_json:
        _print_data(PAIRING_KEYS, list(map(pairing_data, named)), as_csv, as_json)
        return
    print_listing(tournament)
    for number in sorted({pairing.round for pairing in named}):
        say(word_round(number))
        for pairing in named:
            if pairing.round == number:
                say(f"  {word_pairing(pairing)}")


@click.command(
    help=help_text(
        _("Write the games to standard output."),
        examples=[f"{_COMMAND} export Spring > spring.pgn", f"{_COMMAND} export Spring --to sgf"],
    )
)
@with_tournament
@click.option(
    "--to",
    "name",
    type=click.Choice([file_format.name for file_format in formats_for(None)]),
    default="pgn",
    help=_("The format. Default: pgn."),
)
def export(folder: HallFolder, tournament: Tournament, name: str) -> None:
    results, name_of = Results(folder.club.file), folder.register.name_of
    count = 0
    for pairing, save in recorded_games(tournament.pairings, results, name_of):
        record = as_record(tournament.plan.name, pairing.round, save)
        sys.stdout.buffer.write(FORMATS[name].write(record).encode())
        count += 1
    sys.stdout.flush()
    if not count:
        complain(_("No game has been played yet."))


def _print_data(keys: Sequence[str], rows: list[Document], as_csv: bool, as_json: bool) -> None:
    if as_csv and as_json:
        raise click.UsageError(_("Give either --csv or --json."))
    if as_csv:
        click.echo(write_csv(keys, rows).encode(), nl=False)
        return
    for row in rows:
        say_json(row)
