"""`stonehall hall tournament`: the commands that change a tournament. The server notices them."""

from collections.abc import Callable

import click

from core.errors import StonehallError
from core.game.clock import read_clock
from core.hall.games.conditions import MOST_DAYS, Conditions
from core.hall.games.terms import Terms
from core.hall.ratings.results import Results
from core.hall.tournaments.reasons import TournamentRefusal
from core.hall.tournaments.store import TournamentStore
from core.hall.tournaments.tournament import (
    DOUBLE_FORFEIT,
    MOST_PLACES,
    WIN_BY_FORFEIT,
    Entrant,
    Plan,
    Score,
    Status,
    System,
    Tournament,
)
from core.hall.tournaments.view import named_pairing
from core.players.balanced_start import require_balanced_start
from core.rules.games import game_named, rules_for
from tui.cli.game_options import with_flags
from tui.cli.hall_folder import HallFolder, open_hall
from tui.cli.hall_tournament_reports import (
    export,
    list_tournaments,
    pairings,
    pairings_in,
    print_listing,
    round_option,
    standings,
    with_tournament,
)
from tui.cli.help import help_text
from tui.cli.numbers import reject_nan
from tui.cli.output import json_option, say
from tui.i18n import _
from tui.wording.tournaments import word_pairing

_USUAL_CLOCK = "10m+5s"
_COMMAND = "stonehall hall tournament"
#: From the side of the player whom the host names.
_SCORES = {
    "win": Score(1.0, 0.0),
    "draw": Score(0.5, 0.5),
    "loss": Score(0.0, 1.0),
    "forfeit": WIN_BY_FORFEIT.reversed,
    "double-forfeit": DOUBLE_FORFEIT,
}


@click.group(
    short_help=_("Run a Swiss or a round robin."),
    no_args_is_help=False,
    help=help_text(
        _(
            "Create a tournament, let members join it in the lobby, and start it. The rounds then "
            "follow by themselves. TOURNAMENT is its name or its number."
        ),
        examples=[
            f"{_COMMAND} create Spring reversi --rounds 3",
            f"{_COMMAND} start Spring",
            f"{_COMMAND} standings Spring",
        ],
    ),
)
def tournament() -> None:
    """Group the commands below."""


tournament.add_command(list_tournaments)
tournament.add_command(standings)
tournament.add_command(pairings)
tournament.add_command(export)

rounds_option = click.option(
    "--rounds",
    type=click.IntRange(1, MOST_PLACES),
    metavar="N",
    help=_("Of a Swiss. By default, as many as it takes to find a winner."),
)


@tournament.command(
    short_help=_("Open a tournament for sign-up."),
    help=help_text(
        _("Open a tournament for sign-up."),
        _("Its games are rated, and have the clock {clock}, unless you choose otherwise.").format(
            clock=_USUAL_CLOCK
        ),
        examples=[
            f"{_COMMAND} create Spring reversi --rounds 3 --clock 5m",
            f'{_COMMAND} create "Winter league" renju --system round-robin --days 2',
        ],
    ),
)
@click.argument("name")
@click.argument("game")
@click.option(
    "--system",
    type=click.Choice([system.value for system in System]),
    default=System.SWISS.value,
    help=_("In a round robin, everyone meets everyone. Default: swiss."),
)
@rounds_option
@with_flags
@click.option(
    "--days",
    type=click.IntRange(1, MOST_DAYS),
    metavar="N",
    help=_("Play slow games, with so many days for a move."),
)
@click.option("--casual", is_flag=True, help=_("Do not rate the games."))
@click.option("--balanced", is_flag=True, help=_("Begin each game from a balanced start."))
@click.option(
    "--places",
    type=click.IntRange(2, MOST_PLACES),
    default=Plan._field_defaults["places"],
    metavar="N",
    help=_("How many may join. Default: 64."),
)
@click.option(
    "--break",
    "break_seconds",
    type=click.FloatRange(0, 7 * 24 * 3600),
    default=Plan._field_defaults["break_seconds"],
    callback=reject_nan,
    metavar="SECONDS",
    help=_("Between two rounds. Default: 30."),
)
@json_option
def create(
    name: str,
    game: str,
    system: str,
    rounds: int | None,
    days: int | None,
    casual: bool,
    balanced: bool,
    places: int,
    break_seconds: float,
    as_json: bool,
    **flags: str | None,
) -> None:
    options = {flag: text for flag, text in flags.items() if text is not None}
    if days and "clock" in options:
        raise click.UsageError(_("A slow game has no clock, so give either --days or --clock."))
    clock = None if days else read_clock(options.pop("clock", _USUAL_CLOCK))
    rules = rules_for(game_named(game).name, options)
    if balanced:
        require_balanced_start(rules)
    terms = Terms(rules, clock, None, balanced, Conditions(not casual, days or 0))
    plan = Plan(name, terms, System(system), rounds, places, break_seconds)
    created = TournamentStore(open_hall().club.file).create(plan)
    print_listing(created, as_json)
    if not as_json:
        text = _("Members can join it in the lobby. When they have, run: {command}")
        say(text.format(command=f"{_COMMAND} start {created.number}"))


@tournament.command(
    help=help_text(
        _("Close the sign-up, and begin the first round."), examples=[f"{_COMMAND} start Spring"]
    )
)
@with_tournament
@rounds_option
def start(folder: HallFolder, tournament: Tournament, rounds: int | None) -> None:
    store = TournamentStore(folder.club.file)
    print_listing(store.start(tournament.number, _rating_in(folder, tournament), rounds))


@tournament.command(
    short_help=_("Sign members up, or bring them back."),
    help=help_text(
        _("Sign members up, or bring them back."),
        _("A Swiss takes latecomers too. They begin with no points."),
        examples=[f"{_COMMAND} enter Spring Ann Bob"],
    ),
)
@with_tournament
@click.argument("names", nargs=-1, required=True)
def enter(folder: HallFolder, tournament: Tournament, names: tuple[str, ...]) -> None:
    guests, rating_of = list(map(folder.member_called, names)), _rating_in(folder, tournament)
    for guest in folder.club.accounts.banned().intersection(guests):
        raise StonehallError(TournamentRefusal.IS_BANNED(name=folder.register.name_of(guest)))
    entrants = [Entrant(guest, rating_of(guest)) for guest in guests]
    store = TournamentStore(folder.club.file)
    print_listing(store.enter(tournament.number, entrants, by_host=True))


@tournament.command(
    help=help_text(
        _("Take a member out. Their results stay."), examples=[f"{_COMMAND} withdraw Spring Bob"]
    )
)
@with_tournament
@click.argument("name")
def withdraw(folder: HallFolder, tournament: Tournament, name: str) -> None:
    guest = folder.member_called(name)
    name = folder.register.name_of(guest)
    if not tournament.status_of(guest):
        raise StonehallError(TournamentRefusal.NOT_ENTERED(name=name))
    TournamentStore(folder.club.file).withdraw(tournament.number, [guest], Status.REMOVED)
    say(_("{name} is out of {tournament}.").format(name=name, tournament=tournament.plan.name))


@tournament.command(
    short_help=_("Decide a game, or correct its score."),
    help=help_text(
        _("Decide a game, or correct its score."),
        _("The result is that of the member NAME. A game that is still in play ends so."),
        examples=[f"{_COMMAND} result Spring Ann win", f"{_COMMAND} result 1 Bob draw --round 2"],
    ),
)
@with_tournament
@click.argument("name")
@click.argument("result", type=click.Choice(list(_SCORES)))
@round_option(_("By default, the latest."))
def result(
    folder: HallFolder, tournament: Tournament, name: str, result: str, round: int | None
) -> None:
    guest, name_of = folder.member_called(name), folder.register.name_of
    round = round or tournament.round
    games = [each for each in pairings_in(tournament, round) if each.second]
    pairing = next((each for each in games if guest in each.players), None)
    if not pairing:
        raise StonehallError(TournamentRefusal.NO_GAME(name=name_of(guest), round=round))
    score = _SCORES[result] if guest == pairing.first else _SCORES[result].reversed
    TournamentStore(folder.club.file).set_score(tournament.number, pairing.id, score)
    say(word_pairing(named_pairing(pairing._replace(score=score), name_of)))


@tournament.command(
    short_help=_("End a tournament early."),
    help=help_text(
        _("End a tournament early."),
        _("Games in which both have moved can be played to their end."),
        examples=[f"{_COMMAND} cancel Spring"],
    ),
)
@with_tournament
def cancel(folder: HallFolder, tournament: Tournament) -> None:
    print_listing(TournamentStore(folder.club.file).cancel(tournament.number))


def _rating_in(folder: HallFolder, tournament: Tournament) -> Callable[[str], int]:
    """Return the function that gives a member's rating in a tournament's game."""
    results, game = Results(folder.club.file), tournament.plan.terms.rules.name
    return lambda guest: results.latest(guest, game).shown.points
