"""Whether a command can be carried out now. Each function returns why not, or None if it can."""

from core.game.setup import Mode
from core.players.catalogue import has_engine, why_no_analysis
from core.table.events import TableState
from core.table.notices import NoEngineToAsk, Notice, NotYourTurn, Refusal, Refused, StillThinking
from core.table.request import Request


def _to_any_change(state: TableState) -> Notice | None:
    if state.taken_over:
        return Refusal.TAKEN_OVER
    if state.game.setup.is_watched:
        return Refusal.ONLY_WATCHING
    if state.game.outcome or state.flag_fell:
        return Refusal.GAME_OVER
    return Refusal.COMPUTER_LACKS_ENGINE if state.lacks_engine else None


def _while_coaching(state: TableState) -> Notice | None:
    if state.blunder:
        return Refusal.COACH_HAS_ASKED
    return Refusal.COACH_IS_CHECKING if state.checking and not state.thinking else None


def to_playing(state: TableState) -> Notice | None:
    player = state.game.player_to_move
    not_your_turn = None if player.is_person else NotYourTurn(player.name)
    return _while_coaching(state) or _to_any_change(state) or not_your_turn


def to_undoing(state: TableState) -> Notice | None:
    if state.waits_for_coach:
        return None
    if state.game.outcome:
        return Refusal.UNDO_AFTER_THE_END
    if state.asked_of_me is Request.UNDO or state.game.setup.is_watched:
        return _to_any_change(state)
    if state.game.setup.balanced and not state.game.undone():
        return Refusal.UNDO_INTO_BALANCED_START
    if not state.game.choices:
        return Refusal.UNDO_BEFORE_ANY_MOVE
    if not state.game.undone():
        return Refusal.UNDO_BEFORE_OWN_MOVE
    return _to_any_change(state)


def to_saving(state: TableState) -> Notice | None:
    if state.remote_status:
        return Refusal.SAVE_IN_THE_HALL
    if state.game.outcome:
        return Refusal.SAVE_AFTER_THE_END
    return None if state.game.own_choices else Refusal.SAVE_BEFORE_ANY_MOVE


def to_resigning(state: TableState) -> Notice | None:
    if state.game.setup.mode is Mode.COMPUTERS:
        return Refusal.RESIGN_NEEDS_A_PERSON
    return _to_any_change(state)


def to_drawing(state: TableState) -> Notice | None:
    if state.game.setup.mode is not Mode.TWO_PEOPLE and not state.remote_status:
        return Refusal.DRAW_NEEDS_TWO_PEOPLE
    return _to_any_change(state)


def to_running(state: TableState) -> Notice | None:
    if state.game.setup.mode is not Mode.COMPUTERS and not state.lacks_engine:
        return Refusal.RUN_NEEDS_TWO_COMPUTERS
    return _to_any_change(state)


def to_advising(state: TableState) -> Notice | None:
    if state.remote_status:
        return Refusal.ADVICE_IN_THE_HALL
    rules = state.game.rules
    reason = why_no_analysis(rules)
    if reason:
        return Refused(reason)
    return _to_any_change(state) if has_engine(rules) else NoEngineToAsk(rules.title)


def to_hinting(state: TableState) -> Notice | None:
    thinking = StillThinking(state.game.player_to_move.name) if state.thinking else None
    return to_advising(state) or _while_coaching(state) or thinking
