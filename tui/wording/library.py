"""The library's imports, studies and suggestions, in words."""

from collections import Counter

from core.errors import StonehallError
from core.game.setup import HUMAN
from core.records.limits import UnreadableFile
from core.records.reading import ParseResult
from core.records.record import TWO_PEOPLE
from core.storage.library.exchange import ImportJob
from core.storage.library.standing import Suggestion, SuggestionReason
from core.storage.library.summary import DRAWN, LOST, WON
from core.storage.studies.summary import StudySummary
from tui.i18n import N_, _, ngettext
from tui.wording.errors import word_error, word_reason
from tui.wording.opponents import word_strategy
from tui.wording.players import word_versus
from tui.wording.records import error_clause, note_sentence
from tui.wording.text import join_sentences

_SUGGESTIONS = {
    SuggestionReason.FIRST_GAME: N_("Try {opponent}: a good place to begin."),
    SuggestionReason.WON_ALL: N_("Try {opponent}: you beat {latest}."),
    SuggestionReason.WON_MOST: N_("Try {opponent}: you won {won} of {played} against {latest}."),
    SuggestionReason.LOST_ALL: N_("Try {opponent}: {latest} won the last {played}."),
    SuggestionReason.STRONGEST: N_("Try {opponent}: the strongest there is."),
    SuggestionReason.NOT_BEATEN: N_("Try {opponent}: not yet beaten."),
}


def suggestion_sentence(suggestion: Suggestion) -> str:
    """Say whom to try, and why: `Try Level 3: you beat Level 2.`"""
    return _(_SUGGESTIONS[suggestion.reason]).format(
        opponent=word_strategy(suggestion.opponent),
        latest=word_strategy(suggestion.latest),
        won=suggestion.won,
        played=suggestion.played,
    )


def word_tally(results: Counter[str]) -> str:
    text = _("{won} won, {drawn} drawn, {lost} lost")
    return text.format(won=results[WON], drawn=results[DRAWN], lost=results[LOST])


def word_study_name(study: StudySummary) -> str:
    """Return a study's title, or else the players of its game."""
    names = study.details.black, study.details.white
    if study.title or not any(names):
        return study.title or _("Untitled")
    if HUMAN in names and names[0] != names[1]:
        opponent = names[1] if names[0] == HUMAN else names[0]
        return _("vs {opponent}").format(opponent=word_strategy(opponent))
    if names[0] in TWO_PEOPLE:
        return _("Two people")
    return word_versus(*(word_strategy(name) or "?" for name in names))


def word_study_size(study: StudySummary) -> str:
    """Return the number of moves in all of a study's variations."""
    text = ngettext("{count} move", "{count} moves", study.moves)
    return text.format(count=f"{study.moves:,}")


def import_report(job: ImportJob) -> str:
    """Word a finished import: its counts on the first line, and then a line for each remark."""
    lines = [_import_counts(job)]
    if job.studies:
        text = ngettext(
            "{count} study keeps the variations, comments and marks.",
            "{count} studies keep the variations, comments and marks.",
            job.studies,
        )
        lines[0] = join_sentences(lines[0], text.format(count=f"{job.studies:,}"))
    if job.stopped_by:
        reason = error_clause(job.stopped_by)
        lines.append(_("The rest is left out: {reason}.").format(reason=reason))
    lines += map(_remark, job.remarks)
    lines += map(note_sentence, job.notes)
    return "\n".join(lines)


def import_failure(error: StonehallError, file_name: str = "") -> str:
    """Word an error that kept an import from taking any game. A paste has no `file_name`."""
    if not isinstance(error, UnreadableFile):
        return word_error(error)
    reason = error_clause(error)
    if file_name:
        return _("Cannot read {file}: {reason}.").format(file=file_name, reason=reason)
    return _("Cannot read the text: {reason}.").format(reason=reason)


def _import_counts(job: ImportJob) -> str:
    if job.duplicates and job.left_out:
        template = ngettext(
            "{added} game added to the library, {duplicates} there already, {left_out} left out.",
            "{added} games added to the library, {duplicates} there already, {left_out} left out.",
            job.added,
        )
    elif job.duplicates:
        template = ngettext(
            "{added} game added to the library, {duplicates} there already.",
            "{added} games added to the library, {duplicates} there already.",
            job.added,
        )
    elif job.left_out:
        template = ngettext(
            "{added} game added to the library, {left_out} left out.",
            "{added} games added to the library, {left_out} left out.",
            job.added,
        )
    else:
        template = ngettext(
            "{added} game added to the library.", "{added} games added to the library.", job.added
        )
    return template.format(
        added=f"{job.added:,}", duplicates=f"{job.duplicates:,}", left_out=f"{job.left_out:,}"
    )


def _remark(parsed: ParseResult) -> str:
    if parsed.error:
        reason = error_clause(parsed.error)
        return _("Game {number} is left out: {reason}.").format(number=parsed.number, reason=reason)
    assert parsed.mismatch
    reason = word_reason(parsed.mismatch)
    return _("Game {number}: {reason}.").format(number=parsed.number, reason=reason)
