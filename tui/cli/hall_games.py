"""`stonehall hall games`."""

import sys
from datetime import UTC

import click

from core.errors import StonehallError
from core.game.setup import Seat
from core.hall.games.archive import GameArchive
from core.hall.games.game_list import ListedGame, finished_games, games_in_play
from core.hall.ratings.results import Results, seats_that_have_moved
from core.records.reasons import FormatKind
from core.records.writing import FORMATS, Format
from core.rules.names import choose_name
from core.rules.position import Colour
from core.storage.library.summary import record_of
from tui.cli.hall_folder import open_hall
from tui.cli.help import help_text
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.reasons import BadUsage
from tui.cli.table import Column, say_table
from tui.i18n import _, pgettext
from tui.places import table_place
from tui.wording.errors import word_as_clause
from tui.wording.games import word_result, word_title
from tui.wording.lobby import word_pace, word_rated
from tui.wording.records import loss_clauses
from tui.wording.text import join_list

_USUALLY_LISTED = 20


@click.command(
    short_help=_("List the games in play and the finished ones, or export them."),
    help=help_text(
        _("List the games in play, and then the latest finished ones."),
        _("With --to, write the finished games to standard output instead, the oldest first."),
        examples=[
            "stonehall hall games --member Ann",
            "stonehall hall games --to pgn > club.pgn",
        ],
    ),
)
@click.option("--member", metavar="NAME", help=_("Only this member's games."))
@click.option(
    "--last",
    type=click.IntRange(0, 10**9),
    metavar="N",
    help=_("How many finished games. Default: 20, or all with --to."),
)
@click.option(
    "--to",
    "format_name",
    metavar="FORMAT",
    help=_("One of {choices}.").format(choices=join_list(FORMATS)),
)
@json_option
def games(member: str | None, last: int | None, format_name: str | None, as_json: bool) -> None:
    if as_json and format_name is not None:
        raise StonehallError(BadUsage.NOT_TOGETHER(first="--to", second="--json"))
    folder = open_hall()
    guest = None if member is None else folder.member_called(member)
    file = folder.club.file
    archive = GameArchive(folder.path / "games", folder.register, Results(file))
    if format_name is not None:
        target = FORMATS[choose_name(format_name, FORMATS, FormatKind.TO_WRITE())]
        _export(finished_games(file, archive, guest, last)[::-1], target)
        return
    in_play = games_in_play(archive, guest)  # First, so that a game which ends now is not missed.
    finished = finished_games(file, archive, guest, _USUALLY_LISTED if last is None else last)
    ended = {game.id for game in finished}
    listed = [game for game in in_play if game.id not in ended] + finished
    if as_json:
        address = folder.club.address
        for game in listed:
            link = {"url": address.link_to(table_place(game.id))} if address.url else {}
            say_json(_as_data(game) | link)
    elif listed:
        say_table(_columns(), map(_as_row, listed))
    else:
        say(_("No games."))


def _columns() -> list[Column]:
    headings = (
        pgettext("list of games", "When"),
        pgettext("list of games", "Game"),
        pgettext("side", "Black"),
        pgettext("side", "White"),
        pgettext("list of games", "Result"),
        pgettext("list of games", "Terms"),
    )
    return list(map(Column, headings))


def _as_row(listed: ListedGame) -> tuple[str, ...]:
    game, conditions = listed.save.game, listed.conditions
    pace = word_pace(conditions.days) if conditions.is_slow else ""
    kind = word_rated(conditions)
    if game.outcome and len(seats_that_have_moved(game)) < len(Seat):
        kind = pgettext("game", "not played")
    return (
        f"{listed.save.played_at.astimezone():%Y-%m-%d %H:%M}",
        word_title(game.rules),
        *(game.player_of(colour).name for colour in Colour),
        word_result(game.outcome) if game.outcome else pgettext("result", "In play"),
        join_list((kind, pace)),
    )


def _as_data(listed: ListedGame) -> dict[str, object]:
    game, result = listed.save.game, None
    if game.outcome:
        winner = game.outcome.winner
        result = {"winner": winner.value if winner else None, "reason": game.outcome.reason}
    return {
        "id": listed.id,
        "game": game.rules.name,
        **{colour.value: game.player_of(colour).name for colour in Colour},
        "result": result,
        "rated": listed.conditions.rated,
        "days": listed.conditions.days,
        "time": listed.save.played_at.astimezone(UTC).isoformat(timespec="seconds"),
    }


def _export(finished: list[ListedGame], target: Format) -> None:
    """Write the games that the format can hold, and say once of each thing that it cannot."""
    remarks: list[str] = []
    written = 0
    for game in finished:
        record = record_of(game.save)
        try:
            sys.stdout.buffer.write(target.write(record).encode())
        except StonehallError as error:
            remarks.append(
                _("some games are left out: {reason}").format(reason=word_as_clause(error))
            )
        else:
            written += 1
            remarks += loss_clauses(target, target.lost_parts(record))
    sys.stdout.flush()
    for remark in dict.fromkeys(remarks):
        complain(_("{clause}.").format(clause=remark))
    if not written:
        raise StonehallError(_("there is no finished game to write."))
