"""Why a command cannot be carried out now. Each gives a sentence, or None if it can be."""

from core.game.setup import Mode
from core.players.catalogue import has_engine
from core.storage.autosave import TakenOver
from core.table.events import Request, TableState


def _to_any_change(state: TableState) -> str | None:
    if state.taken_over:
        return str(TakenOver())
    if state.game.setup.is_watched:
        return "You are only watching."
    return "The game is over." if state.game.outcome or state.flag_fell else None


def to_playing(state: TableState) -> str | None:
    player = state.game.player_to_move
    return _to_any_change(state) or (None if player.is_person else f"It is {player.name}'s turn.")


def to_undoing(state: TableState) -> str | None:
    if state.game.outcome:
        return "The game is over, so no move can be undone."
    if state.asked_of_me is Request.UNDO or state.game.setup.is_watched:
        return _to_any_change(state)
    if not state.game.choices:
        return "Nothing to undo: no move has been made yet."
    if not state.game.undone():
        return "Nothing to undo: you have not moved yet."
    return _to_any_change(state)


def to_saving(state: TableState) -> str | None:
    if state.remote_status:
        return "The hall keeps this game, so it needs no slot."
    if state.game.outcome:
        return "The game is over, so there is nothing to save."
    return None if state.game.choices else "Nothing to save: no move has been made yet."


def to_resigning(state: TableState) -> str | None:
    if state.game.setup.mode is Mode.COMPUTERS:
        return "Only a person can resign."
    return _to_any_change(state)


def to_drawing(state: TableState) -> str | None:
    if state.game.setup.mode is not Mode.TWO_PEOPLE and not state.remote_status:
        return "Only two people can agree a draw."
    return _to_any_change(state)


def to_running(state: TableState) -> str | None:
    if state.game.setup.mode is not Mode.COMPUTERS:
        return "Only a game between two computers can run by itself."
    return _to_any_change(state)


def to_advising(state: TableState) -> str | None:
    if state.remote_status:
        return "Hints are off in a game between guests. Its review opens once it is over."
    rules = state.game.rules
    return _to_any_change(state) if has_engine(rules) else f"{rules.title} has no engine to ask."


def to_hinting(state: TableState) -> str | None:
    thinking = f"{state.game.player_to_move.name} is thinking." if state.thinking else None
    return to_advising(state) or thinking
