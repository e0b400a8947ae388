"""A game in a few words: its title, its score, how far it has come and how it ended."""

from core.game.game import Game
from core.rules.position import Colour, Outcome
from core.rules.rules import Rules
from core.storage.slots import Slot
from tui.i18n import _, ngettext, pgettext
from tui.wording.errors import word_reason
from tui.wording.players import word_matchup, word_side
from tui.wording.text import join_list
from tui.wording.times import word_age


def word_title(rules: Rules | type[Rules]) -> str:
    """Return the name of a game, such as `Tic-tac-toe`."""
    return _(rules.title)


def word_move_count(moves: int) -> str:
    return ngettext("{count} move", "{count} moves", moves).format(count=moves)


def word_score(game: Game) -> str:
    """Return the score, such as `Black 6, White 7`. It is empty in a game without one."""
    black, white = (game.position.score(colour) for colour in Colour)
    if black is None:
        return ""
    return _("Black {black}, White {white}").format(black=black, white=white)


def word_progress(game: Game) -> str:
    """Return how far a game has come: `12 moves`, or with a score `6-7 at move 9`."""
    black, white = (game.position.score(colour) for colour in Colour)
    if black is None:
        return word_move_count(game.move_count)
    text = _("{black}-{white} at move {number}")
    return text.format(black=black, white=white, number=game.move_count)


def word_summary(game: Game) -> str:
    """Return the title, the players and the progress, as a list of games shows them."""
    return join_list((word_title(game.rules), word_matchup(game.setup), word_progress(game)))


def word_slot(slot: Slot) -> tuple[str, str]:
    """Return what a slot holds, and since when. The latter is empty if it holds no game."""
    if slot.save:
        return word_summary(slot.save.game), word_age(slot.save.played_at)
    if slot.problem:
        return pgettext("slot", "Cannot be read"), ""
    return pgettext("slot", "Empty"), ""


def word_result(outcome: Outcome, game: Game | None = None) -> str:
    """Return who has won: `Black wins`, or `Draw`."""
    if outcome.winner is None:
        return pgettext("result", "Draw")
    return _("{side} wins").format(side=word_side(outcome.winner, game))


def word_cause(outcome: Outcome, game: Game | None = None) -> str:
    """Return why a game has ended, as a clause: `five in a row`."""
    return word_reason(outcome.cause, game) if outcome.cause else outcome.reason


def word_outcome(outcome: Outcome, game: Game | None = None) -> str:
    """Return the result and its cause, as a sentence: `Black wins: five in a row.`"""
    text = _("{result}: {cause}.")
    return text.format(result=word_result(outcome, game), cause=word_cause(outcome, game))


def word_given_start(game: Game) -> str:
    """Return the sentence that tells of a game's balanced start."""
    count = game.rewound_to(game.setup.given_entries).move_count
    return ngettext(
        "Balanced start: the first {count} move is an even opening from the book.",
        "Balanced start: the first {count} moves are an even opening from the book.",
        count,
    ).format(count=count)
