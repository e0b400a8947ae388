"""Opening the hall, and closing it."""

import asyncio
import gc
import logging
import os
import resource
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import asyncssh
from filelock import FileLock, Timeout

from core.errors import N_, ReasonCode, StonehallError
from core.files.atomic import make_folder
from core.files.priority import ask_for_short_time_slices
from core.files.reasons import os_reason
from core.hall.club.address import Address, is_loopback, note_address
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.players.precompiler import Precompiler
from core.rules.games import GAMES
from tui.host.environment import host_environment
from tui.host.fork_server.client import ForkClient
from tui.host.gate import ConnectionGate
from tui.host.keys import AuthorizedKeys, host_key
from tui.host.reasons import EndReason
from tui.host.reserved_names import reserved_names
from tui.host.ssh.listener import listen_for_ssh
from tui.i18n import _
from tui.listening import event_for_stop_signals, name_for
from tui.web.options import WebOptions

if TYPE_CHECKING:
    from tui.host.web.site import HallSite

_CHECK_SECONDS = 1.0
_GC_THRESHOLD = 700  # As Python has it. The other commands hardly collect, since they soon end.
_FILES_PER_CONNECTION, _OTHER_FILES = 9, 512  # At most, while its app starts. Later it has five.
log = logging.getLogger(__name__)


class ServeProblem(ReasonCode):
    FOLDER_IN_USE = N_("another `stonehall serve` is using {folder}.")
    FOLDER_UNUSABLE = N_("cannot use {folder}: {cause}.")


@dataclass(frozen=True)
class ServeOptions:
    ssh_address: tuple[str, int]
    #: Where guests reach the SSH server, if that is not where it listens.
    public_address: Address | None
    #: None if browsers are not let in.
    web: WebOptions | None
    authorized_keys: AuthorizedKeys
    rules: HouseRules


def run(folder: Path, options: ServeOptions, announce: Callable[[str], None]) -> None:
    """Serve the hall in `folder` until a signal comes. Raises `StonehallError`."""
    _allow_open_files(options.rules.connections)
    os.umask(0o077)
    ask_for_short_time_slices()
    try:
        make_folder(folder)
        with FileLock(folder / "lock", blocking=False):
            asyncio.run(_serve(folder, options, announce))
    except Timeout:
        raise StonehallError(ServeProblem.FOLDER_IN_USE(folder=folder)) from None
    except OSError as error:
        reason = ServeProblem.FOLDER_UNUSABLE(folder=folder, cause=os_reason(error))
        raise StonehallError(reason) from None


def _allow_open_files(connections: int) -> None:
    """Raise the limit on open files to what a full hall needs, if the system lets us."""
    needed = connections * _FILES_PER_CONNECTION + _OTHER_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if hard != resource.RLIM_INFINITY:
        needed = min(needed, hard)
    if soft != resource.RLIM_INFINITY and soft < needed:
        with suppress(OSError, ValueError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (needed, hard))


async def _serve(folder: Path, options: ServeOptions, announce: Callable[[str], None]) -> None:
    key = host_key(folder / "host_key")
    fork_client = ForkClient(host_environment())
    gate = ConnectionGate(Hall(folder, options.rules), options.authorized_keys, fork_client)
    gate.hall.register.reserve(reserved_names())
    listener = await listen_for_ssh(gate, key, options.ssh_address)
    site = await _open_site(gate, options.web) if options.web else None
    fork_client.start_server()
    gc.freeze()  # So that a collection, which holds every game up, has little to look through.
    gc.set_threshold(_GC_THRESHOLD)
    closing = event_for_stop_signals()
    bound, port = listener.get_addresses()[0][:2]
    address = options.public_address or Address(name_for(options.ssh_address[0], bound), port)
    address = address._replace(url=site.url if site else "")
    note_address(gate.hall.club.file, address)
    announce(_opening_words(folder, key, address))
    precompiler = Precompiler(folder / "logs")
    if options.rules.engines:
        precompiler.want(*GAMES)
    await _tick_until(closing, gate)
    precompiler.close()
    listener.close()
    if site:
        site.stop_listening()
    await _end_sessions(gate)
    if site:
        await site.close()
    fork_client.close()
    await gate.hall.close()
    log.info("The hall is closed")


async def _open_site(gate: ConnectionGate, options: WebOptions) -> "HallSite":
    from tui.host.web.site import HallSite  # A hall without browsers is spared aiohttp's memory.

    site = HallSite(gate, options)
    await site.listen(gate.hall.rules.login_time, gate.hall.rules.per_address)
    return site


async def _tick_until(closing: asyncio.Event, gate: ConnectionGate) -> None:
    had_connections = False
    while not closing.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(closing.wait(), _CHECK_SECONDS)
        if had_connections and not gate.connections:
            gc.collect()
        had_connections = bool(gate.connections)
        gate.check_connections()
        await gate.hall.tick()


async def _end_sessions(gate: ConnectionGate) -> None:
    gate.hall.pause()
    sessions = [connection.session for connection in gate.connections if connection.session]
    for session in sessions:
        session.end(EndReason.HALL_CLOSED())
    await asyncio.gather(*(session.task for session in sessions if session.task))


def _opening_words(folder: Path, key: asyncssh.SSHKey, address: Address) -> str:
    """Return what the host is told at the start."""
    lines = [
        _("The hall is open, and keeps its games in {folder}").format(folder=folder),
        _("Its key's fingerprint: {fingerprint}").format(fingerprint=key.get_fingerprint()),
        _("Those who may come in run: {command}").format(command=address.ssh_command()),
        _("To invite someone, run: stonehall hall invite NAME"),
    ]
    if is_loopback(address.host):
        advice = _("Only this machine can reach it. For others, add --listen 0.0.0.0:{port}")
        if address.url:
            advice = _(
                "Only this machine can reach it by ssh. For others, add --listen 0.0.0.0:{port}"
            )
        lines.append(advice.format(port=address.port))
    if address.url:
        lines.append(_("In a browser, the hall is at {url}").format(url=address.url))
    if address.url and not address.has_public_page:
        lines.append(_("Only this machine can open that. For others, use --web 0.0.0.0:PORT"))
    return "\n".join(lines)
