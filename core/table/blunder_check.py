"""Checking the move that a person has just made in a coached game."""

from dataclasses import replace

from core.book.book import book_for
from core.coach.explain import explain
from core.game.game import Game
from core.players.engine_client import AnyEngineClient, Progress
from core.strategies.analysis import last_move_line
from core.strategies.limits import Limits
from core.study.review import Review
from core.study.verdict import Mark, Verdict
from core.table.events import Blunder

#: For each search, about what a review gives it. Two fit into the pause before the computer moves.
_SEARCH_SECONDS, _COMPARISON_SECONDS = 0.15, 0.3


async def find_blunder(
    engine_client: AnyEngineClient, game: Game, limits: Limits, progress: Progress
) -> Blunder | None:
    """Return the game's last chosen move if a review would call it a blunder.

    Raises `WorkerFailed`.
    """
    at = game.choices[-1]
    if Review(game).exemption(at):
        return None
    before, limits = game.rewound_to(at), replace(limits, seconds=_SEARCH_SECONDS)
    best = (await engine_client.analyse(before, limits, progress, 1)).best
    if best.actions[0] == game.history[at].action:
        return None
    reply = None if game.outcome else (await engine_client.analyse(game, limits, progress, 1)).best
    verdict = Verdict.of(last_move_line(game, reply), best)
    # What seems a mistake may prove a blunder at equal depth, as well as the other way round.
    if verdict.mark >= Mark.MISTAKE and verdict.needs_check:
        moves = verdict.played.actions[0], verdict.best.actions[0]
        limits = replace(limits, seconds=_COMPARISON_SECONDS)
        played, rival = (await engine_client.compare(before, limits, progress, moves)).lines
        verdict = verdict.checked(played, rival)
    if verdict.mark is not Mark.BLUNDER or (limits.book and _book_approves(game, at)):
        return None
    return Blunder(at, verdict, explain(game.rules, before.position, verdict.played, verdict.best))


def _book_approves(game: Game, at: int) -> bool:
    """Return whether the book, whose searches were far longer, finds no mistake in a move."""
    book = book_for(game.rules)
    lines = book.lines(game.positions[at]) if book else ()
    played = next((line for line in lines if line.actions[0] == game.history[at].action), None)
    return played is not None and Verdict.of(played, lines[0]).mark < Mark.MISTAKE
