"""Time the page in Chromium on loopback, and hold it to its targets. Run nothing else meanwhile.

Times are taken in the page. They end at the second animation frame after the terminal emulator has
parsed the screen, since it draws in the first. Chromium draws without a graphics card, and shares
the cores with the server.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser

from core.files.folders import Folders
from core.storage.unfinished import UnfinishedGames
from tools.benchmark import Figure, report
from tools.browser import DESKTOP, PHONE, OwnServer, Tab, chromium
from tools.hall import Host
from tools.hall_benchmark import moves_for
from tools.terminal import ENTER, STONEHALL, Terminal, square_in
from tui.places import game_place

FIRST_BOARD_LIMIT, TAP_LIMIT = 2000, 100  # Milliseconds.
LOADS, TAPS = 7, 40
#: Notes when each tap ends, and when the screen first has a board or another move.
_TIMERS = """
window.times = {};
addEventListener("pointerup", (event) => (times.tap = event.timeStamp), true);
const whenPainted = (name) => requestAnimationFrame(() => requestAnimationFrame(() => {
  times[name] ??= performance.now();
}));
Object.defineProperty(window, "terminal", { configurable: true, set(terminal) {
  Object.defineProperty(window, "terminal", { value: terminal });
  terminal.onWriteParsed(() => {
    const rows = Array.from({ length: terminal.rows }, (_, y) => terminal.buffer.active.getLine(y));
    const text = rows.map((row) => row.translateToString()).join("\\n");
    // A phone's first frame is made for another width, and does not count.
    const isFitted = !navigator.maxTouchPoints || terminal.cols === 36;
    if (isFitted && /a +b +c +d +e +f +g +h/.test(text)) whenPainted("board");
    if (window.wanted && text.includes(wanted)) whenPainted("move");
  });
}});
"""


def open_timed(browser: Browser, url: str, device: dict, cookies: list = ()) -> Tab:
    """Open the page in a browser whose cache is empty."""
    context = browser.new_context(**device)
    context.add_init_script(_TIMERS)
    context.add_cookies(list(cookies))
    return Tab(context, url)


def time_of(tab: Tab, name: str) -> float:
    return tab.page.wait_for_function(f"() => times.{name}", polling=200).json_value()


def tap_times(tab: Tab) -> list[float]:
    """Play a game for two people by taps, and return the milliseconds until each was painted."""
    times = []
    for move in moves_for(0)[1 : TAPS + 1]:
        pixels = tab.pixels_of(*square_in(tab.lines, move))
        tab.page.evaluate("(words) => { times = {}; window.wanted = words; }", f"▸{move}")
        tab.page.touchscreen.tap(*pixels)
        times.append(time_of(tab, "move") - time_of(tab, "tap"))
        tab.page.wait_for_timeout(700)  # For the discs to turn.
    return times


def measure(name: str, browser: Browser, url: str, cookies: list = ()) -> list[Figure]:
    """Time loads of an address that leads to a game for two people, and then taps in it."""
    figures = []
    for size, device in (("desktop", DESKTOP), ("phone", PHONE)):
        loads = []
        for _ in range(LOADS):
            tab = open_timed(browser, url, device, cookies)
            loads.append(time_of(tab, "board"))
            tab.page.context.close()
        label = f"{name}, {size}: first board"
        figures += [
            Figure(f"{label}, median ms", statistics.median(loads), FIRST_BOARD_LIMIT),
            Figure(f"{label}, slowest ms", max(loads), FIRST_BOARD_LIMIT),
        ]
    tab = open_timed(browser, url, PHONE, cookies)
    time_of(tab, "board")
    taps = tap_times(tab)
    tab.page.context.close()
    return [
        *figures,
        Figure(f"{name}, phone: tap, median ms", statistics.median(taps), TAP_LIMIT),
        Figure(
            f"{name}, phone: tap, 95th percentile ms",
            statistics.quantiles(taps, n=20)[-1],
            TAP_LIMIT,
        ),
    ]


def begin_a_game(home: Path) -> str:
    """Leave a game for two people in a data folder, after one move. Return its place in a link."""
    with Terminal([STONEHALL, "play", "reversi", "--white=human"], home) as terminal:
        terminal.until("Quit")
        terminal.send(moves_for(0)[0] + ENTER)
        terminal.until(lambda: terminal.moves)
    (unfinished,) = UnfinishedGames(Folders.under(home)).listing().games
    return "#" + game_place(unfinished.save.game)


def main() -> None:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        folder = Path(name)
        place = begin_a_game(folder / "own")
        with OwnServer(folder / "own") as server:
            figures = measure("stonehall web", browser, server.url + place)
        with Host(folder / "hall", "--open", "--web", "127.0.0.1:0", "--max-engines=0") as host:
            tab = open_timed(browser, host.url, DESKTOP)
            tab.page.get_by_placeholder("Your name").fill("Ann")
            tab.page.keyboard.press("Enter")
            tab.until("Lobby")
            cookies = tab.page.context.cookies()
            tab.page.context.close()
            (home,) = filter(Path.is_dir, (host.hall / "guests").iterdir())
            figures += measure("a hall", browser, f"{host.url}/{begin_a_game(home)}", cookies)
    report(figures)


if __name__ == "__main__":
    main()
