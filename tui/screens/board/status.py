"""The lines beside the board that say what is going on."""

from typing import NamedTuple

from core.game.game import Game
from core.game.setup import Mode
from core.rules.actions import STAY, SWAP
from core.rules.position import Outcome
from core.table.events import TableState
from tui import wording
from tui.screens.board import remote_status
from tui.terminal import palette
from tui.terminal.keymap import Keymap
from tui.widgets.rows import Row, Span, fitted, wrapped
from tui.wording.games import word_cause, word_result
from tui.wording.moves import word_example_keys
from tui.wording.notices import word_compiling, word_taken_over, word_unsaved
from tui.wording.players import word_lot, word_player, word_seat, word_side
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import capitalised
from tui.wording.turns import word_instruction


def status_rows(state: TableState, looking_at: int | None, width: int, compact: bool) -> list[Row]:
    """A compact panel leaves an opening's instruction to the message line."""
    headline, detail, banner = _status(state, looking_at)
    if compact:
        detail = detail.removesuffix(word_instruction(state.game))
    return (_banner if banner else _plain)(headline, detail, width)


class _Status(NamedTuple):
    headline: str
    detail: str
    banner: bool = False


def _status(state: TableState, looking_at: int | None) -> _Status:
    game = state.game
    if looking_at is not None:
        back = wording.count(len(game.history) - looking_at, "move")
        return _Status(f"Looking back {back}", "PgDn goes forward; Esc returns.")
    if state.taken_over:
        return _Status("Taken over elsewhere", "Restart leads back to it.")
    if outcome := game.outcome:
        reason = capitalised(word_cause(outcome, game)).replace("; ", ";\n")
        return _Status(f"Game over: {word_result(outcome, game)}", f"{reason}.", banner=True)
    if state.remote_status and (headline := remote_status.headline(state, state.remote_status)):
        return _Status(headline, _turn(state), banner=True)
    if state.flag_fell:
        return _Status(
            f"{word_side(game.position.to_move, game)} is out of time",
            "Press any key.",
            banner=True,
        )
    if state.passed:
        return _Status(
            f"{word_side(state.passed, game)} has no move, and passes", _turn(state), banner=True
        )
    if state.stalled:
        return _Status(f"{game.player_to_move.name} could not move", "Enter asks it again.")
    detail = "" if state.thinking else word_instruction(game)
    if game.history and (last := game.history[-1]).action in (SWAP, STAY):
        who = word_seat(game.setup, last.seat)
        detail = f"{who} {'swapped' if last.action == SWAP else 'did not swap'}.\n{detail}"
    if game.setup.mode is Mode.COMPUTERS:
        detail = "Running. Any key pauses." if state.running else "Any key plays the next move."
    return _Status(_turn(state), detail)


def standing_notice(
    state: TableState, keys: Keymap, advice: str, warning: str, *, compact: bool
) -> StatusMessage | None:
    """What the message line says while there is nothing newer to say.

    That includes the `advice` for which a compact panel has no room.
    """
    game = state.game
    if state.taken_over:
        cleared = f"If it was cleared there, use {keys.mention('cleared')} on the New game screen."
        return StatusMessage(f"{word_taken_over()} {cleared}")
    if state.unsaved:
        return StatusMessage(word_unsaved(state.unsaved))
    if state.remote_status and (notice := remote_status.notice(state, state.remote_status)):
        return notice
    if state.advice.compiling:
        return StatusMessage(word_compiling(), Tone.PLAIN)
    if game.outcome:
        return _verdict(game, game.outcome)
    if advice:
        return StatusMessage(advice, Tone.PLAIN)
    if warning:
        return StatusMessage(warning)
    position = game.position
    if game.setup.lot and not game.undone():
        return StatusMessage(word_lot(game.setup), Tone.PLAIN)
    if not game.player_to_move.is_person:
        return None
    if compact and position.instruction:
        return StatusMessage(word_instruction(game), Tone.PLAIN)
    if not position.legal_points:
        return StatusMessage("Click a button, or choose one with the arrows and Enter.", Tone.PLAIN)
    if len(game.choices) < 2:
        example = word_example_keys(game.rules.grid, position.legal_points)
        return StatusMessage(f"Click a move, type it ({example}), or use the arrows.", Tone.PLAIN)
    return None


def _turn(state: TableState) -> str:
    game = state.game
    colour = word_side(game.position.to_move, game)
    name = word_player(game, game.position.to_move)
    if state.thinking and game.setup.mode is not Mode.COMPUTERS:
        return f"{name} is thinking ({colour})"
    deciding = not game.position.legal_points
    if game.setup.mode in (Mode.TWO_PEOPLE, Mode.COMPUTERS) or game.player_to_move.remote:
        return f"{colour} to {'decide' if deciding else 'move'} ({name})"
    return f"Your {'decision' if deciding else 'move'} ({colour})"


def _verdict(game: Game, outcome: Outcome) -> StatusMessage:
    if outcome.winner is None:
        return StatusMessage("It is a draw.", Tone.PLAIN)
    name = word_player(game, outcome.winner)
    if game.player_of(outcome.winner).is_person:
        return StatusMessage(f"{name} won. Well played!", Tone.SUCCESS)
    return StatusMessage(f"{name} won.", Tone.PLAIN)


def _plain(headline: str, detail: str, width: int) -> list[Row]:
    return [*wrapped(headline, width, palette.ACCENT), *wrapped(detail, width, palette.PLAIN)]


def _banner(headline: str, detail: str, width: int) -> list[Row]:
    lines = wrapped(headline, width - 1, palette.BANNER)
    banner = [[Span(fitted(f" {line[0].text}", width), palette.BANNER)] for line in lines]
    return [*banner, *wrapped(detail, width, palette.PLAIN)]
