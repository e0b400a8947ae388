"""The turn loop: asking the computer, pacing it, and saving before anything is shown."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from core.game.game import Game
from core.game.setup import Mode, Seat
from core.players.thinker import Thinker, ThinkerFailed
from core.rules.actions import Action, IllegalAction
from core.storage.autosave import Autosave, TakenOver
from core.storage.save import Save, SaveFailed
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.strategies.strategy import Limits
from core.table import objections
from core.table.events import Event, Notice, TableState, Tone

ATTEMPTS = 3  # At one move, before the computer is left until the player asks again.
WATCH_SECONDS = 1.0  # How soon a takeover is noticed, and a failed save tried again.


class Table:
    """Every command returns at once. Its result, or its refusal, comes as an event."""

    def __init__(
        self, save: Save, autosave: Autosave, slots: Slots, thinker: Thinker, settings: Settings
    ) -> None:
        self.state = TableState(save.game, save.markers)
        self.slots = slots
        self._autosave, self._thinker, self._settings = autosave, thinker, settings
        self._listener: Callable[[Event], None] = lambda event: None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._turn_began = time.monotonic()
        self._moves_asked_for = 0

    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None:
        """Begin play. A game that is `in_slot` needs no autosave until it is played on."""
        self._listener = listener
        self._tasks["watch"] = asyncio.create_task(self._watch())
        if self.state.game.setup.mode is not Mode.TWO_PEOPLE:
            self._thinker.start()
        if not (in_slot or self.is_unfinished or self.state.game.outcome):
            self._record(self.state.game, self.state.markers)
        self._begin_turn(announce_pass=True)

    def close(self) -> None:
        """Stop play. A game that is not on disk gets another try at each call."""
        self._cancel(*self._tasks)
        self._listener = lambda event: None
        if self.state.unsaved and not self.state.taken_over:
            self._record(self.state.game, self.state.markers)
        self._autosave.release()

    @property
    def is_unfinished(self) -> bool:
        """Whether the game is among those that the restore screen offers."""
        return self._autosave.folder is not None

    @property
    def resigning_seat(self) -> Seat:
        """The person whose turn it is, or else the only person."""
        game = self.state.game
        return game.seat_to_move if game.player_to_move.is_person else Seat(1 - game.seat_to_move)

    def play(self, action: Action) -> None:
        if self._allowed(objections.to_playing):
            try:
                self._play(action)
            except IllegalAction as error:
                self._listener(Notice(f"{error}.", Tone.REFUSAL))

    def undo(self) -> None:
        if self._allowed(objections.to_undoing) and (earlier := self.state.game.undone()):
            self._moves_asked_for = 0
            self.state = replace(self.state, running=False)
            self._change_to(earlier, announce_pass=False)

    def resign(self, seat: Seat) -> None:
        if self._allowed(objections.to_resigning):
            self._change_to(self.state.game.resign(seat), announce_pass=False)

    def save_to_slot(self, number: int) -> None:
        if not self._allowed(objections.to_saving):
            return
        try:
            aside = self.slots.write(number, Save(self.state.game, self.state.markers))
        except SaveFailed as error:
            self._listener(Notice(str(error)))
            return
        self._autosave.discard()
        self._show(replace(self.state, unsaved=None))
        kept = f" The unreadable file that it held is kept as {aside}." if aside else ""
        self._listener(Notice(f"Saved to slot {number}.{kept}", Tone.SUCCESS))

    def toggle_markers(self) -> None:
        markers = not self.state.markers
        if self.is_unfinished and not self.state.taken_over:
            self._record(self.state.game, markers)
        self._show(replace(self.state, markers=markers))

    def step(self) -> None:
        """Have a computer that waits make one move. Two that run by themselves pause."""
        if self.state.running:
            self.toggle_running()
        elif self.state.stalled or self._allowed(objections.to_running):
            self._moves_asked_for += 1
            if not self.state.thinking:
                self._begin_turn(announce_pass=False)

    def toggle_running(self) -> None:
        if self._allowed(objections.to_running):
            self._moves_asked_for = 0
            self.state = replace(self.state, running=not self.state.running)
            self._begin_turn(announce_pass=False)

    def _allowed(self, objection_to: Callable[[TableState], str | None]) -> bool:
        if objection := objection_to(self.state):
            self._listener(Notice(objection, Tone.REFUSAL))
        return objection is None

    def _play(self, action: Action) -> None:
        seconds = round(time.monotonic() - self._turn_began, 2)
        self._change_to(self.state.game.play(action, seconds), announce_pass=True)

    def _change_to(self, game: Game, *, announce_pass: bool) -> None:
        self._record(game, self.state.markers)
        if not self.state.taken_over:
            self.state = replace(self.state, game=game)
            self._begin_turn(announce_pass=announce_pass)

    def _record(self, game: Game, markers: bool) -> None:
        try:
            self._autosave.record(Save(game, markers))
        except TakenOver:
            self._give_up_game()
        except SaveFailed as error:
            self.state = replace(self.state, unsaved=str(error))
        else:
            if self.state.unsaved:
                self._listener(Notice("Saving works again: the game is on disk.", Tone.SUCCESS))
            self.state = replace(self.state, unsaved=None)

    def _give_up_game(self) -> None:
        self._cancel(*self._tasks)
        self._autosave.release()
        game, markers, unsaved = self.state.game, self.state.markers, self.state.unsaved
        self._show(TableState(game, markers, unsaved=unsaved, taken_over=True))

    def _begin_turn(self, *, announce_pass: bool) -> None:
        self._cancel("computer", "pass")
        if self.state.taken_over:
            return
        self._turn_began = time.monotonic()
        game, running = self.state.game, self.state.running and not self.state.game.outcome
        passed = game.forced_to_pass if announce_pass else None
        unasked = game.setup.mode is Mode.COMPUTERS and not (running or self._moves_asked_for)
        thinking = not (game.outcome or game.player_to_move.is_person or unasked)
        if passed:
            self._tasks["pass"] = asyncio.create_task(self._end_pass_notice())
        if thinking:
            # A move that a key asked for comes at once. Others leave time to see the last one.
            pause = 0.0 if self._moves_asked_for else self._settings.pace
            self._tasks["computer"] = asyncio.create_task(self._move_computer(pause))
        markers, unsaved = self.state.markers, self.state.unsaved
        self._show(TableState(game, markers, passed, thinking, running=running, unsaved=unsaved))

    async def _end_pass_notice(self) -> None:
        await asyncio.sleep(self._settings.pass_notice)
        self._show(replace(self.state, passed=None))

    async def _move_computer(self, pause: float) -> None:
        if self.state.passed and not self._moves_asked_for:
            await asyncio.shield(self._tasks["pass"])
            self._turn_began = time.monotonic()
        due = time.monotonic() + pause
        if action := await self._ask_computer():
            self._show(replace(self.state, examining=action.point))
            await asyncio.sleep(due - time.monotonic())
            self._moves_asked_for = max(0, self._moves_asked_for - 1)
            self._play(action)

    async def _ask_computer(self) -> Action | None:
        game = self.state.game
        name = game.player_to_move.name
        for attempt in range(1, ATTEMPTS + 1):
            try:
                action = await self._thinker.choose(
                    game,
                    Limits(self._settings.think_time),
                    lambda action: self._show(replace(self.state, examining=action.point)),
                )
                game.position.play(action)
            except (ThinkerFailed, IllegalAction) as error:
                next_step = "It was started again." if attempt < ATTEMPTS else "The game is safe."
                self._listener(Notice(f"{name} failed to move: {error}. {next_step}"))
            else:
                return action
        self._moves_asked_for = 0
        self._show(replace(self.state, thinking=False, examining=None, running=False, stalled=True))
        return None

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self.state.unsaved:
                self._record(self.state.game, self.state.markers)
                self._show(self.state)
                continue
            was_on_disk = self.is_unfinished
            try:
                with suppress(OSError):
                    self._autosave.claim()
            except TakenOver:
                self._give_up_game()
            if was_on_disk and not self.is_unfinished:  # The user's folder has been deleted.
                self._record(self.state.game, self.state.markers)
                self._show(self.state)

    def _show(self, state: TableState) -> None:
        self.state = state
        self._listener(state)

    def _cancel(self, *names: str) -> None:
        for name in names:
            if task := self._tasks.pop(name, None):
                task.cancel()
