"""A real sshd of one's own on a loopback port, and a relay to it that can be slow or stall."""

import os
import shlex
import shutil
import socket
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue

import psutil

LOOPBACK = "127.0.0.1"
SSHD = shutil.which("sshd", path=f"{os.environ.get('PATH', '')}:/usr/sbin")
INSTALLED = bool(SSHD and shutil.which("ssh") and shutil.which("ssh-keygen"))


class Server:
    """An sshd, with its keys and configuration in `folder`. Its logins have `home` for data."""

    def __init__(self, folder: Path, home: Path) -> None:
        self._folder = folder
        for key in ("host", "user"):
            keygen = ["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", folder / key]
            subprocess.run(keygen, check=True)
        (folder / "known").write_text(f"ours {(folder / 'host.pub').read_text()}")
        with socket.create_server((LOOPBACK, 0)) as free:
            self.port = free.getsockname()[1]
        configuration = f"""
            ListenAddress {LOOPBACK}:{self.port}
            HostKey {folder}/host
            AuthorizedKeysFile {folder}/user.pub
            AuthenticationMethods publickey
            StrictModes no
            PermitUserRC no
            DisableForwarding yes
            PidFile none
            SetEnv HOME={folder} LANG=C.UTF-8 STONEHALL_HOME={home} STONEHALL_SOUND=null
        """
        (folder / "config").write_text(configuration)
        if os.geteuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)  # As root, sshd insists on it.
        log = folder / "log"
        self.process = psutil.Popen([SSHD, "-D", "-f", folder / "config", "-E", log])
        while not (log.exists() and "Server listening" in log.read_text()):
            if self.process.poll() is not None:
                raise RuntimeError(f"sshd did not start: {log.read_text() if log.exists() else ''}")
            time.sleep(0.01)

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *error: object) -> None:
        for process in (*self.logins, self.process):
            with suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()

    @property
    def logins(self) -> list[psutil.Process]:
        """Every process that it has started, and theirs."""
        return self.process.children(recursive=True)

    def ssh(self, command: Sequence[str], *, tty: bool = True, port: int = 0) -> list[str]:
        """Return the `ssh` command line that runs this command, or a shell if it is empty."""
        options = {
            "IdentityFile": self._folder / "user",
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self._folder / "known",
            "HostKeyAlias": "ours",
            "BatchMode": "yes",
            "Port": port or self.port,
        }
        flags = [f"-o{name}={value}" for name, value in options.items()]
        if tty:
            flags.append("-t")
        remote_command = [shlex.join(command)] if command else []
        return ["ssh", "-F", "none", *flags, LOOPBACK, *remote_command]


class Relay:
    """A TCP proxy for one connection.

    It holds each piece back for `delay` seconds, and stalls while `flowing` is clear.
    """

    def __init__(self, to_port: int) -> None:
        self.delay, self.bytes_to_client = 0.0, 0
        self.flowing = threading.Event()
        self.flowing.set()
        self._sockets = [socket.create_server((LOOPBACK, 0))]
        self.port = self._sockets[0].getsockname()[1]
        threading.Thread(target=self._connect, args=(to_port,), daemon=True).start()

    def __enter__(self) -> "Relay":
        return self

    def __exit__(self, *error: object) -> None:
        self.flowing.set()
        for connection in self._sockets:
            with suppress(OSError), connection:
                connection.shutdown(socket.SHUT_RDWR)

    def _connect(self, to_port: int) -> None:
        with suppress(OSError):
            client, _ = self._sockets[0].accept()
            server = socket.create_connection((LOOPBACK, to_port))
            self._sockets += [client, server]
            for source, target in ((client, server), (server, client)):
                target.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                held: SimpleQueue[tuple[float, bytes]] = SimpleQueue()
                threading.Thread(target=self._receive, args=(source, held), daemon=True).start()
                threading.Thread(target=self._send, args=(held, target), daemon=True).start()

    def _receive(self, source: socket.socket, held: SimpleQueue[tuple[float, bytes]]) -> None:
        with suppress(OSError):
            while self.flowing.wait():
                piece = source.recv(65536)
                if not piece:
                    break
                if source is self._sockets[-1]:  # The server's.
                    self.bytes_to_client += len(piece)
                held.put((time.monotonic() + self.delay, piece))
        held.put((0, b""))

    def _send(self, held: SimpleQueue[tuple[float, bytes]], target: socket.socket) -> None:
        with suppress(OSError):
            for due, piece in iter(held.get, (0, b"")):
                time.sleep(max(due - time.monotonic(), 0))
                self.flowing.wait()
                target.sendall(piece)
            target.shutdown(socket.SHUT_WR)
