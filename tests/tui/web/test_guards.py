"""Each guard of the web servers, tried against one that the test starts on loopback."""

import asyncio
import json
import socket
import subprocess
import sys
from contextlib import AsyncExitStack, ExitStack, suppress
from pathlib import Path
from random import Random

import aiohttp
import pytest
from yarl import URL

from tests.games import eventually
from tools.browser import OwnServer
from tools.hall import Host
from tools.terminal import STONEHALL
from tools.web_client import WebClient
from tui.web.relay import MOST_MESSAGE_BYTES

ELSEWHERE = "http://elsewhere.example"


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    """An open hall, for the tests that leave it as they have found it."""
    flags = "--open", "--web", "127.0.0.1:0", "--max-engines=0", "--max-columns=100"
    with Host(tmp_path_factory.mktemp("hall"), *flags) as host:
        yield host


@pytest.fixture
async def browsers():
    async with AsyncExitStack() as stack:

        async def new(url, name=None, **headers):
            """Return a new browser. With a name, it has come into an open hall."""
            client = await stack.enter_async_context(WebClient(url, **headers))
            if name:
                assert (await client.ask_admission(name=name))["state"] == "admitted"
            return client

        yield new


async def refusal_of(connecting):
    with pytest.raises(aiohttp.WSServerHandshakeError) as refused:
        await connecting
    return refused.value.status


async def in_the_lobby(client, query=""):
    page = await client.connect(query)
    await page.until("Quit")
    return page


def invite(host, name, *flags):
    return json.loads(host.command("invite", name, "--json", *flags).stdout)


async def open_tcp(url):
    return await asyncio.open_connection(URL(url).host, URL(url).port)


async def test_ones_own_app_needs_the_secret_our_origin_and_our_host(own_server, browsers):
    assert URL(own_server.url).host == "127.0.0.1"
    assert len(URL(own_server.url).path.strip("/")) >= 22
    for url in (str(URL(own_server.url).origin()), own_server.url[:-2]):
        stranger = await browsers(url)
        for path in ("/", "/static/page.js", "/download"):
            assert (await stranger.request("GET", path)).status == 404
        assert await refusal_of(stranger.connect()) == 404
    owner = await browsers(own_server.url)
    assert await refusal_of(owner.connect(Origin=ELSEWHERE)) == 403
    assert await refusal_of(owner.connect(Origin=ELSEWHERE, Host="elsewhere.example")) == 403
    assert (await owner.request("GET", "/")).status == 200
    assert own_server.process.children() == []
    await in_the_lobby(owner)
    (app,) = own_server.process.children()
    own_server.process.kill()
    await eventually(lambda: not app.is_running() or app.status() == "zombie")


async def test_the_address_that_a_browser_is_started_with_works_once(
    tmp_path, monkeypatch, browsers
):
    opened, script = tmp_path / "opened", tmp_path / "browser.py"
    script.write_text(f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])")
    monkeypatch.setenv("BROWSER", f"{sys.executable} {script} %s")
    monkeypatch.setenv("DISPLAY", ":99")
    with OwnServer(tmp_path, opens=True) as server:
        await eventually(lambda: opened.exists() and opened.read_text())
        browser = await browsers(opened.read_text())
        first, second = [await browser.request("GET", "") for _ in range(2)]
    assert URL(server.url).path not in opened.read_text()
    assert (first.headers["Location"], second.status) == (URL(server.url).path, 404)


@pytest.mark.parametrize("origin", [ELSEWHERE, "null", None, "http://127.0.0.1:1"])
async def test_another_sites_page_can_do_nothing_with_a_members_cookie(hall, browsers, origin):
    member = await browsers(hall.url, f"o{len(origin or '')}")
    assert await refusal_of(member.connect(Origin=origin)) == 403
    for path in ("/admission", "/upload"):
        assert (await member.request("POST", path, "{}", Origin=origin)).status == 403


@pytest.mark.parametrize("host", ["elsewhere.example", "127.0.0.1.example", "192.0.2.1", "a:b:c"])
async def test_a_request_for_another_host_is_refused(hall, browsers, host):
    browser = await browsers(hall.url, Host=host, Origin=f"http://{host}")
    assert (await browser.request("GET", "/")).status == 403
    assert (await browser.request("POST", "/admission", "{}")).status == 403


async def test_every_answer_has_the_content_security_policy(hall, browsers):
    browser = await browsers(hall.url)
    statuses = {"/": 200, "/static/page.js": 200, "/static/": 404, "/nothing": 404}
    for path, status in statuses.items():
        response = await browser.request("GET", path)
        policy = response.headers["Content-Security-Policy"]
        assert (response.status, policy.partition(";")[0]) == (status, "default-src 'none'")
        assert "unsafe" not in policy
        assert "frame-ancestors 'none'" in policy
    assert (await browser.request("GET", "/static/..%2Fsite.py")).status == 404
    etag = (await browser.request("GET", "/static/page.js")).headers["ETag"]
    assert (await browser.request("GET", "/static/page.js", If_None_Match=etag)).status == 304


async def test_in_an_open_hall_a_visitor_chooses_a_name_and_gets_a_secret_of_ours(hall, browsers):
    browser = await browsers(hall.url)
    browser.cookie = chosen = f"stonehall-{URL(hall.url).port}=chosen"
    assert await refusal_of(browser.connect()) == 403
    assert (await browser.ask_admission(confirms=False))["state"] == "must_give_name"
    for name in ("", "<b>x</b>", "Host", "x" * 17, "Join-in", "\x1b]2;x"):
        assert (await browser.ask_admission(name=name))["state"] == "must_give_name"
    assert (await browser.ask_admission(name="Zoë"))["state"] == "admitted"
    assert browser.cookie != chosen
    assert {"HttpOnly", "SameSite=Strict"} <= set(browser.set_cookie.split("; "))
    assert "Secure" not in browser.set_cookie
    await (await browser.connect()).until("Zoë")
    assert "is taken" in (await (await browsers(hall.url)).ask_admission(name="zoe"))["text"]


async def test_an_invitation_is_used_only_by_confirming_and_no_app_starts_before(serve, browsers):
    host = serve("--invited", "--max-engines=0", "--max-wrong-codes=2")
    invitation = invite(host, "Ann")
    code = invitation["code"]
    assert invitation["url"] == f"{host.url}/#{code}"
    preview, ann, late = [await browsers(host.url) for _ in range(3)]
    assert "Ask the host" in (await preview.ask_admission(name="Eve"))["text"]
    assert "as Ann" in (await preview.ask_admission(code, confirms=False))["text"]
    assert (preview.cookie, await refusal_of(preview.connect())) == ("", 403)
    assert (await ann.ask_admission(code))["state"] == "admitted"
    assert host.apps == []
    assert "does not work" in (await late.ask_admission(code))["text"]
    assert (await ann.ask_admission(code, confirms=False))["state"] == "admitted"  # Her old link.

    bobs = invite(host, "Bob")["code"]
    assert "belongs to Ann" in (await ann.ask_admission(bobs, confirms=False))["text"]
    await ann.ask_admission(bobs)
    assert "as Bob" in (await late.ask_admission(bobs, confirms=False))["text"]
    await (await browsers(host.url)).ask_admission(invite(host, "Cy")["code"])
    cys = invite(host, "Cy", "--new-key")["code"]
    assert "for another account" in (await ann.ask_admission(cys, confirms=False))["text"]
    for _ in range(2):
        assert "does not work" in (await late.ask_admission("join-wrong"))["text"]
    assert "Too many wrong" in (await late.ask_admission(bobs))["text"]

    await in_the_lobby(ann)
    reader, writer = await open_tcp(host.url)
    writer.write(f"GET /?{code} HTTP/1.1\r\nCookie: {ann.cookie}\0\r\n\r\n".encode())
    assert b" 400 " in await reader.readline()
    writer.close()
    stored = b"".join(path.read_bytes() for path in host.folder.rglob("*") if path.is_file())
    assert b"Ann comes in" in stored
    for secret in (code, bobs, ann.cookie.partition("=")[2]):
        assert secret.encode() not in stored


async def test_a_member_has_browsers_and_keys_and_each_can_be_withdrawn(serve, browsers):
    host = serve("--max-engines=0")
    async with await host.connect("ann") as over_ssh:
        terminal = await over_ssh.create_process(term_type="xterm", term_size=(80, 24))
        await terminal.stdout.readuntil("Quit")
        phone, tablet = await browsers(host.url), await browsers(host.url)
        code = invite(host, "ann", "--new-key")["code"]
        assert "account of ann" in (await phone.ask_admission(code, confirms=False))["text"]
        await phone.ask_admission(code)
        on_phone = await in_the_lobby(phone, "width=100")
        await on_phone.send("stdin", "9")
        await on_phone.until("Add a device")
        await on_phone.send("stdin", "\r")
        await on_phone.until("keep it to yourself")
        assert b"The link is copied." in on_phone.output
        await tablet.ask_admission(on_phone.output.decode().partition("/#")[2][: len(code)])
        on_tablet = await in_the_lobby(tablet)
        assert host.command("members").stdout == "ann, 1 key, 2 browsers\n"

        *_, tablets = json.loads(host.command("members", "--json").stdout)["keys"]
        assert host.command("revoke", "ann", tablets).returncode == 0
        assert "browser has been removed" in await on_tablet.goodbye()
        assert await refusal_of(tablet.connect()) == 403
        assert (await tablet.ask_admission())["state"] == "refused"
        assert (await phone.ask_admission())["state"] == "admitted"

        host.friends.write_text("# Nobody.\n")  # Her browser came by her key.
        assert "off the list" in await on_phone.goodbye()
        assert "off the list" in await (await phone.connect()).goodbye()
    assert host.command("revoke", "ann").returncode == 0
    assert "has no browser" in host.command("revoke", "ann").stderr


async def test_browsers_count_against_the_halls_limits_with_ssh(serve, browsers):
    limits = "--max-connections=4", "--max-per-address=3", "--max-per-key=1"
    host = serve("--open", "--max-engines=0", "--proxy=127.0.0.1", *limits)
    ann, bob, cy = [await browsers(host.url, name) for name in ("Ann", "Bob", "Cy")]
    old = await in_the_lobby(ann, "page=a")
    assert "1 connection for one member" in await (await ann.connect("page=b")).goodbye()
    anns = await in_the_lobby(ann, "page=a")  # The same page again, after its link has broken.
    assert await old.goodbye() is None
    await in_the_lobby(bob)
    async with await host.connect("dee"):
        assert "3 connections from one address" in await (await cy.connect()).goodbye()
        await (await cy.connect(X_Forwarded_For="127.0.0.1, 192.0.2.7")).until("Quit")
        eve = await browsers(host.url, "Eve", X_Forwarded_For="192.0.2.8", Accept_Language="zh")
        assert "棋室已满" in await (await eve.connect()).goodbye()
    assert len(host.apps) == 3
    assert "Cy comes in from 192.0.2.7 " in host.log
    host.command("ban", "Ann")
    assert "banned" in await anns.goodbye()
    assert "banned" in (await ann.ask_admission())["text"]


async def test_a_forwarded_address_is_believed_only_from_the_proxy(hall, browsers):
    await in_the_lobby(await browsers(hall.url, "Fay", X_Forwarded_For="192.0.2.7"))
    assert "Fay comes in from 127.0.0.1 " in hall.log


async def test_behind_tls_the_cookie_is_secure_and_only_the_public_origin_counts(serve, browsers):
    host = serve("--open", "--max-engines=0", "--public-url", "HTTPS://Club.example:443/")
    (link,) = host.command("invite", "Bob").stdout.splitlines()  # Its SSH port is on loopback.
    assert link.startswith("https://club.example/#join-")
    ports = {each.laddr.port for each in host.process.net_connections()} - {host.port}
    direct = f"http://127.0.0.1:{ports.pop()}"
    ann = await browsers(direct, "Ann", Host="club.example", Origin="https://club.example")
    assert ann.set_cookie.startswith("__Host-stonehall=")
    assert {"Secure", "HttpOnly", "Path=/"} <= set(ann.set_cookie.split("; "))
    assert await refusal_of(ann.connect(Origin="http://club.example")) == 403
    await in_the_lobby(ann)


async def test_too_much_input_or_none_at_all_ends_a_visit(serve, browsers):
    flags = "--max-input-rate=100", "--max-idle-time=2", "--max-login-time=1", "--max-per-address=2"
    host = serve("--open", "--max-engines=0", *flags)
    ann = await browsers(host.url, "Ann")
    floods = [lambda page: page.send("stdin", "x" * 90), lambda page: page.socket.ping()]
    for flood in floods:
        page = await in_the_lobby(ann)
        for _ in range(80):
            await flood(page)
        assert "Too much input" in await page.goodbye()
    idle = await in_the_lobby(ann)

    silent = [await open_tcp(host.url) for _ in range(2 * 6)]
    with pytest.raises(aiohttp.ClientConnectionError):
        await ann.request("GET", "/")
    for reader, writer in silent:
        with suppress(ConnectionError):
            assert await asyncio.wait_for(reader.read(), 30) == b""
        writer.close()
    assert (await ann.request("GET", "/")).status == 200
    assert "idle for 2 s" in await idle.goodbye()


async def test_one_visitor_behind_the_proxy_cannot_keep_the_others_out(serve, browsers):
    flags = "--proxy=127.0.0.1", "--max-per-address=1", "--max-login-time=3"
    host = serve("--open", "--max-engines=0", *flags)
    eve = await browsers(host.url, X_Forwarded_For="192.0.2.7")
    for letter, state in zip("abcd", ["admitted"] * 3 + ["refused"], strict=True):
        eve.cookie = ""
        assert (await eve.ask_admission(name=f"Eve {letter}"))["state"] == state

    head = "Host: localhost\r\nOrigin: http://localhost\r\nX-Forwarded-For: 192.0.2.7\r\n"
    requests = [f"POST /admission HTTP/1.1\r\n{head}Content-Length: 9\r\n\r\n"] * 6
    requests.append("GET /textual/js/textual.js HTTP/1.1\r\nHost: localhost\r\n\r\n")
    with ExitStack() as stack:
        for request in requests:  # None of these sends its body, or reads its answer.
            stalled = stack.enter_context(socket.socket())
            stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            stalled.connect((URL(host.url).host, URL(host.url).port))
            stalled.sendall(request.encode())
        await browsers(host.url, "Ann", X_Forwarded_For="192.0.2.8")
        assert (await eve.request("GET", "/")).status == 429
        await eventually(lambda: len(host.process.net_connections()) == 2)  # Its two ports.
    assert (await eve.request("GET", "/")).status == 200
    assert [file for file in host.process.open_files() if file.path.endswith(".js")] == []
    assert "Traceback" not in host.log


async def test_a_game_that_the_disk_would_not_take_is_given_when_the_hall_closes(serve, browsers):
    host = serve("--open", "--max-engines=0", "--max-disk=0.01")
    page = await in_the_lobby(await browsers(host.url, "Ann"))
    (home,) = filter(Path.is_dir, (host.hall / "guests").iterdir())
    (home / "large").write_bytes(bytes(20_000))
    await page.send("stdin", "c\rf5\r")
    await page.until("NOT SAVED")
    host.process.terminate()
    assert "f5" in await page.goodbye()
    assert not page.told["ended"]["should_return"]


async def test_a_message_that_is_too_large_or_senseless_ends_only_that_visit(hall, browsers):
    member = await browsers(hall.url, "Gus")
    messages = [
        json.dumps(["stdin", "x" * MOST_MESSAGE_BYTES]),
        *("", "[" * 5000, '["stdin", 1]', '["resize", {"width": 0, "height": 9}]'),
        *('["touch", NaN]', '["quit", null]', '{"stdin": "x"}'),
    ]
    for message in messages:
        page = await member.connect()
        await page.socket.send_str(message)
        assert await page.goodbye() is None
    page = await in_the_lobby(member, "width=9999&height=-3&place=%00")
    await page.send("resize", {"width": 10**30, "height": 30})
    await page.send("stdin", "\ud800\x1b[<0;" + "9" * 5000 + ";1M\x1b[99999999999u")
    await page.send("stdin", "\x1b")
    await page.send("stdin", "\x11")
    assert await page.goodbye() == ""
    assert "Traceback" not in hall.log


async def test_any_form_gets_an_answer_and_a_large_one_a_refusal(hall, browsers):
    browser, random = await browsers(hall.url), Random(0)
    values = ["", "join-", "join-\ud800", "\ud800", "\0", "x", None, 1, True, False, [], {}]
    for _ in range(150):
        form = {name: random.choice(values) for name in ("code", "name")}
        body = json.dumps(form | {"is_confirmed": random.choice(values[-4:])})
        cut = random.choice([len(body), random.randrange(len(body))])
        assert (await browser.request("POST", "/admission", body[:cut])).status in (200, 400)
    assert (await browser.request("POST", "/admission", " " * 5000)).status == 413


async def test_files_go_only_to_and_from_ones_own_page_and_only_when_asked_for(hall, browsers):
    hal, ida = await browsers(hall.url, "Hal"), await browsers(hall.url, "Ida")
    await in_the_lobby(hal, "page=a")
    assert (await hal.request("POST", "/upload?page=a", b"f5")).status == 409
    assert (await hal.request("GET", "/download?page=a&key=k")).status == 404
    assert (await ida.request("POST", "/upload?page=a", b"f5")).status == 404
    assert (await ida.request("POST", "/upload?page=a", b"f5", Cookie=None)).status == 403


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--proxy 127.0.0.1", "go with --web"),
        ("--web 0 --proxy caddy", "no IP address"),
        ("--web 0 --public-url https://club.example/hall", "no path"),
        ("--web nowhere:port", "not HOST:PORT"),
    ],
)
def test_a_wrong_option_is_explained(flags, complaint):
    command = [STONEHALL, "serve", "--open", *flags.split()]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert (result.returncode, complaint in result.stderr) == (2, True)
