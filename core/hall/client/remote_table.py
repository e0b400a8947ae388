"""A table of the hall, as a guest's app has it. Commands go there, and its states come back."""

from collections.abc import Callable
from dataclasses import replace

from core.game.document import Document, read_game, read_history
from core.game.game import Game
from core.game.setup import Seat
from core.hall.games.conditions import Conditions
from core.hall.link import Link
from core.hall.ratings.profile import ShownRating
from core.players.messages import read_reason
from core.rules.actions import Action
from core.rules.notation import write_action
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.table import refusals
from core.table.any_table import AnyTable
from core.table.events import Event, RemoteGameStatus, TableState
from core.table.pass_notice import PassNotice
from core.table.request import Request
from core.table.stopwatch import Stopwatch


class RemoteTable(AnyTable):
    def __init__(self, link: Link, view: Document, slots: Slots, settings: Settings) -> None:
        self.id: str = view["id"]
        self._link, self._document = link, view["game"]
        state = TableState(read_game(view["game"]), settings.switch("display.markers"))
        super().__init__(state, slots, settings)
        self.conditions = Conditions.read(view["conditions"])
        self._pass_notice = PassNotice(len(state.game.history), self._end_pass_notice)
        self.hear(view)

    def hear(self, view: Document) -> None:
        """Show a state that has come from the hall."""
        game = self._game_in(view["game"])
        self._sent: Action | None = None
        if game is not self.state.game:
            self._pass_notice.follow(game, self.settings.seconds("play.pass_notice"))
        #: By seat: the player's rating in this game, and its change if this game has changed it.
        self.ratings: list[tuple[ShownRating, int | None]] = [
            (ShownRating(*rating), change) for rating, change in view["ratings"]
        ]
        asked, passed = view["asked"], self._pass_notice.passed
        remote_status = RemoteGameStatus(
            (Seat(asked[0]), Request[asked[1]]) if asked else None,
            tuple(map(Seat, view["away"])),
            view["loses_at"],
            view["return_time"],
            view["paused"],
            view["watchers"],
            read_reason(view["unsaved"]) if view["unsaved"] else None,
        )
        stopwatch = Stopwatch(*view["stopwatch"])
        self._show(
            TableState(
                game, self.state.markers, passed, stopwatch=stopwatch, remote_status=remote_status
            )
        )

    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None:
        self._listener = listener

    def close(self) -> None:
        """Stop sending events. The guest stays seated, for a rematch after the review."""
        self._listener = None

    def stand(self) -> None:
        self._send("stand")

    def play(self, action: Action) -> None:
        game = self.state.game
        # Keys can be quicker than the hall's answer, as with Enter after a move of one key.
        is_sent_already = action == self._sent and action in game.position.legal_actions
        if not is_sent_already and self._allowed(refusals.to_playing):
            self._sent = action
            self._send("play", action=write_action(game.rules.grid, action), seen=len(game.history))

    def undo(self) -> None:
        if self._allowed(refusals.to_undoing):
            self._send("ask", request=Request.UNDO.name)

    def resign(self, seat: Seat) -> None:
        if self._allowed(refusals.to_resigning):
            self._send("resign")

    def agree_draw(self) -> None:
        if self._allowed(refusals.to_drawing):
            self._send("ask", request=Request.DRAW.name)

    def ask_for_rematch(self) -> None:
        self._send("ask", request=Request.REMATCH.name)

    def decline(self) -> None:
        self._send("decline")

    def toggle_markers(self) -> None:
        self._show(replace(self.state, markers=not self.state.markers))

    # The hall's games have none of these, so each only says why.

    def save_to_slot(self, number: int) -> None:
        self._allowed(refusals.to_saving)

    def give_hint(self) -> None:
        self._allowed(refusals.to_hinting)

    def toggle_values(self) -> None:
        self._allowed(refusals.to_advising)

    def step(self) -> None:
        self._allowed(refusals.to_running)

    def toggle_running(self) -> None:
        self._allowed(refusals.to_running)

    def _game_in(self, document: Document) -> Game:
        """Return the game in the data. If that only adds moves to the last, it is not replayed."""
        old, self._document, game = self._document, document, self.state.game
        known = len(old["history"])
        if document | {"history": document["history"][:known]} != old:
            return read_game(document)
        added = document["history"][known:]
        return game.continued(read_history(game.rules.grid, added)) if added else game

    def _end_pass_notice(self) -> None:
        self._show(replace(self.state, passed=None))

    def _show(self, state: TableState) -> None:
        self.state = state
        self._tell(state)

    def _send(self, kind: str, **content: object) -> None:
        self._link.send(kind, table=self.id, **content)
