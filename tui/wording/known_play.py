"""Where a game left known play, in words."""

from core.game.game import Game
from core.study.known_play import Departure, KnownFrom, KnownPlay
from tui.i18n import _
from tui.wording.library import word_game_count
from tui.wording.moves import numbered_move, word_action
from tui.wording.players import word_side
from tui.wording.text import join_list, join_sentences, with_remark


def word_known_play(known: KnownPlay | None, game: Game) -> list[str]:
    """Return a summary's lines on where a game left known play, first and last."""
    if not known:
        return []
    if not known.departures:
        if known.source is KnownFrom.BOOK:
            return [_("The game never left the book.")]
        return [_("The game never left known play.")]
    first, last = known.departures[0], known.departures[-1]
    if first.source is KnownFrom.BOOK:
        text = _("The game left the book with {move} by {side}.")
    else:
        text = _("The game left known play with {move} by {side}.")
    lines = [_with_usual_moves(text, first, game)]
    if last is not first:
        text = _("It transposed back, and left again with {move} by {side}.")
        lines.append(_with_usual_moves(text, last, game))
    return lines


def word_departure(departure: Departure, game: Game) -> str:
    """Return what is said at a move that leaves known play."""
    is_book = departure.source is KnownFrom.BOOK
    leaves = _("This move leaves the book.") if is_book else _("This move leaves known play.")
    return join_sentences(leaves, _word_usual(departure, game))


def _with_usual_moves(text: str, departure: Departure, game: Game) -> str:
    side = word_side(game.positions[departure.at].to_move, game)
    sentence = text.format(move=numbered_move(game, departure.at), side=side)
    return join_sentences(sentence, _word_usual(departure, game))


def _word_usual(departure: Departure, game: Game) -> str:
    moves = [(word_action(game.rules.grid, move), games) for move, games in departure.usual]
    if departure.source is KnownFrom.BOOK:
        names = join_list(move for move, _games in moves)
        return (
            _("The book has {moves}.").format(moves=names) if moves else _("The book ends there.")
        )
    counted = join_list(with_remark(move, word_game_count(games)) for move, games in moves)
    return _("Usual: {moves}.").format(moves=counted) if moves else _("No other game goes further.")
