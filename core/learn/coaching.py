"""The coach's word on a move in an exercise."""

from collections.abc import Sequence

from core.coach.explain import explain, recommend
from core.game.game import Game
from core.learn.exercise import CoachNote
from core.rules.actions import Action
from core.strategies.analysis import EVEN, Line


def note_on_wrong_move(
    game: Game, played: Line, best: Line, right_moves: Sequence[Action]
) -> CoachNote | None:
    """Return why a move is wrong, unless the reason would give a right one away."""
    explanation = explain(game.rules, game.position, played, best)
    if not explanation or any(map(explanation.points_to, right_moves)):
        return None
    return CoachNote(played.actions[0], explanation)


def note_on_solution(game: Game, best: Line, rival: Line | None) -> CoachNote | None:
    """Return why a move is right, or else what is wrong with its rival."""
    merit = recommend(game.rules, game.position, best, rival)
    if merit:
        return CoachNote(best.actions[0], merit)
    fault = explain(game.rules, game.position, rival, best) if rival else None
    return CoachNote(rival.actions[0], fault) if rival and fault else None


def stored_line(game: Game, moves: Sequence[Action], margin: int | None) -> Line:
    """Return a puzzle's moves as an engine's line, with their forced passes and their value.

    Without a `margin`, a line that does not end the game is given as even and unproved.
    """
    mover, start = game.position.to_move, len(game.history)
    for move in moves:
        game = game.play(move)
    entries = game.history[start:]
    actions = tuple(entry.action for entry in entries if isinstance(entry.action, Action))
    plies = len(actions)
    if margin is not None:
        return Line(actions, margin, plies, exact=True)
    result = game.position.final_margin(mover)
    if not result:
        return Line(actions, EVEN, plies, is_chance=True)
    return Line(actions, EVEN * (1 + result), plies, exact=True, is_chance=True, ends_in=plies)
