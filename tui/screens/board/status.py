"""The lines beside the board that say what is going on."""

from core.game.game import Game
from core.game.setup import Mode
from core.rules.position import Outcome
from core.storage.autosave import TakenOver
from core.table.events import Notice, TableState, Tone
from tui import wording
from tui.terminal import palette
from tui.widgets.rows import Row, Span, fitted, wrapped


def status_rows(state: TableState, looking_at: int | None, width: int) -> list[Row]:
    game = state.game
    if looking_at is not None:
        back = wording.count(len(game.history) - looking_at, "move")
        return _plain(f"Looking back {back}", "PgDn goes forward; Esc returns.", width)
    if state.taken_over:
        return _plain("Taken over elsewhere", "Restart leads back to it.", width)
    if outcome := game.outcome:
        reason = wording.capitalised(outcome.reason).replace("; ", ";\n")
        return _banner(f"Game over: {outcome}", f"{reason}.", width)
    if state.passed:
        return _banner(f"{state.passed} has no move, and passes", _turn(state), width)
    if state.stalled:
        return _plain(f"{game.player_to_move.name} could not move", "Enter asks it again.", width)
    detail = game.position.instruction
    if game.setup.mode is Mode.COMPUTERS:
        detail = "Running. Any key pauses." if state.running else "Any key plays the next move."
    return _plain(_turn(state), detail, width)


def standing_notice(state: TableState) -> Notice | None:
    """What the message line says while there is nothing newer to say."""
    game = state.game
    if state.taken_over:
        return Notice(f"{TakenOver()} If it was cleared there, the New game screen has it (^k).")
    if state.unsaved:
        return Notice(
            f"Cannot save: {state.unsaved}. Play goes on, and saving resumes when it can."
        )
    if game.outcome:
        return _verdict(game, game.outcome)
    legal = game.position.legal_points
    if len(game.choices) < 2 and game.player_to_move.is_person and legal:
        example = game.rules.grid.name(legal[0])
        return Notice(
            f"Click a move, type it ({example} Enter), or use arrows and Tab.", Tone.PLAIN
        )
    return None


def _turn(state: TableState) -> str:
    game = state.game
    colour = game.position.to_move
    name = wording.side_name(game, colour)
    if state.thinking and game.setup.mode is not Mode.COMPUTERS:
        return f"{name} is thinking ({colour})"
    if game.setup.mode in (Mode.TWO_PEOPLE, Mode.COMPUTERS):
        return f"{colour} to move ({name})"
    return f"Your move ({colour})"


def _verdict(game: Game, outcome: Outcome) -> Notice:
    if outcome.winner is None:
        return Notice("It is a draw.", Tone.PLAIN)
    name = wording.side_name(game, outcome.winner)
    if game.player_of(outcome.winner).is_person:
        return Notice(f"{name} won. Well played!", Tone.SUCCESS)
    return Notice(f"{name} won.", Tone.PLAIN)


def _plain(headline: str, detail: str, width: int) -> list[Row]:
    return [*wrapped(headline, width, palette.ACCENT), *wrapped(detail, width, palette.QUIET)]


def _banner(headline: str, detail: str, width: int) -> list[Row]:
    lines = wrapped(headline, width - 1, palette.BANNER)
    banner = [[Span(fitted(f" {line[0].text}", width), palette.BANNER)] for line in lines]
    return [*banner, *wrapped(detail, width, palette.PLAIN)]
