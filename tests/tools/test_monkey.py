"""A short run. `python -m tools.monkey` is the long one."""

from collections import Counter
from random import Random

import pytest

from tests.tui.scenes import SCREENS, scene
from tools import monkey
from tui.app import StonehallApp

pytestmark = pytest.mark.usefixtures("engine", "rows_engine")


@pytest.mark.parametrize("name", [*SCREENS, "hall_game", "renju_offers", "review_retry"])
async def test_no_screen_crashes(folders, name):
    visits = Counter()
    async with scene(name, folders) as user:
        first_screen = type(user.app.screen).__name__
        await monkey.Monkey(user.pilot, Random(name), visits).take_steps(50)
    assert first_screen in visits


def test_a_crash_ends_the_run(monkeypatch):
    monkeypatch.setattr(StonehallApp, "action_menu", lambda app: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        monkey.run(seed=1, steps=1000)


def test_two_guests_share_a_hall():
    visits = monkey.run(seed=2, steps=60)
    assert (visits.total(), "LobbyScreen" in visits) == (60, True)
