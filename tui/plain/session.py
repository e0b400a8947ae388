"""Playing line by line: when a line is read, and at which table."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from core.errors import Reason, StonehallError
from core.game.game import Game
from core.game.setup import Mode
from core.players.engine_client import AnyEngineClient, EngineClient
from core.rules.actions import Action
from core.rules.rules import Rules
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.unfinished import UnfinishedGame
from core.storage.user_data import UserData
from core.table.table import Table
from tui.cli.output import complain, say
from tui.i18n import _, current_language
from tui.plain import narration, questions
from tui.plain.commands import (
    Quit,
    ToLearn,
    ToStudy,
    command_name,
    describe,
    is_command,
    read_answer,
    read_line,
)
from tui.plain.keyboard import Keyboard
from tui.plain.narrator import Narrator
from tui.wording.errors import word_as_sentence
from tui.wording.storage import unreadable_saves
from tui.wording.text import join_sentences

if TYPE_CHECKING:
    from core.study.document import StudyDocument, StudyStore


class PlainSession:
    table: Table

    def __init__(
        self,
        user_data: UserData,
        engine_client: AnyEngineClient | None = None,
        refusal_to_study: Callable[[Rules], Reason | None] = lambda rules: None,
    ) -> None:
        self.user_data, self.refusal_to_study = user_data, refusal_to_study
        self.narrator = Narrator(user_data.settings.switch("display.warnings"))
        self._keyboard = Keyboard()
        self._engine_client = engine_client or EngineClient(user_data.folders.logs)
        self._tables: list[Table] = []

    @property
    def unsaved_games(self) -> list[Game]:
        return [table.state.game for table in self._tables if table.state.unsaved]

    @property
    def _is_left_for_later(self) -> bool:
        state = self.table.state
        return self.table.is_unfinished and not (state.unsaved or state.taken_over)

    @property
    def _has_ended(self) -> bool:
        state = self.table.state
        return state.taken_over or bool(state.game.outcome and not state.waits_for_coach)

    async def run(self, new_game: Game, may_resume: Callable[[Game], bool]) -> None:
        """Play until the game or the input ends. An unfinished game may be offered first."""
        try:
            with suppress(Quit):
                if not await self._offer_to_resume(new_game, may_resume):
                    self._begin(new_game)
                while True:
                    self._begin(await self._play_until_next_game())
        finally:
            await self._close()

    async def run_study(self, document: "StudyDocument", store: "StudyStore | None") -> None:
        """Study until the input ends, or a game that was begun from the study does."""
        await self._run_from(self._study(document, store))

    async def run_learn(self, game: str, first_command: str = "") -> None:
        """Learn until the input ends, or a game that was begun from there does."""
        await self._run_from(self._learn(game, first_command))

    async def agrees(self, question: str) -> bool:
        return await questions.agrees(self._keyboard, self.narrator, question)

    def start_again(self) -> None:
        self._open_table(
            Save(Game.replay(self.table.state.game.setup.again()), self.table.state.markers)
        )

    def load(self, save: Save) -> None:
        self._open_table(save, in_slot=True)

    def resume(self, unfinished_game: UnfinishedGame) -> None:
        self._open_table(*self.user_data.unfinished_games.resume(unfinished_game))

    async def _run_from(self, first_game: Awaitable[Game]) -> None:
        try:
            with suppress(Quit):
                self._begin(await first_game)
                while True:
                    self._begin(await self._play_until_next_game())
        finally:
            await self._close()

    async def _play_until_next_game(self) -> Game:
        """Play, and then study or learn. Return the game that is begun there, or raise `Quit`."""
        try:
            await self._play()
        except ToLearn as request:
            self.table.close()
            return await self._learn(request.game)
        return await self._study(*self._study_of_the_game())

    def _begin(self, game: Game) -> None:
        self._open_table(Save(game, self.user_data.settings.switch("display.markers")))

    async def _close(self) -> None:
        for table in self._tables:
            table.close()
        await self._engine_client.close()
        if self._tables and self._is_left_for_later:
            say(_("The game is saved. To go on, run stonehall, or stonehall --plain."))

    async def _play(self) -> None:
        """Play until the game is to be studied, or raise `Quit` or `ToLearn`.

        Only a person is asked at the end. A script may be waiting for the program to exit.
        """
        with suppress(ToStudy):
            while await self._wait_for_line():
                if self._passes_over_the_coach(await self._keyboard.peek()):
                    self.table.decline()
                else:
                    await self._handle_line(await self._keyboard.take())
            game = self.table.state.game
            if not (self._keyboard.is_terminal and game.outcome) or self.refusal_to_study(
                game.rules
            ):
                raise Quit
            self.narrator.tell(
                _("Type study to go through the game, or learn for lessons. Anything else leaves.")
            )
            line = await self._answer()
            await self._keyboard.take()
            if command_name(line or "") == "learn":
                raise ToLearn(game.rules.name)
            if command_name(line or "") != "study":
                raise Quit

    def _study_of_the_game(self) -> "tuple[StudyDocument, StudyStore]":
        from core.storage.library.summary import record_of
        from core.storage.studies.studies import Studies

        self.table.close()
        record = record_of(Save(self.table.state.game))
        return Studies(self.user_data.folders).for_game(record)

    async def _study(self, document: "StudyDocument", store: "StudyStore | None") -> Game:
        """Study until a game is to be played, and return that. Raises `Quit`."""
        from tui.plain.study.session import StudySession

        session = StudySession(self.user_data, self._engine_client, self._keyboard, self.narrator)
        try:
            return await session.run(document, store)
        except ToLearn as request:
            return await self._learn(request.game)

    async def _learn(self, game: str, first_command: str = "") -> Game:
        """Learn until a game is to be played, and return that. Raises `Quit`."""
        from core.learn.service import LearnService
        from tui.plain.learn.context import LearnContext
        from tui.plain.learn.session import learn

        data, client = self.user_data, self._engine_client
        learn_service = LearnService(data.folders, data.settings, client, current_language())
        context = LearnContext(
            data, client, self._keyboard, self.narrator, self.refusal_to_study, learn_service, game
        )
        return await learn(context, first_command)

    async def _offer_to_resume(self, new_game: Game, may_resume: Callable[[Game], bool]) -> bool:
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
            if not (line and self._keyboard.is_terminal) or _is_understood(new_game, line):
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
            meaning = read_line(state.game, line)
            if isinstance(meaning, Action):
                table.play(meaning)
                if table.state.game is state.game and state.game.player_to_move.is_person:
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
        unattended = not (keyboard.is_terminal or keyboard.lines_read or state.stalled)
        if not (unattended and state.game.setup.mode is Mode.COMPUTERS):
            raise Quit
        self.table.toggle_running()


def _is_understood(game: Game, line: str) -> bool:
    try:
        read_line(game, line)
    except StonehallError:
        return False
    return True
