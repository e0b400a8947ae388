"""The server of `stonehall web`: the user's own app, at an address with a secret in it."""

import asyncio
import math
import os
import secrets
import subprocess
import time
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from core.files.processes import command_for
from tui.i18n import _, in_language
from tui.listening import event_for_stop_signals
from tui.web.options import WebOptions
from tui.web.page_request import PageRequest, language_for
from tui.web.relay import PageLimits, Relay
from tui.web.site import Site

_LIMITS = PageLimits(window=(500, 200), upload_bytes=100 * 2**20)
_MOST_PAGES = 10
_REQUEST_SECONDS = 30.0
_GRACE_SECONDS = 2.0  # For an app to end, before it is killed.
_SECRET_BYTES = 16
_OPENING_SECONDS = 60.0  # For a browser to start.


class OwnSite(Site):
    """Every path begins with the secret. A cookie would go to all servers of this machine."""

    def __init__(self, options: WebOptions) -> None:
        super().__init__(options, _LIMITS, prefix=f"/{secrets.token_urlsafe(_SECRET_BYTES)}")
        self._opening_path = f"/open-{secrets.token_urlsafe(_SECRET_BYTES)}"
        self._app.router.add_get(self._opening_path, self._redirect_once)
        self._app.router.add_route("*", "/{anything:.*}", _explain_wrong_address)
        self._opens_until = time.monotonic() + _OPENING_SECONDS

    @property
    def secret_url(self) -> str:
        return f"{self.url}{self._prefix}/"

    @property
    def opening_url(self) -> str:
        """An address that works once, and soon: all users can read how a browser was started."""
        return self.url + self._opening_path

    async def answer_admission(self, request: web.Request) -> web.Response:
        return web.json_response({"state": "admitted"})

    def visitor_of(self, request: web.Request) -> str:
        return "owner"

    def new_visit(self, request: web.Request, page: PageRequest, relay: Relay) -> "OwnVisit":
        return OwnVisit(page, relay, has_room=len(self._pages) < _MOST_PAGES)

    async def _redirect_once(self, request: web.Request) -> web.Response:
        if time.monotonic() > self._opens_until:
            return await _explain_wrong_address(request)
        self._opens_until = -math.inf
        raise web.HTTPSeeOther(f"{self._prefix}/")


async def _explain_wrong_address(request: web.Request) -> web.Response:
    with in_language(language_for(request)):
        text = _("This address no longer works. Open the one that the server printed.")
    raise web.HTTPNotFound(text=text)


class OwnVisit:
    """Runs the app as the command `stonehall` does. Its errors go to our terminal."""

    def __init__(self, page: PageRequest, relay: Relay, *, has_room: bool) -> None:
        self._page, self._relay, self._has_room = page, relay, has_room
        self._is_over = asyncio.Event()

    def end(self) -> None:
        self._is_over.set()

    def accepts_input(self, count: int) -> bool:
        return True

    def note_activity(self) -> None:
        """Do nothing, since one's own app is never ended for being idle."""

    async def run(self) -> None:
        status = await self._run_app() if self._has_room else 0
        with in_language(self._page.language):
            text = ""
            if not self._has_room:
                text = _("Stonehall is open in too many tabs. Close one of the others.")
            elif status:
                text = _("The game has crashed. Your games are kept. The terminal says why.")
        if status is not None:
            await self._relay.say_goodbye(text, should_return=False)

    async def _run_app(self) -> int | None:
        """Return the app's status, or None if the visit has ended before it."""
        process = await asyncio.create_subprocess_exec(
            *command_for("tui"),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | self._page.environment,
            # A ctrl+c in the terminal is for the server. The flag is for Windows.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert process.stdin and process.stdout
        self._relay.attach(process.stdout, process.stdin)
        steps = self._relay.forward_output(), self._relay.forward_input(self), self._is_over.wait()
        tasks = [asyncio.ensure_future(step) for step in steps]
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        has_ended_by_itself = process.stdout.at_eof()
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
        process.stdin.close()
        try:
            await asyncio.wait_for(process.communicate(), _GRACE_SECONDS)
        except TimeoutError:
            with suppress(ProcessLookupError):
                process.kill()
        return await process.wait() if has_ended_by_itself else None


async def serve(options: WebOptions, announce: Callable[[OwnSite], None]) -> None:
    """Serve until a signal comes. Raises `StonehallError`."""
    site = OwnSite(options)
    await site.listen(_REQUEST_SECONDS, _MOST_PAGES)
    stopped = event_for_stop_signals()
    announce(site)
    try:
        await stopped.wait()
    finally:
        await site.close()
