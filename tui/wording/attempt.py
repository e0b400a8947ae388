"""What is said during an exercise. It keeps the answer back until that is due."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from core.coach.theme import Theme
from core.game.game import Game
from core.learn.attempt import Attempt, AttemptStage, Hint, Result
from core.learn.exercise import CoachNote, Exercise, Failure, Goal, MoveComment, Ruling
from core.rules.actions import Action, Verb
from tui.i18n import N_, _
from tui.wording.games import word_outcome
from tui.wording.moves import word_action, word_entry
from tui.wording.players import word_side
from tui.wording.quiz import word_area
from tui.wording.text import join_sentences, with_label, with_remark
from tui.wording.themes import word_theme_idea
from tui.wording.turns import word_decision, word_instruction

_GOALS = {
    Goal.WIN: N_("Find the way to win."),
    Goal.DRAW: N_("There is no win. Find the way to draw."),
    Goal.BEST_SCORE: N_("Find the way to the best final score."),
    Goal.WIN_BY_FOURS: N_("Win by fours: each of your moves must threaten five in a row."),
    Goal.WIN_BY_THREATS: N_(
        "Win by threats: each of your moves must make a four or an open three."
    ),
    Goal.DEFEND: N_("Your opponent threatens to win. Find the only defence."),
    Goal.FORCE_FOUL: N_("Win by forcing a foul: make a four that Black may not block."),
    Goal.GOOD_MOVE: N_("Find a good move."),
}
_FAILURES = {
    Failure.LOSES: N_("{move} loses."),
    Failure.ONLY_DRAWS: N_("{move} only draws."),
    Failure.SCORES_LESS: N_("{move} gives discs away."),
    Failure.NO_FOUR: N_("{move} makes no four, so {opponent} is free to defend."),
    Failure.NO_THREAT: N_("{move} makes no four or open three, so {opponent} is free to defend."),
    Failure.ATTACK_ENDS: N_("After {move}, the attack runs out."),
    Failure.WEAKER: N_("The engine rates {move} lower."),
}
#: Of a line with more moves than the first figure, only so many as the second are told.
_LONGEST_LINE, _START_OF_A_LINE = 12, 4


class AttemptWords(NamedTuple):
    """What to say of an attempt. Any part but the headline may be empty."""

    headline: str
    #: The answer to the last move.
    answer: str = ""
    #: What is to be done now.
    task: str = ""
    hint: str = ""


def word_attempt(attempt: Attempt) -> AttemptWords:
    ruling = attempt.ruling
    if attempt.exercise.line:
        return _word_line(attempt)
    if attempt.stage is AttemptStage.JUDGING:
        return AttemptWords(_("Thinking…"))
    if attempt.stage is AttemptStage.WRONG and ruling:
        return AttemptWords(_("Not that. Try again"), _word_wrong_move(attempt, ruling))
    if attempt.stage is AttemptStage.FINISHED and ruling:
        return AttemptWords(_word_finish(attempt), _word_last_move(attempt, ruling))
    hint = word_hint(attempt) if attempt.hint else ""
    if attempt.last_right:
        task = attempt.last_right.remark.text or word_task(attempt.exercise, attempt.game)
        return AttemptWords(_("Right. Go on"), _word_reply(attempt), task, hint)
    side = word_side(attempt.game.position.to_move, attempt.game)
    headline = _("Your move, as {side}").format(side=side)
    if not attempt.game.position.legal_points:
        headline = _("Your choice")
    return AttemptWords(headline, "", word_task(attempt.exercise, attempt.game), hint)


def word_task(exercise: Exercise, game: Game) -> str:
    """Return what an exercise asks for."""
    if exercise.goal is None:
        return exercise.remark.text or word_instruction(game) or _(_GOALS[Goal.GOOD_MOVE])
    earlier = ""
    if exercise.played and not game.choices:
        text = _("In your game you played {move} here, and there was better.")
        earlier = text.format(move=word_action(exercise.rules.grid, exercise.played))
        ruling = exercise.judge.known_ruling(game, exercise.played)
        if ruling and ruling.note and not ruling.is_right:
            earlier = join_sentences(earlier, _word_reason(ruling.note, game))
    return join_sentences(earlier, _(_GOALS[exercise.goal]))


def word_hint(attempt: Attempt) -> str:
    """Return as much of the hint as has been asked for."""
    exercise, move = attempt.exercise, attempt.right_move
    if attempt.hint is Hint.MOVE:
        if not move.point:
            return with_label(_("Answer"), word_decision(attempt.game, move))
        return _("The answer is {move}.").format(move=word_action(exercise.rules.grid, move))
    if attempt.hint is Hint.AREA:
        return word_area(exercise.rules.grid, move)
    if exercise.hint and not attempt.last_right:
        return exercise.hint
    return word_theme_idea(exercise.theme or Theme.RULES)


def _word_line(attempt: Attempt) -> AttemptWords:
    """Return what is said in a line of opening practice."""
    game, ruling = attempt.game, attempt.ruling or attempt.last_right
    comments = _word_comments(ruling.comments, game) if ruling else ""
    if ruling and ruling.instead and attempt.move:
        moves = {
            "move": _word_choice(game, attempt.move),
            "right": _word_choice(game, ruling.instead),
        }
        if ruling.is_right:
            text = _("{move} is right too, but this line goes on with {right}. Play that.")
            return AttemptWords(_("Another way"), comments, hint=text.format(**moves))
        text = _("Not {move}. The move is {right}. Play it.")
        return AttemptWords(_("A slip"), comments, hint=text.format(**moves))
    if ruling and attempt.stage is AttemptStage.FINISHED:
        headline = _("Line done. It comes again") if attempt.has_failed else _("Line done!")
        return AttemptWords(headline, _word_replies(attempt, ruling), comments)
    hint, instruction = word_hint(attempt) if attempt.hint else "", word_instruction(game)
    if ruling:
        is_one_stone = len(ruling.replies) == 1 and ruling.replies[0].stone
        is_plain = is_one_stone or game.forced_to_pass
        reply = _word_reply(attempt) if is_plain else _word_replies(attempt, ruling)
        return AttemptWords(_("Right. Go on"), join_sentences(reply, instruction), comments, hint)
    lead = " ".join(word_action(game.rules.grid, action) for action in attempt.exercise.lead)
    begun = _("The line begins with {moves}.").format(moves=lead) if lead else ""
    headline = _("Your move, as {side}").format(side=word_side(game.position.to_move, game))
    return AttemptWords(headline, begun, instruction, hint)


def _word_choice(game: Game, action: Action) -> str:
    """Return a move as it is typed. A decision also has what its button says."""
    typed = word_action(game.rules.grid, action)
    if action.verb in (Verb.SWAP, Verb.STAY, Verb.ADD):
        return with_remark(typed, word_decision(game, action))
    return typed


def _word_comments(comments: Sequence[MoveComment], game: Game) -> str:
    grid = game.rules.grid
    texts = [
        with_label(word_action(grid, each.move), each.text) if each.move else each.text
        for each in comments
    ]
    if any(each.is_turned and re.search(grid.name_pattern, each.text) for each in comments):
        texts.append(_("The study has this board mirrored, so its points have other names."))
    return "\n".join(texts)


def _word_finish(attempt: Attempt) -> str:
    if attempt.exercise.goal is None:
        return _("Right!")
    headlines = {Result.SOLVED: _("Solved!"), Result.HELPED: _("Solved, with a hint")}
    return headlines.get(attempt.result or Result.FAILED, _("That is the solution"))


def _word_reply(attempt: Attempt) -> str:
    """Say how the opponent has answered the last right move."""
    game = attempt.game
    if not game.history:
        return ""
    side = word_side(game.position.to_move.opponent, game)
    if game.forced_to_pass:
        return _("{side} has no move, and passes.").format(side=side)
    if game.positions[-2].to_move is game.position.to_move:
        return ""  # An opening rule gives the same side another step.
    move = word_entry(game.rules.grid, game.history[-1])
    return _("{side} answers {move}.").format(side=side, move=move)


def _word_last_move(attempt: Attempt, ruling: Ruling) -> str:
    game = attempt.game
    if ruling.remark.text:
        return ruling.remark.text
    ending = word_outcome(game.outcome, game) if game.outcome else _word_margin(ruling)
    point = ""
    if ruling.note:
        move = word_action(game.rules.grid, ruling.note.move)
        point = with_label(move, _word_reason(ruling.note, game))
    return "\n".join(filter(None, (join_sentences(_word_replies(attempt, ruling), ending), point)))


def _word_wrong_move(attempt: Attempt, ruling: Ruling) -> str:
    if ruling.remark.text:
        return ruling.remark.text
    assert attempt.move
    game, line = attempt.game, attempt.line
    text = _(_FAILURES[ruling.failure]) if ruling.failure else _("{move} is not the move.")
    failure = text.format(
        move=word_action(game.rules.grid, attempt.move),
        opponent=word_side(game.position.to_move.opponent, game),
    )
    ending = word_outcome(line.outcome, line) if line.outcome else _word_margin(ruling)
    reason = _word_reason(ruling.note, game) if ruling.note else ""
    rest = join_sentences(_word_replies(attempt, ruling), ending)
    return "\n".join(filter(None, (join_sentences(failure, reason), rest)))


def _word_reason(note: CoachNote, game: Game) -> str:
    from tui.wording.coach import word_explanation  # The coach is slow to import.

    return word_explanation(note.explanation, game, addressed=True)


def _word_replies(attempt: Attempt, ruling: Ruling) -> str:
    grid = attempt.game.rules.grid
    moves = [word_action(grid, reply) for reply in ruling.replies]
    if len(moves) > _LONGEST_LINE:
        return _("Then comes {moves}, and so on.").format(moves=" ".join(moves[:_START_OF_A_LINE]))
    return _("Then comes {moves}.").format(moves=" ".join(moves)) if moves else ""


def _word_margin(ruling: Ruling) -> str:
    if ruling.margin is None:
        return ""
    if not ruling.margin:
        return _("With best play it ends in a draw.")
    if ruling.margin > 0:
        return _("With best play you win by {discs}.").format(discs=ruling.margin)
    return _("With best play you lose by {discs}.").format(discs=-ruling.margin)
