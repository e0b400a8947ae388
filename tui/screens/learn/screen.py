"""The Learn screen: what to do next, all that can be done, and the progress so far."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import ClassVar

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widgets import OptionList, Tabs

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.learn.overview import StepKind
from core.learn.steps import game_against, training_for
from core.learn.training import Training
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from core.storage.library.typed_paths import typed_path
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PasteDialog, PathDialog, PromptDialog
from tui.i18n import N_, _
from tui.screens.base import BaseScreen
from tui.screens.learn.activities import ActivityList
from tui.screens.learn.progress import ProgressPanel
from tui.widgets.game_tabs import GameTabs
from tui.wording.errors import word_as_sentence
from tui.wording.overview import word_problems, word_theme_progress
from tui.wording.rules import explain_rules
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.themes import word_theme

_SIDE_BY_SIDE = 64  # Columns.


class LearnScreen(BaseScreen):
    AUTO_FOCUS = "ActivityList"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("Leave the lessons and puzzles")),
        Binding(
            "left",
            "game(-1)",
            show=False,
            priority=True,  # The list would scroll sideways.
            key_display="← →",
            tooltip=N_("Change the game"),
        ),
        Binding("right", "game(1)", show=False, priority=True),
    ]
    DEFAULT_CSS = """
    LearnScreen {
        #body { align: center middle; }
        #learn { width: 100; max-width: 100%; height: 100%; max-height: 30; padding: 0 1; }
        ActivityList { width: 9fr; }
        ProgressPanel { width: 11fr; padding-left: 2; }
        &.stacked {
            #learn { layout: vertical; max-height: 100%; }
            ActivityList { width: 100%; height: 3fr; }
            ProgressPanel { width: 100%; height: 2fr; padding: 1 0 0 0; }
        }
    }
    """

    def __init__(self, game: str, status: StatusMessage | None) -> None:
        super().__init__(status)
        self._overview = self.app.learn_service.overview(game)
        self._list, self._progress = ActivityList(), ProgressPanel()
        self._tabs = GameTabs(game)
        self._tabs.can_focus = False

    @property
    def game(self) -> str:
        return self._overview.game

    def heading(self) -> str:
        return _("Learn")

    def wanted_game(self) -> str:
        return self.game

    def help_text(self) -> list[str]:
        how = _(
            "If in doubt, take the next step. It leads through lessons, puzzles, games and "
            "their reviews. Your progress is saved at every move."
        )
        if not self.app.has_engines:
            how = _("If in doubt, take the next step. Your progress is saved at every move.")
        return [how, *explain_rules(self.preferences.settings.lineup(self.game).rules)]

    def message(self) -> StatusMessage | None:
        problems = "\n".join(word_problems(self._overview))
        if problems and not self.status:
            return StatusMessage(problems)
        about = self._list.chosen.about if self._list.chosen else ""
        how = _("↑ ↓ choose, Enter begins, and ← → change the game.")
        text = about if self.has_class("stacked") else f"{about}\n{how}"
        return self.status or StatusMessage(text, Tone.PLAIN)

    def compose_body(self) -> ComposeResult:
        yield self._tabs
        with Horizontal(id="body"), Horizontal(id="learn"):
            yield self._list
            yield self._progress

    def fit_to(self, window: Size) -> None:
        self.set_class(window.width < _SIDE_BY_SIDE, "stacked")

    def update_body(self) -> None:
        self._list.show(self._overview)
        self._progress.show(self._overview)

    def reword(self) -> None:
        self._tabs.reword()
        self._overview = self.app.learn_service.overview(self.game)
        super().reword()

    def on_mount(self) -> None:
        if self._overview.games_unindexed:
            self.run_worker(self._read_the_library())

    def on_screen_resume(self, event: events.ScreenResume) -> None:
        self._tabs.fit_underline()

    def on_tabs_tab_activated(self, event: Tabs.TabActivated) -> None:
        if event.tab.id and event.tab.id != self.game:
            self._overview, self.status = self.app.learn_service.overview(event.tab.id), None
            self.app.choose_game(self.game)
            self.update_view()

    def on_option_list_option_highlighted(self, event: OptionList.OptionHighlighted) -> None:
        if self._list.chosen and self._list.chosen.action != "next_step":
            self.status = None
        self.message_line.show(self.message())

    async def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        if self._list.chosen:
            await self.run_action(self._list.chosen.action)

    def action_game(self, step: int) -> None:
        self._tabs.step(step)

    def action_back(self) -> None:
        self.app.to_front_screen()

    def action_next_step(self) -> None:
        step = self._overview.next_step
        if step.kind is StepKind.GAME:
            self.app.start(game_against(self.game, step.opponent))
        elif step.played:
            self._review(step.played)
        else:
            self._train(partial(training_for, self.app.learn_service, step=step))

    def action_lesson(self, index: int) -> None:
        lesson = self._overview.lessons[index]
        self._train(lambda game: self.app.learn_service.lesson(game, lesson.id))

    def action_rated(self) -> None:
        self._train(self.app.learn_service.rated)

    def action_daily(self) -> None:
        self._train(self.app.learn_service.daily)

    def action_streak(self) -> None:
        self._train(self.app.learn_service.streak)

    def action_due(self) -> None:
        self._train(self.app.learn_service.due)

    def action_by_theme(self) -> None:
        choices = [
            Choice(each.theme, word_theme(each.theme), detail=word_theme_progress(each))
            for each in self._overview.themes
        ]
        dialog = ChoiceDialog(_("Puzzles by theme"), choices)
        self.ask(dialog, partial(self.app.open_puzzles_on, self.game))

    def action_openings(self) -> None:
        self.app.practise_opening(self.game)

    def action_own_set(self) -> None:
        from tui.screens.uploads import offer_upload

        title, read = _("Your own positions"), partial(self.app.learn_service.own_set, self.game)
        dialog: PromptDialog[Training]
        if is_guest():
            other_way, text = _("Paste"), _("Paste positions, or records that lead to them.")
            dialog = PasteDialog(title, text, read)
        else:
            other_way = _("Name a file on this machine")
            text = _("A file of positions or of records. Tab completes its name.")
            dialog = PathDialog(title, text, lambda typed: read(typed_path(typed)))
        begin = self.app.open_training
        ask_otherwise = partial(self.ask, dialog, begin)
        offer_upload(self, title, lambda file: begin(read(file)), other_way, ask_otherwise)

    def action_coached_game(self) -> None:
        opponent = self._overview.suggestion.opponent
        setup = game_against(self.game, opponent)
        self.app.start(replace(setup, coached=True))

    async def _read_the_library(self) -> None:
        """Read the games that the library's index lacks, without keeping a key waiting."""
        for _game in self.app.learn_service.catch_up():
            await asyncio.sleep(0)
        self._overview = self.app.learn_service.overview(self.game)
        self.update_view()

    def _review(self, played: GameSummary) -> None:
        try:
            record = Library(self.app.user_data.folders).open(played)
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error)))
        else:
            self.app.open_review(record, self.app.to_learn)

    def _train(self, training_of: Callable[[str], Training]) -> None:
        try:
            training = training_of(self.game)
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error)))
        else:
            self.app.open_training(training)
