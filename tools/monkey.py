"""Send the app random keys, clicks, pastes and resizes, and stop at the first crash.

Odd seeds play at home, and even ones as two guests of a hall. A seed repeats the choices, but not
the moments at which the computer moves. All files are in a temporary folder.
"""

import argparse
import asyncio
import os
import socket
import tempfile
import time
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import chdir
from pathlib import Path
from random import Random

from textual import events
from textual.geometry import Offset
from textual.keys import _character_to_key, key_to_character
from textual.pilot import Pilot
from textual.widget import Widget
from textual.widgets import Input

from core.files.folders import Folders
from core.hall.client.client import HallClient
from core.hall.guest_connection import GuestConnection
from core.hall.hall import Hall
from core.hall.house_rules import HouseRules
from core.hall.link import Link
from core.storage.user_data import UserData
from tui.app import StonehallApp
from tui.host.guest_app import GuestApp

#: Without `/`, `~` and `.`, so that no name of a file leads out of the working folder.
CHARACTERS = "abcdefghijnoy123456789 []\\@é棋"
NAMED_KEYS = ("enter", "enter", "escape", "tab", "shift+tab", "up", "down", "left", "right")
EDITING_KEYS = ("backspace", "delete", "home", "end", "shift+left", "pageup", "pagedown")
PASTES = (
    "f5d6c3d3c4",
    "h8 i9 j10",
    "e6 f4 e3 f6 g5 d6 e7 f5 c5",
    "(;GM[4]SZ[15]PB[[b\\]]PW[[@click=app.quit\\]x];B[hh];W[ii])",
    "\x1b[2J\x00\t棋\n" * 50,
    "",
)
SIZES = ((80, 24), (80, 24), (80, 24), (120, 40), (120, 40), (46, 28), (50, 13), (31, 17), (9, 4))
SETTINGS = "play.pace = 0\nplay.pass_notice = 0\n"
STUCK_SECONDS = 30


class Monkey:
    def __init__(self, pilot: Pilot[None], random: Random, visits: Counter[str]) -> None:
        assert isinstance(pilot.app, StonehallApp)
        self._pilot, self._app, self._random, self._visits = pilot, pilot.app, random, visits
        self._now = time.monotonic()

    async def take_steps(self, steps: int) -> int:
        """Take up to this many steps, and return how many are left when the app has ended."""
        while steps and self._is_running:
            await self._step()
            steps -= 1
        return steps

    @property
    def _is_running(self) -> bool:
        return self._app.is_running and self._app.return_code is None

    async def _step(self) -> None:
        """Do one thing, or several in a burst, and wait for the effect."""
        random, app = self._random, self._app
        self._visits[type(app.screen).__name__] += 1
        if random.random() < (0.5 if app.screen.has_class("too-small") else 0.02):
            await self._pilot.resize_terminal(*random.choice(SIZES))
        elif random.random() < 0.35 and not isinstance(app.focused, Input):
            self._press_a_bound_key()
        else:
            actions = (self._press_any_key, self._click, self._scroll, self._paste)
            for action in random.choices(actions, (60, 32, 5, 3), k=random.choice((1, 1, 1, 5))):
                action()
        async with asyncio.timeout(STUCK_SECONDS):
            await asyncio.sleep(0.002)
            while self._is_running and not app.input_queue.is_idle:
                await asyncio.sleep(0.002)

    def _press_a_bound_key(self) -> None:
        bindings = self._app.screen.active_bindings
        keys = [key for key, active in bindings.items() if "quit" not in active.binding.action]
        key = self._random.choice(keys)
        self._post(events.Key(key, key_to_character(key)))

    def _press_any_key(self) -> None:
        key = self._random.choice(self._random.choice((CHARACTERS, NAMED_KEYS, EDITING_KEYS)))
        is_character = len(key) == 1
        self._post(
            events.Key(_character_to_key(key), key) if is_character else events.Key(key, None)
        )

    def _click(self) -> None:
        place = self._place()
        for kind in (events.MouseMove, events.MouseDown, events.MouseUp):
            self._post(kind(None, *place, 0, 0, 1, False, False, False))

    def _scroll(self) -> None:
        kind = self._random.choice((events.MouseScrollUp, events.MouseScrollDown))
        self._post(kind(None, *self._place(), 0, 0, 0, False, False, False))

    def _paste(self) -> None:
        self._post(events.Paste(self._random.choice(PASTES)))

    def _place(self) -> Offset:
        """Return a place on a random widget, so that small ones are hit as often as large ones."""
        widgets = self._app.screen.walk_children(Widget)
        regions = [widget.region for widget in widgets if widget.region]
        region = self._random.choice([self._app.size.region, *regions])
        x, y = map(self._random.randrange, region.size)
        return (region.offset + Offset(x, y)).clamp(*self._app.size)

    def _post(self, event: events.Event) -> None:
        self._now += self._random.choice((0.02, 1, 1, 1, 1))
        event.time = self._now
        self._app.post_message(event)


async def use(
    new_app: Callable[[], Awaitable[StonehallApp]], random: Random, steps: int, visits: Counter[str]
) -> None:
    """Take this many steps. The app is started again when it is quit, and a crash is raised."""
    while steps:
        app = await new_app()
        async with app.run_test() as pilot:
            await pilot.pause()
            steps = await Monkey(pilot, random, visits).take_steps(steps)
            app.workers.cancel_all()  # A real run does so before it closes its screens.


async def at_home(folder: Path, seed: int, steps: int, visits: Counter[str]) -> None:
    folders = Folders.under(folder)
    folders.settings.write_text(SETTINGS)

    async def new_app() -> StonehallApp:
        return StonehallApp(UserData(folders))

    for start in range(2):  # The second start finds the games that the first has left.
        await use(new_app, Random(f"{seed} {start}"), steps // 2, visits)


async def in_a_hall(folder: Path, seed: int, steps: int, visits: Counter[str]) -> None:
    hall = Hall(folder, HouseRules())
    links: list[Link] = []
    receiving: list[asyncio.Task[None]] = []

    async def visit(name: str) -> None:
        async def new_app() -> StonehallApp:
            near, far = [await Link.over(end) for end in socket.socketpair()]
            links.extend((near, far))
            is_new = hall.register.admit(name, name)
            connection = GuestConnection(name, near, key=name)
            receiving.append(asyncio.create_task(hall.receive(connection, is_new)))
            user_data = UserData(hall.register.folders_of(name))
            return GuestApp(user_data, await HallClient.over(far, user_data), (200, 60))

        await use(new_app, Random(f"{seed} {name}"), steps // 2, visits)

    try:
        await asyncio.gather(visit("ann"), visit("bob"))
    finally:
        for link in links:
            link.close()
        await asyncio.gather(*receiving)
        await hall.close()


def run(seed: int, steps: int) -> Counter[str]:
    """Return how many steps were taken on each screen."""
    visits: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        asyncio.run((at_home if seed % 2 else in_a_hall)(Path(folder), seed, steps, visits))
    return visits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=1, help="the first seed")
    parser.add_argument("--seeds", type=int, default=40)
    parser.add_argument("--steps", type=int, default=500, help="for each seed")
    arguments = parser.parse_args()
    os.environ["STONEHALL_SOUND"] = "none"
    visits: Counter[str] = Counter()
    for seed in range(arguments.first, arguments.first + arguments.seeds):
        print(f"seed {seed}", flush=True)
        visits += run(seed, arguments.steps)
    print(f"No crash in {visits.total()} steps.")
    for screen, count in visits.most_common():
        print(f"{count:7}  {screen}")


if __name__ == "__main__":
    main()
