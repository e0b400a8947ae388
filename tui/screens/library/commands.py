"""The commands of the library."""

from collections.abc import Callable
from functools import partial

from core.errors import StonehallError
from core.game.setup import PERSON, Mode, Player, Seat
from core.records.record import Record
from core.storage.library.library import DELETED_KEPT
from core.storage.library.standing import suggestion
from core.storage.library.summary import GameSummary
from tui.screens.dialogs import Prompt, Reading
from tui.screens.library.importer import Importer
from tui.screens.library.lists import record_rows
from tui.screens.library.view import View
from tui.screens.page import Page
from tui.screens.sharing import ask_to_export, copy_moves
from tui.widgets.commands import Command
from tui.wording.library import suggestion_caption
from tui.wording.status_message import StatusMessage as Notice
from tui.wording.status_message import Tone


class LibraryCommands:
    def __init__(self, page: Page, view: View, importer: Importer) -> None:
        self._page, self._view, self._importer = page, view, importer

    def all(self) -> list[Command]:
        page, summary = self._page, self._view.summary
        has_game = summary is not None
        review, export, copy = (
            partial(self._with_record, do)
            for do in (
                page.go.review,
                lambda record: ask_to_export(page.app, record, page.say),
                lambda record: page.say(copy_moves(page.app, record.game)),
            )
        )
        remove = "Bring back" if summary and summary.is_deleted else "Delete"
        kept = f"The last {DELETED_KEPT} deleted games can be brought back"
        return [
            Command(
                "escape",
                "Back",
                page.go.lobby or page.go.to_mode_select,
                "To a new game",
                in_footer=True,
            ),
            Command("enter", "Review", review, "Find the game's mistakes", has_game, True),
            Command("i", "Import", self._importer.ask_for_file, "Add other games", in_footer=True),
            Command("d", remove, self._remove, kept, has_game, in_footer=True),
            Command(
                "e", "Export", export, "Give the game out as a record", has_game, in_footer=True
            ),
            Command("p", "Paste", self._importer.ask_for_paste, "Take moves or a position"),
            Command("c", "Copy moves", copy, "Put them on the clipboard", has_game),
            Command(
                "b",
                "Undo delete",
                self._undo,
                "Bring back what was just deleted",
                bool(self._view.just_deleted),
                tappable=True,
            ),
            Command("f", "Find", self._find, "List only the games of one player"),
            *self.buttons(),
        ]

    def buttons(self) -> list[Command]:
        next_up = suggestion(self._view.summaries, self._view.game)
        return [
            Command(
                "n",
                f"Try {next_up.opponent}",
                partial(self._play, next_up.opponent),
                suggestion_caption(next_up),
            ),
            Command("r", "Record", self._show_record, "Yours, against each opponent"),
        ]

    def _show_record(self) -> None:
        rows = partial(record_rows, self._view.summaries)
        self._page.app.push_screen(Reading("Your record", rows, "r"))

    def _with_record(self, do: Callable[[Record], object]) -> None:
        if summary := self._view.summary:
            self._safely(lambda: do(self._view.library.open(summary)))

    def _safely(self, do: Callable[[], object]) -> None:
        try:
            do()
        except StonehallError as error:
            self._page.say(Notice(str(error)))

    def _remove(self) -> None:
        if summary := self._view.summary:
            self._safely(partial(self._bring_back if summary.is_deleted else self._delete, summary))

    def _delete(self, summary: GameSummary) -> None:
        self._view.just_deleted.append(self._view.library.delete(summary))
        way_back = "To bring it back, press b. Later it is under Deleted, in the third filter."
        self._changed(None, Notice(f"Game deleted. {way_back}", Tone.PLAIN))

    def _bring_back(self, summary: GameSummary) -> None:
        self._view.just_deleted = [it for it in self._view.just_deleted if it != summary]
        self._changed(self._view.library.restore(summary), Notice("It is back.", Tone.SUCCESS))

    def _undo(self) -> None:
        view = self._view
        if deleted := [*view.just_deleted, *(it for it in [view.summary] if it and it.is_deleted)]:
            self._safely(partial(self._bring_back, deleted[-1]))
        else:
            self._page.say(
                Notice("Deleted games are under Deleted, in the third filter.", Tone.PLAIN)
            )

    def _changed(self, showing: GameSummary | None, notice: Notice) -> None:
        self._view.refresh(showing)
        self._page.notice = notice
        self._page.show_preferences()

    def _find(self) -> None:
        def seek(text: str) -> None:
            self._view.seek(text)
            self._page.show_preferences()

        question = "Part of a player's name, or nothing for all."
        self._page.app.push_screen(Prompt("Find", question, seek))

    def _play(self, opponent: str) -> None:
        lineup = self._page.preferences.settings.lineup(self._view.game)
        own = Seat.SECOND if lineup.mode is Mode.PERSON_SECOND else Seat.FIRST
        lineup = lineup.with_player(own, PERSON).with_player(Seat(1 - own), Player(opponent))
        self._page.go.start(lineup.new_setup())
