import asyncio

import pytest

from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.settings.settings import Settings
from core.storage.slots import Slots
from core.storage.unfinished import UnfinishedGames
from core.table import autosave_writer
from core.table.events import TableState
from core.table.table import Table
from tests.games import eventually, move, words
from tui.wording.notices import word_notice


class FakeEngineClient:
    """A computer that thinks until the test tells it what to answer."""

    can_ponder = has_engines = True

    def __init__(self):
        self.asked = asyncio.Queue()

    def get_ready(self):
        pass

    async def choose(self, game, limits, progress, engines):
        self.progress, self.examining, self.limits = progress, progress.examining, limits
        answer = asyncio.get_running_loop().create_future()
        self.asked.put_nowait(answer)
        return await answer

    async def prepare(self, game, progress):
        pass

    async def question(self):
        return await asyncio.wait_for(self.asked.get(), 10)

    async def answers(self, word):
        (await self.question()).set_result(move(word))


class Room:
    def __init__(self, folders):
        self.folders, self.computer = folders, FakeEngineClient()
        self.notices, self.shown_and_saved = [], []

    def open(self, game, in_slot=False, **play):
        usual = {"pace": 0, "pass_notice": 0, "book": False}
        given = {f"play.{key}": value for key, value in (usual | play).items()}
        parts = Autosave(self.folders), Slots(self.folders), self.computer, Settings(given)
        self.table = Table(Save(game), *parts, read_engines=tuple)
        self.table.open(self._hear, in_slot=in_slot)
        return self.table

    @property
    def on_disk(self):
        return "".join(
            words(unfinished.save.game)
            for unfinished in UnfinishedGames(self.folders).listing().games
        )

    @property
    def moves(self):
        return words(self.table.state.game)

    async def reaches(self, moves):
        await eventually(lambda: self.moves == moves, lambda: self.moves)

    def _hear(self, event):
        if isinstance(event, TableState):
            self.shown_and_saved.append((words(event.game), self.on_disk))
        else:
            self.notices.append(word_notice(event).text)


@pytest.fixture
async def room(folders, monkeypatch):
    monkeypatch.setattr(autosave_writer, "WATCH_SECONDS", 0.01)
    room = Room(folders)
    yield room
    room.table.close()
