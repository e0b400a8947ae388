"""`stonehall explore`."""

from contextlib import closing

import click

from core.errors import StonehallError
from core.explorer.collections import collection_named
from core.explorer.explorer import Continuation, Explorer, PositionReport
from core.files.folders import Folders
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.grid import Grid
from core.rules.notation import write_action
from core.rules.position import Colour
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.strategies.analysis import Line
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.output import json_option
from tui.cli.positions import FROM_INPUT, Answer, answer_each, position_options
from tui.i18n import _
from tui.wording.explorer import word_report


@click.command(
    short_help=_("Print what was played in a position."),
    help=help_text(
        _(
            "Print the moves that the library's games have in a position, how they scored, "
            "the book's values, and the latest games."
        ),
        _("With - for --moves or --position, it reads one a line and answers each."),
        examples=[
            'stonehall explore reversi --moves "f5 d6"',
            'stonehall explore renju --moves "h8 h9" --collection RIF --json',
            "stonehall explore gomoku --mine --colour black",
        ],
    ),
)
@game_options
@position_options
@click.option("--collection", metavar="NAME", help=_("Count only this collection's games."))
@click.option("--player", metavar="TEXT", help=_("Count only games with this in a player's name."))
@click.option(
    "--colour",
    type=click.Choice([colour.value for colour in Colour], case_sensitive=False),
    help=_("The colour that the player had, or with --mine that you had."),
)
@click.option("--mine", is_flag=True, help=_("Count only the games that were played here."))
@json_option
def explore(
    lineup: Lineup,
    settings: Settings,
    moves: str | None,
    position: str | None,
    collection: str | None,
    player: str | None,
    colour: str | None,
    mine: bool,
    as_json: bool,
) -> None:
    player = (player or "").strip()
    if mine and collection is not None:
        raise StonehallError(_("your own games are in no collection, so leave one option out."))
    if colour and not (player or mine):
        raise StonehallError(_("--colour needs --player or --mine, to say whose colour it is."))
    rules = lineup.rules
    with closing(Library(Folders.of_user())) as library:
        explorer = Explorer(library)
        library.read_all()
        if library.database_problem:
            raise StonehallError(library.database_problem)
        filter = GameFilter(
            collection=""
            if collection is None
            else collection_named(library.database, collection).name,
            own_only=mine,
            player=player,
            colour=Colour(colour) if colour else None,
        )

        def answer(game: Game) -> Answer:
            report = explorer.report(game.continued(()), filter)
            if report.problem:
                raise StonehallError(report.problem)
            gap = [""] if FROM_INPUT in (moves, position) else []
            return Answer("\n".join([*word_report(report), *gap]), _data_of(report))

        setup = Setup(rules, rules.start, (PERSON, PERSON), seed=0)
        answer_each(setup, position, moves, answer, as_json)


def _data_of(report: PositionReport) -> dict[str, object]:
    game, grid = report.game, report.game.rules.grid
    return {
        **report.results._asdict(),
        "next_stone": game.position.next_stone.value,
        "opening": game.opening or None,
        "moves": [_move_data(grid, each) | each.results._asdict() for each in report.played],
        "book_moves": [_move_data(grid, each) for each in report.only_in_book],
        "latest": [_game_data(summary) for summary in report.latest],
    }


def _move_data(grid: Grid, continuation: Continuation) -> dict[str, object]:
    return {
        "move": write_action(grid, continuation.move),
        "equivalents": [write_action(grid, move) for move in continuation.equivalents],
        "opening": str(continuation.opening) if continuation.opening else None,
        "book": _book_data(continuation.book) if continuation.book else None,
    }


def _book_data(line: Line) -> dict[str, object]:
    return {"value": round(line.value, 1), "exact": line.exact}


def _game_data(summary: GameSummary) -> dict[str, object]:
    return {
        "black": summary.black,
        "white": summary.white,
        "event": summary.event,
        "date": summary.date,
        "result": summary.winner,
        "collection": summary.collection or None,
    }
