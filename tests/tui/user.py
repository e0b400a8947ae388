"""Someone at the app's keyboard and mouse, within the test's own process."""

from contextlib import asynccontextmanager

from textual import events
from textual.keys import _character_to_key

from core.storage.unfinished import UnfinishedGames
from core.storage.user_data import UserData
from tests.games import eventually, words
from tui.app import StonehallApp
from tui.widgets.board.view import BoardView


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
    def moves(self):
        return words(self.app.table.state.game)

    @property
    def unfinished(self):
        return [words(it.save.game) for it in UnfinishedGames(self._folders).unfinished().games]

    async def sees(self, *texts):
        await eventually(lambda: all(text in self.text for text in texts), lambda: self.text)

    async def presses(self, keys, gap=1.0):
        """All in one burst, as a slow link delivers them."""
        for key in keys.split():
            self._post(_key(key), gap)
        await self.pilot.pause()
        await self.pilot.pause()

    async def holds(self, key):
        """As a keyboard does it: once, a wait, and then again and again."""
        for gap in (1.0, 0.5, *[0.03] * 20):
            self._post(_key(key), gap)
        await self.presses("")

    async def pastes(self, text):
        self._post(events.Paste(text), 1.0)
        await self.presses("")

    async def clicks(self, text, times=1, gap=1.0, from_column=0):
        await self.sees(text)
        y, line = next((y, it) for y, it in enumerate(self.lines) if text in it[from_column:])
        await self._click(line.index(text, from_column), y, times, gap)

    async def clicks_point(self, name, times=1, gap=1.0):
        await self._click(*self._region(name).offset, times, gap)

    async def resizes(self, columns, rows):
        await self.pilot.resize_terminal(columns, rows)
        await self.presses("")

    def looks_at(self, name):
        """The glyphs of a point, and its colours."""
        region = self._region(name)
        strips = self.app.screen._compositor.render_strips()[region.y : region.bottom]
        segments = [segment for strip in strips for segment in strip.crop(region.x, region.right)]
        colours = {it.name for s in segments for it in (s.style.color, s.style.bgcolor)}
        return "".join(segment.text for segment in segments), colours

    def _region(self, name):
        board = self.app.screen.query_one(BoardView)
        point = self.app.table.state.game.rules.grid.find(name)
        return board.region_of(point).translate(board.region.offset)

    async def _click(self, x, y, times, gap):
        for drift in range(times):
            self._post(events.MouseDown(None, x + drift, y, 0, 0, 1, False, False, False), gap)
        await self.presses("")

    def _post(self, event, gap):
        self._now += gap
        event.time = self._now
        self.app.post_message(event)


def _key(key):
    return events.Key(_character_to_key(key), key) if len(key) == 1 else events.Key(key, None)


@asynccontextmanager
async def at_the_app(folders, game=None, settings="", size=(80, 24)):
    if settings or not folders.settings.exists():
        folders.settings.write_text(settings or "play.pace = 0\ndisplay.animation = false\n")
    async with StonehallApp(UserData(folders), game).run_test(size=size) as pilot:
        user = User(pilot, folders)
        await user.sees("Stonehall")
        yield user
