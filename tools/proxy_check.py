"""Play through Caddy, set up as docs/hosting.md says, but on loopback with its own certificate."""

import asyncio
import json
import os
import re
import shlex
import socket
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import aiohttp

from tools.browser import DESKTOP, Tab, chromium
from tools.hall import Host
from tools.ssh import LOOPBACK

PAGE = Path(__file__).resolve().parent.parent / "docs" / "hosting.md"
#: With these, Caddy opens no other port, asks nobody for a certificate, and installs none.
_GLOBAL_OPTIONS = f"""{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind {LOOPBACK}
}}
"""
_OTHER_ADDRESS = "127.0.0.7"


def free_port() -> int:
    with socket.create_server((LOOPBACK, 0)) as server:
        return server.getsockname()[1]


@contextmanager
def caddy(folder: Path, caddyfile: str) -> Iterator[None]:
    (folder / "Caddyfile").write_text(_GLOBAL_OPTIONS + caddyfile)
    places = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "caddy.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            ["caddy", "run"], cwd=folder, env=os.environ | places, stderr=errors
        ) as process,
    ):
        try:
            while "certificate obtained" not in log.read_text():
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            yield
        finally:
            process.terminate()


async def try_a_code_from_another_address(url: str) -> None:
    """Send a wrong code, with a forged `X-Forwarded-For`."""
    connector = aiohttp.TCPConnector(ssl=False, local_addr=(_OTHER_ADDRESS, 0))
    form = {"code": "join-wrong", "name": "", "is_confirmed": True}
    headers = {"Origin": url, "X-Forwarded-For": "192.0.2.1"}
    async with aiohttp.ClientSession(connector=connector, raise_for_status=True) as session:
        await session.post(f"{url}/admission", json=form, headers=headers)


def play_in_chromium(host: Host) -> None:
    with chromium() as browser:
        link = json.loads(host.command("invite", "Ann", "--json").stdout)["url"]
        tab = Tab(browser.new_context(**DESKTOP, ignore_https_errors=True), link)
        tab.page.get_by_role("button", name="Come in").click()
        tab.until("Lobby")
        tab.type("c\n")
        tab.until("Your move")
        tab.type("f5\n")
        tab.until("2.")
        tab.page.reload()
        tab.until("2.")
        (cookie,) = tab.page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Strict")
        assert tab.errors == [], tab.errors


def main() -> None:
    public_port = free_port()
    text = PAGE.read_text().replace("club.example", f"localhost:{public_port}")
    text = text.replace(f"{LOOPBACK}:8000", f"{LOOPBACK}:{free_port()}")
    example = re.search(r"```caddyfile\n(.*?)```\s+```sh\nstonehall serve (.*?)\n", text, re.DOTALL)
    with (
        tempfile.TemporaryDirectory() as folder,
        Host(Path(folder, "host"), *shlex.split(example[2])) as host,
        caddy(Path(folder), example[1]),
    ):
        play_in_chromium(host)
        asyncio.run(try_a_code_from_another_address(host.url))
        assert f"{_OTHER_ADDRESS} is refused" in host.log, host.log
    print("A guest plays through Caddy, and the hall knows visitors by their own addresses.")


if __name__ == "__main__":
    main()
