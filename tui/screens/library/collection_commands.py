"""Showing, renaming, exporting and removing a collection."""

import asyncio
from functools import partial

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.files.reasons import GuestProblem
from core.records.writing import FORMATS, Format
from core.rules.games import GAMES, rules_for
from core.storage.database.collections import Collection, collection_name
from core.storage.database.names import folded
from core.storage.database.query import GameFilter
from core.storage.importing.export import DownloadJob, ExportJob
from core.storage.library import export_file, typed_paths
from core.storage.reasons import LibraryProblem
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.confirm import ConfirmDialog
from tui.dialogs.prompt import PathDialog, PromptDialog
from tui.i18n import _
from tui.library.filters import Filters
from tui.library.jobs import wait_for_job
from tui.screens.library.collection_dialogs import (
    CollectionCommand,
    CollectionsDialog,
    ProgressDialog,
)
from tui.screens.library.display import IMPORT_KEY, LibraryScreenBase
from tui.wording.errors import word_as_sentence
from tui.wording.import_messages import export_message, export_progress
from tui.wording.importing import removal_warning
from tui.wording.records import format_description, format_title
from tui.wording.status_message import StatusMessage, Tone


def list_collections(screen: LibraryScreenBase, highlighted: str = "") -> None:
    """Open the list, at a collection or else at the one in the table, or say why there is none."""
    selection = screen.selection
    problem = selection.library.database_problem
    if problem:
        screen.say(StatusMessage(word_as_sentence(problem)))
        return
    if not selection.holdings.collections:
        text = _("There is no collection yet. Importing games ({key}) makes one.")
        screen.say(StatusMessage(text.format(key=IMPORT_KEY), Tone.PLAIN))
        return
    shown = highlighted or selection.filters.games.collection
    dialog = CollectionsDialog(selection.holdings.collections, shown, screen.preferences.key_of)
    screen.ask(dialog, lambda answer: _carry_out(screen, *answer))


def _carry_out(
    screen: LibraryScreenBase, command: CollectionCommand, collection: Collection
) -> None:
    being_filled = [folded(job.report.collection) for job in screen.app.import_jobs]
    if command is CollectionCommand.SHOW:
        screen.set_filters(Filters(GameFilter(collection=collection.name)))
        return
    try:
        screen.selection.library.check_changeable(collection.name)
    except StonehallError as error:
        screen.say(StatusMessage(word_as_sentence(error)))
        return
    if folded(collection.name) in being_filled:
        text = _("Games are being imported into {name}. Wait for that, or stop it.")
        screen.say(StatusMessage(text.format(name=collection.name)))
    elif command is CollectionCommand.RENAME:
        _ask_for_name(screen, collection.name)
    elif command is CollectionCommand.EXPORT:
        _ask_for_format(screen, collection.name)
    else:
        _ask_to_remove(screen, collection)


def _ask_for_name(screen: LibraryScreenBase, old: str) -> None:
    def rename(new: str) -> str:
        screen.selection.library.rename_collection(old, new)
        return collection_name(new)

    def back_to_the_list(new: str | None) -> None:
        if new:
            _follow_change(screen, old, new)
            text = _("{old} is now {new}.").format(old=old, new=new)
            screen.say(StatusMessage(text, Tone.SUCCESS))
        list_collections(screen, new or old)

    dialog = PromptDialog(_("Rename"), _("The collection's new name."), rename, old)
    screen.app.push_screen(dialog, back_to_the_list)


def _follow_change(screen: LibraryScreenBase, old: str, new: str) -> None:
    """Have every filter follow a collection's new name, which is "" if it is gone."""
    screen.app.follow_collection(old, new)
    screen.selection.follow_collection(old, new)  # A visit from a study has one of its own.
    screen.selection.refresh()


def _ask_to_remove(screen: LibraryScreenBase, collection: Collection) -> None:
    text = removal_warning(*collection, screen.selection.library.count_shared(collection.name))
    dialog = ConfirmDialog(_("Remove the collection?"), text, _("Remove"))
    screen.ask(dialog, lambda _yes: _remove(screen, collection.name))


def _remove(screen: LibraryScreenBase, name: str) -> None:
    dialog = ProgressDialog(_("Remove"), lambda: _("Removing {name}…").format(name=name))

    async def remove() -> None:
        status = StatusMessage(_("{name} is removed.").format(name=name), Tone.SUCCESS)
        try:
            # It may take seconds, and uses only the collections, which any thread may call.
            await asyncio.to_thread(screen.selection.library.remove_collection, name)
        except StonehallError as error:
            status = StatusMessage(word_as_sentence(error))
            screen.selection.refresh()
        else:
            _follow_change(screen, name, "")
        screen.app.close_screens_above(screen)
        screen.say(status)

    screen.app.push_screen(dialog)
    screen.run_worker(remove())


def _ask_for_format(screen: LibraryScreenBase, name: str) -> None:
    if is_guest() and not screen.app.page:
        screen.say(StatusMessage(word_as_sentence(GuestProblem.NO_FILES())))
        return
    library = screen.selection.library
    games = {game for game in GAMES if library.count(GameFilter(game=game, collection=name))}
    if not all(screen.app.may_study(rules_for(game, {})) for game in games):
        return
    formats = [each for each in FORMATS.values() if games <= set(each.games)]
    choices = [
        Choice(each, format_title(each), str(number), format_description(each))
        for number, each in enumerate(formats, 1)
    ]
    dialog = ChoiceDialog(_("Export in which format?"), choices)
    screen.ask(dialog, partial(_ask_for_file, screen, name))


def _ask_for_file(screen: LibraryScreenBase, name: str, file_format: Format) -> None:
    """Ask for the new file's name. A browser is not asked, and downloads the file."""
    folders, stem = screen.app.user_data.folders, export_file.stem_of(name, "games")
    if screen.app.page:
        job = DownloadJob(folders, name, stem + file_format.suffix, file_format.name)
        _export(screen, file_format, job)
        return

    def job_for(typed: str) -> ExportJob:
        if not typed.strip():
            raise StonehallError(LibraryProblem.NO_FILE_NAME())
        return ExportJob(folders, name, typed_paths.typed_path(typed), file_format.name)

    suggested = export_file.unused_name(stem, file_format.suffix)
    dialog = PathDialog(_("Export"), _("The new file's name."), job_for, suggested)
    screen.ask(dialog, partial(_export, screen, file_format))


def _export(screen: LibraryScreenBase, file_format: Format, job: ExportJob | DownloadJob) -> None:
    async def follow() -> None:
        report = await wait_for_job(job)
        screen.app.close_screens_above(screen)
        if screen.app.page and report.content is not None:
            screen.app.page.download(report.content, report.path.name)
        screen.say(export_message(report, file_format))

    job.start()
    dialog = ProgressDialog(_("Export"), lambda: export_progress(job.report), job.cancel)
    screen.app.push_screen(dialog)
    screen.run_worker(follow())
