"""A `stonehall serve` of one's own on a loopback port, with keys for its guests."""

import os
import re
import subprocess
from contextlib import suppress
from pathlib import Path

import asyncssh
import psutil

from tools.ssh import LOOPBACK
from tools.terminal import STONEHALL
from tui.host.keys import id_of_key


def _is_fork_server(process: psutil.Process) -> bool:
    with suppress(psutil.Error):
        return "tui.host.fork_server" in process.cmdline()
    return False


class Host:
    """Runs `stonehall serve` with these flags, and `folder` as its STONEHALL_HOME."""

    def __init__(self, folder: Path, *flags: object) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder, self.hall, self.friends = folder, folder / "hall", folder / "friends"
        self.friends.touch()
        self._flags = [*map(str, flags)]
        if not {"--open", "--invited"} & set(flags):
            self._flags += ["--authorized-keys", str(self.friends)]
        #: That of the page is empty without --web.
        self.port, self.url = 0, ""
        self.start()

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(psutil.NoSuchProcess):
            for process in self.process.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    process.kill()
        self.kill()

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    @property
    def fork_server(self) -> psutil.Process:
        (process,) = filter(_is_fork_server, self.process.children())
        return process

    @property
    def apps(self) -> list[psutil.Process]:
        """The guests' processes, which are the fork server's children."""
        return self.fork_server.children()

    def start(self) -> None:
        """Start the server. After a `kill`, it gets the same ports again."""
        with (self.folder / "log").open("a") as log:
            self.process = psutil.Popen(
                [STONEHALL, "serve", "--listen", f"{LOOPBACK}:{self.port}", *self._flags],
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {"STONEHALL_HOME": str(self.folder)},
                text=True,
            )
        self.invitation = "".join(self.process.stdout.readline() for _ in range(5))
        port = re.search(r"ssh -p (\d+)", self.invitation)
        if not port:
            raise RuntimeError(f"The server did not start: {self.log}")
        self.port = int(port[1])
        if "--web" in self._flags:
            self.url = re.search(r"https?://\S+", self.process.stdout.readline())[0]
            web = self._flags.index("--web") + 1
            if self._flags[web].endswith(":0") and "--public-url" not in self._flags:
                self._flags[web] = self.url.removeprefix("http://")
        self._public_key = asyncssh.read_private_key(self.hall / "host_key").convert_to_public()
        (self.folder / "known").write_bytes(b"ours " + self._public_key.export_public_key())

    def kill(self) -> None:
        with suppress(psutil.NoSuchProcess):
            self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def key_of(self, name: str, listed: bool = True) -> Path:
        """Return the file of a guest's private key, which is made at the first call."""
        path = self.folder / f"{name}.key"
        if not path.exists():
            key = asyncssh.generate_private_key("ssh-ed25519")
            path.touch(0o600)
            key.write_private_key(path)
            if listed:
                with self.friends.open("ab") as friends:
                    friends.write(key.export_public_key())
        return path

    def command(self, *arguments: object) -> subprocess.CompletedProcess[str]:
        """Run `stonehall hall` as the host."""
        return subprocess.run(
            [STONEHALL, "hall", *map(str, arguments)],
            capture_output=True,
            env=os.environ | {"STONEHALL_HOME": str(self.folder)},
            text=True,
        )

    def home_of(self, name: str) -> Path:
        return self.hall / "guests" / id_of_key(asyncssh.read_private_key(self.key_of(name)))

    def options_for(self, name: str) -> list[str]:
        """Return the options with which `ssh` or `sftp` logs in as this guest."""
        options = {
            "IdentityFile": self.key_of(name),
            "IdentitiesOnly": "yes",
            "IdentityAgent": "none",
            "UserKnownHostsFile": self.folder / "known",
            "HostKeyAlias": "ours",
            "BatchMode": "yes",
            "Port": self.port,
            "User": name,
        }
        return ["-F", "none", *(f"-o{option}={value}" for option, value in options.items())]

    def ssh(self, name: str, *flags: str) -> list[str]:
        """Return the `ssh` command for this guest. The flags overrule its options."""
        return ["ssh", *flags, *self.options_for(name), LOOPBACK]

    async def connect(self, name: str) -> asyncssh.SSHClientConnection:
        return await asyncssh.connect(
            LOOPBACK,
            self.port,
            username=name,
            client_keys=[self.key_of(name)],
            known_hosts=([self._public_key], [], []),
            config=None,
            agent_path=None,
            x509_trusted_certs=None,
        )
