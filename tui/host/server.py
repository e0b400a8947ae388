"""Opening the hall, and closing it."""

import asyncio
import gc
import logging
import os
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import asyncssh
from filelock import FileLock, Timeout

from core.errors import StonehallError
from core.files.atomic import make_folder
from core.files.folders import cause
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from tui.host.bytecode import compile_ahead
from tui.host.connections import ConnectionGate, SshConnection
from tui.host.environment import CLIENT_VARIABLES
from tui.host.keys import AuthorizedKeys, host_key

_ROUND_SECONDS = 1.0
_YOUNG_OBJECTS = 700  # As Python has it. The other commands hardly collect, since they soon end.
_KEEPALIVE_SECONDS, _KEEPALIVES = 10, 2  # A link that has gone silent is dropped within 30 s.
_MOST_AT_THE_DOOR = 50  # Beyond the hall's own connections, those that wait to be refused.
_MOST_KEYS_TRIED = 20
log = logging.getLogger(__name__)


def run(
    folder: Path,
    address: tuple[str, int],
    keys: Path | None,
    rules: HouseRules,
    announce: Callable[[str], None],
) -> None:
    """Until a signal. Raises `StonehallError`."""
    compile_ahead()
    os.umask(0o077)
    gc.freeze()  # So that a collection, which holds every game up, has little to look through.
    gc.set_threshold(_YOUNG_OBJECTS)
    authorized_keys = AuthorizedKeys(keys)
    try:
        make_folder(folder)
        with FileLock(folder / "lock", blocking=False):
            asyncio.run(_serve(folder, address, authorized_keys, rules, announce))
    except Timeout:
        raise StonehallError(f"another `stonehall serve` is using {folder}.") from None
    except OSError as error:
        raise StonehallError(f"cannot use {folder}: {cause(error)}.") from None


async def _serve(
    folder: Path,
    address: tuple[str, int],
    authorized_keys: AuthorizedKeys,
    rules: HouseRules,
    announce: Callable[[str], None],
) -> None:
    key, gate = host_key(folder / "host_key"), ConnectionGate(Hall(folder, rules), authorized_keys)
    listener = await _listen(gate, key, address)
    closing = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            asyncio.get_running_loop().add_signal_handler(number, closing.set)
    announce(_invitation(listener.get_addresses()[0][:2], address[0], key, folder))
    had_connections = False
    while not closing.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(closing.wait(), _ROUND_SECONDS)
        if had_connections and not gate.connections:
            gc.collect()
        had_connections = bool(gate.connections)
        gate.check_connections()
        await gate.hall.tidy()
    listener.close()
    gate.hall.pause()
    sessions = [connection.session for connection in gate.connections if connection.session]
    for session in sessions:
        session.end("The host has closed the hall. Your games are kept, and no clock runs.")
    await asyncio.gather(*(it.task for it in sessions if it.task))
    await gate.hall.close()
    log.info("The hall is closed")


async def _listen(
    gate: ConnectionGate, key: asyncssh.SSHKey, address: tuple[str, int]
) -> asyncssh.SSHAcceptor:
    try:
        return await asyncssh.listen(
            *address,
            server_factory=lambda: SshConnection(gate),
            server_host_keys=[key],
            server_version="Stonehall",
            config=None,
            encoding=None,
            line_editor=False,
            accept_env=list(CLIENT_VARIABLES),
            agent_forwarding=False,
            x11_forwarding=False,
            password_auth=False,
            kbdint_auth=False,
            host_based_auth=False,
            gss_host=None,
            x509_trusted_certs=None,
            login_timeout=0,  # `SshConnection` has its own, which gives a reason.
            max_auth_tries=_MOST_KEYS_TRIED,
            max_startups=gate.hall.rules.connections + _MOST_AT_THE_DOOR,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=_KEEPALIVES,
        )
    except (OSError, UnicodeError) as error:
        reason = cause(error).rpartition("): ")[2] if isinstance(error, OSError) else "no such host"
        raise StonehallError(f"cannot listen on {address[0]}:{address[1]}: {reason}.") from None


def _invitation(bound: tuple[str, int], named: str, key: asyncssh.SSHKey, folder: Path) -> str:
    address, port = ip_address(bound[0].partition("%")[0]), bound[1]
    host = socket.gethostname() if address.is_unspecified else named
    lines = [
        f"The hall is open, and keeps its games in {folder}",
        f"Its key's fingerprint: {key.get_fingerprint()}",
        f"Give this to your friends: ssh {f'-p {port} ' * (port != 22)}{host}",
    ]
    if address.is_loopback:
        lines.append(f"Only this machine can reach it. For others, add --listen 0.0.0.0:{port}")
    return "\n".join(lines)
