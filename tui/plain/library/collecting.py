"""Importing games, and renaming, exporting and removing a collection."""

import time

from core.errors import N_, ReasonCode, StonehallError
from core.explorer.collections import collection_named, collections_of
from core.records.infer_rules import Hints
from core.records.writing import FORMATS
from core.rules.games import rules_for
from core.storage.database.collections import Collection, collection_name
from core.storage.database.query import GameFilter
from core.storage.importing.background import BackgroundJob, ReportT
from core.storage.importing.export import ExportJob
from core.storage.importing.job import ImportJob
from core.storage.library.typed_paths import typed_path
from tui.i18n import _, ngettext
from tui.library import sources
from tui.library.filters import Filters
from tui.library.jobs import wait_for_job
from tui.plain import questions
from tui.plain.library.browsing import tell_list
from tui.plain.library.context import LibraryContext
from tui.plain.study.command_table import TextCommand
from tui.wording.collections import word_collection
from tui.wording.games import word_title
from tui.wording.importing import (
    export_details,
    export_summary,
    import_details,
    import_summary,
    removal_question,
)
from tui.wording.text import join_list

#: How many games that are left out are named.
_MOST_NAMED = 20
_SECONDS_BETWEEN_REPORTS = 10.0


class BadCollecting(ReasonCode):
    NONE_CHOSEN = N_("First choose the collection, as in: limit collection NAME")
    NO_FORMAT = N_("End the file's name with its format: {choices}.")


async def _import(context: LibraryContext, text: str) -> None:
    await _run_import(context, sources.of_paths(text))


async def _paste(context: LibraryContext, text: str) -> None:
    text = text or await questions.next_text(context.keyboard, context.narrator) or ""
    await _run_import(context, sources.of_text(text))


async def _run_import(context: LibraryContext, to_import: sources.ToImport) -> None:
    """Import games, and then list their collection."""
    job = ImportJob(context.user_data.folders, to_import.sources, context.target, context.hints)
    report = await _wait_for(context, job)
    context.tell(import_summary(report), *import_details(report, _MOST_NAMED))
    if report.added:
        name = collection_named(context.library.database, report.collection).name
        context.filters = Filters(GameFilter(collection=name))
        tell_list(context)


def _into(context: LibraryContext, name: str) -> None:
    context.target = collection_name(name) if name else None
    if context.target:
        context.tell(_("Imports now go into {name}.").format(name=context.target))
    else:
        context.tell(_("Imports now go into a collection with their file's name."))


def _assume(context: LibraryContext, text: str) -> None:
    if not text:
        context.hints = Hints()
        context.tell(_("Imports now take the likeliest rules."))
        return
    game, *rule = text.split(maxsplit=1)
    rules = rules_for(game, {"rule": rule[0]} if rule else {})
    context.hints = Hints(rules.name, {"rule": rules.chosen["rule"]} if rule else {})
    context.tell(_("Imports are now read as {game}.").format(game=word_title(rules)))


def _collections(context: LibraryContext) -> None:
    collections = collections_of(context.library)
    for name, games in collections:
        text = ngettext("{collection}: {count:,} game", "{collection}: {count:,} games", games)
        context.tell(text.format(collection=word_collection(name), count=games))
    if not collections:
        context.tell(_("There is no collection yet. Type import or paste to make one."))


def _chosen(context: LibraryContext) -> Collection:
    if not context.filters.games.collection:
        raise StonehallError(BadCollecting.NONE_CHOSEN())
    context.library.check_changeable(context.filters.games.collection)
    return collection_named(context.library.database, context.filters.games.collection)


def _rename(context: LibraryContext, text: str) -> None:
    old, new = _chosen(context).name, collection_name(text)
    context.library.rename_collection(old, new)
    context.follow_collection(old, new)
    context.tell(_("{old} is now named {new}.").format(old=old, new=new))


async def _export(context: LibraryContext, text: str) -> None:
    name, path = _chosen(context).name, typed_path(text)
    by_suffix = {each.suffix: each for each in reversed(FORMATS.values())}
    file_format = by_suffix.get(path.suffix.lower())
    if not file_format:
        raise StonehallError(BadCollecting.NO_FORMAT(choices=join_list(sorted(by_suffix))))
    job = ExportJob(context.user_data.folders, name, path, file_format.name)
    report = await _wait_for(context, job)
    context.tell(export_summary(report), *export_details(report, file_format, _MOST_NAMED))


async def _remove(context: LibraryContext) -> None:
    name, games = _chosen(context)
    question = removal_question(name, games, context.library.count_shared(name))
    if not await questions.agrees(context.keyboard, context.narrator, question):
        context.tell(_("Nothing is removed."))
        return
    context.library.remove_collection(name)
    context.follow_collection(name, "")
    context.rows = {}
    context.tell(_("{collection} is removed.").format(collection=name))


async def _wait_for(context: LibraryContext, job: BackgroundJob[ReportT]) -> ReportT:
    """Run a job, and say how far it is. At a terminal, an empty line cancels it."""
    keyboard = context.keyboard
    job.start(lower_priority=False)
    next_report = time.monotonic() + 1

    async def follow() -> None:
        nonlocal next_report
        if keyboard.peek().done() and keyboard.peek().result() == "":
            await keyboard.take()
            job.cancel()
        elif time.monotonic() > next_report:
            next_report = time.monotonic() + _SECONDS_BETWEEN_REPORTS
            text = _("{percent}% done. Enter stops it.")
            context.tell(text.format(percent=int(100 * job.report.progress)))

    return await wait_for_job(job, follow if keyboard.is_terminal else None)


COMMANDS = {
    "import": TextCommand(N_("add the games of files, folders or archives."), _import, N_("FILE")),
    "paste": TextCommand(N_("add the games of this line, or of the next."), _paste, N_("[TEXT]")),
    "into": TextCommand(N_("name the collection that imports go into."), _into, N_("[NAME]")),
    "assume": TextCommand(
        N_("say what imports were played by, such as renju or gomoku standard."),
        _assume,
        N_("[GAME] [RULE]"),
    ),
    "collections": TextCommand(N_("list the collections."), _collections),
    "rename": TextCommand(N_("rename the collection that is listed."), _rename, N_("NAME")),
    "export": TextCommand(N_("write all of that collection to a new file."), _export, N_("FILE")),
    "remove": TextCommand(N_("remove that collection for good, after a question."), _remove),
}
