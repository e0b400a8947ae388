"""Someone at the app's keyboard and mouse, within the test's own process."""

import asyncio
from contextlib import asynccontextmanager

from rich.cells import cell_len
from textual import events
from textual.keys import _character_to_key

from core.storage.settings.file import load_settings
from core.storage.unfinished import UnfinishedGames
from core.storage.user_data import UserData
from tests.games import eventually, words
from tui import language
from tui.app import StonehallApp
from tui.host.guest_app import GuestApp
from tui.widgets.board.view import BoardView
from tui.widgets.picker import Picker


class User:
    """Each key or click is stamped a second after the last, unless it is said to be quick."""

    def __init__(self, pilot, folders):
        self.pilot, self.app, self._folders = pilot, pilot.app, folders
        self._now = 0

    @property
    def lines(self):
        return [strip.text for strip in self.app.screen._compositor.render_strips()]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def sentence(self):
        """What mode select says that Enter will start, however it is wrapped."""
        return self.app.screen.query_one("#sentence").content.plain

    @property
    def moves(self):
        return words(self.app.table.state.game)

    @property
    def unfinished(self):
        return [words(each.save.game) for each in UnfinishedGames(self._folders).listing().games]

    async def sees(self, *texts):
        await eventually(lambda: all(map(self.text.__contains__, texts)), lambda: self.text)

    async def presses(self, keys, gap=1.0):
        """All in one burst, as a slow link delivers them."""
        self.starts_keys(keys, gap)
        await self._settles()

    async def holds(self, key):
        """As a keyboard does it: once, a wait, and then again and again."""
        for gap in (1.0, 0.5, *[0.03] * 20):
            self._post(_key(key), gap)
        await self._settles()

    async def pastes(self, text):
        self._post(events.Paste(text), 1.0)
        await self._settles()

    async def clicks(self, text, times=1, gap=1.0, from_column=0, from_row=0):
        await self.sees(text)
        y, line = next(
            (y, line)
            for y, line in enumerate(self.lines)
            if y >= from_row and text in line[from_column:]
        )
        await self._click(cell_len(line[: line.index(text, from_column)]), y, times, gap)

    async def picks(self, field, option):
        """Open a field's list with a click, and click an option in it."""
        pickers = self.app.screen.query(Picker)
        region = next(each.region for each in pickers if each.name == field)
        await self._click(*region.offset, 1, 1.0)
        overlay = self.app.focused.region
        await self.clicks(option, from_column=overlay.x, from_row=overlay.y)

    async def clicks_point(self, name, times=1, gap=1.0):
        await self._click(*self.place_of(name), times, gap)

    async def resizes(self, columns, rows):
        await self.pilot.resize_terminal(columns, rows)
        await self._settles()

    def looks_at(self, name):
        """Return the glyphs of a point, and its colours."""
        region = self._region(name)
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        segments = [segment for strip in strips for segment in strip.crop(region.x, region.right)]
        styles = [segment.style for segment in segments]
        colours = {colour.name for style in styles for colour in (style.color, style.bgcolor)}
        return "".join(segment.text for segment in segments), colours

    def has_colour(self, name, role):
        """Return whether a point has the colour of a role."""
        return self.app.profile.colour(role) in self.looks_at(name)[1]

    def _region(self, name):
        board = self.app.screen.query_one(BoardView)
        point = board._rules.grid.find(name)
        return board.region_of(point).translate(board.region.offset)

    async def _click(self, x, y, times, gap):
        for drift in range(times):
            self.starts_click(x + drift, y, gap)
        await self._settles()

    def starts_keys(self, keys, gap=1.0):
        """Send keys without waiting for their effect, as part of a burst."""
        for key in keys.split():
            self._post(_key(key), gap)

    def place_of(self, name):
        """Return where a point of the board is on the screen."""
        return self._region(name).offset

    def starts_click(self, x, y, gap=1.0):
        """Send a click without waiting for its effect, as part of a burst."""
        self._post(events.MouseDown(None, x, y, 0, 0, 1, False, False, False), gap)
        self._post(events.MouseUp(None, x, y, 0, 0, 1, False, False, False), 0)

    async def _settles(self):
        # `pause` sends each widget a message, which is slow. Here only the app's queue matters.
        is_taken_in = asyncio.Event()
        self.app.call_later(is_taken_in.set)
        await asyncio.sleep(0)
        await eventually(lambda: is_taken_in.is_set() or not self.app.is_running)
        await eventually(lambda: self.app.input_queue.is_idle or not self.app.is_running)
        await eventually(lambda: not self.app.is_running or _has_its_late_parts(self.app.screen))
        await self.pilot.pause(0)

    def _post(self, event, gap):
        self._now += gap
        event.time = self._now
        self.app.post_message(event)


def _has_its_late_parts(screen):
    """Return whether the footer's keys and the buttons are there, where they come a frame late."""
    if not getattr(screen, "HAS_LATE_FOOTER", False):
        return True
    rows = screen.query("KeyFooter, ButtonRow")
    return all(row.children and all(child.is_mounted for child in row.children) for row in rows)


def _key(key):
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


def _follow_language(user_data):
    """Do as the command does, but leave a language alone that the test has set by itself."""
    if language.SETTING in user_data.settings.given:
        language.follow_settings(user_data.settings)


@asynccontextmanager
async def at_the_app(folders, game=None, settings="", size=(80, 24), engine_client=None):
    if settings or not folders.settings.exists():
        folders.settings.write_text(settings or "play.pace = 0\ndisplay.animation = false\n")
    user_data = UserData(folders)
    _follow_language(user_data)
    app = StonehallApp(user_data, game, engine_client=engine_client)
    async with app.run_test(size=size) as pilot:
        user = User(pilot, folders)
        await user.sees("Stonehall")
        yield user


@asynccontextmanager
async def as_a_guest(evening, name, size=(80, 24), settings=""):
    client, link, user_data = await evening.visit(name)
    if settings:
        user_data.folders.settings.write_text(settings)
        user_data.settings = load_settings(user_data.folders.settings)
    _follow_language(user_data)
    async with GuestApp(user_data, client, (200, 60)).run_test(size=size) as pilot:
        yield User(pilot, user_data.folders)
    link.close()
