"""The words beside and under the board that say what is going on."""

from typing import NamedTuple

from core.game.game import Game
from core.game.setup import Mode
from core.rules.actions import STAY, SWAP
from core.rules.position import Outcome
from core.table.events import TableState
from core.table.notices import Refusal
from tui.i18n import _, ngettext
from tui.screens.board.remote_status import remote_headline, remote_message
from tui.wording.games import word_cause, word_given_start, word_result
from tui.wording.moves import word_example_keys
from tui.wording.notices import word_compiling, word_notice, word_taken_over, word_unsaved
from tui.wording.players import word_lot, word_player, word_seat, word_side
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import capitalised, join_sentences
from tui.wording.turns import word_instruction


class PanelHeadline(NamedTuple):
    headline: str
    detail: str = ""
    #: Whether it must not be overlooked.
    is_banner: bool = False


def status_of(state: TableState, shown: Game, *, with_instruction: bool) -> PanelHeadline:
    """Return the status for the panel, whose board shows the game as far as `shown`."""
    game = state.game
    if len(shown.history) < len(game.history):
        return PanelHeadline(_looking_back(game, shown), _("PgDn goes forward; Esc returns."))
    if state.taken_over:
        return PanelHeadline(_("Taken over elsewhere"), _("Restart leads back to it."))
    if state.blunder:
        from tui.wording.coaching import word_blunder  # Later than the first frame.

        headline, reason = word_blunder(state.blunder, game)
        return PanelHeadline(headline, reason if with_instruction else "", is_banner=True)
    if state.checking and not state.thinking:
        return PanelHeadline(_("The coach is looking at your move"))
    if game.outcome:
        headline = _("Game over: {result}").format(result=word_result(game.outcome, game))
        cause = _("{clause}.").format(clause=capitalised(word_cause(game.outcome, game)))
        return PanelHeadline(headline, cause, is_banner=True)
    headline = remote_headline(state, state.remote_status) if state.remote_status else ""
    if headline:
        return PanelHeadline(headline, _turn(state), is_banner=True)
    if state.lacks_engine:
        return PanelHeadline(_("The computer cannot play"), is_banner=True)
    if state.flag_fell:
        headline = _("{side} is out of time").format(side=word_side(game.position.to_move, game))
        return PanelHeadline(headline, _("Press any key."), is_banner=True)
    if state.passed:
        headline = _("{side} has no move, and passes").format(side=word_side(state.passed, game))
        return PanelHeadline(headline, _turn(state), is_banner=True)
    if state.stalled:
        headline = _("{player} could not move").format(
            player=word_player(game, game.position.to_move)
        )
        return PanelHeadline(headline, _("Enter asks it again."))
    if game.setup.mode is Mode.COMPUTERS:
        if state.running:
            return PanelHeadline(_turn(state), _("Running. Any key pauses."))
        return PanelHeadline(_turn(state), _("Any key plays the next move."))
    instruction = word_instruction(game) if with_instruction and not state.thinking else ""
    return PanelHeadline(_turn(state), "\n".join(filter(None, (_last_decision(game), instruction))))


def default_message(
    state: TableState, *, way_to_cleared: str, advice: str, warning: str, with_instruction: bool
) -> StatusMessage | None:
    """Return what the message line says while there is nothing newer to say.

    That includes the advice and the instruction, if the panel has no room for them.
    """
    game = state.game
    if state.taken_over:
        cleared = _("If it was cleared there, use {key} on the New game screen.")
        return StatusMessage(join_sentences(word_taken_over(), cleared.format(key=way_to_cleared)))
    if state.unsaved:
        return StatusMessage(word_unsaved(state.unsaved))
    remote = remote_message(state, state.remote_status) if state.remote_status else None
    if remote:
        return remote
    if state.advice.compiling:
        return StatusMessage(word_compiling(), Tone.PLAIN)
    if state.blunder:
        from tui.wording.coaching import word_blunder  # Later than the first frame.

        _headline, reason = word_blunder(state.blunder, game)
        question = _("Take it back and look for a better move, or play on?")
        if game.outcome:
            question = _("This move ends the game. Take it back, or let it stand?")
        return StatusMessage(reason if with_instruction else question, Tone.PLAIN)
    if state.checking and not state.thinking:
        return None
    if game.outcome:
        return _verdict(game, game.outcome)
    if state.lacks_engine:
        return word_notice(Refusal.COMPUTER_LACKS_ENGINE)
    if state.flag_fell:
        return None
    if advice:
        return StatusMessage(advice, Tone.PLAIN)
    if warning:
        return StatusMessage(warning)
    guidance = _guidance(game, with_instruction)
    return StatusMessage(guidance, Tone.PLAIN) if guidance else None


def _guidance(game: Game, with_instruction: bool) -> str:
    """Return how the game began, or how to make a move, while that may still be needed."""
    if game.setup.lot and not game.undone():
        return word_lot(game.setup)
    if game.setup.balanced and not game.undone():
        return word_given_start(game)
    if not game.player_to_move.is_person:
        return ""
    if with_instruction and game.position.instruction:
        return word_instruction(game)
    if not game.position.legal_points:
        return _("Click a button, or choose one with the arrows and Enter.")
    if len(game.own_choices) < 2:
        example = word_example_keys(game.rules.grid, game.position.legal_points)
        return _("Click a move, type it ({example}), or use the arrows.").format(example=example)
    return ""


def _looking_back(game: Game, shown: Game) -> str:
    count = game.move_count - shown.move_count
    if not count:
        return _("Looking back")
    return ngettext("Looking back {count} move", "Looking back {count} moves", count).format(
        count=count
    )


def _last_decision(game: Game) -> str:
    """Return who has just swapped or declined to. It is empty after any other entry."""
    if not game.history or game.history[-1].action not in (SWAP, STAY):
        return ""
    last = game.history[-1]
    if game.setup.players[last.seat].is_person and game.setup.mode is not Mode.TWO_PEOPLE:
        return _("You swapped.") if last.action == SWAP else _("You did not swap.")
    text = _("{player} swapped.") if last.action == SWAP else _("{player} did not swap.")
    return text.format(player=word_seat(game.setup, last.seat))


def _turn(state: TableState) -> str:
    game, mode = state.game, state.game.setup.mode
    is_deciding = not game.position.legal_points
    if state.thinking and mode is not Mode.COMPUTERS:
        text = _("{player} is thinking ({side})")
    elif mode in (Mode.TWO_PEOPLE, Mode.COMPUTERS) or game.player_to_move.remote:
        text = _("{side} to decide ({player})") if is_deciding else _("{side} to move ({player})")
    else:
        text = _("Your decision ({side})") if is_deciding else _("Your move ({side})")
    colour = game.position.to_move
    return text.format(side=word_side(colour, game), player=word_player(game, colour))


def _verdict(game: Game, outcome: Outcome) -> StatusMessage:
    if outcome.winner is None:
        return StatusMessage(_("It is a draw."), Tone.PLAIN)
    name = word_player(game, outcome.winner)
    if not game.player_of(outcome.winner).is_person:
        if game.player_of(outcome.winner.opponent).is_person:
            text = _("{player} won. The review shows where you could have done better.")
            return StatusMessage(text.format(player=name), Tone.PLAIN)
        return StatusMessage(_("{player} won.").format(player=name), Tone.PLAIN)
    if game.setup.mode is Mode.TWO_PEOPLE:
        return StatusMessage(_("{player} won. Well played!").format(player=name), Tone.SUCCESS)
    return StatusMessage(_("You won. Well played!"), Tone.SUCCESS)
