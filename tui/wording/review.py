"""A game under review: its players, its ending, and its mistakes.

This imports `core.study` and `core.records`, so the first screen must not import it.
"""

from core.coach.explanation import Explanation
from core.errors import Reason
from core.game.game import Game
from core.game.setup import HUMAN, Seat
from core.players.catalogue import is_row_game
from core.players.reasons import Unavailable
from core.records.record import TWO_PEOPLE, Record
from core.rules.grid import Grid
from core.rules.position import Colour
from core.study.explanations import explanation_at
from core.study.review import Review
from core.study.verdict import Fault, Mark, Verdict
from tui.i18n import _, ngettext, pgettext
from tui.wording.coach import word_explanation
from tui.wording.errors import word_as_clause, word_reason
from tui.wording.games import word_outcome
from tui.wording.moves import numbered_move, word_action, word_entry
from tui.wording.opponents import word_strategy
from tui.wording.players import word_coached, word_one_of_two, word_player, word_side, word_versus
from tui.wording.text import join_list, join_sentences
from tui.wording.values import format_line, format_value, moves_to_the_end

MARK_SIGNS = {Mark.INACCURACY: "?!", Mark.MISTAKE: "?", Mark.BLUNDER: "??"}
_BETTER_LINE_MOVES = 6


def word_record_player(record: Record, colour: Colour) -> str:
    """Return who had this colour, or the side's name if the record does not say."""
    name = record.details.name_of(colour)
    if name == HUMAN:
        return word_player(record.game, colour)
    if name in TWO_PEOPLE:
        return word_one_of_two(Seat(TWO_PEOPLE.index(name)))
    return word_strategy(name) or word_side(colour, record.game)


def word_record_matchup(record: Record) -> str:
    """Return both players, Black first, and whether there was a coach."""
    players = word_versus(*(word_record_player(record, colour) for colour in Colour))
    return word_coached(players) if record.game.setup.coached else players


def word_ending(record: Record) -> str:
    """Return how the game ended, or that it did not, with the result that its file states."""
    if record.game.outcome:
        return word_outcome(record.game.outcome, record.game)
    if not record.stated:
        return _("Unfinished.")
    result = word_reason(record.stated.phrase, record.game)
    return join_sentences(_("Unfinished."), _("The file says {result}.").format(result=result))


def word_mark(mark: Mark) -> str:
    """Return `inaccuracy`, `mistake` or `blunder`. It is empty for `Mark.NONE`."""
    names = {
        Mark.INACCURACY: pgettext("mark", "inaccuracy"),
        Mark.MISTAKE: pgettext("mark", "mistake"),
        Mark.BLUNDER: pgettext("mark", "blunder"),
    }
    return names.get(mark, "")


def word_harm(verdict: Verdict) -> str:
    """Return what a move has cost, as a sentence."""
    best, played = verdict.best, verdict.played
    moves = {"best": moves_to_the_end(best), "played": moves_to_the_end(played)}
    match verdict.fault:
        case Fault.MISSED_WIN if played.ends_in:
            return _("Misses a win in {best}, and loses in {played}.").format_map(moves)
        case Fault.MISSED_WIN:
            return _("Misses a win in {best}.").format_map(moves)
        case Fault.ALLOWED_WIN:
            return _("Allows a forced win in {played}.").format_map(moves)
        case Fault.SLOWER_WIN:
            return _("Wins in {played}, but there was a win in {best}.").format_map(moves)
    discs = int(verdict.loss)
    if best.is_chance:
        text = _("The chances fall: about {best} → {played}.")
    elif verdict.is_exact:
        text = ngettext(
            "Loses exactly {count} disc: {best} → {played}.",
            "Loses exactly {count} discs: {best} → {played}.",
            discs,
        )
    else:
        text = ngettext(
            "Loses about {count} disc: {best} → {played}.",
            "Loses about {count} discs: {best} → {played}.",
            discs,
        )
    return text.format(count=discs, best=format_value(best), played=format_value(played))


def is_addressed(game: Game, colour: Colour) -> bool:
    """Return whether the coach calls a side "you": the only person who played the game here."""
    return game.player_of(colour).is_person and not game.player_of(colour.opponent).is_person


def word_for_the_reader(explanation: Explanation | None, game: Game) -> str:
    """Return a reason as it is said to whoever reviews this game. It is empty for None."""
    if not explanation:
        return ""
    return word_explanation(explanation, game, addressed=is_addressed(game, explanation.mover))


def word_why(review: Review, index: int) -> str:
    """Return why a move has its mark. Where the coach finds no reason, the engine speaks."""
    reason = word_for_the_reader(explanation_at(review, index), review.game)
    return reason or word_without_reason(review.game.rules.grid, review.verdicts[index])


def word_without_reason(grid: Grid, verdict: Verdict) -> str:
    """Return the better move, and any line that the engine expects in answer to the played one."""
    better = _("The engine prefers {move}.").format(move=format_line(grid, verdict.best, most=1))
    answer = verdict.played.actions[1:_BETTER_LINE_MOVES]
    if not answer:
        return better
    line = " ".join(word_action(grid, action) for action in answer)
    return join_sentences(better, _("It now expects {line}.").format(line=line))


def word_legend(review: Review) -> tuple[str, str]:
    """Return what the marks mean, and what the values and the graph do, in a short line each."""
    marks = join_list(f"{sign} {word_mark(mark)}" for mark, sign in MARK_SIGNS.items())
    if is_row_game(review.game.rules):
        values = _("Values are chances of winning. The graph rises when {side} leads.")
    else:
        values = _("Values are discs ahead at the end. The graph rises when {side} leads.")
    signs = join_list([marks, _("+ more")])
    return signs, values.format(side=word_side(Colour.BLACK, review.game))


def word_mark_counts(review: Review, colour: Colour) -> str:
    """Return how many moves of a side have each mark: `2 inaccuracies, 1 mistake, 0 blunders`."""
    marks = review.marks_of(colour)
    texts = {
        Mark.INACCURACY: ngettext(
            "{count} inaccuracy", "{count} inaccuracies", marks[Mark.INACCURACY]
        ),
        Mark.MISTAKE: ngettext("{count} mistake", "{count} mistakes", marks[Mark.MISTAKE]),
        Mark.BLUNDER: ngettext("{count} blunder", "{count} blunders", marks[Mark.BLUNDER]),
    }
    return join_list(text.format(count=marks[mark]) for mark, text in texts.items())


def word_turning_point(record: Record, review: Review) -> str:
    """Return the move on which the game turned. It is empty while no move has been judged."""
    result, game = record.result, record.game
    index = review.turning_point(result.winner if result else None)
    if index is None:
        return _("No one mistake turned this game.") if review.verdicts else ""
    return _("The game turned on move {number}, {side}'s {move}.").format(
        number=game.move_number(index),
        side=word_side(review.mover(index), game),
        move=word_entry(game.rules.grid, game.history[index]),
    )


def word_given(game: Game) -> str:
    """Return which moves are not judged because they were given. It is empty if none were."""
    if not any(entry.point for entry in game.history[: game.setup.given_entries]):
        return ""
    text = _("Up to move {number}, the game was given, and is not judged.")
    return text.format(number=game.rewound_to(game.setup.given_entries).move_count)


def word_mistake(review: Review, index: int) -> str:
    """Return a marked move, what it cost and why, and the better line."""
    game, verdict = review.game, review.verdicts[index]
    move = _("{move} by {side}.").format(
        move=numbered_move(game, index) + MARK_SIGNS[verdict.mark],
        side=word_side(review.mover(index), game),
    )
    line = format_line(game.rules.grid, verdict.best, most=_BETTER_LINE_MOVES)
    better = _("Better: {line}").format(line=line)
    return join_sentences(move, word_harm(verdict), word_why(review, index), better)


def word_review_summary(record: Record, review: Review) -> list[str]:
    """Return the ending, the turning point, what was given, and the marks, a line each."""
    lines = [word_ending(record), word_turning_point(record, review), word_given(record.game)]
    for colour in Colour:
        player, marks = word_record_player(record, colour), word_mark_counts(review, colour)
        lines.append(_("{player}: {marks}.").format(player=player, marks=marks))
    return [line for line in lines if line]


def word_study_failure(reason: Reason) -> str:
    """Return the sentences for `GameReview.failure`."""
    if reason.code is Unavailable.NO_NUMBA:
        return word_reason(reason)
    text = _("The engine failed: {reason}. Step to another move to try again.")
    return text.format(reason=word_as_clause(reason))
