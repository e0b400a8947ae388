"""The SSH server's port, with all that a games hall does not need turned off."""

import asyncssh

from tui.host.environment import CLIENT_VARIABLES
from tui.host.gate import ConnectionGate
from tui.host.ssh.connection import SshConnection
from tui.listening import explaining_failure

_KEEPALIVE_SECONDS, _KEEPALIVE_COUNT = 10, 2  # A silent link is dropped within 30 s.
_MOST_PENDING = 50  # Beyond the hall's own connections, those that wait to be refused.
_MOST_KEYS_TRIED = 20


async def listen_for_ssh(
    gate: ConnectionGate, key: asyncssh.SSHKey, address: tuple[str, int]
) -> asyncssh.SSHAcceptor:
    """Open the port. Raises `StonehallError`."""
    with explaining_failure(*address):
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
            max_startups=gate.hall.rules.connections + _MOST_PENDING,
            keepalive_interval=_KEEPALIVE_SECONDS,
            keepalive_count_max=_KEEPALIVE_COUNT,
        )
