"""The part of the app that opens the library, studies, reviews and the editor."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from threading import Thread
from typing import TYPE_CHECKING

from core.game.setup import Mode
from core.storage.settings.lineup import Lineup
from core.storage.user_data import UserData
from tui.imports_app import AppWithImports
from tui.screens.base import BaseScreen
from tui.wording.status_message import StatusMessage
from tui.wording.storage import unsaved_study

if TYPE_CHECKING:
    from core.game.arrangement import PositionEditor
    from core.players.engine_client import AnyEngineClient
    from core.records.record import Record
    from core.rules.position import Position
    from core.rules.rules import Rules
    from core.storage.database.query import GameFilter
    from core.storage.library.library import Library
    from core.study.document import StudyDocument, StudyStore
    from core.study.game_review import GameReview
    from core.study.live import LiveAnalysis
    from core.study.study import Study
    from tui.screens.library.selection import LibrarySelection
    from tui.screens.study.screen import StudyScreen


class AppWithStudies(AppWithImports):
    def __init__(self, user_data: UserData, engine_client: "AnyEngineClient | None") -> None:
        super().__init__(user_data)
        settings = user_data.settings
        self._engine_client = engine_client
        self.lineup = settings.lineup(settings.word("play.game"))
        self.study: Study | None = None
        self.game_review: GameReview | None = None
        #: Where the study that was opened last leads.
        self._leave_study: Callable[[], None] | None = None
        #: The editor of each game. They are kept, so that leaving one destroys nothing.
        self.editors: list[PositionEditor] = []
        #: Studies that were left with edits that the disk would not take.
        self._abandoned_studies: list[Study] = []
        self._library_selection: LibrarySelection | None = None
        self._has_begun_preload = False
        self._preloaded_library: Library | None = None
        #: Whether studies show the explorer, and which games it counts if not all.
        self.is_explorer_open = False
        self.explorer_filter: GameFilter | None = None

    @property
    def engine_client(self) -> "AnyEngineClient":
        """The way to the engines. It is made when first needed, which is after the first frame."""
        from core.players.engine_client import EngineClient

        self._engine_client = self._engine_client or EngineClient(self.user_data.folders.logs)
        return self._engine_client

    @property
    def has_engines(self) -> bool:
        """Whether to offer what needs an engine. Asking does not make the client."""
        return not self._engine_client or self._engine_client.has_engines

    @property
    def lineup(self) -> Lineup:
        """The game and the players last chosen, which mode select shows."""
        return self._lineup

    @lineup.setter
    def lineup(self, lineup: Lineup) -> None:
        self._lineup = lineup if self.has_engines else replace(lineup, mode=Mode.TWO_PEOPLE)

    @cached_property
    def library(self) -> "Library":
        from core.storage.library.library import Library

        return self._preloaded_library or Library(self.user_data.folders)

    @property
    def unsaved_studies(self) -> "list[StudyDocument]":
        """The studies with edits that would be lost with the process."""
        return [study.document for study in self._studies if study.has_unsaved_edits]

    def open_study(
        self,
        document: "StudyDocument",
        store: "StudyStore | None" = None,
        leave: Callable[[], None] | None = None,
        status: StatusMessage | None = None,
    ) -> None:
        """Show a study. Without `store` it is new, and without `leave` it leads to the library."""
        from core.storage.studies.studies import Studies
        from core.study.study import Study

        study = Study(document, store or Studies(self.user_data.folders).new())
        game_review, screen_class = self._review_of(study), self.study_screen_class()
        self.show_study(study, screen_class(study, game_review, leave or self.to_library, status))
        self._leave_study, self.game_review = leave, game_review
        if game_review:
            game_review.resume()

    def study_screen_class(self) -> "type[StudyScreen]":
        from tui.screens.study.screen import StudyScreen

        return StudyScreen

    def show_study(self, study: "Study", screen: "StudyScreen") -> None:
        self.switch_to(screen)
        self._abandoned_studies = [
            left for left in self._abandoned_studies if left.document is not study.document
        ]
        self.study, study.changed = study, screen.update_view

    def may_study(self, rules: "Rules") -> bool:
        """Return whether a game may be studied now. Only a hall refuses that, and says why."""
        return True

    def new_live_analysis(self, rules: "Rules") -> "LiveAnalysis":
        from core.storage.live_analysis import live_analysis_for

        return live_analysis_for(self.engine_client, self.user_data, rules)

    def review_the_line(self) -> "GameReview | None":
        """Have the engine review the open study's line, in place of any other."""
        assert self.study
        if self.game_review:
            self.game_review.close()
        self.study.review_this_line()
        self.game_review = self._review_of(self.study)
        if self.game_review:
            self.game_review.resume()
        return self.game_review

    def review(self, record: "Record", status: StatusMessage | None = None) -> None:
        """Open a record's review, which leads back to the library."""
        self.open_review(record, self.to_library, status)

    def open_editor(
        self, rules: "Rules", position: "Position", leave: Callable[[], object] | None = None
    ) -> None:
        """Open the editor over this screen. Esc calls `leave`, or else uncovers this screen."""
        from tui.screens.editor.screen import EditorScreen

        screen = EditorScreen.at(self.editors, rules, position, leave or self.pop_screen)
        if self.study:
            screen.board.orientation = self.study.document.look.orientation
        self.push_screen(screen)

    def to_library(
        self,
        pasted: str = "",
        filter: "GameFilter | None" = None,
        leave: Callable[[], None] | None = None,
    ) -> None:
        """Show the library. With `filter` it lists just those games, and Esc calls `leave`."""
        from core.rules.symmetry import IDENTITY
        from core.storage.studies.studies import Studies
        from tui.library.filters import Filters
        from tui.screens.library.selection import LibrarySelection

        folders, game = self.user_data.folders, self.lineup.rules.name
        if not self._library_selection:
            self._library_selection = LibrarySelection(self.library, Studies(folders), game)
        selection = self._library_selection
        if filter or leave:  # A visit of its own, which leaves the user's filters as they are.
            orientation = self.study.document.look.orientation if self.study else IDENTITY
            filters = Filters(filter) if filter else None
            selection = LibrarySelection(
                self.library, selection.studies, game, filters, leave, orientation
            )
        self.show_library(selection, pasted)

    def preload_library(self) -> None:
        """Do in a thread, once, what takes longest when the library is first opened.

        It is a daemon thread, since quitting must not wait for a file that another process holds.
        """
        if not self._has_begun_preload:
            self._has_begun_preload = True
            Thread(target=self._preload_library, daemon=True).start()

    def _preload_library(self) -> None:
        from core.storage.library.library import Library

        import_module("tui.screens.library.screen")
        library = Library(self.user_data.folders)
        library.page()  # Reading the games' columns and sorting them is cached.
        library.close()  # If the index was held by another process, it is tried again when used.
        self._preloaded_library = library

    def show_library(self, selection: "LibrarySelection", pasted: str = "") -> None:
        from tui.screens.library.screen import LibraryScreen

        self.switch_to(LibraryScreen(selection, pasted))

    def follow_collection(self, old: str, new: str) -> None:
        """Have what outlasts a screen follow a collection's new name, or "" if it is gone."""
        from tui.library.filters import after_renaming

        if self.explorer_filter:
            self.explorer_filter = after_renaming(self.explorer_filter, old, new)
        if self._library_selection:
            self._library_selection.follow_collection(old, new)

    async def close_library(self) -> None:
        await self.stop_imports()
        if "library" in vars(self):  # Asking for it would open it.
            self.library.close()

    def switch_to(self, screen: BaseScreen) -> None:
        """Put this screen in place of all that are open."""
        left = self.study
        self.close_what_is_open()
        self.watch_imports(None)
        if left and left.has_unsaved_edits:
            screen.status = StatusMessage(unsaved_study())
        if self.main_screens:
            self.close_screens_above(self.main_screens[0])
            self.switch_screen(screen)
        else:
            self.push_screen(screen)

    def close_screens_above(self, screen: BaseScreen) -> None:
        """Close the dialogs and the settings that cover a screen, without their answers."""
        while screen in self.screen_stack[:-1]:
            self.pop_screen()

    def close_what_is_open(self) -> None:
        """Close the study. One that is not on disk is kept, for another try."""
        if self.game_review:
            self.game_review.close()
        for study in self._studies:
            study.close()
        self._abandoned_studies = [study for study in self._studies if study.has_unsaved_edits]
        self.study = self.game_review = None

    @property
    def _studies(self) -> "list[Study]":
        return [*self._abandoned_studies, self.study] if self.study else self._abandoned_studies

    def open_review(
        self, record: "Record", leave: Callable[[], None], status: StatusMessage | None = None
    ) -> None:
        from core.storage.studies.studies import Studies

        self.open_study(*Studies(self.user_data.folders).for_game(record), leave, status)

    def _review_of(self, study: "Study") -> "GameReview | None":
        """Return the review of the game that a study names. Without engines, only if it is done."""
        from core.storage.library.reviews import analyst_for
        from core.study.game_review import GameReview

        data, reviewed = self.user_data, study.document.reviewed
        if not reviewed:
            return None
        analyst = analyst_for(reviewed.game, self.engine_client, data.folders, data.settings)
        return GameReview(study, analyst) if self.has_engines or analyst.is_done else None
