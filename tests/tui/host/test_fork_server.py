"""The fork server: what its children have of their own, and what happens when something dies."""

import asyncio
import json
import signal
import socket
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tools import ssh
from tools.terminal import control
from tui.host.environment import CLIENT_VARIABLES, environment_for, host_environment
from tui.host.fork_server import client
from tui.host.fork_server.client import ForkClient
from tui.host.fork_server.request import ForkRequest

#: The real fork server, whose children report on themselves and then do as their input says.
REPORTING_SERVER = """
import os, sys
asked, get = set(), type(os.environ).__getitem__
type(os.environ).__getitem__ = lambda self, name: asked.add(name) or get(self, name)
from tui.host.fork_server.__main__ import load_app
load_app()
asked_while_loading = sorted(asked)
import json, random, signal, threading
from tui.host.fork_server.loop import fork_guests
threads = threading.active_count()
signal.signal(signal.SIGHUP, signal.SIG_IGN)  # As under nohup.
fork_guests()
print(json.dumps({
    "asked": asked_while_loading,
    "threads": threads,
    "modules": list(sys.modules),
    "environment": dict(os.environ),
    "encodings": [sys.stdin.encoding, sys.stdout.encoding, sys.__stderr__.encoding],
    "folder": os.getcwd(),
    "umask": os.umask(0),
    "leads_a_session": os.getsid(0) == os.getpid(),
    "random": random.random(),
    "descriptors": [fd for fd in range(256) if os.path.exists(f"/dev/fd/{fd}")],
    "wakeup": signal.set_wakeup_fd(-1),
}))
os.write(3, b"over the link")
exec(sys.stdin.readline())
"""
IGNORE_HANG_UP = "signal.signal(signal.SIGHUP, signal.SIG_IGN); print(); signal.pause()"


class Child:
    """A child of the reporting server, with a socket as its standard streams."""

    @classmethod
    async def fork(cls, fork_client, home, term="xterm", **variables):
        child, (own, streams), (link, childs_link) = cls(), socket.socketpair(), socket.socketpair()
        home.mkdir(exist_ok=True)
        sent = {name.encode(): value.encode() for name, value in variables.items()}
        child.environment = environment_for(term, sent)
        request = ForkRequest(str(home), child.environment, 1, 80, 24)
        with own, streams, link, childs_link:
            child.process = await fork_client.fork(request, [streams.fileno()] * 3, childs_link)
            child.output, child.input = await asyncio.open_connection(sock=own.dup(), limit=2**20)
            child.report = json.loads(await child.output.readline())
            assert link.recv(99) == b"over the link"
        return child

    async def end(self, grace_seconds, statement=""):
        if statement:
            self.input.write(statement.encode() + b"\n")
            await self.output.readline()
        with closing(self.input):
            return await self.process.end(grace_seconds)


@pytest.mark.slow
async def test_a_child_has_nothing_of_the_host_or_another_and_ends_as_any_process(
    monkeypatch, tmp_path
):
    monkeypatch.setattr(client, "command_for", lambda _: (sys.executable, "-c", REPORTING_SERVER))
    with closing(ForkClient(host_environment())) as forks:
        ann = await Child.fork(forks, tmp_path / "ann", "foot", LANG="zh_CN.GBK", NO_COLOR="1")
        bob = await Child.fork(forks, tmp_path / "bob")
        cy = await Child.fork(forks, tmp_path / "cy")

        for child, name, encoding in ((ann, "ann", "GBK"), (bob, "bob", "utf-8")):
            assert child.report["environment"] == child.environment
            assert child.report["encodings"] == [encoding] * 3
            assert Path(child.report["folder"]) == (tmp_path / name).resolve()
            assert child.report["descriptors"] == [0, 1, 2, 3]
        report = bob.report
        assert report["random"] != ann.report["random"]
        assert (report["leads_a_session"], report["umask"], report["wakeup"]) == (True, 0o077, -1)
        assert report["threads"] == 1
        assert not {*report["asked"]} & {*CLIENT_VARIABLES, "PYTHONIOENCODING"}
        modules = set(report["modules"])
        assert {"tui.screens.board.result_card", "tui.plain.main_loop"} <= modules
        assert not {"asyncssh", "numpy", "numba", "tui.host.server"} & modules

        assert await ann.end(30, "sys.exit(3)") == 3
        monkeypatch.setattr(client, "_HANG_UP_SECONDS", 30)
        assert await bob.end(0) == -signal.SIGHUP
        monkeypatch.setattr(client, "_HANG_UP_SECONDS", 0)
        assert await cy.end(0, IGNORE_HANG_UP) == -signal.SIGKILL


async def test_a_fork_server_that_cannot_start_is_an_error(monkeypatch, tmp_path):
    monkeypatch.setattr(client, "command_for", lambda _: (sys.executable, "-S", "-c", ""))
    with closing(ForkClient({})) as forks, pytest.raises(ConnectionError):
        await Child.fork(forks, tmp_path)


@pytest.mark.skipif(not ssh.INSTALLED, reason="OpenSSH is not installed")
def test_guests_outlast_the_fork_server_and_nothing_outlasts_the_server(serve, connect):
    host = serve()
    ann, bob = connect(host, "ann"), connect(host, "bob")
    bob.until("2 guests")
    first_apps, first_server = host.apps, host.fork_server
    assert len({app.terminal() for app in first_apps} - {None}) == 2

    first_server.kill()
    cy = connect(host, "cy")
    for guest in (cy, ann):
        guest.until("3 guests")
    bob.send(control("q"))
    bob.until_ended()
    ann.until("2 guests")
    assert b"crashed" not in bob.output and "Traceback" not in host.log

    others = host.process.children(recursive=True)
    assert len(others) == 2
    host.kill()
    ann.until_ended(*first_apps, *others)
