"""What the board says of the other people, in a game of the hall."""

import time

from core.table.events import RemoteGameStatus, TableState
from tui.i18n import _
from tui.wording.notices import word_request, word_unsaved
from tui.wording.players import word_seat
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_list, join_sentences
from tui.wording.times import clock_face


def remote_headline(state: TableState, remote: RemoteGameStatus) -> str:
    """Return who is away or asks for something. It is empty while nobody does."""
    if remote.loses_at:
        left = clock_face(max(remote.loses_at - time.monotonic(), 0))
        return _("{name} is away: {time}").format(name=_absent(state, remote), time=left)
    if remote.paused:
        return _("Paused for {names}").format(names=_absent(state, remote))
    if remote.asked:
        seat, request = remote.asked
        asker = state.game.setup.players[seat]
        return word_request(request, None if asker.is_person else asker.name)
    return ""


def remote_message(state: TableState, remote: RemoteGameStatus) -> StatusMessage | None:
    """Return what the message line has to add to the headline."""
    game = state.game
    if remote.unsaved:
        return StatusMessage(word_unsaved(remote.unsaved))
    if remote.loses_at:
        text = _("{name} loses unless back before that time runs out.")
        clocks = _("Until then the clocks stand.") if remote.paused and game.setup.clock else ""
        text = join_sentences(text.format(name=_absent(state, remote)), clocks)
        return StatusMessage(text, Tone.PLAIN)
    if remote.asked and (game.outcome or not state.asked_of_me):
        text = _("{clause}.").format(clause=remote_headline(state, remote))
        return StatusMessage(text, Tone.SUCCESS if state.asked_of_me else Tone.PLAIN)
    if state.asked_of_me:
        return StatusMessage(_("Agree, or decline. The next move declines too."), Tone.PLAIN)
    if game.setup.is_watched and not game.outcome:
        return StatusMessage(_("You are watching."), Tone.PLAIN)
    return None


def has_remote_news(before: TableState, now: TableState) -> bool:
    """Return whether the other player has asked, left or come back. No message may hide that."""
    old, new = before.remote_status, now.remote_status
    return bool(old and new and (old.asked, old.away) != (new.asked, new.away))


def _absent(state: TableState, remote: RemoteGameStatus) -> str:
    return join_list(word_seat(state.game.setup, seat) for seat in remote.away)
