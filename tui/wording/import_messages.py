"""The reports of imports and exports, as a screen's messages."""

from collections.abc import Sequence

from core.records.writing import Format
from core.storage.importing.export import ExportReport
from core.storage.importing.report import ImportReport
from tui.i18n import _
from tui.wording.importing import export_details, export_summary, import_details, import_summary
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences, progress_bar

#: How many games of a kind a message names. The rest are counted.
_MOST_NAMED = 500


def import_message(reports: Sequence[ImportReport], problems: Sequence[str] = ()) -> StatusMessage:
    """Return each import's counts and then its details, and last any other `problems`."""
    lines = []
    for report in reports:
        lines += [import_summary(report), *import_details(report, _MOST_NAMED)]
    tone = Tone.PROBLEM if problems or any(map(_has_failures, reports)) else Tone.SUCCESS
    return StatusMessage("\n".join([*lines, *problems]), tone)


def import_notice(report: ImportReport) -> StatusMessage:
    """Return what another screen than the library says when an import has ended."""
    text = join_sentences(_("The import has ended."), import_summary(report))
    if _has_failures(report):
        return StatusMessage(join_sentences(text, _("The library says more.")))
    return StatusMessage(text, Tone.SUCCESS)


def export_progress(report: ExportReport) -> str:
    return _("{bar}  {count:,} written").format(
        bar=progress_bar(report.progress), count=report.written
    )


def export_message(report: ExportReport, file_format: Format) -> StatusMessage:
    lines = [export_summary(report)]
    if not (report.stopped_by or report.is_cancelled):
        lines += export_details(report, file_format, _MOST_NAMED)
    tone = Tone.PROBLEM if report.stopped_by or report.left_out else Tone.SUCCESS
    return StatusMessage("\n".join(lines), tone)


def _has_failures(report: ImportReport) -> bool:
    return bool(report.left_out or report.unreadable or report.stopped_by)
