"""Opening the hall, and closing it."""

import asyncio
import gc
import logging
import os
import resource
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path

import asyncssh
from filelock import FileLock, Timeout

from core.errors import N_, ReasonCode, StonehallError
from core.files.atomic import make_folder
from core.files.priority import ask_for_short_time_slices
from core.files.reasons import os_reason
from core.hall.club.address import Address, note_address
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.players.precompiler import Precompiler
from core.rules.games import GAMES
from tui.host.connections import ConnectionGate, SshConnection
from tui.host.environment import CLIENT_VARIABLES, host_environment
from tui.host.fork_server.client import ForkClient
from tui.host.keys import AuthorizedKeys, host_key
from tui.host.reasons import EndReason
from tui.host.reserved_names import reserved_names
from tui.i18n import _

_CHECK_SECONDS = 1.0
_GC_THRESHOLD = 700  # As Python has it. The other commands hardly collect, since they soon end.
_KEEPALIVE_SECONDS, _KEEPALIVE_COUNT = 10, 2  # A silent link is dropped within 30 s.
_MOST_PENDING = 50  # Beyond the hall's own connections, those that wait to be refused.
_MOST_KEYS_TRIED = 20
_FILES_PER_CONNECTION, _OTHER_FILES = 7, 256  # At most, while its app starts. Later it has four.
log = logging.getLogger(__name__)


class ServeProblem(ReasonCode):
    FOLDER_IN_USE = N_("another `stonehall serve` is using {folder}.")
    FOLDER_UNUSABLE = N_("cannot use {folder}: {cause}.")
    CANNOT_LISTEN = N_("cannot listen on {host}:{port}: {cause}.")
    NO_SUCH_HOST = N_("cannot listen on {host}:{port}: no such host.")


def run(
    folder: Path,
    address: tuple[str, int],
    public_address: Address | None,
    authorized_keys: AuthorizedKeys,
    rules: HouseRules,
    announce: Callable[[str], None],
) -> None:
    """Serve the hall in `folder` until a signal comes. Raises `StonehallError`."""
    _allow_open_files(rules.connections)
    os.umask(0o077)
    ask_for_short_time_slices()
    gc.freeze()  # So that a collection, which holds every game up, has little to look through.
    gc.set_threshold(_GC_THRESHOLD)
    try:
        make_folder(folder)
        with FileLock(folder / "lock", blocking=False):
            asyncio.run(_serve(folder, address, public_address, authorized_keys, rules, announce))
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


async def _serve(
    folder: Path,
    address: tuple[str, int],
    public_address: Address | None,
    authorized_keys: AuthorizedKeys,
    rules: HouseRules,
    announce: Callable[[str], None],
) -> None:
    key = host_key(folder / "host_key")
    fork_client = ForkClient(host_environment())
    gate = ConnectionGate(Hall(folder, rules), authorized_keys, fork_client)
    gate.hall.register.reserve(reserved_names())
    listener = await _listen(gate, key, address)
    fork_client.start_server()
    closing = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # As under nohup.
            asyncio.get_running_loop().add_signal_handler(number, closing.set)
    bound, port = listener.get_addresses()[0][:2]
    bound = ip_address(bound.partition("%")[0])
    reached_at = public_address or Address(
        socket.gethostname() if bound.is_unspecified else address[0], port
    )
    note_address(gate.hall.club.file, reached_at)
    announce(_opening_words(folder, key, reached_at, bound.is_loopback and not public_address))
    precompiler = Precompiler(folder / "logs")
    if rules.engines:
        precompiler.want(*GAMES)
    had_connections = False
    while not closing.is_set():
        with suppress(TimeoutError):
            await asyncio.wait_for(closing.wait(), _CHECK_SECONDS)
        if had_connections and not gate.connections:
            gc.collect()
        had_connections = bool(gate.connections)
        gate.check_connections()
        await gate.hall.tick()
    precompiler.close()
    listener.close()
    gate.hall.pause()
    sessions = [connection.session for connection in gate.connections if connection.session]
    for session in sessions:
        session.end(EndReason.HALL_CLOSED())
    await asyncio.gather(*(session.task for session in sessions if session.task))
    fork_client.close()
    await gate.hall.close()
    log.info("The hall is closed")


async def _listen(
    gate: ConnectionGate, key: asyncssh.SSHKey, address: tuple[str, int]
) -> asyncssh.SSHAcceptor:
    host, port = address
    try:
        return await asyncssh.listen(
            host,
            port,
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
            max_startups=gate.hall.rules.connections + _MOST_PENDING,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=_KEEPALIVE_COUNT,
        )
    except OSError as error:
        # asyncio puts "error while attempting to bind on address (...): " before the cause.
        bare_error = OSError(error.errno, (error.strerror or str(error)).rpartition("): ")[2])
        reason = ServeProblem.CANNOT_LISTEN(host=host, port=port, cause=os_reason(bare_error))
    except UnicodeError:
        reason = ServeProblem.NO_SUCH_HOST(host=host, port=port)
    raise StonehallError(reason)


def _opening_words(folder: Path, key: asyncssh.SSHKey, address: Address, is_private: bool) -> str:
    """Return what the host is told at the start."""
    lines = [
        _("The hall is open, and keeps its games in {folder}").format(folder=folder),
        _("Its key's fingerprint: {fingerprint}").format(fingerprint=key.get_fingerprint()),
        _("Those who may come in run: {command}").format(command=address.ssh_command()),
        _("To invite someone, run: stonehall hall invite NAME"),
    ]
    if is_private:
        advice = _("Only this machine can reach it. For others, add --listen 0.0.0.0:{port}")
        lines.append(advice.format(port=address.port))
    return "\n".join(lines)
