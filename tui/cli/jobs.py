"""Waiting for an import or an export, with a bar on a terminal."""

import sys

import click

from core.storage.importing.background import BackgroundJob, ReportT

_STEPS = 1000
_QUIET_AT_FIRST, _BETWEEN_UPDATES = 1.0, 0.2  # Seconds.


def run_job(job: BackgroundJob[ReportT]) -> ReportT:
    """Run a job, and return its last report. Ctrl+C cancels it, and a second does not wait."""
    try:
        job.start(lower_priority=False)
        if not job.wait(_QUIET_AT_FIRST):
            _show_progress(job)
    except KeyboardInterrupt:
        job.cancel()
        while not job.wait(_BETWEEN_UPDATES):  # On Windows, Ctrl+C does not end a longer wait.
            pass
    return job.report


def _show_progress(job: BackgroundJob[ReportT]) -> None:
    is_hidden = not (sys.stderr and sys.stderr.isatty())
    with click.progressbar(length=_STEPS, file=sys.stderr, hidden=is_hidden) as bar:
        is_done = False
        while not is_done:
            is_done = job.wait(_BETWEEN_UPDATES)
            bar.update(int(job.report.progress * _STEPS) - bar.pos)
