"""`stonehall saves`."""

import click

from core.files.folders import Folders
from core.storage.save import Save
from core.storage.unfinished import Listing, UnfinishedGame
from core.storage.user_data import UserData
from tui.cli.help import help_text
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.positions import Answer
from tui.i18n import _
from tui.wording.errors import word_error
from tui.wording.games import word_summary
from tui.wording.times import word_age


@click.command(
    short_help=_("List unfinished games and slots."),
    help=help_text(
        _("List unfinished games, the latest first, and then the slots."),
        _("A file that cannot be read is named on standard error."),
        examples=[
            "stonehall saves",
            "stonehall saves --cleared --json",
        ],
    ),
)
@click.option("--cleared", is_flag=True, help=_("List the cleared games too."))
@json_option
def saves(cleared: bool, as_json: bool) -> None:
    user_data = UserData(Folders.of_user())
    answers = _answers_for(user_data.unfinished_games.listing())
    for slot in user_data.slots.all():
        if slot.problem:
            complain(word_error(slot.problem))
        if slot.save:
            label = _("Slot {number}").format(number=slot.number)
            answers.append(_describe("slot", label, slot.save, slot=slot.number))
    if cleared:
        answers += _answers_for(user_data.unfinished_games.cleared())
    if as_json:
        say_json([answer.data for answer in answers])
    elif answers:
        say("\n".join(answer.text for answer in answers))
    else:
        say(_("No unfinished games, and no slots in use."))


def _answers_for(listing: Listing) -> list[Answer]:
    """Describe a listing's games, and name its unreadable files on standard error."""
    for problem in listing.problems:
        complain(word_error(problem))
    return [
        _describe(
            "cleared" if game.cleared else "unfinished",
            _label(game),
            game.save,
            open=game.open_elsewhere,
            recovered=game.recovered,
        )
        for game in listing.games
    ]


def _label(game: UnfinishedGame) -> str:
    if game.cleared:
        return _("Cleared")
    if game.open_elsewhere and game.recovered:
        return _("Unfinished (open in a terminal) (previous good version)")
    if game.open_elsewhere:
        return _("Unfinished (open in a terminal)")
    if game.recovered:
        return _("Unfinished (previous good version)")
    return _("Unfinished")


def _describe(kind: str, label: str, save: Save, **facts: object) -> Answer:
    game = save.game
    moves = [game.rules.grid.name(point) for point in game.points_played]
    heading = _("{label}: {summary}, {when}").format(
        label=label, summary=word_summary(game), when=word_age(save.played_at)
    )
    return Answer(
        f"{heading}\n  {' '.join(moves)}",
        {
            "kind": kind,
            **facts,
            "game": game.rules.name,
            "players": [player.name for player in game.setup.players],
            "coached": game.setup.coached,
            "moves": moves,
            "played_at": save.played_at.isoformat(timespec="seconds"),
        },
    )
