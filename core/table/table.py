"""The turn loop: asking the computer, pacing it, and saving before anything is shown."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from core.game.game import Ending, Game
from core.game.setup import Mode, Seat
from core.players.thinker import Thinker
from core.rules.actions import Action, IllegalAction
from core.storage.autosave import Autosave, TakenOver
from core.storage.save import Save, SaveFailed
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.strategies.strategy import Limits
from core.table import objections
from core.table.computer import ask_computer
from core.table.events import Event, Notice, TableState, Tone
from core.table.stopwatch import Stopwatch

WATCH_SECONDS = 1.0  # How soon a takeover is noticed, and a failed save tried again.
CHECKPOINT_SECONDS = 2.0  # How often a running clock is saved: about what a crash gives it.


class Table:
    """Every command returns at once. Its result, or its refusal, comes as an event."""

    def __init__(
        self, save: Save, autosave: Autosave, slots: Slots, thinker: Thinker, settings: Settings
    ) -> None:
        self.state = TableState(save.game, save.markers, stopwatch=Stopwatch(save.turn_seconds))
        self.slots = slots
        self._autosave, self._thinker, self._settings = autosave, thinker, settings
        self._listener: Callable[[Event], None] = lambda event: None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._seconds_at_last_key = save.turn_seconds
        self._closed = False
        self._recorded_at = time.monotonic()
        self._moves_asked_for = 0

    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None:
        """Begin play. A game that is `in_slot` needs no autosave until it is played on."""
        self._listener, self._closed = listener, False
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
        self._stop_clock()
        timed = self.state.game.setup.clock and self.is_unfinished and not self._closed
        self._closed = True
        if (timed or self.state.unsaved) and not self.state.taken_over:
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

    def touch(self) -> bool:
        """To be called at every key or click. If it is used up in seeing a flag fall, say so."""
        state = self.state
        if state.flag_fell:
            self._lose_on_time()
        elif not (state.game.outcome or state.taken_over or self._time_left):
            self._drop_flag()
        else:
            self._seconds_at_last_key = state.stopwatch.seconds
            return False
        return True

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
            self._end(seat, Ending.RESIGN)

    def agree_draw(self) -> None:
        if self._allowed(objections.to_drawing):
            self._end(self.state.game.seat_to_move, Ending.DRAW)

    def save_to_slot(self, number: int) -> None:
        if not self._allowed(objections.to_saving):
            return
        try:
            aside = self.slots.write(number, self._save(self.state.game, self.state.markers))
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
        seconds = round(self.state.stopwatch.seconds, 2)
        self._change_to(self.state.game.play(action, seconds), announce_pass=True)

    def _end(self, seat: Seat, ending: Ending) -> None:
        game = self.state.game
        seconds = (
            round(game.time_left(seat) - self.state.time_left(seat), 2) if game.setup.clock else 0.0
        )
        self._change_to(game.end(seat, ending, seconds), announce_pass=False)

    def _change_to(self, game: Game, *, announce_pass: bool) -> None:
        self._record(game, self.state.markers)
        if not self.state.taken_over:
            self.state = replace(self.state, game=game, stopwatch=Stopwatch())
            self._seconds_at_last_key = 0.0
            self._begin_turn(announce_pass=announce_pass)

    def _save(self, game: Game, markers: bool) -> Save:
        if game is not self.state.game:
            return Save(game, markers)
        turn, at_last_key = self.state.stopwatch.seconds, self._seconds_at_last_key
        return Save(game, markers, turn_seconds=turn, turn_seconds_at_last_key=at_last_key)

    def _record(self, game: Game, markers: bool) -> None:
        self._recorded_at = time.monotonic()
        try:
            self._autosave.record(self._save(game, markers))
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
        self._show(replace(self._at_rest(), running=False, taken_over=True))

    def _at_rest(self) -> TableState:
        """The state with nothing under way."""
        state = self.state
        return TableState(
            state.game,
            state.markers,
            running=state.running and not state.game.outcome,
            unsaved=state.unsaved,
            stopwatch=state.stopwatch.stopped(),
        )

    def _begin_turn(self, *, announce_pass: bool) -> None:
        self._cancel("computer", "pass", "flag")
        if self.state.taken_over:
            return
        self.state = self._at_rest()
        game = self.state.game
        passed = game.forced_to_pass if announce_pass else None
        wanted = (
            game.setup.mode is not Mode.COMPUTERS or self.state.running or self._moves_asked_for
        )
        thinking = bool(wanted) and not (game.outcome or game.player_to_move.is_person)
        if passed:
            self._tasks["pass"] = asyncio.create_task(self._end_pass_notice())
        if thinking:
            self._tasks["computer"] = asyncio.create_task(self._move_computer())
        elif game.player_to_move.is_person and not game.outcome:
            self._start_clock()
        self._show(replace(self.state, passed=passed, thinking=thinking))

    async def _end_pass_notice(self) -> None:
        await asyncio.sleep(self._settings.seconds("play.pass_notice"))
        self._show(replace(self.state, passed=None))

    async def _move_computer(self) -> None:
        """Its clock runs while it thinks, and not while it waits for the player to see a move."""
        pause = 0.0 if self._moves_asked_for else self._settings.seconds("play.pace")
        if self.state.passed and not self._moves_asked_for:
            await asyncio.shield(self._tasks["pass"])
        due, game = time.monotonic() + pause, self.state.game
        limits = Limits(self._settings.seconds("play.think_time"))
        limits = limits.under_clock(game, used=self.state.stopwatch.seconds)

        def examining(action: Action) -> None:
            self._show(replace(self.state, examining=action.point))

        self._start_clock()
        self._show(self.state)
        action = await ask_computer(self._thinker, game, limits, examining, self._listener)
        self._stop_clock()
        if action is None:
            self._moves_asked_for = 0
            self._show(replace(self._at_rest(), running=False, stalled=True))
            return
        examining(action)
        await asyncio.sleep(due - time.monotonic())
        self._moves_asked_for = max(0, self._moves_asked_for - 1)
        self._play(action)

    @property
    def _time_left(self) -> float:
        return self.state.time_left(self.state.game.seat_to_move)

    def _start_clock(self) -> None:
        self.state = replace(self.state, stopwatch=self.state.stopwatch.started())
        if self.state.game.setup.clock:
            self._tasks["flag"] = asyncio.create_task(self._wait_for_flag())

    def _stop_clock(self) -> None:
        self._cancel("flag")
        self.state = replace(self.state, stopwatch=self.state.stopwatch.stopped())

    async def _wait_for_flag(self) -> None:
        await asyncio.sleep(self._time_left)
        self._drop_flag()

    def _drop_flag(self) -> None:
        game = self.state.game
        self._cancel("flag")
        stopwatch = Stopwatch(max(game.time_left(game.seat_to_move), 0.0))
        self.state = replace(self.state, stopwatch=stopwatch, flag_fell=True)
        if not game.player_to_move.is_person:
            self._lose_on_time()
            return
        if self.is_unfinished:
            self._record(game, self.state.markers)
        self._show(self.state)

    def _lose_on_time(self) -> None:
        self._end(self.state.game.seat_to_move, Ending.TIME_OUT)

    @property
    def _checkpoint_is_due(self) -> bool:
        ticking = "flag" in self._tasks and self.is_unfinished
        return ticking and time.monotonic() - self._recorded_at >= CHECKPOINT_SECONDS

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if self.state.unsaved or self._checkpoint_is_due:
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
