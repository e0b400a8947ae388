"""A game at one keyboard: its commands, the engine's help, and the state that is shown."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from core.errors import reason_of
from core.game.game import Ending
from core.game.setup import Mode, Seat
from core.players.engine_client import AnyEngineClient
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import Action, IllegalAction
from core.storage.autosave import Autosave
from core.storage.save import Save, SaveFailed
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.table import refusals
from core.table.adviser import Adviser
from core.table.any_table import AnyTable
from core.table.autosave_writer import AutosaveWriter
from core.table.coach import Coach
from core.table.computer import Computer
from core.table.events import Event, TableState
from core.table.home_policy import HomePolicy
from core.table.notices import Refused, SavedToSlot, SavingResumed, SlotNotSaved
from core.table.pass_notice import PassNotice
from core.table.people import PersonHere
from core.table.request import Request
from core.table.turn_loop import TurnLoop


class Table(AnyTable):
    """A game whose `TurnLoop` runs in this process."""

    def __init__(
        self,
        save: Save,
        autosave: Autosave,
        slots: Slots,
        engine_client: AnyEngineClient,
        settings: Settings,
        read_engines: Callable[[], tuple[ExternalEngineConfig, ...]],
    ) -> None:
        self._read_engines = read_engines
        self._writer = AutosaveWriter(autosave)
        self._adviser = Adviser(engine_client, self._show_advice, self._tell)
        note_compiling = self._adviser.note_compiling
        self._coach = Coach(
            engine_client, lambda: self.settings, self._end_check, note_compiling, self._tell
        )
        # A pass that a resumed game ends with is announced again.
        self._pass_notice = PassNotice(len(save.game.history) - 1, self._show)
        self._person = PersonHere(self._show_fallen_flag)
        self._computer = Computer(
            engine_client,
            lambda: self.settings,
            self._pass_notice,
            self._show,
            note_compiling,
            self._tell,
        )
        players = save.game.setup.players
        lacks_engine = save.game.setup.mode is not Mode.TWO_PEOPLE and not engine_client.has_engines
        self._policy = HomePolicy(self._coach, lacks_engine)
        occupants = [self._person if player.is_person else self._computer for player in players]
        self._loop = TurnLoop(
            save, occupants, self._policy, self._writer, self._show_new_turn, self._show
        )
        self._watch: asyncio.Task[None] | None = None
        self._warm_up: asyncio.Task[None] | None = None
        state = TableState(save.game, save.markers, stopwatch=self._loop.clock.stopwatch)
        super().__init__(state, slots, settings)

    def open(self, listener: Callable[[Event], None], *, in_slot: bool = False) -> None:
        """Begin play. A game that is `in_slot` needs no autosave until it is played on."""
        self._listener, game = listener, self._loop.game
        self._watch = asyncio.create_task(self._writer.watch(self._loop.as_save, self._show))
        if not (in_slot or self.is_unfinished or game.outcome):
            self._writer.record(self._loop.as_save())
        if self._coach.should_check(game) and not (game.outcome or self._policy.lacks_engine):
            self._coach.start_check(game)  # The coach's question may have gone unanswered.
        self._loop.begin_turn()
        self._coach.warn_if_unavailable(game)

    def close(self) -> None:
        """Stop play. A game that is not on disk gets another try at each call."""
        was_ticking, self._listener = self._loop.clock.is_running_out, None
        self._stop()
        if was_ticking or self.state.unsaved:
            self._loop.checkpoint()
        self._writer.release()
        self._show()

    @property
    def is_unfinished(self) -> bool:
        return self._writer.is_unfinished

    def note_input(self) -> bool:
        flag_fell = self._person.flag_fell
        if flag_fell:
            self._loop.end(self._loop.game.seat_to_move, Ending.TIME_OUT)
        else:
            self._loop.clock.note_key()
        return flag_fell

    def use_settings(self, settings: Settings) -> None:
        game, advice = self._loop.game, self._adviser.advice
        pondered = self._computer.ponders_in(game)
        super().use_settings(settings)
        is_worker_free = self._person.is_to_move and not (advice.hint or advice.values)
        if is_worker_free and self._computer.ponders_in(game) != pondered:
            self._use_free_worker()

    def play(self, action: Action) -> None:
        if self._allowed(refusals.to_playing):
            try:
                self._loop.play(action)
            except IllegalAction as error:
                self._tell(Refused(reason_of(error)))

    def undo(self) -> None:
        earlier = self._loop.game.undone()
        if self._allowed(refusals.to_undoing) and earlier:
            self._computer.set_running(False)
            self._computer.thought = None
            self._loop.ask(earlier.seat_to_move, Request.UNDO)

    def resign(self, seat: Seat) -> None:
        if self._allowed(refusals.to_resigning):
            self._loop.end(seat, Ending.RESIGN)

    def agree_draw(self) -> None:
        if self._allowed(refusals.to_drawing):
            self._loop.ask(self._loop.game.seat_to_move, Request.DRAW)

    def decline(self) -> None:
        """Let the move stand that the coach is checking, or has called a blunder."""
        if self._policy.is_paused:
            self._coach.stop()
            self._loop.begin_turn()

    def save_to_slot(self, number: int) -> None:
        if not self._allowed(refusals.to_saving):
            return
        try:
            aside = self.slots.write(number, self._loop.as_save())
        except SaveFailed as error:
            self._tell(SlotNotSaved(reason_of(error)))
            return
        self._writer.discard()
        self._show()
        self._tell(SavedToSlot(number, aside))

    def toggle_markers(self) -> None:
        self._loop.markers = not self._loop.markers
        self._loop.checkpoint()
        self._show()

    def give_hint(self) -> None:
        if self._allowed(refusals.to_hinting):
            self._stop_warm_up()
            self._adviser.give_hint(self._loop.game, self.settings.play_limits)
            self._show_advice()

    def toggle_values(self) -> None:
        if self._allowed(refusals.to_advising):
            self._adviser.toggle_values()
            if not (self._computer.is_thinking or self._policy.is_paused):
                self._use_free_worker()
            self._show_advice()

    def step(self) -> None:
        """Have a computer that waits make one move. Two that run by themselves pause."""
        if self.state.running:
            self.toggle_running()
        elif self.state.stalled or self._allowed(refusals.to_running):
            if self.state.stalled:  # The fault may have been in the settings, and be mended.
                self.settings = replace(self.settings, engines=self._read_engines())
            self._computer.ask_for_a_move()
            if not self._computer.is_thinking:
                self._loop.begin_turn()

    def toggle_running(self) -> None:
        if self._allowed(refusals.to_running):
            self._computer.set_running(not self._computer.running)
            self._loop.begin_turn()

    def _end_check(self, seconds: float) -> None:
        """Stop at a blunder, for the person to decide. After any other move, play on."""
        if self._coach.blunder:
            self._show()
        else:
            self._computer.shorten_pause(seconds)
            self._loop.begin_turn()

    def _use_free_worker(self) -> None:
        """Have a worker that has no move to choose value the moves, or else warm up and ponder."""
        self._stop_warm_up()
        game, limits = self._loop.game, self.settings.play_limits
        if self._adviser.advice.values:
            self._adviser.show_values(game, limits)
        elif game.setup.mode is not Mode.TWO_PEOPLE:
            ponders = self._person.is_to_move and self._computer.ponders_in(game)
            warm_up = self._adviser.warm_up(game, limits if ponders else None)
            self._warm_up = asyncio.create_task(warm_up)

    def _stop_warm_up(self) -> None:
        if self._warm_up:
            self._warm_up.cancel()

    def _stop_last_turns_work(self) -> None:
        self._stop_warm_up()
        self._adviser.stop()
        self._pass_notice.cancel()

    def _stop(self) -> None:
        if self._watch:
            self._watch.cancel()
        self._loop.stop_turn()
        self._coach.stop()
        self._stop_last_turns_work()

    def _show_new_turn(self) -> None:
        self._stop_last_turns_work()
        game = self._loop.game
        if self._policy.is_paused:
            self._computer.thought = None
        else:
            self._pass_notice.follow(game, self.settings.seconds("play.pass_notice"))
            if not (self._computer.is_thinking or game.outcome):
                self._use_free_worker()
        self._show()

    def _show_fallen_flag(self) -> None:
        self._stop_warm_up()
        self._show()

    def _show_advice(self) -> None:
        """Show a change of the advice. The person's clock stands while the engine is not ready."""
        advice = self._adviser.advice
        if self._person.is_to_move:
            self._loop.run_clock(not (advice.compiling or advice.queued))
        self._show()

    def _show(self) -> None:
        if self._writer.taken_over:
            self._stop()
        was_unsaved, self.state = self.state.unsaved, self._current_state()
        self._tell(self.state)
        if was_unsaved and not self.state.unsaved:
            self._tell(SavingResumed())

    def _current_state(self) -> TableState:
        game, computer, coach = self._loop.game, self._computer, self._coach
        is_live = not (game.outcome or self._writer.taken_over)
        # While the coach checks a move, the person takes the computer to be thinking already.
        seems_to_think = coach.is_checking and is_live and not game.player_to_move.is_person
        return TableState(
            game,
            self._loop.markers,
            passed=self._pass_notice.passed,
            thinking=computer.is_thinking or seems_to_think,
            examining=computer.examining,
            running=computer.running and is_live,
            stalled=computer.has_failed_in(game) and is_live,
            lacks_engine=self._policy.lacks_engine,
            unsaved=self._writer.unsaved,
            taken_over=self._writer.taken_over,
            stopwatch=self._loop.clock.stopwatch,
            flag_fell=self._person.flag_fell,
            advice=self._adviser.advice,
            thought=computer.thought,
            checking=coach.is_checking,
            blunder=coach.blunder,
        )
