"""`stonehall web`, in Chromium at a desktop's size."""

import gzip
from contextlib import closing

from core import read_games
from tests.games import BEFORE_A_WIPE_OUT, saved
from tests.records import SAMPLES
from tests.tui.web import desktop
from tests.tui.web.breakable_link import BreakableLink
from tests.tui.web.desktop import SMALL, click_square, press
from tools.browser import OwnServer
from tools.terminal import ENTER, STONEHALL, Terminal

QUICK = "play.pace = 0\ndisplay.animation = false\n"


def play(tab, moves):
    for move in moves:
        click_square(tab, move)
        tab.until(f"▸{move}")


def test_the_page_loads_nothing_from_elsewhere_and_speaks_the_browsers_language(
    own_server, open_tab
):
    tab = open_tab(own_server.url, locale="zh-CN")
    tab.until("黑白棋")
    assert [url for url in tab.requests if not url.startswith(own_server.url)] == []
    assert any(url.endswith(".ttf") for url in tab.requests)
    tab.page.keyboard.press("Control+q")
    tab.page.get_by_text("你已离开").wait_for()


def test_a_game_from_the_terminal_outlasts_reloads_and_dropped_links_and_goes_back(
    folders, own_server, open_tab, stack
):
    folders.settings.write_text(QUICK)
    moves = BEFORE_A_WIPE_OUT.split()
    command = [STONEHALL, "play", "reversi", "--black=human", "--white=human"]
    with Terminal(command, folders.data) as terminal:
        terminal.until("to move")
        terminal.send(moves[0] + ENTER)
        terminal.until(lambda: terminal.moves == moves[:1])
    link = stack.enter_context(closing(BreakableLink(own_server.url)))
    tab = open_tab(link.url, SMALL)
    tab.click("Yes")
    tab.until("Move:")
    play(tab, moves[1:2])

    def reload_behind_a_dead_link():
        link.silence()
        tab.page.reload()

    def sleep_and_wake():
        link.silence()
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    for number, interrupt in enumerate((reload_behind_a_dead_link, link.cut, sleep_and_wake), 2):
        processes = own_server.process.children(recursive=True)
        desktop.connect_again(tab, interrupt)
        tab.until(f"▸{moves[number - 1]}")
        desktop.assert_ended(processes)
        play(tab, [moves[number]])

    with Terminal([STONEHALL], folders.data) as terminal:
        terminal.until("Resume this game?")
        terminal.send("y" + moves[5] + ENTER)
        terminal.until(lambda: terminal.moves[-1:] == [moves[5]])
        tab.until("taken over")
    assert saved(folders) == [moves[:6]]


def test_a_whole_game_by_clicks_with_a_reload_and_then_the_clipboard_and_files(
    folders, own_server, open_tab
):
    folders.settings.write_text(QUICK + '[reversi]\nmode = "two-people"\n')
    tab = open_tab(own_server.url, SMALL, permissions=desktop.CLIPBOARD)
    moves = BEFORE_A_WIPE_OUT.split()
    tab.click("Start (Enter)")
    tab.until("Move:")
    play(tab, moves[:4])
    processes = own_server.process.children(recursive=True)
    tab.page.reload()
    tab.until(f"▸{moves[3]}")
    desktop.assert_ended(processes)
    play(tab, moves[4:])
    click_square(tab, "c5")
    tab.until("Rematch")

    press(tab, "Control+k")
    desktop.wait_for_clipboard(tab, "".join(moves) + "c5")
    press(tab, "Control+r")
    tab.click("Library")
    tab.until("Library   1 game")
    desktop.paste(tab, "f5 f6\ne6 f4")
    tab.until("1 game added")
    press(tab, "Escape")
    tab.until("Library   2 games")
    # A browser that refuses the usual way, and the older one until a button is clicked.
    tab.page.evaluate(
        """() => {
            navigator.clipboard.writeText = () => Promise.reject();
            const run = document.execCommand.bind(document);
            document.execCommand = (name) => window.event?.type === "click" && run(name);
        }"""
    )
    press(tab, "Control+k")
    tab.page.get_by_role("button", name="Copy").click()
    desktop.wait_for_clipboard(tab, "f5f6e6f4")
    tab.page.evaluate("delete navigator.clipboard.writeText")

    press(tab, "i 1")
    desktop.upload(tab, "<b>棋.pgn.gz", gzip.compress((SAMPLES / "club.pgn").read_bytes()))
    tab.until("The collection that the games go into")
    desktop.paste(tab, "谱 2026")
    press(tab, "Enter")
    tab.until("added to <b>棋谱 2026.")
    name, content = desktop.download(tab, "q w 1")
    assert (name, len(list(read_games(content)))) == ("b-棋谱-2026.pgn", 2)
    processes = own_server.process.children(recursive=True)
    tab.page.close()
    desktop.assert_ended(processes)


def test_stopping_the_server_with_a_tab_open_prints_nothing(capfd, open_tab, tmp_path):
    with OwnServer(tmp_path) as server:
        tab = open_tab(server.url, SMALL)
        tab.until("Quit")
    assert (server.process.returncode, capfd.readouterr().err) == (0, "")
    tab.page.get_by_text("Connecting again").wait_for()
