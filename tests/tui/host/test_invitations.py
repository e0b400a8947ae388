"""`stonehall hall` beside a server on loopback, with the real `ssh`."""

import json
import os
import re

import pytest

from core.errors import StonehallError
from tests.tui.cli.test_commands import run
from tests.tui.host.test_serve import needs_ssh, refusal
from tools.terminal import DOWN, ENTER
from tui.cli import hall


def invite(host, name):
    """Return the flag with which `ssh` gives a new code."""
    invitation = json.loads(host.command("invite", name, "--json").stdout)
    assert invitation["command"] == f"ssh -p {host.port} {invitation['code']}@127.0.0.1"
    return f"-oUser={invitation['code']}"


@needs_ssh
def test_one_who_is_invited_adds_a_key_removes_the_first_and_is_banned(serve, connect):
    host = serve("--invited")
    assert "Permission denied" in refusal(host.ssh("desk", "-tt"))
    code = invite(host, "Ann Lee")
    desk = connect(host, "desk", code)
    desk.until("You are called Ann Lee")
    assert "has been used" in refusal(host.ssh("eve", code, "-tt"))

    desk.send("9")
    desk.until("Add a device")
    desk.send(ENTER)
    desk.until("It works once")
    key_code = re.search(r"join-[\w-]+", desk.text)[0]
    laptop = connect(host, "laptop", f"-oUser={key_code}")
    laptop.until("Ann Lee")
    laptop.send("9")
    laptop.until("Remove SHA256:")
    laptop.send(DOWN + ENTER + "y")
    desk.until("removed from its account")
    assert "removed from its account" in refusal(host.ssh("desk", "-tt"))

    line = host.command("invite", "ann lee", "--new-key").stdout
    host.key_of("phone", listed=False)
    connect(host, "phone", "-oUser=" + re.search(r"join-[\w-]+", line)[0]).until("1 guest")
    assert "2 keys" in host.command("members").stdout

    assert host.command("ban", "ann lee").stdout == "Ann Lee is banned.\n"
    laptop.until("The host has banned you")
    assert "has banned you" in refusal(host.ssh("laptop", "-tt"))
    assert "join-" not in host.log and "Traceback" not in host.log


@needs_ssh
def test_wrong_codes_are_limited_in_a_hall_with_an_empty_list(serve):
    host = serve("--max-wrong-codes=1")
    host.key_of("eve", listed=False)
    code = invite(host, "Ann")
    assert "runs no command" in refusal([*host.ssh("eve", code), "ls"])  # This leaves it open.
    assert "is mistyped" in refusal(host.ssh("eve", code + "x", "-tt"))
    assert "Too many wrong codes" in refusal(host.ssh("eve", code, "-tt"))


def test_invitations_are_listed_and_withdrawn_and_bans_lifted(folders):
    def says(*arguments):
        status, output, errors = run("hall", *arguments)
        return status, (output + errors).strip()

    assert "there is no hall" in says("members")[1]
    assert "no server has run" in says("invite", "Ｃy")[1]  # noqa: RUF001
    (folders.data / "hall/guests").mkdir()
    (folders.data / "hall/guests/e.json").write_text('{"format": 1, "names": ["Eve"]}')
    for arguments, status, text in [
        (["invitations"], 0, "Cy, until 20"),
        (["invite", "EVE"], 0, "Eve has been here"),
        (["invite", "Évé"], 2, "is taken"),
        (["invite", "[/b]"], 2, "A name has"),
        (["invite", "Bo", "--days=nan"], 2, "not a number"),
        (["withdraw", "cy"], 0, "no longer works"),
        (["withdraw", "cy"], 2, "no open invitation"),
        (["ban", "Adam"], 2, "no member is called"),
        (["ban", "Eve"], 0, "Eve is banned"),
        (["members"], 0, "Eve, 1 key, banned"),
        (["unban", "Eve"], 0, "may come in again"),
        (["unban", "Eve"], 2, "not banned"),
        (["backup", folders.data / "copy.tar.gz"], 0, "holds 2 files"),
    ]:
        found = says(*arguments)
        assert (found[0], text in found[1]) == (status, True), (arguments, found)
    for private in ("copy.tar.gz", "hall", "hall/club.sqlite"):
        assert (folders.data / private).stat().st_mode & 0o077 == 0


def test_only_the_account_that_owns_the_hall_can_use_the_commands(folders, monkeypatch):
    (folders.data / "hall").mkdir(parents=True)
    monkeypatch.setattr(os, "umask", lambda mask: 0)
    monkeypatch.setattr(os, "geteuid", lambda: os.getuid() + 1)
    with pytest.raises(StonehallError, match="belongs to another account"):
        hall.hall.main(["invite", "Eve"], standalone_mode=False)
    assert list((folders.data / "hall").iterdir()) == []
