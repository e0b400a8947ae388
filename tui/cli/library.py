"""`stonehall library`."""

import sys
from pathlib import Path

import click

from core.errors import StonehallError
from core.explorer.collections import collection_named, collections_of
from core.files.folders import Folders
from core.records.tree_writing import tree_format_named
from core.records.writing import FORMATS, Format
from core.storage.database.collections import collection_name
from core.storage.database.database import FILE_NAME, GameDatabase
from core.storage.importing.export import ExportJob
from core.storage.importing.report import MOST_NAMED
from tui.cli.help import help_text
from tui.cli.jobs import run_job
from tui.cli.library_import import import_games
from tui.cli.library_list import list_games
from tui.cli.output import complain, json_option, say, say_json
from tui.i18n import _, ngettext
from tui.wording.importing import export_details, export_summary, removal_question
from tui.wording.text import join_list


@click.group(
    short_help=_("Import, list and export collections of games."),
    no_args_is_help=False,
    help=help_text(
        _("Import games into collections, list them, and rename, export or remove a collection."),
        examples=[
            "stonehall library import wthor/ --collection WTHOR",
            "stonehall library list --player tastet",
            "stonehall library export WTHOR wthor.pgn",
        ],
    ),
)
def library() -> None:
    """Group the commands below."""


library.add_command(import_games)
library.add_command(list_games)


@library.command(
    help=help_text(
        _("List the collections, with the number of games in each."),
        examples=["stonehall library collections --json"],
    ),
)
@json_option
def collections(as_json: bool) -> None:
    found = collections_of(_database())
    for name, games in found:
        if as_json:
            say_json({"name": name, "games": games})
        else:
            text = ngettext("{collection}: {count:,} game", "{collection}: {count:,} games", games)
            say(text.format(collection=name, count=games))
    if not found and not as_json:
        say(_("There are no collections. 'stonehall library import' makes one."))


@library.command(
    help=help_text(
        _("Give a collection another name."),
        examples=['stonehall library rename Imported "Club games"'],
    ),
)
@click.argument("collection")
@click.argument("name")
def rename(collection: str, name: str) -> None:
    database = _database()
    old, new = collection_named(database, collection).name, collection_name(name)
    database.rename(old, new)
    say(_("{old} is now named {new}.").format(old=old, new=new))


@library.command(
    short_help=_("Write a collection to a new file."),
    help=help_text(
        _("Write a collection to a new file. What its format cannot hold goes to standard error."),
        examples=[
            "stonehall library export WTHOR wthor.pgn",
            "stonehall library export RIF rif.jsonl --to json",
        ],
    ),
)
@click.argument("collection")
@click.argument("file")
@click.option(
    "--to",
    "format_name",
    metavar="FORMAT",
    help=_("One of {choices}. [default: by the file's ending]").format(choices=join_list(FORMATS)),
)
def export(collection: str, file: str, format_name: str | None) -> None:
    file_format = _format_for(Path(file), format_name)
    name = collection_named(_database(), collection).name
    report = run_job(ExportJob(Folders.of_user(), name, Path(file), file_format.name))
    if report.stopped_by:
        raise StonehallError(report.stopped_by)
    if report.is_cancelled:
        complain(export_summary(report))
        raise KeyboardInterrupt
    for line in export_details(report, file_format, MOST_NAMED):
        complain(line)
    say(export_summary(report))


@library.command(
    short_help=_("Remove a collection with its games."),
    help=help_text(
        _("Remove a collection with its games. That cannot be undone, so it asks first."),
        examples=["stonehall library remove Imported --yes"],
    ),
)
@click.argument("collection")
@click.option("--yes", is_flag=True, help=_("Do not ask."))
def remove(collection: str, yes: bool) -> None:
    database = _database()
    name, games = collection_named(database, collection)
    if not yes:
        if not (sys.stdin and sys.stdin.isatty()):
            raise StonehallError(_("there is no terminal to ask at, so give --yes to remove it."))
        question = removal_question(name, games, database.count_shared(name))
        if not click.confirm(question, err=True):
            say(_("Nothing is removed."))
            return
    database.remove(name)
    say(_("{collection} is removed.").format(collection=name))


def _database() -> GameDatabase:
    return GameDatabase(Folders.of_user().data / FILE_NAME)


def _format_for(path: Path, name: str | None) -> Format:
    """Return the format that `--to` names, or else the file's ending. Raises `StonehallError`."""
    if path.name == "-":
        raise StonehallError(_("an export goes to a file. 'library list --json' prints the games."))
    if name is not None:
        name = tree_format_named(name).name
        if name not in FORMATS:
            raise StonehallError(_("a RenLib library holds one tree, and not a collection."))
        return FORMATS[name]
    for file_format in FORMATS.values():
        if file_format.suffix == path.suffix.lower():
            return file_format
    text = _("the file's ending names no format, so give --to with one of {choices}.")
    raise StonehallError(text.format(choices=join_list(FORMATS)))
