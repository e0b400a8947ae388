"""Telling a guest what happens in the hall, whatever they are doing."""

import time
from datetime import datetime

from core.errors import Reason
from core.hall.chat.line import ChatLine
from core.hall.client.listener import HallListener
from core.hall.client.remote_table import RemoteTable
from core.hall.club.member_key import MemberKey
from core.hall.lobby.lobby import LobbyListing, OwnGame
from core.hall.ratings.profile import PlayedGame
from core.hall.tournaments.tournament import Stage, Status
from core.table.events import Event, TableState
from core.table.notices import Notice, WindowCropped
from tui.i18n import _
from tui.plain.hall import narration
from tui.plain.hall.context import HallContext
from tui.plain.hall.tournaments import tournament_line
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_outcome
from tui.wording.lobby import word_played
from tui.wording.member_keys import word_key_code
from tui.wording.notices import word_notice
from tui.wording.players import word_matchup
from tui.wording.text import join_sentences, with_label
from tui.wording.times import word_age

_EARLIER_LINES = 5  # Of a room's chat, on coming in.


class Announcer(HallListener):
    def __init__(self, context: HallContext) -> None:
        self._context, self._client, self._tell = context, context.client, context.tell
        #: The ids of the guest's own challenges and of those to them, and of those to anyone.
        self._personal = {challenge.id for challenge in self._client.personal.challenges}
        self._to_anyone: set[str] = set()
        #: The ids of the guest's games at whose tables a message or a request waits.
        self._with_message = self._games_with_message()
        #: When the lines of chat were said that the guest has had.
        self._heard: set[float] = set()
        #: How far each tournament had got when that was last looked at, by its number.
        self._tournaments: dict[int, tuple[Stage, int, bool]] = {}

    def welcome(self) -> None:
        """Greet the guest, and say what has happened and what waits for them."""
        client = self._client
        text = _("Welcome back, {name}.")
        if client.is_first:
            text = _("Welcome! You are called {name} here. To change that, type name and another.")
        self._tell(text.format(name=client.name))
        for played in reversed(client.news):
            self._tell(with_label(_("While you were away"), word_played(played)))
        for game in client.personal.games:
            is_waiting = game.is_own_turn or game.has_message or game.request
            if is_waiting or not game.listing.terms.conditions.is_slow:
                self._tell_own_game(game)
        for challenge in client.challenges_received:
            self._tell_challenge(challenge)
        self.show_tournaments()
        if client.games_to_move_in or client.challenges_received:
            self._context.narrator.ring()

    def show_lobby(self) -> None:
        context, lobby = self._context, self._client.lobby
        if not (lobby and context.is_in_hall):
            return
        if context.lobby_has_come.is_set() and not self._client.table:
            for challenge in self._client.challenges_to_anyone:
                if challenge.id not in self._to_anyone:
                    self._tell_challenge(challenge)
        self._to_anyone = {challenge.id for challenge in lobby.challenges}
        context.lobby_has_come.set()

    def show_personal(self) -> None:
        personal, before = self._client.personal, self._personal
        self._personal = {challenge.id for challenge in personal.challenges}
        for id in before - self._personal - {game.listing.id for game in personal.games}:
            text = _("Challenge {number} is no longer open.")
            self._tell(text.format(number=self._context.numbers.of(id)))
        for challenge in self._client.own_challenges:
            if challenge.id not in before:
                self._tell_challenge(challenge)
        known, self._with_message = self._with_message, self._games_with_message()
        for game in personal.games:
            if game.listing.id in self._with_message - known - {self._context.room}:
                self._tell_own_game(game)

    def tell_turn(self, game: OwnGame) -> None:
        self._context.narrator.ring()
        table = self._client.table
        is_in_sight = table and table.id == game.listing.id
        is_coming = game.listing.id == self._context.expected_table
        if game.listing.terms.conditions.is_slow and not (is_in_sight or is_coming):
            self._tell_own_game(game)

    def tell_challenge(self, challenge: LobbyListing) -> None:
        self._context.narrator.ring()
        self._tell_challenge(challenge)

    def tell_result(self, game: PlayedGame) -> None:
        self._tell(with_label(_("A game is over"), word_played(game)))

    def show_chat(self, new_line: ChatLine | None) -> None:
        if new_line is None:
            self._tell_earlier_lines()
            return
        self._heard.add(new_line.said_at)
        if new_line.name is not None:  # The host's lines come as notices too.
            self._tell(*narration.chat_rows(new_line, self._client.name))

    def come_to(self, table: RemoteTable) -> None:
        """Go to the table, unless the guest's next line may be a move that is meant for another."""
        context = self._context
        if table.id == context.expected_table:
            context.show_table(table)
            return
        context.narrator.ring()
        is_playing = context.open_table and context.open_table.is_own_game
        context.close_table()
        if context.is_in_hall and not is_playing:
            context.called_at = time.monotonic()
            context.show_table(table)
            return
        table.open(self._follow_waiting_table)
        text = _("Game {number} has begun: {players}. Type join to go to its table.")
        players = word_matchup(table.state.game.setup)
        self._tell(text.format(number=context.numbers.of(table.id), players=players))

    def leave_table(self, table: RemoteTable) -> None:
        table.close()
        if self._context.room == table.id:
            self._context.open_table = None
        self._tell(_("That game has been called off."))

    def show_tournaments(self) -> None:
        """Tell of a tournament that opens, and of each round and the end of the guest's own."""
        for listing in self._client.tournaments.listings:
            before = self._tournaments.get(listing.number)
            now = listing.stage, listing.round, listing.own_status is Status.REMOVED
            self._tournaments[listing.number] = now
            is_news = before != now and (before or not listing.stage.is_over)
            if is_news and (listing.own_status or listing.stage is Stage.SIGN_UP):
                self._tell(tournament_line(listing))

    def show_notice(self, notice: Notice) -> None:
        if isinstance(notice, WindowCropped):
            return
        table = self._context.open_table
        self._tell(word_notice(notice, table.table.state.game if table else None).text)

    def refuse_name(self, reason: Reason) -> None:
        self._tell(word_as_sentence(reason))

    def show_keys(self, keys: list[MemberKey], in_use: str) -> None:
        self._context.other_keys = [key for key in keys if key.id != in_use]
        for key in keys:
            text = _("Key {number}, added {when}: {fingerprint}")
            if key.id == in_use:
                text = _("Key {number}, with which you are connected: {fingerprint}")
            number = self._context.key_numbers.of(key.id)
            when = word_age(datetime.fromtimestamp(key.added_at).astimezone())
            self._tell(text.format(number=number, when=when, fingerprint=key.fingerprint))

    def show_key_code(self, command: str, link: str) -> None:
        self._tell(*word_key_code(command, link))

    def _games_with_message(self) -> set[str]:
        games = self._client.personal.games
        return {game.listing.id for game in games if game.has_message or game.request}

    def _tell_own_game(self, game: OwnGame) -> None:
        number = self._context.numbers.of(game.listing.id)
        how = _("Type join {number} to go to its table.").format(number=number)
        self._tell(join_sentences(narration.own_game_line(number, game), how))

    def _tell_challenge(self, challenge: LobbyListing) -> None:
        number = self._context.numbers.of(challenge.id)
        if challenge.names[0] == self._client.name:
            how = _("Type withdraw {number} to take it back.")
        elif len(challenge.names) > 1:
            how = _("Type accept {number}, or decline {number}.")
        else:
            how = _("Type accept {number} to play.")
        line = narration.challenge_line(self._client, number, challenge)
        self._tell(join_sentences(line, how.format(number=number)))

    def _tell_earlier_lines(self) -> None:
        lines = self._client.chat.lines_in(self._context.room)
        unheard = [line for line in lines if line.said_at not in self._heard]
        if not unheard:
            return
        self._heard.update(line.said_at for line in unheard)
        text = _("Said here earlier:")
        if len(unheard) > _EARLIER_LINES:
            text = _("Type chat {count} for all that was said here earlier. It ended:")
        self._tell(text.format(count=len(lines)))
        for line in unheard[-_EARLIER_LINES:]:
            self._tell(*narration.chat_rows(line, self._client.name))

    def _follow_waiting_table(self, event: Event) -> None:
        """Tell the end of a game to whose table the guest never went."""
        table = self._context.waiting_table
        if table and isinstance(event, TableState) and event.game.outcome:
            self._tell(
                with_label(_("A game is over"), word_outcome(event.game.outcome, event.game))
            )
            self._client.stand()
