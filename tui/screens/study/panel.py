"""What stands beside the board in a study."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

from textual.content import Content

from core.game.game import Game
from core.records.record import Record
from core.rules.position import Colour
from core.strategies.analysis import EVEN, Line
from core.study.game_review import GameReview
from core.study.review import Exemption, Review, black_lead
from core.study.study import Study
from core.study.verdict import Mark
from tui.i18n import _
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.board.surfaces import stone_icon
from tui.widgets.graph import Sample
from tui.widgets.text import lines, plain, spread
from tui.wording.games import word_outcome
from tui.wording.known_play import word_departure
from tui.wording.moves import numbered_move
from tui.wording.players import word_side
from tui.wording.review import (
    MARK_SIGNS,
    word_ending,
    word_given,
    word_harm,
    word_mark,
    word_record_player,
    word_turning_point,
    word_why,
)
from tui.wording.turns import word_instruction
from tui.wording.values import format_line, word_rough_value

_MARK_ROLES = {Mark.INACCURACY: Role.ACCENT, Mark.MISTAKE: Role.ERROR, Mark.BLUNDER: Role.ERROR}
_HALF_HEIGHT = 12  # Discs. The graph is steepest round even, where games are decided.
_LINE_MOVES = 6  # As many as fit in a row of the panel.


class Remark(NamedTuple):
    """What the panel says of the position on the board."""

    headline: str
    #: The headline's CSS class: `trying`, `doubtful`, `wrong`, `right`, or none.
    kind: str
    text: Content


def players_text(
    record: Record, game: Game, review: Review | None, profile: DisplayProfile, width: int
) -> Content:
    """Return a row for each side, with the counts of its marks."""
    rows = []
    for colour in Colour:
        marks: Counter[Mark] = review.marks_of(colour) if review else Counter()
        score = game.position.score(colour)
        counts = Content().join(
            plain(f" {marks[mark]}{sign}", f"${_MARK_ROLES[mark]}")
            for mark, sign in MARK_SIGNS.items()
            if marks[mark]
        )
        right = counts + plain(" " if score is None else f"{score:4} ", "bold")
        icon = stone_icon(game.rules, game.looks_of(colour), profile)
        stone = Content.styled(icon.text, str(icon.style))
        name = plain(f" {word_record_player(record, colour)}", "bold")
        rows.append(
            stone + spread(name, right, width - stone.cell_length).stylize_before("on $panel")
        )
    return lines(*rows)


def samples_of(review: Review) -> list[Sample | None]:
    """Return the graph's sample for each position, or None where it has no value yet."""
    return [_sample(review, at) for at in range(review.length + 1)]


def remark_on(study: Study, game_review: GameReview | None, key_of: Callable[[str], str]) -> Remark:
    """Return what is to be said of the move on the board, and of the position after it."""
    if game_review and game_review.is_on_game:
        remark = _remark_on_game(game_review)
    else:
        remark = _remark_on_line(study, game_review)
    if not study.transpositions:
        return remark
    text = _("Also reached in another order: use {key}.")
    if all(found.is_mirrored for found in study.transpositions):
        text = _("Also reached as a mirror image: use {key}.")
    news = plain(text.format(key=key_of("transposition")), "$success")
    return remark._replace(text=lines(news, remark.text))


def _remark_on_line(study: Study, game_review: GameReview | None) -> Remark:
    """Return the remark on a move that no review has judged."""
    game, judgement = study.game, study.node.judgement
    headline, at = _("The start"), len(game.history) - 1
    if game.history:
        move = numbered_move(game, at) + (judgement.value if judgement else "")
        side = word_side(game.positions[at].to_move, game)
        headline = _("{move} by {side}").format(move=move, side=side)
    turn = _("{side} to move").format(side=word_side(game.position.to_move, game))
    text = plain(word_instruction(game) or turn, "$text-muted")
    if game.outcome:
        text = plain(word_outcome(game.outcome, game))
    if not game_review:
        return Remark(headline, "", text)
    better = game_review.better_line
    if better:
        side = word_side(game_review.review.mover(game_review.at), game)
        value = _("For {side}: {value}").format(side=side, value=word_rough_value(better))
        text = lines(
            plain(_("The engine's line."), "$text-muted"), plain(value, _value_style(better.exact))
        )
    return Remark(_("Variation: {move}").format(move=headline), "trying", text)


def _remark_on_game(game_review: GameReview) -> Remark:
    review, game, at = game_review.review, game_review.record.game, game_review.at - 1
    if at < 0:
        return Remark(_("The start"), "", _outlook(game_review))
    move = {"move": numbered_move(game, at), "side": word_side(review.mover(at), game)}
    verdict = review.verdicts.get(at)
    if verdict and verdict.mark:
        headline = _("{move} by {side}: {mark}").format(mark=word_mark(verdict.mark), **move)
        better = format_line(game.rules.grid, verdict.best, _LINE_MOVES)
        text = lines(
            plain(word_why(review, at), "bold"),
            plain(word_harm(verdict), _value_style(verdict.is_exact)),
            plain(_("Better: {line}").format(line=better), "bold $secondary"),
            _departure(game_review),
        )
        return Remark(headline, "doubtful" if verdict.mark is Mark.INACCURACY else "wrong", text)
    exemption = review.exemption(at)
    if exemption is Exemption.GIVEN:
        headline = _("{move} for {side}: given")
    elif exemption is Exemption.FORCED:
        headline = _("{move} by {side}: forced")
    elif not verdict:
        headline = _("{move} by {side}")
    elif verdict.loss <= 0:
        headline = _("{move} by {side}: best")
    else:
        headline = _("{move} by {side}: good")
    text = lines(_departure(game_review), _outlook(game_review))
    if game_review.habits and game_review.at == review.length:  # They have its place below.
        text = lines(text, plain(word_turning_point(game_review.record, review)))
    return Remark(headline.format_map(move), "", text)


def _departure(game_review: GameReview) -> Content:
    """Return what was usually played instead, if the move on the board leaves known play."""
    known = game_review.known_play
    departure = known.departure_at(game_review.at - 1) if known else None
    if not departure:
        return Content()
    return plain(word_departure(departure, game_review.record.game), "$success")


def _outlook(game_review: GameReview) -> Content:
    """Return the value of the position on the board, and the engine's line from there."""
    review, game, at = game_review.review, game_review.record.game, game_review.at
    if game_review.shown.outcome:
        return plain(word_ending(game_review.record))
    best = review.best_at(at)
    if not best:
        reasons: dict[Exemption | None, str] = {
            Exemption.GIVEN: word_given(game),
            Exemption.OPENING: _("An opening rule's steps are not judged."),
        }
        waiting = "" if game_review.failure else _("Thinking…")
        return plain(reasons.get(review.exemption(at), waiting), "$text-muted")
    value = _("{side} to move: {value}").format(
        side=word_side(review.mover(at), game), value=word_rough_value(best)
    )
    line = format_line(game.rules.grid, best, _LINE_MOVES + 2)
    return lines(plain(value, _value_style(best.exact)), plain(line, "$text-muted"))


def _value_style(is_exact: bool) -> str:
    return "$accent" if is_exact else ""


def _sample(review: Review, at: int) -> Sample | None:
    before, best = review.verdicts.get(at - 1), review.best_at(at)
    if best:
        sample = sample_of(best, review.mover(at))
    elif before:
        sample = sample_of(before.played, review.mover(at - 1))
    else:
        return None
    return sample._replace(marked=bool(before and before.mark >= Mark.MISTAKE))


def sample_of(line: Line, mover: Colour) -> Sample:
    """Return a line's value as Black's lead, on the scale of the graph and the evaluation bar."""
    lead = black_lead(line, mover)
    scaled = lead / EVEN if line.is_chance else 1.2 * lead / (abs(lead) + _HALF_HEIGHT)
    return Sample(scaled, line.exact, marked=False)
