"""Playing line by line: when a line is read, and at which table."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from typing import Any, NoReturn

from core.errors import Reason, StonehallError
from core.game.game import Game
from core.game.setup import PERSON, Mode
from core.players.balanced_start import new_game
from core.players.engine_client import AnyEngineClient
from core.players.precompiler import Precompiler
from core.rules.actions import Action
from core.rules.rules import Rules
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table.table import Table
from tui.cli.output import complain, say
from tui.i18n import _
from tui.plain import narration, questions
from tui.plain.activity import GameEnded, Learn, PlayGame, Quit, StudyGame, SwitchTo
from tui.plain.commands import command_name, describe, is_command, read_answer, read_line
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.wording.errors import word_as_sentence
from tui.wording.storage import unreadable_saves
from tui.wording.text import join_sentences


class GameSession:
    """Plays games, one at a time. It keeps their tables, for another try at any that is unsaved."""

    table: Table

    def __init__(
        self,
        user_data: UserData,
        engine_client: AnyEngineClient,
        precompiler: Precompiler,
        keyboard: Keyboard,
        narrator: Narrator,
        refusal_to_study: Callable[[Rules], Reason | None],
    ) -> None:
        self.user_data, self.narrator, self.refusal_to_study = user_data, narrator, refusal_to_study
        self._engine_client, self._keyboard = engine_client, keyboard
        self._precompiler, self.has_engines = precompiler, engine_client.has_engines
        self._tables: list[Table] = []

    @property
    def unsaved_games(self) -> list[Game]:
        return [table.state.game for table in self._tables if table.state.unsaved]

    @property
    def is_left_for_later(self) -> bool:
        """Whether the last game is unfinished, and saved."""
        if not self._tables:
            return False
        state = self.table.state
        return self.table.is_unfinished and not (state.unsaved or state.taken_over)

    @property
    def _has_ended(self) -> bool:
        state = self.table.state
        return state.taken_over or bool(state.game.outcome and not state.waits_for_coach)

    async def run(self, activity: PlayGame) -> NoReturn:
        """Play until the game is left, which raises `SwitchTo` or `Quit`."""
        game, may_resume = self._playable(activity.game), activity.may_resume
        if not (may_resume and await self._offer_to_resume(game, may_resume)):
            self._open_table(Save(game, self.user_data.settings.switch("display.markers")))
        try:
            while await self._wait_for_line():
                if await self._keyboard.intercept():
                    continue
                if self._passes_over_the_coach(await self._keyboard.peek()):
                    self.table.decline()
                else:
                    await self._handle_line(await self._keyboard.take())
            await self._leave_ended_game()
        finally:
            self.table.close()

    def close(self) -> None:
        for table in self._tables:
            table.close()

    async def agrees(self, question: str) -> bool:
        return await questions.agrees(self._keyboard, self.narrator, question)

    def start_again(self) -> None:
        game = self._playable(new_game(self.table.state.game.setup.again()))
        self._open_table(Save(game, self.table.state.markers))

    def load(self, save: Save) -> None:
        self._open_table(save, in_slot=True)

    def resume(self, unfinished_game: UnfinishedGame) -> None:
        self._open_table(*self.user_data.unfinished_games.resume(unfinished_game))

    def _playable(self, game: Game) -> Game:
        """Return a new game. Without engines, people take the computer's seats in it."""
        if self.has_engines:
            return game
        setup = replace(game.setup, players=(PERSON, PERSON), coached=False)
        return Game.replay(setup, game.history)

    async def _leave_ended_game(self) -> NoReturn:
        """Offer the game's study and Learn, or else quit.

        Only a person is asked. A script may be waiting for the program to exit.
        """
        game = self.table.state.game
        if not (self._keyboard.is_terminal and game.outcome) or self.refusal_to_study(game.rules):
            raise GameEnded
        if self._keyboard.interceptor:
            self.narrator.tell(_("Type lobby for the other guests, their challenges and the chat."))
        self.narrator.tell(
            _("Type study to go through the game, or learn for lessons. Anything else leaves.")
        )
        choice = command_name(await self._answer() or "")
        await self._keyboard.take()
        if choice == "study":
            raise SwitchTo(StudyGame(game))
        if choice == "learn":
            raise SwitchTo(Learn(game.rules.name))
        raise Quit

    async def _offer_to_resume(self, fresh_game: Game, may_resume: Callable[[Game], bool]) -> bool:
        """Offer the latest unfinished game that `may_resume`. Return whether it was resumed."""
        listing = self.user_data.unfinished_games.listing()
        for problem in unreadable_saves(listing.problems):
            complain(problem)
        candidates = [
            unfinished for unfinished in listing.games if may_resume(unfinished.save.game)
        ]
        if not candidates:
            return False
        unfinished_game = candidates[0]
        self._precompiler.want(unfinished_game.save.game.rules.name)
        say(_("Unfinished: {game}").format(game=describe(unfinished_game)))
        while True:
            say(_("Resume it? Type yes, or no to keep it for later and start a new game."))
            line = await self._answer()
            if self._keyboard.is_terminal and line in ("", None):
                line = "yes" if line == "" else "quit"
            if command_name(line or "") == "quit":
                raise Quit
            answer = read_answer(line)
            if answer is not None:
                await self._keyboard.take()
                if answer:
                    self.resume(unfinished_game)
                return answer
            if not (line and self._keyboard.is_terminal) or _is_understood(fresh_game, line):
                say(_("That was no yes, so a new game begins. The other is kept."))
                return False
            await self._keyboard.take()

    def _open_table(
        self, save: Save, autosave: Autosave | None = None, *, in_slot: bool = False
    ) -> None:
        """Close the present table, and begin to play this game."""
        user_data = self.user_data
        # What is printed stays to be read, so only two computers at a terminal need a pace.
        is_watched = save.game.setup.mode is Mode.COMPUTERS and self._keyboard.is_terminal
        pace = user_data.settings.seconds("play.pace") if is_watched else 0.0
        settings = user_data.settings.with_values({"play.pace": pace, "play.pass_notice": 0})
        autosave = autosave or Autosave(user_data.folders)
        if self._tables:
            self.table.close()
        self.table = Table(
            save, autosave, user_data.slots, self._engine_client, settings, user_data.read_engines
        )
        self._tables.append(self.table)
        self._precompiler.want(save.game.rules.name)
        self.narrator.begin(save.game)
        say(_("Type help for the commands."))
        self.table.open(self.narrator.on_event, in_slot=in_slot)

    async def _wait_for_line(self) -> bool:
        """Wait until a line can be taken. Return False if the game ends first.

        Only a person can interrupt the computer, and not a pipe.
        """
        asked = False
        while not self._has_ended:
            state, news = self.table.state, self.narrator.next_event()
            waits: list[asyncio.Future[Any]] = [news]
            is_busy = state.thinking or state.checking
            if not is_busy or (state.running and self._keyboard.is_terminal):
                if not (asked or state.thinking):
                    asked = True
                    self._ask()
                waits.append(self._keyboard.peek())
            await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
            if self.narrator.failure:
                raise self.narrator.failure
            if not news.done():
                self.narrator.line_entered()
                return True
        return False

    def _ask(self) -> None:
        state = self.table.state
        if state.blunder:
            self.narrator.tell(join_sentences(_("Take it back?"), _("Type yes or no.")))
        elif not state.game.player_to_move.is_person:
            self.narrator.tell(narration.turn(state))
        self._prompt()

    async def _answer(self) -> str | None:
        return await questions.next_answer(self._keyboard, self.narrator)

    def _prompt(self) -> None:
        if self._keyboard.is_terminal:
            self.narrator.prompt()

    async def _handle_line(self, line: str | None) -> None:
        table, state = self.table, self.table.state
        if line is None:
            self._end_of_input()
        elif table.note_input():
            return
        elif state.blunder and not is_command(line):
            self._answer_the_coach(line)
            return
        elif state.running and command_name(line) != "run":
            table.toggle_running()
        elif not line and not state.game.player_to_move.is_person:
            table.step()
        if not line:
            return
        try:
            meaning = read_line(state.game, line, self.has_engines)
            if isinstance(meaning, Action):
                table.play(meaning)
                may_move = state.game.player_to_move.is_person and not state.lacks_engine
                if table.state.game is state.game and may_move:
                    self.narrator.tell(join_sentences(_("Try again."), narration.turn(state)))
            else:
                await meaning.run(self)
        except StonehallError as error:
            say(word_as_sentence(error, state.game))

    def _passes_over_the_coach(self, line: str | None) -> bool:
        """Return whether a script goes on with its next move, where the coach has asked."""
        if self._keyboard.is_terminal or not (line and self.table.state.blunder):
            return False
        return read_answer(line) is None and not is_command(line)

    def _answer_the_coach(self, line: str) -> None:
        """Take the blunder back, or play on. After any other line, the question is asked again."""
        answer = read_answer(line)
        if answer:
            self.table.undo()
        elif answer is not None:
            self.table.decline()

    def _end_of_input(self) -> None:
        """Quit, unless two computers were given no input at all. They play the whole game."""
        state, keyboard = self.table.state, self._keyboard
        is_stuck = state.stalled or state.lacks_engine
        unattended = not (keyboard.is_terminal or keyboard.lines_read or is_stuck)
        if not (unattended and state.game.setup.mode is Mode.COMPUTERS):
            raise Quit
        self.table.toggle_running()


def _is_understood(game: Game, line: str) -> bool:
    try:
        read_line(game, line)
    except StonehallError:
        return False
    return True
