"""Narrating a game between guests: besides its moves, who is away and who asks for what."""

import time

from core.game.setup import Seat
from core.hall.client.remote_table import RemoteTable
from core.hall.games.conditions import DAY_SECONDS
from core.table.events import RemoteGameStatus, TableState
from core.table.request import Request
from tui.i18n import _
from tui.plain.command_words import word_command
from tui.plain.hall.line_editor import LineEditor
from tui.plain.hall.narration import word_rating
from tui.plain.hall.narrator import GuestNarrator
from tui.wording.lobby import word_change, word_time_left
from tui.wording.notices import word_request, word_unsaved
from tui.wording.players import word_player, word_seat, word_side
from tui.wording.text import join_sentences
from tui.wording.times import word_duration

_NOTHING_YET = RemoteGameStatus(None, (), None, None, False, 0, None)


class TableNarrator(GuestNarrator):
    """It warns of no threats, since nothing may help against another guest."""

    def __init__(self, editor: LineEditor, table: RemoteTable, *, has_bell: bool) -> None:
        super().__init__(editor, warns=False, has_bell=has_bell)
        self._table = table
        #: When the others last changed what a typed line would do, by `time.monotonic`.
        self.changed_at = 0.0

    def show(self, state: TableState) -> None:
        super().show(state)
        game = state.game
        if game.outcome:
            self.tell(*map(self._new_rating, Seat), _what_follows_the_end(self._table))
            return
        if not game.player_to_move.is_person:
            side = game.position.to_move
            text = _("{side} to move ({player}).")
            self.tell(text.format(side=word_side(side, game), player=word_player(game, side)))
        days = self._table.conditions.days
        if days:
            left = word_time_left(days * DAY_SECONDS - state.stopwatch.seconds)
            self.tell(_("Time left for this move: {time}.").format(time=left))

    def _tell_change(self, before: TableState | None, state: TableState) -> None:
        super()._tell_change(before, state)
        old = (before and before.remote_status) or _NOTHING_YET
        new = state.remote_status or _NOTHING_YET
        if before and _is_changed_by_others(before, state):
            self.changed_at = time.monotonic()
        if not state.game.outcome and (new.away, new.paused) != (old.away, old.paused):
            self.tell(*_comings_and_goings(state, old, new))
        if new.asked and new.asked != old.asked:
            self._tell_request(state, *new.asked)
        elif old.asked and not new.asked and before and state.game is before.game:
            self.tell(_("The request is no longer open."))
        if new.unsaved and not old.unsaved:
            self.tell(word_unsaved(new.unsaved))

    def _tell_request(self, state: TableState, seat: Seat, request: Request) -> None:
        asker = state.game.setup.players[seat]
        asks = _("{clause}.").format(
            clause=word_request(request, None if asker.is_person else asker.name)
        )
        how = ""
        if state.asked_of_me:  # Each request has the name of the command that agrees to it.
            how = _("Type {command} to agree, or decline.")
            self.ring()
        self.tell(join_sentences(asks, how.format(command=word_command(request.name.lower()))))

    def _new_rating(self, seat: Seat) -> str:
        rating, change = self._table.ratings[seat]
        if change is None:
            return ""
        player = self._table.state.game.setup.players[seat]
        text = _("The rating of {name} is now {rating}, a change of {change}.")
        if player.is_person:
            text = _("Your rating is now {rating}, a change of {change}.")
        return text.format(name=player.name, rating=word_rating(rating), change=word_change(change))


def _is_changed_by_others(before: TableState, state: TableState) -> bool:
    """Return whether there is a new request, or a new position that is not the user's own move."""
    if state.asked_of_me != before.asked_of_me and state.game is before.game:
        return True
    old, new = len(before.game.history), len(state.game.history)
    return new < old or (new > old and not before.game.player_to_move.is_person)


def _what_follows_the_end(table: RemoteTable) -> str:
    if table.state.game.setup.is_watched or table.conditions.tournament:
        return _("Type study to go through the game, or lobby to leave.")
    return _("Type rematch for another game, study to go through this one, or lobby to leave.")


def _comings_and_goings(
    state: TableState, old: RemoteGameStatus, new: RemoteGameStatus
) -> list[str]:
    setup, lines = state.game.setup, []
    for seat in Seat:
        name = word_seat(setup, seat)
        if seat in old.away and seat not in new.away:
            lines.append(_("{name} is at the table.").format(name=name))
        elif seat in new.away and new.loses_at:
            left = word_duration(max(round(new.loses_at - time.monotonic()), 0))
            text = _("{name} is away, and loses unless back within {time}.")
            lines.append(text.format(name=name, time=left))
        elif seat in new.away and seat not in old.away:
            lines.append(_("{name} is not at the table.").format(name=name))
    if new.paused != old.paused:
        paused = _("The game is paused until both players are back.")
        lines.append(paused if new.paused else _("The game goes on."))
    return lines
