"""`stonehall serve`."""

import logging
import math
import re
import sys
from collections.abc import Callable
from dataclasses import fields
from pathlib import Path
from typing import Any

import click

from core.errors import StonehallError, quoted
from core.files.folders import Folders
from core.hall.house_rules import HouseRules
from tui.cli.output import say

_LOOPBACK, _PORT = "127.0.0.1", 2222


def _limit_options(command: Callable[..., None]) -> Callable[..., None]:
    for limit in reversed(fields(HouseRules)):
        kind = click.IntRange if limit.type is int else click.FloatRange
        command = click.option(
            f"--max-{limit.name.replace('_', '-')}",
            limit.name,
            type=kind(limit.metadata["least"], 10**6),
            default=limit.default,
            callback=_a_number,
            metavar=limit.metadata["unit"],
            help=f"{limit.metadata['help']} Default: {limit.default:g}.",
        )(command)
    return command


def _a_number(context: click.Context, option: click.Parameter, value: float) -> float:
    if math.isnan(value):
        raise click.BadParameter("nan is not a number.")
    return value


@click.command(short_help="Host the games for friends, over SSH.")
@click.option("--authorized-keys", "keys", metavar="FILE", help="The public keys that may come in.")
@click.option("--open", "is_open", is_flag=True, help="Admit any key.")
@click.option("--listen", metavar="HOST:PORT", help=f"Default: {_LOOPBACK}:{_PORT}.")
@_limit_options
def serve(keys: str | None, is_open: bool, listen: str | None, **limits: Any) -> None:
    """Make this machine a games hall. Guests need only ssh, and get no shell.

    \b
    Examples:
      stonehall serve --open
      stonehall serve --authorized-keys friends.pub --listen 0.0.0.0:2222
    """
    if sys.platform == "win32":
        raise StonehallError("serve needs pseudo-terminals, which Windows lacks. Use WSL.")
    if is_open == (keys is not None):
        raise StonehallError(
            "say who may come in: either --authorized-keys FILE, with a public key a line, "
            "or --open, which admits anyone who can reach the port."
        )
    address = read_address(listen or str(_PORT))

    from tui.host import server

    logging.basicConfig(format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    for package in ("core", "tui"):
        logging.getLogger(package).setLevel(logging.INFO)
    folder, path = (
        Folders.of_user().data / "hall",
        None if keys is None else Path(keys).expanduser(),
    )
    server.run(folder, address, path, HouseRules(**limits), say)


def read_address(text: str) -> tuple[str, int]:
    """A port alone is on loopback, and a host alone has the usual port."""
    found = re.fullmatch(r"(?:\[([\w:.%]+)\]|([\w.-]+))?(?::([0-9]{1,5}))?", text.strip(), re.ASCII)
    host, port = (found[1] or found[2], found[3]) if found else (None, None)
    if host and host.isdecimal() and not port:
        host, port = _LOOPBACK, host
    if not host or len(port or "") > 5 or int(port or 0) > 65535:
        raise StonehallError(
            f"--listen: {quoted(text)} is not HOST:PORT, as in 0.0.0.0:2222 or [::1]:2222."
        )
    return host, int(port or _PORT)
