"""The turn loop: asking the computer, pacing it, and saving before anything is shown."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace

from core.errors import reason_of
from core.game.game import Ending, Game
from core.game.setup import Mode, Player, Seat
from core.players.catalogue import opponents_for
from core.players.engine_client import AnyEngineClient, Progress
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import Action, IllegalAction
from core.storage.autosave import Autosave
from core.storage.save import Save, SaveFailed
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.strategies.analysis import Analysis
from core.strategies.limits import Limits
from core.table import refusals
from core.table.adviser import Adviser
from core.table.any_table import AnyTable
from core.table.autosave_writer import AutosaveWriter
from core.table.coach import Coach
from core.table.computer import ask_computer
from core.table.events import Blunder, Event, TableState
from core.table.notices import Refused, SavedToSlot, SavingResumed, SlotNotSaved
from core.table.stopwatch import TurnClock


class Table(AnyTable):
    """A game that is played in this process."""

    def __init__(
        self,
        save: Save,
        autosave: Autosave,
        slots: Slots,
        engine_client: AnyEngineClient,
        settings: Settings,
        read_engines: Callable[[], tuple[ExternalEngineConfig, ...]],
    ) -> None:
        self._engine_client, self._read_engines = engine_client, read_engines
        self._writer = AutosaveWriter(autosave)
        self._clock = TurnClock(save.turn_seconds, self._show, self._drop_flag)
        self._adviser = Adviser(engine_client, self._show_advice, self._tell)
        self._coach = Coach(
            engine_client, self._end_check, self._adviser.note_compiling, self._tell
        )
        self._thought: Analysis | None = None
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._moves_asked_for = 0
        #: Whether a person is to move and has time left. Their clock then runs, except in a wait.
        self._is_persons_turn = False
        state = TableState(save.game, save.markers, stopwatch=self._clock.stopwatch)
        super().__init__(state, slots, settings)

    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None:
        """Begin play. A game that is `in_slot` needs no autosave until it is played on."""
        self._listener = listener
        watch = self._writer.watch(self._save, lambda: self._clock.is_running_out, self._show)
        self._tasks["watch"] = asyncio.create_task(watch)
        if not (in_slot or self.is_unfinished or self.state.game.outcome):
            self._writer.record(self._save())
        game = self.state.game
        if self._coach.should_check(game) and not game.outcome:
            self._begin_check()  # The coach's question may have gone unanswered.
        else:
            self._begin_turn(announce_pass=True)
        self._coach.warn_if_unavailable(game)

    def close(self) -> None:
        """Stop play. A game that is not on disk gets another try at each call."""
        was_ticking, self._listener = self._clock.is_running_out, None
        self._cancel("watch")
        self._stop_turn()
        if was_ticking or self.state.unsaved:
            self._writer.update(self._save())
        self._writer.release()
        self._show()

    @property
    def is_unfinished(self) -> bool:
        return self._writer.is_unfinished

    def note_input(self) -> bool:
        flag_fell = self.state.flag_fell
        if flag_fell:
            self._end(self.state.game.seat_to_move, Ending.TIME_OUT)
        else:
            self._clock.note_key()
        return flag_fell

    def use_settings(self, settings: Settings) -> None:
        pondered, advice = self._ponders, self._adviser.advice
        super().use_settings(settings)
        is_worker_free = self._is_persons_turn and not (advice.hint or advice.values)
        if is_worker_free and self._ponders != pondered:
            self._use_free_worker()

    def play(self, action: Action) -> None:
        if self._allowed(refusals.to_playing):
            try:
                self._play(action)
            except IllegalAction as error:
                self._tell(Refused(reason_of(error)))

    def undo(self) -> None:
        earlier = self.state.game.undone()
        if self._allowed(refusals.to_undoing) and earlier:
            self._moves_asked_for, self._thought = 0, None
            self.state = replace(self.state, running=False)
            self._change_to(earlier, announce_pass=False)

    def resign(self, seat: Seat) -> None:
        if self._allowed(refusals.to_resigning):
            self._end(seat, Ending.RESIGN)

    def agree_draw(self) -> None:
        if self._allowed(refusals.to_drawing):
            self._end(self.state.game.seat_to_move, Ending.DRAW)

    def decline(self) -> None:
        """Let the move stand that the coach is checking, or has called a blunder."""
        if self.state.waits_for_coach:
            self._begin_turn(announce_pass=True)

    def save_to_slot(self, number: int) -> None:
        if not self._allowed(refusals.to_saving):
            return
        try:
            aside = self.slots.write(number, self._save())
        except SaveFailed as error:
            self._tell(SlotNotSaved(reason_of(error)))
            return
        self._writer.discard()
        self._show()
        self._tell(SavedToSlot(number, aside))

    def toggle_markers(self) -> None:
        self.state = replace(self.state, markers=not self.state.markers)
        self._writer.update(self._save())
        self._show()

    def give_hint(self) -> None:
        if self._allowed(refusals.to_hinting):
            self._cancel("warm-up")
            self._adviser.give_hint(self.state.game, self._limits)
            self._show_advice()

    def toggle_values(self) -> None:
        if self._allowed(refusals.to_advising):
            self._adviser.toggle_values()
            if not (self.state.thinking or self.state.waits_for_coach):
                self._use_free_worker()
            self._show_advice()

    def step(self) -> None:
        """Have a computer that waits make one move. Two that run by themselves pause."""
        if self.state.running:
            self.toggle_running()
        elif self.state.stalled or self._allowed(refusals.to_running):
            if self.state.stalled:  # The fault may have been in the settings, and be mended.
                self.settings = replace(self.settings, engines=self._read_engines())
            self._moves_asked_for += 1
            if not self.state.thinking:
                self._begin_turn(announce_pass=False)

    def toggle_running(self) -> None:
        if self._allowed(refusals.to_running):
            self._moves_asked_for = 0
            self.state = replace(self.state, running=not self.state.running)
            self._begin_turn(announce_pass=False)

    def _play(self, action: Action) -> None:
        seconds = round(self._clock.stopwatch.seconds, 2)
        game = self.state.game.play(action, seconds)
        if self._coach.should_check(game):
            self._record(game)
            self._begin_check()
        else:
            self._change_to(game, announce_pass=True)

    def _end(self, seat: Seat, ending: Ending) -> None:
        game = self.state.game
        seconds = round(self._clock.stopwatch.seconds, 2) if seat is game.seat_to_move else 0.0
        self._change_to(game.end(seat, ending, seconds), announce_pass=False)

    def _change_to(self, game: Game, *, announce_pass: bool) -> None:
        self._record(game)
        self._begin_turn(announce_pass=announce_pass)

    def _record(self, game: Game) -> None:
        self._writer.record(Save(game, self.state.markers))
        if not self._writer.taken_over:
            self.state = replace(self.state, game=game)
            self._clock.reset()

    def _save(self) -> Save:
        return Save(
            self.state.game,
            self.state.markers,
            turn_seconds=self._clock.stopwatch.seconds,
            turn_seconds_at_last_key=self._clock.seconds_at_last_key,
        )

    def _stop_turn(self) -> None:
        self._is_persons_turn = False
        self._cancel("computer", "pass", "warm-up")
        self._coach.stop()
        self._adviser.stop()
        self._clock.stop()

    def _begin_check(self) -> None:
        """Have the coach look at the last move. To the person, the computer is thinking already."""
        self._stop_turn()
        game, self._thought = self.state.game, None
        self._coach.start_check(game, self._limits)
        thinking = not (game.outcome or game.player_to_move.is_person)
        self._show(TableState(game, self.state.markers, thinking=thinking, checking=True))

    def _end_check(self, blunder: Blunder | None, seconds: float) -> None:
        """Stop at a blunder, for the person to decide. After any other move, play on."""
        if blunder:
            self._show(TableState(self.state.game, self.state.markers, blunder=blunder))
        else:
            self._begin_turn(announce_pass=True, waited=seconds)

    def _begin_turn(self, *, announce_pass: bool, waited: float = 0.0) -> None:
        """Stop the last turn's work, start the clock or the computer, and show the state.

        `waited` is how much of the pause before the computer's move has passed already.
        """
        self._stop_turn()
        game, markers = self.state.game, self.state.markers
        passed = game.forced_to_pass if announce_pass else None
        running = self.state.running and not game.outcome
        wanted = game.setup.mode is not Mode.COMPUTERS or running or self._moves_asked_for > 0
        thinking = wanted and not (game.outcome or game.player_to_move.is_person)
        if passed:
            self._tasks["pass"] = asyncio.create_task(self._end_pass_notice())
        if thinking:
            self._tasks["computer"] = asyncio.create_task(self._move_computer(waited))
        elif game.player_to_move.is_person and not game.outcome:
            self._is_persons_turn = True
            self._clock.start(allowed=game.time_left(game.seat_to_move))
        if not (thinking or game.outcome):
            self._use_free_worker()
        self._show(TableState(game, markers, passed, thinking, running=running))

    @property
    def _limits(self) -> Limits:
        return self.settings.play_limits

    @property
    def _ponders(self) -> bool:
        """Whether the engine thinks in the person's time, in this game."""
        setup = self.state.game.setup
        if not (self.settings.switch("play.ponder") and self._engine_client.can_ponder):
            return False
        return setup.is_against_computer and any(
            opponent.is_master and Player(opponent.name) in setup.players
            for opponent in opponents_for(setup.rules, self.settings.engines)
        )

    def _use_free_worker(self) -> None:
        """Have a worker that has no move to choose value the moves, or else warm up and ponder."""
        self._cancel("warm-up")
        if self._adviser.advice.values:
            self._adviser.show_values(self.state.game, self._limits)
        elif self.state.game.setup.mode is not Mode.TWO_PEOPLE:
            ponder_limits = self._limits if self._is_persons_turn and self._ponders else None
            warm_up = self._adviser.warm_up(self.state.game, ponder_limits)
            self._tasks["warm-up"] = asyncio.create_task(warm_up)

    async def _end_pass_notice(self) -> None:
        await asyncio.sleep(self.settings.seconds("play.pass_notice"))
        self._show(replace(self.state, passed=None))

    async def _move_computer(self, waited: float) -> None:
        """Get the computer's move and play it. Its clock runs only while it thinks."""
        pause = 0.0 if self._moves_asked_for else self.settings.seconds("play.pace")
        if self.state.passed and not self._moves_asked_for:
            await asyncio.shield(self._tasks["pass"])
        due, game = time.monotonic() + pause - waited, self.state.game
        limits = self._limits.under_clock(game, used=self._clock.stopwatch.seconds)

        def examining(action: Action) -> None:
            self._show(replace(self.state, examining=action.point))

        def reporting(analysis: Analysis) -> None:
            self._thought = analysis
            self._show()

        def run_clock(running: bool) -> None:
            if running != self._clock.is_running:
                self._run_clock(running)
                self._show()

        self._thought = None
        progress = Progress(
            examining,
            reporting,
            compiling=self._adviser.note_compiling,
            loading=lambda going_on: run_clock(not going_on),
            thinking=lambda: run_clock(True),
        )
        if not self._ponders:  # The time that the worker takes to stop pondering does not count.
            run_clock(True)
        engines = self.settings.engines
        action = await ask_computer(
            self._engine_client, game, limits, engines, progress, self._tell
        )
        self._clock.stop()
        if action is None:
            self._moves_asked_for = 0
            self._adviser.stop()
            self._use_free_worker()
            self._show(TableState(game, self.state.markers, stalled=True))
        elif isinstance(action, Ending):
            self._end(game.seat_to_move, action)
        else:
            examining(action)
            await asyncio.sleep(due - time.monotonic())
            self._moves_asked_for = max(0, self._moves_asked_for - 1)
            self._play(action)

    def _drop_flag(self) -> None:
        game = self.state.game
        self._clock.stop(at=max(game.time_left(game.seat_to_move), 0.0))
        if game.player_to_move.is_person:
            self._is_persons_turn = False
            self._cancel("warm-up")
            self._writer.update(self._save())
            self._show(replace(self.state, flag_fell=True))
        else:
            self._end(game.seat_to_move, Ending.TIME_OUT)

    def _run_clock(self, running: bool) -> None:
        """Start or stop the clock of the side to move."""
        game = self.state.game
        if not running:
            self._clock.stop()
        elif not self._clock.is_running:
            self._clock.start(allowed=game.time_left(game.seat_to_move))

    def _show_advice(self) -> None:
        """Show a change of the advice. The person's clock stands while the engine is not ready."""
        advice = self._adviser.advice
        if self._is_persons_turn:
            self._run_clock(not (advice.compiling or advice.queued))
        self._show()

    def _show(self, state: TableState | None = None) -> None:
        """Send the state, with what the writer, the adviser and the clock add to it."""
        writer, was_unsaved, state = self._writer, self.state.unsaved, state or self.state
        if writer.taken_over:
            self._cancel("watch")
            self._stop_turn()
            state = TableState(state.game, state.markers, taken_over=True)
        state = replace(state, advice=self._adviser.advice, thought=self._thought)
        self.state = replace(state, unsaved=writer.unsaved, stopwatch=self._clock.stopwatch)
        self._tell(self.state)
        if was_unsaved and not writer.unsaved:
            self._tell(SavingResumed())

    def _cancel(self, *names: str) -> None:
        for name in names:
            if name in self._tasks:
                self._tasks.pop(name).cancel()
