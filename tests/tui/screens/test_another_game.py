"""The screens serve a game that they have never heard of."""

from dataclasses import dataclass, replace

import pytest

from core import Action, Colour, IllegalAction, Outcome
from core.players.catalogue import LADDERS, RANDOM, Ladder
from core.rules.actions import PASS
from core.rules.games import GAMES
from core.rules.grid import Grid
from core.rules.instructions import PlayMove
from core.rules.position import Position
from core.rules.rules import Option, Rules, Surface
from tests.tui.user import at_the_app


class DigitGrid(Grid):
    name_pattern = "[1-9]"

    def name(self, point):
        return str(point.row * self.width + point.column + 1)


@dataclass(frozen=True)
class FillPosition(Position):
    grid: Grid
    stones: tuple
    to_move: Colour

    instruction = PlayMove(1)

    def stone_at(self, point):
        return dict(self.stones).get(point)

    @property
    def legal_actions(self):
        empty = [Action.place(point) for point in self.grid.points if not self.stone_at(point)]
        return (*empty, PASS) if empty else ()

    @property
    def outcome(self):
        return None if self.legal_actions else Outcome(self.to_move.opponent, "the last point")

    def play(self, action):
        if action not in self.legal_actions:
            raise IllegalAction("that point is filled")
        placed = ((action.point, self.to_move),) if action.point else ()
        return replace(self, stones=self.stones + placed, to_move=self.to_move.opponent)


class Fill(Rules):
    """It has an option, no score, points named by a digit, and a decision off the board."""

    name, title, surface = "fill", "Fill", Surface.FELT
    options = (Option("size", ("3", "2"), "3"),)

    @property
    def grid(self):
        return DigitGrid(int(self.chosen["size"]), int(self.chosen["size"]))

    @property
    def start(self):
        return self.arrange({}, Colour.BLACK)

    def arrange(self, stones, to_move):
        return FillPosition(self.grid, tuple(stones.items()), to_move)


@pytest.fixture(autouse=True)
def on_offer(monkeypatch):
    monkeypatch.setitem(GAMES, "fill", Fill)
    monkeypatch.setitem(LADDERS, "fill", Ladder("random", (RANDOM,)))


async def test_it_is_chosen_played_resumed_and_won(folders):
    async with at_the_app(folders) as user:
        await user.clicks("More options")
        assert "Size" not in user.text
        await user.clicks("Fill")
        await user.picks("size", "2x2")
        await user.picks("mode", "Two people")
        await user.clicks("Make default")
        await user.clicks("Start")
        await user.sees("Fill   Player 1 vs Player 2", "Play move 1 anywhere.")
        assert "Hint" not in user.text
        await user.presses("1 1")
        await user.sees("that point is filled")
        await user.clicks("Pass")
        await user.presses("p a s s enter")
        await user.clicks_point("4")
    assert "size = 2" in folders.settings.read_text()
    async with at_the_app(folders) as user:
        await user.sees("Resume this game?", "Fill")
        await user.presses("enter")
        assert user.moves == "1 pass pass 4"
        await user.presses("2 3")
        await user.sees("Game over: White wins", "The last point.")
