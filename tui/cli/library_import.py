"""`stonehall library import`."""

import os
import sys
from pathlib import Path
from typing import IO

import click

from core.errors import StonehallError, quoted
from core.files.folders import Folders
from core.files.reasons import FileProblem
from core.records.decoding import codec_named
from core.records.infer_rules import Hints
from core.records.reasons import BadFile
from core.storage.database.collections import collection_name
from core.storage.importing.job import ImportJob
from core.storage.importing.report import MOST_NAMED, ImportReport, Remark
from core.storage.importing.request import Paste, Source
from tui.cli.help import help_text
from tui.cli.jobs import run_job
from tui.cli.output import BAD_INPUT, complain, json_option, say, say_json
from tui.cli.positions import FROM_INPUT, require_input
from tui.cli.record_files import hint_options, name_of
from tui.i18n import _
from tui.wording.errors import word_reason
from tui.wording.importing import import_details, import_summary

#: If no game comes through, so many causes are given.
_MOST_CAUSES = 10
_LARGEST_PIPE = 128 * 2**20  # Bytes. Two processes hold them in memory.


@click.command(
    "import",
    short_help=_("Add games to a collection."),
    help=help_text(
        _("Add the games of files, folders and archives, or of standard input for -."),
        _(
            "It reads all that convert reads, also in .zip, .gz, .xz and .bz2. A game that is in "
            "the library already is not added, so after Ctrl+C the same command adds the rest."
        ),
        examples=[
            "stonehall library import WTH_2025.ZIP WTHOR.JOU WTHOR.TRN --collection WTHOR",
            "stonehall library import gomocup/ --game renju --json",
        ],
    ),
)
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option(
    "--collection",
    metavar="NAME",
    help=_("It is made if it is new. [default: the one file's or folder's name, or Imported]"),
)
@hint_options
@json_option
def import_games(
    files: tuple[str, ...], collection: str | None, hints: Hints, as_json: bool
) -> None:
    if collection is not None:
        collection = collection_name(collection)
    if hints.encoding and not codec_named(hints.encoding):
        raise StonehallError(BadFile.UNKNOWN_ENCODING(name=quoted(hints.encoding)))
    sources = [_source_named(file) for file in files]
    report = run_job(ImportJob(Folders.of_user(), sources, collection, hints))
    if not report.came_through and not report.is_cancelled:
        raise StonehallError("\n".join(import_details(report, _MOST_CAUSES, with_flags=True)))
    for line in import_details(report, MOST_NAMED, with_flags=True):
        complain(line)
    if as_json:
        say_json(_as_data(report))
    else:
        say(import_summary(report))
    if report.is_cancelled:
        raise KeyboardInterrupt
    if report.stopped_by:
        sys.exit(BAD_INPUT)


def _source_named(file: str) -> Source:
    """Return what FILE stands for. A pipe is read here, since only this process has it."""
    if file == FROM_INPUT:
        require_input()
        return _paste_of(sys.stdin.buffer, file)
    if sys.platform != "win32" and os.path.exists(file) and Path(file).is_fifo():  # noqa: PTH110
        # A plain `open` would wait for ever if nobody writes to it.
        with os.fdopen(os.open(file, os.O_RDONLY | os.O_NONBLOCK), "rb") as pipe:
            os.set_blocking(pipe.fileno(), True)
            return _paste_of(pipe, file)
    if not file:
        raise StonehallError(_("a file's name is empty."))
    return Path(file)


def _paste_of(pipe: IO[bytes], file: str) -> Paste:
    content = pipe.read(_LARGEST_PIPE + 1)
    if len(content) > _LARGEST_PIPE:
        reason = word_reason(FileProblem.TOO_LARGE(megabytes=_LARGEST_PIPE // 2**20))
        message = _("cannot read {file}: {reason}.")
        raise StonehallError(message.format(file=name_of(file), reason=reason))
    return Paste(content, file)


def _as_data(report: ImportReport) -> dict[str, object]:
    return {
        "collection": report.collection,
        "added": report.added,
        "duplicates": report.duplicates,
        "shared": report.shared,
        "left_out": report.left_out,
        "unreadable": report.unreadable,
        "studies": report.studies,
        "new_trees": report.new_trees,
        "known_trees": report.known_trees,
        "without_names": report.without_names,
        "stated_results": report.stated_results,
        "other_results": report.other_results,
        "left_out_games": list(map(_remark_data, report.left_out_games)),
        "unreadable_files": list(map(_remark_data, report.unreadable_files)),
        "other_result_games": list(map(_remark_data, report.other_result_games)),
        "notes": [_remark_data(first) | {"games": games} for first, games in report.notes],
        "cancelled": report.is_cancelled,
        "stopped_by": str(report.stopped_by) if report.stopped_by else None,
    }


def _remark_data(remark: Remark) -> dict[str, object]:
    return {"file": remark.file, "number": remark.number or None, "reason": str(remark.reason)}
