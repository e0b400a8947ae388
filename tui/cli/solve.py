"""`stonehall solve`."""

import math
from dataclasses import replace
from time import perf_counter

import click

from core.errors import StonehallError
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.players.catalogue import analysis_function_for, fours_search_for, is_row_game
from core.players.reasons import Unavailable
from core.rules.notation import write_action
from core.rules.position import Colour, Position
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.strategies.analysis import EVEN, Analysis, Line
from core.strategies.forced_win import WinBy, WinSearch
from core.strategies.strategy import Turn
from tui.cli.game_options import game_options
from tui.cli.help import help_text
from tui.cli.limits import REPORT_COMPILING, limit_options, limits_from
from tui.cli.output import json_option
from tui.cli.positions import Answer, answer_each, position_options
from tui.cli.progress import ProgressLine
from tui.i18n import _
from tui.wording.games import word_result
from tui.wording.players import word_side
from tui.wording.text import join_list, with_label, with_remark
from tui.wording.values import format_value, word_search_cost, word_value

_SECONDS_FOR_A_WIN = 10.0  # Most positions have none, and that can never be proved.
#: The engine passes over unlikely fours, so where it proves nothing they get a brief search.
_NODES_FOR_OVERLOOKED_FOURS = 1_000


@click.command(
    short_help=_("Prove the result of a position."),
    help=help_text(
        _("Prove the result with perfect play, for the side to move after any forced pass."),
        _(
            "In Reversi that is the score. Without --time it goes on until it has it: twenty "
            "empty squares take a moment, and each one more about doubles the time. In the row "
            "games it looks for a forced win, and without --time gives up after ten seconds. "
            "With - for --moves or --position, it reads one a line."
        ),
        examples=[
            "stonehall solve reversi --position - --threads 2 < endings.obf",
            'stonehall solve reversi --moves "f5 d6 c3" --time 10 --json',
            'stonehall solve gomoku --moves "h8 g8 h10 g7 f6 h7 f7 g6 g5 f8 g10 i6 f9"',
            "stonehall solve renju --by fours --position - < problems.txt",
        ],
    ),
)
@game_options
@position_options
@click.option(
    "--by",
    type=click.Choice([by.value for by in WinBy], case_sensitive=False),
    help=_("In a row game: a win by fours alone (VCF), or by any threats. [default: threats]"),
)
@limit_options
@json_option
def solve(
    lineup: Lineup,
    settings: Settings,
    moves: str | None,
    position: str | None,
    by: str | None,
    time: str | None,
    threads: int,
    seed: int,
    as_json: bool,
) -> None:
    limits = limits_from(settings, time, threads)
    if time is None:
        has_score = _has_score(lineup.rules.start)
        limits = replace(limits, seconds=math.inf if has_score else _SECONDS_FOR_A_WIN)

    by_fours = by is not None and WinBy(by) is WinBy.FOURS
    if by is not None and not is_row_game(lineup.rules):
        raise StonehallError(Unavailable.NO_FOURS(game=lineup.rules.title))

    def answer(game: Game) -> Answer:
        if game.outcome:
            return _of_finished(game)
        if by_fours:
            return _by_fours(Turn(game, limits))
        analyse = analysis_function_for(game.rules, REPORT_COMPILING)
        with ProgressLine(game.rules.grid) as progress:
            analysis = analyse(Turn(game, limits, reporting=progress.show), 1)
        if is_row_game(game.rules) and not (analysis.exact or game.position.aims_at_balance):
            win = _win_by_fours(Turn(game, limits), _NODES_FOR_OVERLOOKED_FOURS).line
            analysis = replace(analysis, lines=(win,)) if win else analysis
        return _of_analysis(game, analysis, perf_counter() - progress.began)

    setup = Setup(lineup.rules, lineup.rules.start, (PERSON, PERSON), seed)
    answer_each(setup, position, moves, answer, as_json)


def _has_score(position: Position) -> bool:
    return position.score(position.to_move) is not None


def _win_by_fours(turn: Turn, most_nodes: float = math.inf) -> WinSearch:
    return fours_search_for(turn.game.rules)(turn, turn.game.position.to_move, most_nodes)


def _by_fours(turn: Turn) -> Answer:
    began, game = perf_counter(), turn.game
    search, mover = _win_by_fours(turn), game.position.to_move
    seconds = perf_counter() - began
    if search.line:
        text, data = _of_analysis(game, Analysis((search.line,), search.nodes), seconds)
    else:
        found = _("No win by fours was found in time") if search.timed_out else _("No win by fours")
        details = join_list((word_side(mover), word_search_cost(search.nodes, seconds)))
        text = with_remark(found, details)
        unknown = Line((), EVEN, 0, is_chance=True)
        data = _data(mover, unknown, [], search.nodes, seconds) | {"estimate": None}
    return Answer(text, data | {"timed_out": search.timed_out})


def _of_analysis(game: Game, analysis: Analysis, seconds: float) -> Answer:
    best, mover = analysis.best, game.position.to_move
    line = [write_action(game.rules.grid, action) for action in best.actions]
    cost = word_search_cost(analysis.nodes, seconds)
    details = join_list((word_side(mover), _word_proof(best), cost))
    shown = [*line, "..."] if _is_cut_short(game, best) else line
    return Answer(
        with_label(with_remark(line[0], details), " ".join(shown)),
        _data(mover, best, line, analysis.nodes, seconds),
    )


def _is_cut_short(game: Game, line: Line) -> bool:
    """Return whether a proved win's line stops before the game's end, as when time ran out."""
    if not line.ends_in:
        return False
    position = game.position
    for action in line.actions:
        position = position.play(action)
    return position.outcome is None


def _word_proof(best: Line) -> str:
    if not best.exact:
        return _("not proved, {value}").format(value=word_value(best))
    if best.is_chance:
        return word_value(best)
    return _("exact score {score}").format(score=format_value(best))


def _of_finished(game: Game) -> Answer:
    assert game.outcome
    mover = game.position.to_move
    margin = game.position.final_margin(mover)
    if _has_score(game.position):
        final = Line((), margin, 0, exact=True)
        result = join_list((word_side(mover), _word_proof(final)))
    else:
        final = Line((), EVEN * (margin + 1), 0, exact=True, is_chance=True)
        result = word_result(game.outcome)
    text = _("The game is over ({result})").format(result=result)
    return Answer(text, _data(mover, final, [], 0, 0.0))


def _data(
    mover: Colour, best: Line, line: list[str], nodes: int, seconds: float
) -> dict[str, object]:
    found: dict[str, object] = {"score": round(best.value) if best.exact else None}
    if best.is_chance:
        result = ("loss", "draw", "win")[round(best.value / EVEN)] if best.exact else None
        found = {"win": result == "win" or None, "result": result, "plies": best.ends_in or None}
    return {
        "move": line[0] if line else None,
        "to_move": mover.value,
        **found,
        "estimate": round(best.value, 2),
        "line": line,
        "nodes": nodes,
        "seconds": round(seconds, 6),
    }
