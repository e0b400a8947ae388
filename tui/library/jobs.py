"""Waiting for an import or an export while other tasks go on."""

import asyncio
from collections.abc import Awaitable, Callable

from core.storage.importing.background import BackgroundJob, ReportT

_POLL_SECONDS = 0.25


async def wait_for_job(
    job: BackgroundJob[ReportT], meanwhile: Callable[[], Awaitable[None]] | None = None
) -> ReportT:
    """Return a started job's last report, and call `meanwhile` a few times a second until then.

    Cancelling the wait cancels the job.
    """
    try:
        # A thread that waited for good would keep the program from ending.
        while not await asyncio.to_thread(job.wait, _POLL_SECONDS):
            if meanwhile:
                await meanwhile()
    except asyncio.CancelledError:
        job.cancel()
        raise
    return job.report
