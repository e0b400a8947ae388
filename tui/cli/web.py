"""`stonehall web`."""

import asyncio
import os
import sys
import threading
import webbrowser
from functools import partial
from typing import TYPE_CHECKING

import click

from core.hall.club.address import is_loopback
from tui.cli.help import help_text
from tui.cli.output import complain, say
from tui.cli.serve import read_address
from tui.i18n import _
from tui.terminal.environment import over_ssh
from tui.web.options import WebOptions

if TYPE_CHECKING:
    from tui.web.own_site import OwnSite

_ANY_FREE_PORT = 0


@click.command(
    short_help=_("Play in your browser."),
    help=help_text(
        _("Show the app in your browser, with the same games and settings as in the terminal."),
        examples=["stonehall web", "stonehall web --listen 8000 --no-open"],
    ),
)
@click.option(
    "--listen", metavar="HOST:PORT", help=_("Default: a free port that only this machine reaches.")
)
@click.option("--no-open", is_flag=True, help=_("Only print the address."))
def web(listen: str | None, no_open: bool) -> None:
    from tui.web.own_site import serve

    options = WebOptions(*read_address(listen or str(_ANY_FREE_PORT), default_port=_ANY_FREE_PORT))
    opens = _has_desktop() and not no_open
    asyncio.run(serve(options, partial(_announce, is_loopback(options.host), opens)))


def _has_desktop() -> bool:
    """Return whether a browser would open in a window. Otherwise one might take the terminal."""
    if sys.platform in ("win32", "darwin"):
        return not over_ssh()
    return any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY")))


def _announce(is_private: bool, opens: bool, site: "OwnSite") -> None:
    say(_("Stonehall is at {url}").format(url=site.secret_url))
    say(_("Keep that address to yourself, since it leads to your files. Ctrl+C stops the server."))
    if not is_private:
        complain(
            _("the connection is not encrypted, so others on the network can read the address.")
        )
    if opens:  # In a thread, since some browsers' commands last as long as their windows.
        threading.Thread(target=webbrowser.open, args=[site.opening_url], daemon=True).start()
