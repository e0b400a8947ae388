"""The library screen: its commands, and the imports that go on while it is used."""

import asyncio
import time
from collections.abc import Iterator
from functools import partial
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.game.setup import PERSON, Mode, Player, Seat
from core.records.infer_rules import Hints
from core.records.record import Record
from core.storage.library.exchange import ImportJob
from core.storage.library.standing import suggestion
from core.storage.studies.summary import StudySummary
from tui.dialogs.prompt import PasteDialog, PathDialog, PromptDialog
from tui.dialogs.text import TextDialog
from tui.i18n import N_, _
from tui.screens import new_study
from tui.screens.library import importing
from tui.screens.library.display import IMPORT_KEY, STANDINGS_KEY, TRY_KEY, LibraryScreenBase
from tui.screens.library.importing import ImportSource
from tui.screens.library.selection import LibrarySelection, Summary, is_same
from tui.screens.library.standings import standings_dialog
from tui.screens.sharing import ask_to_export, ask_to_export_study, copy_moves
from tui.terminal.keymap import command
from tui.widgets.text import plain
from tui.wording.errors import word_as_sentence, word_error
from tui.wording.library import import_report
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.storage import unreadable_saves
from tui.wording.text import progress_bar

#: Seconds of work between two looks at the keys, and between two updates of the list.
_SLICE_SECONDS, _UPDATE_SECONDS = 0.02, 0.4


class LibraryScreen(LibraryScreenBase):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", N_("Back"), tooltip=N_("Out of a search, or the library")),
        Binding("enter", "review", N_("Review"), tooltip=N_("Find the game's mistakes")),
        Binding("enter", "open_study", N_("Open"), tooltip=N_("Go on with the study")),
        Binding(IMPORT_KEY, "import_file", N_("Import"), tooltip=N_("Add other games")),
        Binding("d", "delete", N_("Delete"), tooltip=N_("Delete it; it can be brought back")),
        command("export", N_("Export"), N_("Give it out as a file"), show=True),
        command("take_back", N_("Bring back"), N_("Undo a deletion")),
        command("copy_record", N_("Copy moves"), N_("Put them on the clipboard")),
        command("title", N_("Title"), N_("Name the study")),
        command("new_study", N_("New study"), N_("Begin one at the start, or at any position")),
        Binding("p", "paste", N_("Paste"), show=False, tooltip=N_("Take moves or a position")),
        Binding("f", "find", N_("Find"), show=False, tooltip=N_("Search players and titles")),
        Binding(
            TRY_KEY,
            "try_next",
            N_("Try next"),
            show=False,
            tooltip=N_("Play the suggested opponent"),
        ),
        Binding(
            STANDINGS_KEY,
            "standings",
            N_("Your record"),
            show=False,
            tooltip=N_("Against each opponent"),
        ),
        Binding("down", "app.focus('GameList')", show=False),
    ]

    def __init__(self, selection: LibrarySelection, pasted: str) -> None:
        selection.library.scan()
        selection.scan_studies()
        self._catching_up = selection.library.catch_up()
        _work_a_slice(self._catching_up)  # Mostly that is all: the games since the last visit.
        selection.refresh()
        selection.word_filters()  # The language may have changed since the last visit.
        super().__init__(selection)
        self._pasted = pasted
        self._import_job: ImportJob | None = None

    def message(self) -> StatusMessage | None:
        library = self.selection.library
        if self._import_job:
            bar = progress_bar(self._import_job.progress)
            return StatusMessage(_("Importing {bar}").format(bar=bar), Tone.PLAIN)
        if self.status:
            return self.status
        if library.unread:
            read = len(self.selection.summaries)
            bar = progress_bar(read / (read + len(library.unread)))
            return StatusMessage(_("Reading the games {bar}").format(bar=bar), Tone.PLAIN)
        problems = library.problems + self.selection.study_problems
        if problems:
            return StatusMessage("\n".join(unreadable_saves(problems)))
        if self.selection.search_text:
            return StatusMessage(_("Esc lists all the games again."), Tone.PLAIN)
        text = _("↑ ↓ choose a game. Tab goes to the filters, and ← → change one.")
        return StatusMessage(text, Tone.PLAIN)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        chosen = self.selection.chosen
        is_study = isinstance(chosen, StudySummary)
        if action in ("open_study", "title"):
            return is_study
        if action == "review" and is_study:
            return False
        if action in ("review", "export", "copy_record"):
            return True if chosen else None
        if action == "delete":
            return True if chosen and not chosen.is_deleted else None
        if action == "take_back":
            return True if self._to_bring_back() else None
        return True

    def explain_refusal(self, action: str) -> None:
        chosen = self.selection.chosen
        if action == "take_back":
            text = _("Deleted games are under Deleted, in the third filter.")
            self.say(StatusMessage(text, Tone.PLAIN))
        elif action == "delete" and chosen:
            text = _("This game is deleted already. To bring it back, use {key}.")
            if isinstance(chosen, StudySummary):
                text = _("This study is deleted. To bring it back, use {key}.")
            self.say(
                StatusMessage(
                    text.format(key=self.preferences.key_or_menu("take_back")), Tone.PLAIN
                )
            )

    def on_mount(self) -> None:
        self.call_after_refresh(self._work, self._catching_up)
        if self._pasted:
            self.call_later(self._import_text, self._pasted)

    def on_unmount(self) -> None:
        self.selection.library.write_index()

    def on_paste(self, event: events.Paste) -> None:
        self._import_text(event.text)

    def action_back(self) -> None:
        """Undo a search, or else leave the library."""
        if self.selection.search_text:
            self._search("")
        else:
            self.app.to_front_screen()

    def action_review(self) -> None:
        record = self._readable_record()
        if record:
            self.app.review(record)

    def action_open_study(self) -> None:
        study = self._study_in_use()
        try:
            if study:
                self.app.open_study(*self.selection.studies.open(study))
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))

    def on_option_list_option_selected(self) -> None:
        if isinstance(self.selection.chosen, StudySummary):
            self.action_open_study()
        else:
            self.action_review()

    def action_new_study(self) -> None:
        new_study.ask_for_game(self, self.selection.game, self.app.to_library)

    def action_title(self) -> None:
        study = self._study_in_use()
        if not study:
            return

        def rename(title: str) -> None:
            self.selection.studies.rename(study, title)
            self.selection.scan_studies()
            self.selection.refresh(showing=study)
            self.update_view()

        text = _("The study's name in the library.")
        self.app.push_screen(PromptDialog(_("Title"), text, rename, study.title))

    def action_export(self) -> None:
        chosen = self.selection.chosen
        if isinstance(chosen, StudySummary):
            try:
                ask_to_export_study(self, self.selection.studies.read(chosen))
            except StonehallError as error:
                self.say(StatusMessage(word_error(error)))
            return
        record = self._readable_record()
        if record:
            ask_to_export(self, record)

    def action_copy_record(self) -> None:
        record = self._readable_record()
        if record:
            copy_moves(self, record.game)

    def action_delete(self) -> None:
        chosen = self.selection.chosen
        assert chosen
        try:
            self.selection.just_deleted.append(self.selection.delete(chosen))
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))
            return
        self.selection.refresh()
        text = _(
            "Game deleted. To bring it back, use {key}. Later it is under Deleted, in the third "
            "filter."
        )
        if isinstance(chosen, StudySummary):
            text = _(
                "Study deleted. To bring it back, use {key}. Later it is under Deleted, in the "
                "third filter."
            )
        self.say(
            StatusMessage(text.format(key=self.preferences.key_or_menu("take_back")), Tone.PLAIN)
        )

    def action_take_back(self) -> None:
        selection, deleted = self.selection, self._to_bring_back()
        assert deleted
        selection.just_deleted = [
            other for other in selection.just_deleted if not is_same(other, deleted)
        ]
        try:
            selection.refresh(showing=selection.restore(deleted))
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))
        else:
            self.say(StatusMessage(_("It is back."), Tone.SUCCESS))

    def action_find(self) -> None:
        question = _("Part of a player's name or of a study's title, or nothing for all.")
        self.ask(PromptDialog(_("Find"), question, str, self.selection.search_text), self._search)

    def action_standings(self) -> None:
        self.app.push_screen(
            standings_dialog(self.selection.library.counted_games(), STANDINGS_KEY)
        )

    def action_try_next(self) -> None:
        opponent = suggestion(self.selection.library.counted_games(), self.selection.game).opponent
        lineup = self.preferences.settings.lineup(self.selection.game)
        own, other = Seat.FIRST, Seat.SECOND
        if lineup.mode is Mode.PERSON_SECOND:
            own, other = other, own
        lineup = lineup.with_player(own, PERSON).with_player(other, Player(opponent))
        self.app.start(lineup.new_setup())

    def action_import_file(self) -> None:
        if is_guest():
            self.action_paste()
            return
        text = _("A file of games in any of the usual formats. Tab completes its name.")
        self.ask(PathDialog(_("Import"), text, importing.source_of_file), self._import)

    def action_paste(self) -> None:
        text = _("Paste or type a game's moves, a position, or a whole record.")
        self.ask(PasteDialog(_("Paste"), text, importing.source_of_text), self._import)

    def _search(self, text: str) -> None:
        self.selection.search(text)
        self.update_view()

    def _readable_record(self) -> Record | None:
        """Return the chosen game, or say why it cannot be read."""
        record = self.record
        if isinstance(record, StonehallError):
            self.say(StatusMessage(word_error(record)))
            return None
        return record

    def _study_in_use(self) -> StudySummary | None:
        """Return the chosen study, or say that it has to be brought back first."""
        study = self.selection.chosen
        assert isinstance(study, StudySummary)
        if not study.is_deleted:
            return study
        text = _("This study is deleted. To bring it back, use {key}.")
        text = text.format(key=self.preferences.key_or_menu("take_back"))
        self.say(StatusMessage(text, Tone.PLAIN))
        return None

    def _to_bring_back(self) -> Summary | None:
        chosen, just_deleted = self.selection.chosen, self.selection.just_deleted
        if chosen and chosen.is_deleted:
            return chosen
        return just_deleted[-1] if just_deleted else None

    def _import_text(self, text: str) -> None:
        try:
            self._import(importing.source_of_text(text))
        except StonehallError as error:
            self.say(StatusMessage(word_error(error)))

    def _import(self, source: ImportSource) -> None:
        if self._import_job:
            text = plain(_("Another import is still going on."))
            self.app.push_screen(TextDialog(_("Import"), text))
        elif len(source.interpretations) > 1:
            self.ask(importing.rules_dialog(source), partial(self._begin_import, source))
        else:
            _record, hints = source.interpretations[0]
            self._begin_import(source, hints)

    def _begin_import(self, source: ImportSource, hints: Hints) -> None:
        self._import_job, self.status = ImportJob(), None
        self._work(self._import_steps(self._import_job, source, hints))

    def _import_steps(self, job: ImportJob, source: ImportSource, hints: Hints) -> Iterator[None]:
        """Import a game a step. A single game is then opened."""
        library, studies = self.selection.library, self.selection.studies
        try:
            with source.open() as opened:
                yield from job.run(library, studies, opened, hints)
            self.selection.scan_studies()
            self.selection.refresh(showing=job.first)
            tone = Tone.PROBLEM if job.left_out else Tone.SUCCESS
            self.status = StatusMessage(import_report(job), tone)
            is_single = job.added + job.duplicates + job.left_out == 1
            if is_single and job.first_study:
                self.app.open_study(*studies.open(job.first_study), status=self.status)
            elif is_single and job.first:
                self.app.review(library.open(job.first), self.status)
        except StonehallError as error:
            self.status = StatusMessage(word_as_sentence(error))
        finally:
            self._import_job = None

    def _work(self, steps: Iterator[None]) -> None:
        """Take the steps in slices. That stops with the screen, and what is done is kept."""

        async def in_slices() -> None:
            updated_at = time.monotonic()
            while _work_a_slice(steps):
                if time.monotonic() - updated_at > _UPDATE_SECONDS:
                    self.selection.refresh()
                    self.update_view()
                    updated_at = time.monotonic()
                await asyncio.sleep(0.001)
            self.selection.refresh()
            self.update_view()

        self.run_worker(in_slices())


def _work_a_slice(steps: Iterator[None]) -> bool:
    """Take steps for a moment, and return whether more are left."""
    end = time.monotonic() + _SLICE_SECONDS
    for _step in steps:  # noqa: SIM110
        if time.monotonic() > end:
            return True
    return False
