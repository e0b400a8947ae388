"""What stands beside the board in a review."""

from rich.style import Style

from core.rules.position import Colour
from core.strategies.analysis import EVEN
from core.study.review import Review, black_lead
from core.study.study import Study
from core.study.verdict import Mark
from tui.terminal import palette
from tui.terminal.display_profile import DisplayProfile
from tui.widgets.board.surfaces import token
from tui.widgets.graph import Sample
from tui.widgets.rows import Row, Span, fitted, restyled, spread, wrapped
from tui.wording.games import word_outcome
from tui.wording.moves import numbered_move
from tui.wording.players import word_side
from tui.wording.review import MARK_SIGNS, word_ending, word_harm, word_record_player
from tui.wording.turns import word_instruction
from tui.wording.values import format_line, word_rough_value

MARK_STYLES = {Mark.INACCURACY: palette.KEY, Mark.MISTAKE: palette.BAD, Mark.BLUNDER: palette.BAD}
_HALF_HEIGHT = 12  # Discs. The graph is steepest round even, where games are decided.


def player_rows(study: Study, width: int, look: DisplayProfile) -> list[Row]:
    game, rows = study.shown, []
    for colour in Colour:
        marks = study.review.marks_of(colour)
        right = [
            Span(f" {marks[mark]}{sign}", MARK_STYLES[mark])
            for mark, sign in MARK_SIGNS.items()
            if marks[mark]
        ]
        score = game.position.score(colour)
        right.append(Span(" " if score is None else f"{score:4} ", palette.STRONG))
        room = width - 4 - sum(len(span.text) for span in right)
        name = Span(fitted(f" {word_record_player(study.record, colour)}", room), palette.STRONG)
        stone = token(game.rules, game.looks_of(colour), look)
        rows.append([stone, *restyled(spread([name], right, width - 3), palette.ON_RAISED)])
    return [*rows]


def samples_of(review: Review) -> list[Sample | None]:
    def sample(at: int) -> Sample | None:
        before = review.verdicts.get(at - 1)
        if line := review.best_at(at):
            lead = black_lead(line, review.mover(at))
        elif before:
            line, lead = before.played, black_lead(before.played, review.mover(at - 1))
        else:
            return None
        scaled = lead / EVEN if line.is_chance else 1.2 * lead / (abs(lead) + _HALF_HEIGHT)
        return Sample(scaled, line.exact, bool(before and before.mark >= Mark.MISTAKE))

    return [sample(at) for at in range(review.length + 1)]


def signs_of(review: Review) -> dict[int, Span]:
    marks = {at: review.verdicts[at].mark for at in review.marked()}
    return {at: Span(MARK_SIGNS[mark], MARK_STYLES[mark]) for at, mark in marks.items()}


def verdict_rows(study: Study, width: int) -> list[Row]:
    """On the move that has led to the position on the board."""
    if study.trial:
        return _trial_rows(study, width)
    review, game, at = study.review, study.record.game, study.at - 1
    verdict = review.verdicts.get(at)
    title = (
        f"{numbered_move(game, at)} by {word_side(review.mover(at), game)}"
        if at >= 0
        else "The start"
    )
    if verdict and verdict.mark:
        style = palette.BANNER if verdict.mark is Mark.INACCURACY else palette.WARNING
        better = f"Better: {format_line(game.rules.grid, verdict.best, most=12)}"
        return [
            [Span(fitted(f" {title}: {verdict.mark.name.lower()}", width), style)],
            *wrapped(word_harm(verdict), width, value_style(verdict.is_exact)),
            [Span(fitted(better, width), palette.FOCUS)],
        ]
    if verdict:
        title += ": best" if verdict.loss <= 0 else ": good"
    rows: list[Row] = [[Span(fitted(title, width), palette.ACCENT)]]
    if study.shown.outcome:
        return rows + wrapped(word_ending(study.record), width, palette.PLAIN)
    if not (best := review.best_at(study.at)):
        why = "An opening rule's steps are not judged." * study.shown.position.in_opening
        return rows + wrapped(why or "Thinking…", width, palette.QUIET)
    value = f"{word_side(review.mover(study.at), game)} to move: {word_rough_value(best)}"
    return [
        *rows,
        *wrapped(value, width, value_style(best.exact)),
        [Span(fitted(format_line(game.rules.grid, best, most=12), width), palette.QUIET)],
    ]


def value_style(exact: bool) -> Style:
    return palette.KEY if exact else palette.PLAIN


def _trial_rows(study: Study, width: int) -> list[Row]:
    game, line = study.shown, study.trial_line
    last, grid = game.choices[-1], game.rules.grid
    tried = " ".join(numbered_move(game, at).rpartition(" ")[2] for at in range(study.at, last + 1))
    room = width - len(" Trying ")
    title = f" Trying {tried if len(tried) <= room else '…' + tried[1 - room :]}"
    rows: list[Row] = [[Span(fitted(title, width), palette.FOCUSED)]]
    if outcome := game.outcome:
        return rows + wrapped(word_outcome(outcome, game), width, palette.PLAIN)
    if not line:
        return rows + wrapped(word_instruction(game) or "Thinking…", width, palette.QUIET)
    value = f"For {word_side(game.positions[last].to_move, game)}: {word_rough_value(line)}"
    rest = format_line(grid, line, most=12).partition(" ")[2]
    return [
        *rows,
        *wrapped(value, width, value_style(line.exact)),
        [Span(fitted(f"Then: {rest}" * bool(rest), width), palette.QUIET)],
    ]
