"""What the board says of the other people, in a game of the hall."""

import time

from core.table.events import RemoteGameStatus, TableState
from core.table.request import Request
from tui.terminal.keymap import Keymap
from tui.wording.notices import word_request, word_unsaved
from tui.wording.players import word_seat
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.times import clock_face

_COMMANDS = {Request.UNDO: "undo", Request.DRAW: "draw", Request.REMATCH: "rematch"}


def key_for(request: Request, keys: Keymap) -> str:
    """It asks, and it agrees."""
    return keys[_COMMANDS[request]]


def headline(state: TableState, remote_status: RemoteGameStatus) -> str:
    """Empty while there is nothing but the game to tell of."""
    setup = state.game.setup
    away = " and ".join(word_seat(setup, seat) for seat in remote_status.away)
    if remote_status.loses_at:
        left = max(remote_status.loses_at - time.monotonic(), 0)
        return f"{away} is away: {clock_face(left)}"
    if remote_status.paused:
        return f"Paused for {away}"
    if remote_status.asked:
        seat, request = remote_status.asked
        asker = setup.players[seat]
        return word_request(request, None if asker.is_person else asker.name)
    return ""


def notice(state: TableState, remote_status: RemoteGameStatus) -> StatusMessage | None:
    game = state.game
    away = " and ".join(word_seat(game.setup, seat) for seat in remote_status.away)
    if remote_status.unsaved:
        return StatusMessage(word_unsaved(remote_status.unsaved))
    if remote_status.loses_at:
        stands = " Until then the clocks stand." * bool(remote_status.paused and game.setup.clock)
        return StatusMessage(
            f"{away} loses unless back before that time runs out.{stands}", Tone.PLAIN
        )
    if remote_status.asked and (game.outcome or not state.asked_of_me):
        return StatusMessage(
            f"{headline(state, remote_status)}.", Tone.SUCCESS if state.asked_of_me else Tone.PLAIN
        )
    if state.asked_of_me:
        return StatusMessage("Agree, or decline. The next move declines too.", Tone.PLAIN)
    if game.setup.is_watched and not game.outcome:
        return StatusMessage("You are watching.", Tone.PLAIN)
    return None
