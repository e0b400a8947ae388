"""Choosing the mistakes of a reviewed game that are to come back, and asking them again."""

import hashlib
import json
from collections.abc import Collection

from core.coach.explain import explain
from core.errors import StonehallError
from core.game.document import write_game
from core.game.game import Game
from core.learn.engine_judge import unprepared, with_verdict
from core.learn.exercise import Exercise
from core.learn.progress_store import MOST_MISTAKES_A_GAME
from core.players.engine_client import AnyEngineClient
from core.rules.notation import read_position, write_position
from core.rules.position import Colour, Position
from core.rules.rules import Rules
from core.rules.symmetry import position_key
from core.storage.progress.mistake import Mistake
from core.strategies.limits import Limits
from core.study.review import Review
from core.study.verdict import Mark, Verdict, share


def costliest_mistakes(review: Review, colours: Collection[Colour]) -> list[Mistake]:
    """Return the few worst moves of these colours, first those for which the coach has a reason."""
    rules, positions, verdicts = review.game.rules, review.game.positions, review.verdicts
    marked = [
        at
        for at in review.marked(Mark.MISTAKE)
        if review.mover(at) in colours
        and not verdicts[at].is_good_enough
        and _can_be_set_up(rules, positions[at])
    ]
    marked.sort(key=lambda at: _cost(verdicts[at]), reverse=True)
    mistakes = [_mistake(rules, positions[at], verdicts[at]) for at in marked]
    return sorted(mistakes, key=lambda mistake: mistake.theme is None)[:MOST_MISTAKES_A_GAME]


def source_of(game: Game) -> str:
    """Return a name for a played game, which goes by its moves alone."""
    data = write_game(game)
    identity = json.dumps([data["start"], [entry["action"] for entry in data["history"]]])
    return hashlib.sha256(identity.encode()).hexdigest()[:16]


def as_exercise(mistake: Mistake, engine_client: AnyEngineClient, limits: Limits) -> Exercise:
    exercise = unprepared(mistake.rules, mistake.position)._replace(theme=mistake.theme)
    return with_verdict(exercise, Verdict(mistake.played, mistake.best), engine_client, limits)


def _mistake(rules: Rules, position: Position, verdict: Verdict) -> Mistake:
    explanation = explain(rules, position, verdict.played, verdict.best)
    theme = explanation.theme if explanation else None
    return Mistake(rules, position, verdict.played, verdict.best, theme)


def _cost(verdict: Verdict) -> tuple[float, float]:
    return share(verdict.best) - share(verdict.played), verdict.loss


def _can_be_set_up(rules: Rules, position: Position) -> bool:
    """Return whether the stones and the turn say all of a position, as they do after an opening."""
    try:
        copy = read_position(rules, write_position(rules.grid, position))
    except StonehallError:
        return False
    return position_key(rules.grid, copy) == position_key(rules.grid, position)
