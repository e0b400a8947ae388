"""The questions before an import, and what follows its end."""

from functools import partial

from textual import events
from textual.widgets import Input

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.records.infer_rules import Hints
from core.records.record import Record
from core.storage.database.collections import collection_name
from core.storage.database.prepared import prepare
from core.storage.importing.job import ImportJob, default_collection
from core.storage.importing.report import ImportReport
from core.storage.importing.request import UploadedFile
from core.storage.library.library import Library
from core.storage.library.summary import GameSummary
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.confirm import ConfirmDialog
from tui.dialogs.prompt import PasteDialog, PathDialog, PromptDialog
from tui.i18n import _
from tui.library import sources
from tui.library.sources import ToImport
from tui.screens.library.row_commands import RowCommands
from tui.screens.uploads import ask_for_upload, offer_upload
from tui.widgets.text_input import TextInput
from tui.wording.errors import word_error
from tui.wording.import_messages import import_message
from tui.wording.records import rules_choice
from tui.wording.status_message import StatusMessage


class _PathsField(TextInput):
    def on_paste(self, event: events.Paste) -> None:
        if len(sources.existing_paths(event.text)) > 1:
            event.prevent_default()  # It would keep only the first line. The dialog takes them all.


class PathsDialog(PathDialog[ToImport]):
    """Takes several dropped files at once, since its field might not hold all their names."""

    def compose_field(self) -> Input:
        return _PathsField()

    def on_paste(self, event: events.Paste) -> None:
        event.stop()
        self.submit(event.text)


class _StopDialog(ConfirmDialog):
    def __init__(self, job: ImportJob) -> None:
        text = _("The games that it has added stay. Importing again adds the rest.")
        super().__init__(_("Stop the import?"), text, _("Stop"))
        self.job = job


def ask_for_files(screen: RowCommands) -> None:
    """Ask what to import. A guest without a browser has no files, and is asked for a paste."""

    def take(file: UploadedFile) -> None:
        _ask_for_rules(screen, sources.of_upload(file))

    if not is_guest():
        other_way = _("Name a file or a folder on this machine")
        offer_upload(screen, _("Import"), take, other_way, partial(_ask_for_paths, screen))
    elif screen.app.page:
        ask_for_upload(screen, take)
    else:
        ask_for_text(screen)


def _ask_for_paths(screen: RowCommands) -> None:
    text = _("A file of games, a folder or a zip. Tab completes its name.")
    screen.ask(PathsDialog(_("Import"), text, sources.of_paths), partial(_ask_for_rules, screen))


def ask_for_text(screen: RowCommands) -> None:
    text = _("Paste or type a game's moves, a position, or a whole record.")
    screen.ask(PasteDialog(_("Paste"), text, sources.of_text), partial(_ask_for_rules, screen))


def import_text(screen: RowCommands, text: str) -> None:
    try:
        _ask_for_rules(screen, sources.of_text(text))
    except StonehallError as error:
        screen.say(StatusMessage(word_error(error)))


def ask_to_stop(screen: RowCommands, job: ImportJob) -> None:
    screen.ask(_StopDialog(job), lambda _yes: job.cancel())


def close_stop_question(screen: RowCommands) -> None:
    """Close the question whether to stop an import, if that import has ended."""
    dialog = screen.app.screen
    if isinstance(dialog, _StopDialog) and dialog.job not in screen.app.import_jobs:
        screen.app.close_question_over(screen)


def open_single_game(screen: RowCommands, report: ImportReport) -> None:
    """Choose the one game of an import in the table, and open its study or its review."""
    selection, status = screen.selection, import_message([report])
    assert report.first
    try:
        selection.refresh(showing=_summary_of(report.first, selection.library))
        if report.first_study:
            opened = selection.studies.open(report.first_study)
            screen.app.open_study(*opened, screen.come_back, status)
        else:
            screen.app.open_review(report.first, screen.come_back, status)
    except StonehallError as error:
        screen.say(StatusMessage(word_error(error)))


def _summary_of(record: Record, library: Library) -> GameSummary | None:
    digest = prepare(record).digest
    found = library.database.known_digests([digest]).get(digest)
    path_or_id = library.digests_of_files().get(digest) if found is None else found
    return None if path_or_id is None else library.summary_of(path_or_id)


def _ask_for_rules(screen: RowCommands, wanted: ToImport) -> None:
    if len(wanted.interpretations) < 2:
        _ask_for_collection(screen, wanted, Hints())
        return
    choices = [
        Choice(hints, rules_choice(record.game.rules) if record else "", str(number))
        for number, (record, hints) in enumerate(wanted.interpretations, 1)
    ]
    dialog = ChoiceDialog(
        _("Which rules?"), choices, _("The record does not say. The likeliest is first.")
    )
    screen.ask(dialog, partial(_ask_for_collection, screen, wanted))


def _ask_for_collection(screen: RowCommands, wanted: ToImport, hints: Hints) -> None:
    def start(collection: str) -> None:
        folders = screen.app.user_data.folders
        screen.app.start_import(ImportJob(folders, wanted.sources, collection, hints))
        screen.status = None
        screen.update_view()

    default = default_collection(wanted.sources)
    if wanted.is_paste:
        start(default)
        return
    text = _("The collection that the games go into. It may be a new one, or one that you have.")
    screen.ask(PromptDialog(_("Collection"), text, collection_name, default), start)
