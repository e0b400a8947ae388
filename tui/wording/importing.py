"""What is said of an import, an export and a removal. Each line is a sentence."""

from collections.abc import Iterator
from itertools import islice

from core.errors import Reason, StonehallError
from core.records.writing import Format
from core.storage.importing.export import ExportReport
from core.storage.importing.report import ImportReport, Remark, RepeatedNote
from tui.i18n import _, ngettext
from tui.wording.errors import word_as_clause, word_as_sentence
from tui.wording.records import error_clause, loss_clauses
from tui.wording.text import join_sentences

#: Games that are named for a result other than their file's. They matter less than those left out.
_MOST_OTHER_RESULTS = 5


def import_summary(report: ImportReport) -> str:
    """Word the counts of an import, on one line."""
    added = ngettext(
        "{count:,} game added to {collection}.",
        "{count:,} games added to {collection}.",
        report.added,
    )
    duplicates = ngettext(
        "{count:,} duplicate is not added.",
        "{count:,} duplicates are not added.",
        report.duplicates,
    )
    shared = ngettext(
        "{count:,} game of another collection is now in {collection} too.",
        "{count:,} games of other collections are now in {collection} too.",
        report.shared,
    )
    left_out = ngettext("{count:,} is left out.", "{count:,} are left out.", report.left_out)
    unreadable = ngettext(
        "{count:,} file could not be read.", "{count:,} files could not be read.", report.unreadable
    )
    studies = ngettext(
        "{count:,} study keeps the variations, comments and marks.",
        "{count:,} studies keep the variations, comments and marks.",
        report.studies - report.new_trees,
    )
    new_trees = ngettext(
        "{count:,} opening tree is added as a study.",
        "{count:,} opening trees are added as studies.",
        report.new_trees,
    )
    known_trees = ngettext(
        "{count:,} opening tree is among the studies already.",
        "{count:,} opening trees are among the studies already.",
        report.known_trees,
    )
    sentences = [] if report.new_trees else [_("No games added.")]
    if report.added:
        sentences = [added.format(count=report.added, collection=report.collection)]
    for text, count in (
        (duplicates, report.duplicates),
        (shared, report.shared),
        (new_trees, report.new_trees),
        (known_trees, report.known_trees),
        (left_out, report.left_out),
        (unreadable, report.unreadable),
        (studies, report.studies - report.new_trees),
    ):
        if count:
            sentences.append(text.format(count=count, collection=report.collection))
    if report.is_cancelled:
        sentences.append(_("It was cancelled. Importing again adds the rest."))
    return join_sentences(*sentences)


def import_details(report: ImportReport, most: int, *, with_flags: bool = False) -> Iterator[str]:
    """Yield what else there is to say, the weightiest first. Each list is cut at `most` lines.

    `with_flags` keeps the advice on the command line's flags.
    """
    if report.stopped_by:
        yield word_as_sentence(report.stopped_by)
    if report.without_names:
        yield _missing_names(report)
    for remark in report.unreadable_files[:most]:
        yield unreadable_file(remark)
    yield from _more(report.unreadable, min(most, len(report.unreadable_files)))
    for remark in report.left_out_games[:most]:
        yield left_out_game(remark, with_flags)
    yield from _more(report.left_out, min(most, len(report.left_out_games)))
    for remark in report.other_result_games[:_MOST_OTHER_RESULTS]:
        yield _on_game(remark, with_flags)
    yield from _more(report.other_results, _MOST_OTHER_RESULTS)
    if report.stated_results:
        yield ngettext(
            "{count:,} game stops before its end, and has the result that its file states.",
            "{count:,} games stop before their end, and have the result that their file states.",
            report.stated_results,
        ).format(count=report.stated_results)
    for first, games in islice(_merged(report.notes, with_flags), most):
        if games == 1:
            yield _on_game(first, with_flags)
        else:
            yield _on_games(games, _clause(first.reason, with_flags))


def unreadable_file(remark: Remark) -> str:
    """Say why a file or a paste was not read, or not to its end."""
    if remark.file and remark.number:
        text = _("Cannot read {file} from game {number} on: {reason}.")
    elif remark.file:
        text = _("Cannot read {file}: {reason}.")
    elif remark.number:
        text = _("Cannot read the text from game {number} on: {reason}.")
    else:
        text = _("Cannot read the text: {reason}.")
    return _filled(text, remark, with_flags=False)


def left_out_game(remark: Remark, with_flags: bool = False) -> str:
    if remark.file:
        return _filled(_("Game {number} of {file} is left out: {reason}."), remark, with_flags)
    return _filled(_("Game {number} is left out: {reason}."), remark, with_flags)


def export_summary(report: ExportReport) -> str:
    """Word how an export has ended, on one line."""
    if report.stopped_by:
        return word_as_sentence(report.stopped_by)
    if report.is_cancelled:
        return _("The export was cancelled, and no file is written.")
    written = ngettext(
        "{count:,} game written to {path}.", "{count:,} games written to {path}.", report.written
    )
    if report.content is not None:
        written = ngettext(
            "Your browser is saving {path}, with {count:,} game.",
            "Your browser is saving {path}, with {count:,} games.",
            report.written,
        )
    written = written.format(count=report.written, path=report.path)
    if not report.left_out:
        return written
    left_out = ngettext("{count:,} is left out.", "{count:,} are left out.", report.left_out)
    return join_sentences(written, left_out.format(count=report.left_out))


def export_details(report: ExportReport, file_format: Format, most: int) -> Iterator[str]:
    """Yield what the format has lost, and the first `most` games that it could not hold."""
    for clause, games in zip(
        loss_clauses(file_format, list(report.lost)), report.lost.values(), strict=True
    ):
        yield _on_games(games, clause)
    yield from map(left_out_game, report.left_out_games[:most])
    yield from _more(report.left_out, min(most, len(report.left_out_games)))


def removal_question(collection: str, games: int, shared: int) -> str:
    """Ask whether to remove a collection, of whose games `shared` are in others too."""
    if shared:
        question = _("Remove {collection}?").format(collection=collection)
        return join_sentences(_removal_counts(collection, games, shared), question)
    return ngettext(
        "Remove {collection} with its {count:,} game for good?",
        "Remove {collection} with its {count:,} games for good?",
        games,
    ).format(collection=collection, count=games)


def removal_warning(collection: str, games: int, shared: int) -> str:
    """Say what goes with a collection and what stays, for a dialog."""
    if shared:
        return join_sentences(_removal_counts(collection, games, shared), _("Your studies stay."))
    return ngettext(
        "{name} and its {count:,} game are removed for good. Your studies stay.",
        "{name} and its {count:,} games are removed for good. Your studies stay.",
        games,
    ).format(name=collection, count=games)


def _removal_counts(collection: str, games: int, shared: int) -> str:
    lost = ngettext(
        "{count:,} game of {collection} is removed for good.",
        "{count:,} games of {collection} are removed for good.",
        games - shared,
    ).format(count=games - shared, collection=collection)
    kept = ngettext(
        "{count:,} stays, since another collection has it too.",
        "{count:,} stay, since other collections have them too.",
        shared,
    ).format(count=shared)
    return join_sentences(lost, kept)


def _merged(notes: list[RepeatedNote], with_flags: bool) -> list[RepeatedNote]:
    """Return one note for those that read the same."""
    merged: dict[str, RepeatedNote] = {}
    for first, games in notes:
        clause = _clause(first.reason, with_flags)
        known = merged.get(clause, RepeatedNote(first, 0))
        merged[clause] = known._replace(games=known.games + games)
    return list(merged.values())


def _missing_names(report: ImportReport) -> str:
    return ngettext(
        "{count:,} game lacks names, since WTHOR.JOU or WTHOR.TRN is absent or too old. "
        "With its names it would be added a second time, so remove {collection} before you "
        "import it again with those two files.",
        "{count:,} games lack names, since WTHOR.JOU or WTHOR.TRN is absent or too old. "
        "With their names they would be added a second time, so remove {collection} before you "
        "import them again with those two files.",
        report.without_names,
    ).format(count=report.without_names, collection=report.collection)


def _more(count: int, named: int) -> Iterator[str]:
    if count > named:
        text = ngettext(
            "There is {count:,} more like that.",
            "There are {count:,} more like that.",
            count - named,
        )
        yield text.format(count=count - named)


def _on_game(remark: Remark, with_flags: bool) -> str:
    if remark.file:
        return _filled(_("Game {number} of {file}: {reason}."), remark, with_flags)
    return _filled(_("Game {number}: {reason}."), remark, with_flags)


def _on_games(games: int, clause: str) -> str:
    text = ngettext("{games:,} game in all: {note}.", "{games:,} games in all: {note}.", games)
    return text.format(games=games, note=clause)


def _filled(text: str, remark: Remark, with_flags: bool) -> str:
    reason = _clause(remark.reason, with_flags)
    return text.format(file=remark.file, number=remark.number, reason=reason)


def _clause(reason: Reason, with_flags: bool) -> str:
    return word_as_clause(reason) if with_flags else error_clause(StonehallError(reason))
