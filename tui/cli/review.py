"""`stonehall review`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial

import click

from core.errors import StonehallError
from core.explorer.departures import find_known_play
from core.files.folders import Folders
from core.game.document import write_entry
from core.learn.service import LearnService
from core.players.engine_client import EngineClient, WorkerFailed
from core.players.reasons import Unavailable
from core.records.infer_rules import Hints
from core.records.record import Record
from core.records.tree_record import TreeRecord
from core.records.tree_writing import TREE_FORMATS
from core.rules.grid import Grid
from core.rules.notation import write_action
from core.storage.library.library import Library
from core.storage.library.reviews import analyst_for
from core.storage.studies.studies import Studies
from core.storage.user_data import UserData
from core.strategies.analysis import Line
from core.study.annotate import annotate
from core.study.explanations import explanation_at
from core.study.known_play import KnownPlay
from core.study.review import Review
from tui.cli.help import help_text
from tui.cli.launch import is_dumb_terminal, launch
from tui.cli.limits import read_time_option
from tui.cli.output import complain, json_option, say, say_json
from tui.cli.record_files import file_options, pick_game
from tui.i18n import _, current_language, in_language
from tui.wording.coach import word_explanation
from tui.wording.errors import word_as_clause, word_reason
from tui.wording.habits import word_habits_in_plain
from tui.wording.known_play import word_known_play
from tui.wording.notices import word_compiling
from tui.wording.records import loss_clauses
from tui.wording.review import word_mistake, word_record_matchup, word_review_summary
from tui.wording.storage import settings_problems
from tui.wording.text import capitalised
from tui.wording.values import moves_to_the_end

_RELIABLE_SECONDS = 5  # docs/performance.md says how often a mark is wrong.


@click.command(
    short_help=_("Find the mistakes in a game."),
    help=help_text(
        _("Open a game of FILE for review. It reads all that `stonehall convert` reads."),
        examples=[
            "stonehall review game.sgf",
            "stonehall review WTH_2025.wtb --number 12 --json",
            "stonehall review game.pgn --to sgf > annotated.sgf",
        ],
    ),
)
@click.option("--number", type=click.IntRange(1), metavar="N", help=_("Which game of the file."))
@click.option("--time", metavar="SECONDS", help=_("For the whole game. [default: review.time]"))
@click.option(
    "--given",
    type=click.IntRange(0),
    metavar="N",
    help=_("Judge only the moves after number N. [default: as the file says]"),
)
@click.option("--plain", is_flag=True, help=_("Print the mistakes, as it does without a terminal."))
@click.option(
    "--to",
    type=click.Choice(["sgf", "pgn"], case_sensitive=False),
    help=_("Print the game with its mistakes marked, and the better lines as variations."),
)
@json_option
@file_options
def review(
    file: str,
    hints: Hints,
    number: int | None,
    time: str | None,
    given: int | None,
    plain: bool,
    to: str | None,
    as_json: bool,
) -> None:
    if to and (as_json or plain):
        raise StonehallError(_("--to goes with neither --json nor --plain."))
    user_data = UserData(Folders.of_user())
    if time is not None:
        seconds = read_time_option(time, "review.time")
        user_data.settings = user_data.settings.with_values({"review.time": seconds})
    has_terminal = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))
    is_on_screen = has_terminal and not (plain or as_json or to or is_dumb_terminal())
    picked = pick_game(file, hints, number, with_trees=is_on_screen or bool(to))
    record = picked.record

    def remarks() -> Iterator[str]:
        yield from picked.remarks()
        if time is not None and seconds < _RELIABLE_SECONDS:
            yield _("in so short a time, a review misses mistakes and marks some good moves.")

    if given is not None:
        record = replace(record, game=record.game.given_up_to(given))
    if is_on_screen:
        opened = Studies(user_data.folders).for_review(record, picked.tree)
        launch(user_data, opened, lambda: map(capitalised, remarks()))
    for remark in (*settings_problems(user_data.settings), *remarks()):
        complain(remark)
    found = asyncio.run(_analyse(record, user_data))
    if to:
        _write_annotated(picked.tree or TreeRecord.of_record(record), record, found, to)
        return
    known_play = _known_play(record, user_data.folders)
    if as_json:
        for move in _moves_of(record, found, known_play):
            say_json(move)
    else:
        lines = [
            word_record_matchup(record),
            *word_review_summary(record, found),
            *word_known_play(known_play, record.game),
            *(word_mistake(found, at) for at in found.marked()),
            *_habit_lines(found, user_data),
        ]
        say("\n".join(lines))


def _known_play(record: Record, folders: Folders) -> KnownPlay | None:
    with closing(Library(folders)) as library:
        known_play = asyncio.run(find_known_play(library, record))
        if library.database_problem:
            complain(word_reason(library.database_problem))
    return known_play


def _habit_lines(found: Review, user_data: UserData) -> list[str]:
    folders, command = user_data.folders, f"stonehall learn {found.game.rules.name} --plain"
    learn_service = LearnService(
        folders, user_data.settings, EngineClient(folders.logs), current_language()
    )
    with closing(learn_service):
        way_to_learn = _("To open Learn, run: {command}").format(command=command)
        return word_habits_in_plain(found, learn_service, way_to_learn)


def _write_annotated(tree: TreeRecord, played: Record, found: Review, format_name: str) -> None:
    annotate(tree.tree, found, with_comments=True, reason_at=partial(_reason_in_english, found))
    target = TREE_FORMATS[format_name]
    click.echo(target.write(tree, played), nl=False)
    for clause in loss_clauses(target, target.lost_parts(tree, played)):
        complain(_("{clause}.").format(clause=clause))


def _reason_in_english(review: Review, at: int) -> str:
    """Return the coach's sentence on a move, for a file or a program. It is empty without one."""
    explanation = explanation_at(review, at)
    if not explanation:
        return ""
    with in_language("en"):
        return word_explanation(explanation, review.game, addressed=False)


async def _analyse(record: Record, user_data: UserData) -> Review:
    engine_client, told = EngineClient(user_data.folders.logs), False
    analyst = analyst_for(record.game, engine_client, user_data.folders, user_data.settings)
    with click.progressbar(length=100, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

        def changed() -> None:
            nonlocal told
            if analyst.compiling and not told:
                complain(word_compiling())
                told = True
            bar.update(round(100 * analyst.progress) - bar.pos)

        try:
            await analyst.run(changed)
        except WorkerFailed as error:
            if error.reason == Unavailable.NO_NUMBA():
                raise
            raise StonehallError(
                _("the engine failed: {reason}.").format(reason=word_as_clause(error))
            ) from None
        finally:
            await engine_client.close()
    return analyst.review


def _moves_of(
    record: Record, review: Review, known_play: KnownPlay | None
) -> Iterator[dict[str, object]]:
    """Yield the JSON of each move but a forced pass. A move that is not searched has no values."""
    game, result = record.game, record.result
    turned = review.turning_point(result.winner if result else None)
    for at in game.choices:
        verdict, exemption = review.verdicts.get(at), review.exemption(at)
        line = verdict.best.actions if verdict else ()
        better = [write_action(game.rules.grid, action) for action in line]
        explanation = explanation_at(review, at)
        yield {
            "number": game.move_number(at),
            "side": review.mover(at).value,
            "move": write_entry(game.rules.grid, game.history[at]),
            "value": verdict and _rounded(verdict.played.value),
            "best": better[0] if better else None,
            "best_value": verdict and _rounded(verdict.best.value),
            "loss": verdict and _rounded(verdict.loss),
            "exact": bool(verdict and verdict.is_exact),
            "line": better,
            "wins_in": verdict and _wins_in(verdict.best),
            "mark": verdict.mark.name.lower() if verdict and verdict.mark else None,
            "fault": verdict and verdict.fault and verdict.fault.value,
            "why": explanation.why.value if explanation else None,
            "explanation": _reason_in_english(review, at) or None,
            "turning_point": at == turned,
            "exempt": exemption.value if exemption else None,
            "left_known_play": _departure_data(game.rules.grid, known_play, at),
        }


def _departure_data(grid: Grid, known_play: KnownPlay | None, at: int) -> dict[str, object] | None:
    departure = known_play.departure_at(at) if known_play else None
    if not departure:
        return None
    usual = [{"move": write_action(grid, move), "games": games} for move, games in departure.usual]
    return {"source": departure.source.value, "usual": usual}


def _rounded(value: float) -> float:
    rounded = round(value, 1)
    return int(rounded) if rounded % 1 == 0 else rounded


def _wins_in(line: Line) -> int | None:
    return moves_to_the_end(line) if line.ends_in and line.value else None
