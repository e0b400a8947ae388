"""The commands of the board, and those among them that also appear as buttons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from core.game.setup import Mode
from core.players.catalogue import has_engine
from core.rules.actions import Action
from core.table import notices, refusals
from core.table.any_table import AnyTable
from core.table.events import RemoteGameStatus, TableState
from core.table.request import Request
from tui.screens.board import questions
from tui.screens.board.remote_status import key_for
from tui.screens.navigator import Navigator
from tui.terminal.keymap import Keymap
from tui.widgets.commands import Command
from tui.wording.notices import word_notice
from tui.wording.status_message import StatusMessage
from tui.wording.turns import word_decision


class BoardCommands:
    """As they stand in the table's present state."""

    def __init__(
        self,
        app: App[Any],
        go: Navigator,
        keys: Keymap,
        table: AnyTable,
        say: Callable[[StatusMessage], None],
    ) -> None:
        self._app, self._go, self._table, self._say = app, go, table, say
        self._keys = keys
        self.buttons = self._buttons()
        always = [*self._footer(), *self._advice(), *self._endings(), self._copy()]
        listed = {"", *(command.help for command in always)}
        self.all = always + [button for button in self.buttons if button.help not in listed]

    def _footer(self) -> list[Command]:
        table, is_local = self._table, not self._table.state.remote_status
        undo = (
            "Take back your last move, and the reply" if is_local else "Ask to take your move back"
        )
        return [
            Command(
                self._keys["undo"],
                "Undo",
                table.undo,
                undo,
                applies=not refusals.to_undoing(table.state),
                in_footer=not table.state.game.setup.is_watched,
                tappable=True,
            ),
            Command(
                self._keys["save"],
                "Save",
                partial(self._ask, refusals.to_saving, questions.ask_for_slot),
                "Save to one of three slots",
                applies=not refusals.to_saving(table.state),
                in_footer=is_local,
            ),
            Command(
                self._keys["restart"],
                "Restart" if is_local else "Lobby",
                self._restart,
                "Leave for another game",
                in_footer=True,
            ),
            Command(
                self._keys["markers"],
                "Markers",
                table.toggle_markers,
                "Show or hide legal moves",
                in_footer=True,
            ),
        ]

    def _copy(self) -> Command:
        def copy() -> None:
            from tui.screens.sharing import copy_moves

            self._say(copy_moves(self._app, self._table.state.game))

        return Command(self._keys["copy"], "Copy moves", copy, "Put them on the clipboard")

    def _advice(self) -> list[Command]:
        table, keys = self._table, self._keys
        if not has_engine(table.state.game.rules):
            return []
        can_hint, can_advise = (
            not objection_to(table.state)
            for objection_to in (refusals.to_hinting, refusals.to_advising)
        )
        values = "Show what each move is worth, or do not"
        return [
            Command(
                keys["hint"],
                "Hint",
                table.give_hint,
                "Show the best move",
                can_hint,
                in_footer=not table.state.remote_status,
            ),
            Command(
                keys["values"],
                "Values",
                table.toggle_values,
                values,
                can_advise,
                in_footer=not table.state.remote_status,
            ),
        ]

    def _buttons(self) -> list[Command]:
        table, state = self._table, self._table.state
        game = state.game
        if state.taken_over:
            return [Command(self._keys["restart"], "Restart", self._restart)]
        if state.remote_status and (answers := self._answers(state.remote_status)):
            return answers
        if game.outcome:
            rematch = partial(self._leave, self._go.rematch)
            review = partial(self._leave, self._go.review_the_game)
            again = "Play again, with the same players"
            return [
                *[Command(self._keys["rematch"], "Rematch", rematch, again)]
                * (not game.setup.is_watched),
                Command(
                    self._keys["review"], "Review", review, "Find the mistakes, and retry them"
                ),
                Command(
                    self._keys["restart"],
                    "Lobby" if state.remote_status else "New game",
                    self._restart,
                ),
            ]
        if game.setup.mode is Mode.COMPUTERS:
            run = "Pause" if state.running else "Run"
            return [
                Command(self._keys["run"], run, table.toggle_running, "Let them play on, or pause"),
                Command("", "Next move", table.step, "Play one move"),
            ]
        commands = [
            Command(
                "", word_decision(game, decision), partial(self._decide, decision), _typed(decision)
            )
            for decision in game.position.decisions
            if game.player_to_move.is_person
        ]
        if state.stalled:
            commands.append(Command("", "Ask again", table.step, "Ask the computer again"))
        # While a decision is all there is to make, its buttons stand alone.
        return (
            commands
            if commands and not game.position.legal_points
            else commands + self._endings()[:1]
        )

    def _answers(self, remote_status: RemoteGameStatus) -> list[Command]:
        table, game = self._table, self._table.state.game
        if request := table.state.asked_of_me:
            agree = {Request.UNDO: table.undo, Request.DRAW: table.agree_draw}
            key, do = key_for(request, self._keys), agree.get(request, self._go.rematch)
            return [
                Command(key, "Agree", do, "Say yes"),
                Command(self._keys["decline"], "Decline", table.decline, "Say no"),
            ]
        if game.setup.is_watched and not game.outcome:
            return [Command(self._keys["restart"], "Lobby", self._restart)]
        return []

    def _endings(self) -> list[Command]:
        state = self._table.state
        resign = partial(self._ask, refusals.to_resigning, questions.ask_to_resign)
        draw = partial(self._ask, refusals.to_drawing, questions.ask_for_draw)
        return [
            Command(
                self._keys["resign"],
                "Resign",
                resign,
                "Give the game up",
                not refusals.to_resigning(state),
            ),
            Command(
                self._keys["draw"],
                "Draw",
                draw,
                "Offer the other person a draw",
                not refusals.to_drawing(state),
            ),
        ]

    def _decide(self, decision: Action) -> None:
        """A slow double click on Pass must not be enough to end the game."""
        outcome = self._table.state.game.position.play(decision).outcome
        if outcome and outcome.winner is None:
            questions.ask_to_end_in_a_draw(self._app, partial(self._table.play, decision))
        else:
            self._table.play(decision)

    def _ask(
        self,
        objection_to: Callable[[TableState], notices.Notice | None],
        ask: Callable[[App[Any], AnyTable], None],
    ) -> None:
        if objection := objection_to(self._table.state):
            self._say(word_notice(objection, self._table.state.game))
        else:
            ask(self._app, self._table)

    def _restart(self) -> None:
        state = self._table.state
        if state.remote_status and not (state.remote_status.away or refusals.to_resigning(state)):
            questions.ask_to_walk_away(self._app, state.remote_status.return_time, self._go.restart)
        else:
            self._leave(self._go.restart)

    def _leave(self, then: Callable[[], None]) -> None:
        if self._table.state.unsaved:
            questions.ask_to_abandon(self._app, self._table, then)
        else:
            then()


def _typed(decision: Action) -> str:
    return f"Or type {decision.word} and Enter"
