"""`stonehall serve` on loopback, with the real `ssh`."""

import asyncio
import signal
import socket
import subprocess
from contextlib import ExitStack
from gettext import NullTranslations

import pytest

from core.errors import StonehallError
from core.learn.puzzle_choice import puzzle_near_rating
from core.learn.puzzle_set import puzzles_of
from core.rules.notation import write_action
from core.storage.save import read_save
from tests.games import BEFORE_A_WIPE_OUT, eventually, words
from tests.tui.cli.test_commands import run
from tools import ssh
from tools.terminal import DOWN, ENTER, RIGHT, UP, control, is_running
from tui import i18n
from tui.cli.serve import read_address
from tui.host.environment import environment_for
from tui.host.reasons import EndReason, idle_too_long, login_timed_out
from tui.wording.errors import word_reason
from tui.wording.opponents import word_strategy

needs_ssh = pytest.mark.skipif(not ssh.INSTALLED, reason="OpenSSH is not installed")


def refusal(command):
    done = subprocess.run(
        command, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30
    )
    assert (bool(done.returncode), done.stdout) == (True, "")
    return done.stderr


@needs_ssh
def test_two_play_and_one_watches_through_a_drop_and_a_killed_server(serve, connect):
    host, moves, played = serve(), f"{BEFORE_A_WIPE_OUT} c5".split(), []

    def play_until(count):
        for move in moves[len(played) : count]:
            mover = (ann, bob)[len(played) % 2]
            mover.until("Your move")
            mover.send(move + ENTER)
            played.append(move)
            for terminal, room in ((ann, 1), (bob, 1), (cy, 5)):  # What a result leaves the list.
                listed = played[-room:] if played == moves else played
                terminal.until(lambda terminal=terminal, listed=listed: terminal.moves == listed)

    def resumes(terminal):
        terminal.until("Resume this game?")
        terminal.send(ENTER)

    def watches(terminal):
        terminal.until("Watch (Enter)")
        terminal.send(ENTER)
        terminal.until("You are watching")

    ann, bob, cy = (connect(host, name) for name in ("ann", "bob", "cy"))
    ann.until("3 guests")
    ann.send("o" + DOWN + RIGHT * 4 + DOWN + RIGHT + ENTER)
    bob.until("Accept (Enter)")
    bob.send(ENTER)
    ann.until("Your move")
    cy.until("ann vs bob")
    cy.send(DOWN)
    watches(cy)
    play_until(3)

    bob.process.kill()
    ann.until("bob is away: 2:5")
    bob = connect(host, "bob")
    resumes(bob)
    play_until(6)

    apps, fingerprint = host.process.children(recursive=True), host.invitation
    host.kill()
    ann.until_ended(*apps)
    (path,) = (host.hall / "games").iterdir()
    kept = read_save(path)
    assert words(kept.game).split() == played
    host.start()
    assert host.invitation == fingerprint
    ann, bob, cy = (connect(host, name) for name in ("ann", "bob", "cy"))
    resumes(ann)
    ann.until("Until then the clocks")
    assert read_save(path).turn_seconds == kept.turn_seconds
    resumes(bob)
    watches(cy)
    play_until(len(moves))
    ann.until("You won")
    bob.until("ann won")
    cy.until("Game over: Black wins")
    for name in ("ann", "bob"):
        (path,) = (host.home_of(name) / "finished").iterdir()
        assert words(read_save(path).game).split() == moves

    host.process.terminate()
    cy.until("The host has closed the hall")
    assert host.process.wait(30) == 0
    assert "bob comes in from 127.0.0.1 with SHA256:" in host.log and "bob goes" in host.log
    assert "Traceback" not in host.log and (host.hall / "host_key").stat().st_mode & 0o077 == 0


@needs_ssh
def test_a_guests_study_outlasts_a_drop_and_a_killed_server(serve, connect):
    host = serve()
    ann = connect(host, "ann")
    ann.until("Lobby")
    ann.send("cj1f5" + ENTER)
    ann.until("1. f5 by")
    apps = host.apps
    ann.process.kill()
    ann.until_ended(*apps)
    ann = connect(host, "ann")
    ann.until("1. f5 by")
    ann.send("d6" + ENTER)
    ann.until("2. d6 by")
    apps = host.process.children(recursive=True)
    host.kill()
    ann.until_ended(*apps)
    host.start()
    connect(host, "ann").until("2. d6 by")
    assert len(list(host.home_of("ann").glob("studies/*/study.jsonl"))) == 1


def a_wrong_move_in_the_first_puzzle():
    puzzles = puzzles_of("reversi")
    puzzle = puzzles.puzzle(puzzle_near_rating(puzzles.entries, []).id)
    wrong = [move for move in puzzle.start.legal_actions if move not in puzzle.solution.right_moves]
    return write_action(puzzle.rules.grid, wrong[0])


@needs_ssh
def test_a_guests_puzzle_results_are_their_own_and_outlast_a_drop(serve, connect):
    host = serve()

    def in_learn(name):
        guest = connect(host, name)
        guest.until("Lobby")
        guest.send("h")
        guest.until("Daily puzzle")
        return guest

    ann = in_learn("ann")
    ann.send(DOWN + ENTER)
    ann.until("Hint")
    ann.send(a_wrong_move_in_the_first_puzzle() + ENTER)
    ann.until("Try again")
    apps = host.apps
    ann.process.kill()
    ann.until_ended(*apps)
    in_learn("ann").until("0 of 1")
    in_learn("bob").until("0 of 0")
    assert list(host.home_of("ann").parent.glob("*/progress*")) == [
        host.home_of("ann") / "progress.sqlite"
    ]


@needs_ssh
def test_a_guest_in_plain_mode_cannot_study_a_game_that_they_have_in_play(serve, connect):
    host = serve()
    ann, bob = connect(host, "ann"), connect(host, "bob")
    ann.until("2 guests")
    second = connect(host, "ann", env={"TERM": "dumb"})
    second.until("Black to move")
    ann.send("o" + ENTER)
    bob.until("Accept (Enter)")
    bob.send(ENTER)
    ann.until("vs")
    second.send("study" + ENTER)
    second.until("You cannot study")


@needs_ssh
def test_a_guest_in_plain_learn_opens_no_file_and_pastes_nothing_during_a_game(
    serve, connect, tmp_path
):
    host, positions = serve(), tmp_path / "set.txt"
    positions.write_text("f5 d6")
    ann, bob = connect(host, "ann"), connect(host, "bob")
    ann.until("2 guests")
    second = connect(host, "ann", env={"TERM": "dumb"})
    second.until("Black to move")
    second.send("learn" + ENTER)
    second.until("lessons and puzzles of Reversi")
    second.send(f"open {positions}{ENTER}")
    second.until("A guest has no files here")
    ann.send("o" + ENTER)
    bob.until("Accept (Enter)")
    bob.send(ENTER)
    ann.until("vs")
    second.send("paste f5 d6" + ENTER)
    second.until("You cannot study")


@needs_ssh
def test_a_guest_has_the_whole_app_but_no_files_and_a_crash_touches_nobody(
    serve, connect, tmp_path
):
    host = serve("--max-columns=100")
    ann = connect(host, "ann", size=(140, 30), env={"TERM": "xterm-direct"})
    ann.until("at most 100x100")
    (app,) = host.apps
    assert b"8;2;" in ann.output and "HOME" not in app.environ()  # True colour, by their TERM.
    ann.resize(60, 20)
    ann.until(lambda: "Quit" in ann.screen.display[19])
    ann.resize(80, 24)
    record = tmp_path / "game.txt"
    record.write_text("f5d6")
    ann.send(f"\x1b[200~{record}\x1b[201~")
    ann.until("holds no game")
    ann.send("i\x1b[200~5 1 9\x1b[201~")
    ann.until("Review   Tic-tac-toe")  # The library, which comes first, has a key of that name.
    ann.send("w" + ENTER)
    ann.until("Copied")
    assert b"\x1b]52;c;" in ann.output
    ann.send(">1" + ENTER)
    ann.until("Your move")
    ann.send("3")
    ann.until(lambda: "Your move" in ann.text and "5.▸" in ann.text)
    assert "Music" not in ann.text and "sound" not in ann.text

    bob = connect(host, "bob")
    bob.until("2 guests")
    app.send_signal(signal.SIGKILL)
    ann.until(lambda: b"The game has crashed" in ann.output)  # It may wrap on this terminal.
    bob.until("1 guest")
    connect(host, "ann").until("Resume this game?")
    host.friends.write_text(host.friends.read_text().splitlines()[0])
    bob.until("taken your key off the list")


@needs_ssh
def test_an_unlisted_key_a_command_sftp_and_forwarding_are_refused(serve, tmp_path):
    host = serve()
    host.key_of("eve", listed=False)
    assert "Permission denied (publickey)" in refusal(host.ssh("eve"))
    assert "runs no command" in refusal([*host.ssh("ann"), f"touch {tmp_path}/ran"])
    assert "needs a terminal" in refusal(host.ssh("ann"))
    assert "subsystem request failed" in refusal(["sftp", *host.options_for("ann"), ssh.LOOPBACK])
    with socket.create_server((ssh.LOOPBACK, 0)) as own:
        target = f"{ssh.LOOPBACK}:{own.getsockname()[1]}"
        assert "open failed" in refusal(host.ssh("ann", "-W", target))
        backwards = host.ssh("ann", "-N", "-oExitOnForwardFailure=yes", "-R", f"0:{target}")
        assert "forwarding failed" in refusal(backwards)
    assert not (tmp_path / "ran").exists() and not host.apps
    assert "is not listed" in host.log


@needs_ssh
async def test_connections_are_limited_in_all_for_an_address_and_for_a_key(serve):
    host = serve("--open", "--max-connections=3", "--max-per-address=2", "--max-per-key=1")
    async with await host.connect("ann") as ann:
        await ann.create_process(term_type="xterm", encoding=None)
        await eventually(lambda: "comes in" in host.log)
        assert "1 connection for one member" in refusal(host.ssh("ann", "-tt"))
        with ExitStack() as silent:
            for source, reason in ((1, "2 connections from one address"), (2, "hall is full")):
                own = (ssh.LOOPBACK, host.port)
                held = socket.create_connection(own, source_address=(f"127.0.0.{source}", 0))
                silent.enter_context(held).recv(99)
                assert reason in refusal(host.ssh("bob"))


@needs_ssh
async def test_logging_in_idling_and_input_are_limited(serve):
    host = serve("--max-login-time=2", "--max-idle-time=0.5", "--max-input-rate=100")

    async def reason_for_ending(name, keys):
        async with await host.connect(name) as guest:
            process = await guest.create_process(term_type="xterm", encoding=None)
            process.stdin.write(keys)
            return (await process.wait()).stderr.decode()

    idle, flood, slow = await asyncio.gather(
        reason_for_ending("ann", b""),
        reason_for_ending("bob", b"a" * 1001),
        asyncio.to_thread(refusal, host.ssh("cy", "-N")),
    )
    assert "idle for 0.5 s" in idle and "100 bytes a second" in flood and "more than 2 s" in slow
    assert not any(map(is_running, host.apps))


def test_it_does_not_start_without_knowing_who_may_come_in(tmp_path):
    for flags, reason in [
        ([], "either --authorized-keys FILE"),
        (["--authorized-keys", tmp_path / "none"], "no such file"),
        (["--open", "--max-disk=0"], "--max-disk"),
    ]:
        status, _, errors = run("serve", *flags)
        assert (status, reason in errors) == (2, True), errors


def test_an_address_is_loopback_unless_it_is_named():
    assert [read_address(text) for text in ("22", "[::1]:22", "0.0.0.0")] == [
        ("127.0.0.1", 22),
        ("::1", 22),
        ("0.0.0.0", 2222),
    ]
    for bad in (":22", "", "a:b", "a:70000", "9" * 5000):
        with pytest.raises(StonehallError, match="not HOST:PORT"):
            read_address(bad)


def test_a_relative_python_path_of_the_host_opens_no_folder_to_guests(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ":/opt/lib:.")
    assert environment_for("xterm", {})["PYTHONPATH"] == "/opt/lib"


def test_only_a_well_formed_terminal_type_colour_and_locale_are_taken():
    sent = {b"LANG": b"de_DE.UTF-8", b"LC_ALL": b"../x", b"COLORTERM": b"truecolor", b"TZ": b"x"}
    taken = environment_for(
        "../../tmp/term", sent | {b"PYTHONPATH": b"/theirs", b"LD_PRELOAD": b"x"}
    )
    assert (taken["TERM"], taken["LANG"], taken["COLORTERM"]) == (
        "xterm",
        "de_DE.UTF-8",
        "truecolor",
    )
    assert not {"../x", "x", "/theirs"} & {*taken.values()}


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"

    def ngettext(self, singular, plural, number):
        return f"<{super().ngettext(singular, plural, number)}>"


@pytest.mark.parametrize(
    ("reason", "english"),
    [
        (idle_too_long(90), "You were idle for 90 s. Your games are kept."),
        (idle_too_long(1800.0), "You were idle for 30 minutes. Your games are kept."),
        (login_timed_out(60.0), "Logging in took more than 1 minute."),
        (EndReason.HALL_IS_FULL(count=1), "The hall is full: it takes 1 connection."),
    ],
)
def test_a_reason_is_translated_for_the_guest_and_stays_english_for_the_log(
    monkeypatch, reason, english
):
    monkeypatch.setattr(i18n, "_translations", Bracketed())
    assert (str(reason), word_reason(reason)) == (english, f"<{english}>")


def in_chinese(word, *arguments):
    with i18n.in_language("zh"):
        text = word(*arguments)
    assert not text.isascii()
    return text


@needs_ssh
def test_each_guest_has_their_own_language_to_the_last_line(serve, connect, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "zh")  # The host's own.
    host, lobby = serve(), in_chinese(i18n._, "Lobby")
    by_locale = connect(host, "ann", "-oSetEnv=LC_MESSAGES=zh_CN.UTF-8")
    by_setting, english = connect(host, "bob"), connect(host, "cy")
    by_locale.until(lambda: lobby.encode() in by_locale.output)
    by_setting.until("3 guests")
    by_setting.send(control("x"))
    by_setting.until("Language")
    by_setting.send(UP + RIGHT * 2 + ENTER)
    by_setting.until(lambda: lobby.encode() in by_setting.output)
    english.until("3 guests")

    host.process.terminate()
    english.until("The host has closed the hall")
    farewell = in_chinese(word_reason, EndReason.HALL_CLOSED()).encode()
    for terminal in (by_locale, by_setting):
        terminal.until(lambda terminal=terminal: farewell in terminal.output)
    assert host.log.isascii() and not host.invitation.isascii()


@needs_ssh
def test_a_guest_gets_chinese_in_the_encoding_of_their_locale(serve, connect):
    host, gbk = serve(), "-oSetEnv=LANG=zh_CN.GBK"
    ann = connect(host, "ann", gbk)
    ann.until(lambda: in_chinese(i18n._, "Lobby").encode("gbk") in ann.output)
    done = subprocess.run([*host.ssh("bob", gbk), "ls"], capture_output=True, timeout=30)
    assert in_chinese(word_reason, EndReason.NO_COMMANDS()) in done.stderr.decode("gbk")


@pytest.mark.parametrize("locale", [b"zh_CN.hex", b"zh_CN.utf-16", b"zh_CN.idna", b"zh_CN.none"])
def test_an_encoding_that_no_terminal_has_is_not_taken(locale):
    assert environment_for("xterm", {b"LANG": locale})["PYTHONIOENCODING"] == "utf-8:replace"


@needs_ssh
def test_a_guest_cannot_take_the_chinese_name_of_a_computer_player(serve, connect):
    ann = connect(serve(), "ann")
    ann.until("1 guest")
    ann.send("a")
    ann.until("A new name has")
    ann.send(in_chinese(word_strategy, "master") + ENTER)
    ann.until("is taken")
