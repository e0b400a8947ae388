"""`stonehall saves`."""

import click

from core.files.folders import Folders
from core.storage.save import Save
from core.storage.unfinished import Listing
from core.storage.user_data import UserData
from tui import wording
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.positions import Answer


@click.command(short_help="List unfinished games and slots.")
@click.option("--cleared", is_flag=True, help="List the cleared games too.")
@json_option
def saves(cleared: bool, as_json: bool) -> None:
    """List unfinished games, the latest first, and then the slots.

    A file that cannot be read is named on standard error.

    \b
    Examples:
      stonehall saves
      stonehall saves --cleared --json
    """
    user_data = UserData(Folders.of_user())
    answers = _shelved("unfinished", user_data.unfinished_games.listing())
    for slot in user_data.slots.all():
        if slot.problem:
            complain(str(slot.problem))
        if slot.save:
            answers.append(_describe("slot", f"Slot {slot.number}", slot.save, slot=slot.number))
    if cleared:
        answers += _shelved("cleared", user_data.unfinished_games.cleared())
    if as_json:
        say_json([answer.data for answer in answers])
    else:
        say(
            "\n".join(answer.text for answer in answers)
            or "No unfinished games, and no slots in use."
        )


def _shelved(kind: str, listing: Listing) -> list[Answer]:
    for problem in listing.problems:
        complain(str(problem))
    answers = []
    for unfinished_game in listing.games:
        label = wording.capitalised(kind)
        label += " (open in a terminal)" * unfinished_game.open_elsewhere
        label += " (previous good version)" * unfinished_game.recovered
        facts = {"open": unfinished_game.open_elsewhere, "recovered": unfinished_game.recovered}
        answers.append(_describe(kind, label, unfinished_game.save, **facts))
    return answers


def _describe(kind: str, label: str, save: Save, **facts: object) -> Answer:
    game = save.game
    moves = [game.rules.grid.name(point) for point in game.points_played]
    return Answer(
        f"{label}: {wording.summary(game)}, {wording.when(save.played_at)}\n  {' '.join(moves)}",
        {
            "kind": kind,
            **facts,
            "game": game.rules.name,
            "players": [player.name for player in game.setup.players],
            "moves": moves,
            "played_at": save.played_at.isoformat(timespec="seconds"),
        },
    )
