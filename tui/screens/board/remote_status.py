"""What the board says of the other people, in a game of the hall."""

import time

from core.table.events import Notice, RemoteGameStatus, Request, TableState, Tone
from tui import wording
from tui.terminal.keymap import Keymap

_COMMANDS = {Request.UNDO: "undo", Request.DRAW: "draw", Request.REMATCH: "rematch"}


def key_for(request: Request, keys: Keymap) -> str:
    """It asks, and it agrees."""
    return keys[_COMMANDS[request]]


def headline(state: TableState, remote_status: RemoteGameStatus) -> str:
    """Empty while there is nothing but the game to tell of."""
    setup = state.game.setup
    away = " and ".join(wording.seat_name(setup, seat) for seat in remote_status.away)
    if remote_status.loses_at:
        left = max(remote_status.loses_at - time.monotonic(), 0)
        return f"{away} is away: {wording.clock_face(left)}"
    if remote_status.paused:
        return f"Paused for {away}"
    if remote_status.asked:
        seat, request = remote_status.asked
        verb = "ask" if setup.players[seat].is_person else "asks"
        return f"{wording.seat_name(setup, seat)} {verb} for {request.value}"
    return ""


def notice(state: TableState, remote_status: RemoteGameStatus) -> Notice | None:
    game = state.game
    away = " and ".join(wording.seat_name(game.setup, seat) for seat in remote_status.away)
    if remote_status.unsaved:
        return Notice(wording.cannot_save(remote_status.unsaved))
    if remote_status.loses_at:
        stands = " Until then the clocks stand." * bool(remote_status.paused and game.setup.clock)
        return Notice(f"{away} loses unless back before that time runs out.{stands}", Tone.PLAIN)
    if remote_status.asked and (game.outcome or not state.asked_of_me):
        return Notice(
            f"{headline(state, remote_status)}.", Tone.SUCCESS if state.asked_of_me else Tone.PLAIN
        )
    if state.asked_of_me:
        return Notice("Agree, or decline. The next move declines too.", Tone.PLAIN)
    if game.setup.is_watched and not game.outcome:
        return Notice("You are watching.", Tone.PLAIN)
    return None
