"""The part of the app that holds the imports, so that they go on after the library is left."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from core.storage.user_data import UserData
from tui.commands_app import AppWithCommands
from tui.wording.status_message import lasting

if TYPE_CHECKING:
    from core.storage.importing.job import ImportJob
    from core.storage.importing.report import ImportReport

#: Takes the report of an import, and whether that has ended only now.
ImportWatcher = Callable[["ImportReport", bool], None]

_POLL_SECONDS = 0.25
#: How long quitting waits for an import. Ending it sooner loses only what it has not added yet.
_CLOSING_SECONDS = 2.0


class AppWithImports(AppWithCommands):
    def __init__(self, user_data: UserData) -> None:
        super().__init__(user_data)
        self.import_jobs: list[ImportJob] = []
        #: The reports that no watcher has had yet.
        self._ended_imports: list[ImportReport] = []
        self._import_watcher: ImportWatcher | None = None

    @property
    def is_playing(self) -> bool:
        """Whether a game is going on, which no news is to disturb."""
        raise NotImplementedError

    def start_import(self, job: "ImportJob") -> None:
        self.import_jobs.append(job)
        job.start()
        self.run_worker(self._follow_import(job))

    def watch_imports(self, watcher: ImportWatcher | None) -> None:
        """Give the report of each import that has ended, or ends from now on, to this watcher."""
        self._import_watcher = watcher
        while watcher and self._ended_imports:
            watcher(self._ended_imports.pop(0), False)

    async def stop_imports(self) -> None:
        """Stop all imports. The games that they have added stay."""
        jobs, self._import_watcher = list(self.import_jobs), None
        for job in jobs:
            job.cancel()
        for job in jobs:
            await asyncio.to_thread(job.wait, _CLOSING_SECONDS)

    async def _follow_import(self, job: "ImportJob") -> None:
        from tui.library.jobs import wait_for_job

        await wait_for_job(job)
        self.import_jobs.remove(job)
        if self._import_watcher:
            self._import_watcher(job.report, True)
        else:
            self._ended_imports.append(job.report)
            await self._tell_of_import(job.report)

    async def _tell_of_import(self, report: "ImportReport") -> None:
        """Say that an import has ended, once nobody is playing and no other message is shown."""
        from tui.wording.import_messages import import_notice

        while self._ended_imports and self.main_screens:
            if not (self.is_playing or self.main_screens[-1].status):
                self.main_screens[-1].say(lasting(partial(import_notice, report)))
                return
            await asyncio.sleep(_POLL_SECONDS)
