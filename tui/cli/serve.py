"""`stonehall serve`."""

import logging
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.hall.club.address import Address
from core.hall.house_rules import HouseRules
from tui.cli.hall_folder import HostCommandProblem, hall_folder
from tui.cli.help import help_text
from tui.cli.numbers import reject_nan
from tui.cli.output import complain, say
from tui.i18n import _
from tui.web.options import WebOptions, read_proxy, read_public_url
from tui.wording.text import join_sentences

_LOOPBACK, _PORT, _WEB_PORT = Address().host, Address().port, 8000
_ADDRESS = re.compile(
    r"(?:\[(?P<ipv6>[\w:.%]+)\]|(?P<name>[\w.-]+))(?::(?P<port>[0-9]{1,5}))?", re.ASCII
)


class UsageProblem(ReasonCode):
    NO_ADMISSION_RULE = N_(
        "say who may come in: either --authorized-keys FILE, with a public key a line, "
        "or --invited, for only those whom `stonehall hall invite` lets in, "
        "or --open, which admits anyone who can reach the port."
    )
    NEEDS_WEB = N_("--public-url and --proxy go with --web HOST:PORT.")
    BAD_ADDRESS = N_("{option}: {text} is not HOST:PORT, as in 0.0.0.0:{port} or [::1]:{port}.")


def _word_default(value: str) -> str:
    return _("Default: {value}.").format(value=value)


def _limit_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give the command a `--max-...` option for each field of `HouseRules`."""
    for limit in reversed(fields(HouseRules)):
        kind = click.IntRange if limit.type is int else click.FloatRange
        command = click.option(
            f"--max-{limit.name.replace('_', '-')}",
            limit.name,
            type=kind(limit.metadata["least"], 10**6),
            default=limit.default,
            callback=reject_nan,
            metavar=limit.metadata["unit"],
            help=join_sentences(_(limit.metadata["help"]), _word_default(f"{limit.default:g}")),
        )(command)
    return command


@click.command(
    short_help=_("Host the games for friends, over SSH and in browsers."),
    help=help_text(
        _("Make this machine a games hall. Guests need only ssh or a browser, and get no shell."),
        examples=[
            "stonehall serve --invited --listen 0.0.0.0:2222",
            "stonehall serve --open --web 0.0.0.0:8000",
            "stonehall serve --authorized-keys friends.pub --listen 0.0.0.0:2222",
        ],
    ),
)
@click.option(
    "--authorized-keys", "keys", metavar="FILE", help=_("The public keys that may come in.")
)
@click.option("--invited", is_flag=True, help=_("Admit only those who have been invited."))
@click.option("--open", "is_open", is_flag=True, help=_("Admit any key or browser."))
@click.option("--listen", metavar="HOST:PORT", help=_word_default(f"{_LOOPBACK}:{_PORT}"))
@click.option(
    "--public-address",
    metavar="HOST:PORT",
    help=_("Where guests reach it, for invitations. Default: from --listen."),
)
@click.option("--web", metavar="HOST:PORT", help=_("Let browsers in too, at this address."))
@click.option(
    "--public-url",
    metavar="URL",
    help=_("Where browsers reach it, as in https://club.example. Default: from --web."),
)
@click.option(
    "--proxy",
    "proxies",
    metavar="ADDRESS",
    multiple=True,
    help=_("A proxy in front of --web, whose X-Forwarded-For is believed."),
)
@_limit_options
def serve(
    keys: str | None,
    invited: bool,
    is_open: bool,
    listen: str | None,
    public_address: str | None,
    web: str | None,
    public_url: str | None,
    proxies: tuple[str, ...],
    **limits: Any,
) -> None:
    if sys.platform == "win32":
        raise StonehallError(HostCommandProblem.ON_WINDOWS())
    if [keys is not None, invited, is_open].count(True) != 1:
        raise StonehallError(UsageProblem.NO_ADMISSION_RULE())
    address = read_address(listen or str(_PORT))
    web_options = _read_web_options(web, public_url, proxies)

    from tui.host import server
    from tui.host.keys import AuthorizedKeys

    public = None
    if public_address is not None:
        public = Address(*read_address(public_address, "--public-address", address[1]))

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    for package in ("core", "tui"):
        logging.getLogger(package).setLevel(logging.INFO)
    listed = AuthorizedKeys(None if keys is None else Path(keys).expanduser(), is_open=is_open)
    options = server.ServeOptions(address, public, web_options, listed, HouseRules(**limits))
    server.run(hall_folder(), options, say)


def _read_web_options(
    web: str | None, public_url: str | None, proxies: tuple[str, ...]
) -> WebOptions | None:
    if web is None:
        if public_url is not None or proxies:
            raise StonehallError(UsageProblem.NEEDS_WEB())
        return None
    options = WebOptions(
        *read_address(web, "--web", _WEB_PORT),
        public_url="" if public_url is None else read_public_url(public_url),
        proxies=tuple(map(read_proxy, proxies)),
    )
    if options.public_url.startswith("https:") and not proxies:
        complain(_("without --proxy, all browsers have the proxy's address, and share its limits."))
    return options


def read_address(text: str, option: str = "--listen", default_port: int = _PORT) -> tuple[str, int]:
    """Return the host and port. A port alone is on loopback, and a host alone has the default."""
    if match := _ADDRESS.fullmatch(text.strip()):
        host, port = match["ipv6"] or match["name"], match["port"]
        if port is None:
            host, port = (_LOOPBACK, host) if host.isdecimal() else (host, str(default_port))
        if len(port) <= 5 and int(port) <= 65535:
            return host, int(port)
    example_port = default_port or _WEB_PORT
    raise StonehallError(
        UsageProblem.BAD_ADDRESS(option=option, text=quoted(text), port=example_port)
    )
