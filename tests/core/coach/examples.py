"""The examples in tests/data/coach.toml: a diagram, the engine's lines, and what the coach says."""

import tomllib
from typing import NamedTuple

from core.coach.explain import explain, recommend
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.notation import read_action
from core.rules.position import Colour
from core.strategies.analysis import Line
from tests.games import DATA

COLOURS = {"X": Colour.BLACK, "O": Colour.WHITE}


class Example(NamedTuple):
    game: Game
    #: None for a hint.
    played: Line | None
    best: Line
    says: str

    @property
    def explanation(self):
        rules, position = self.game.rules, self.game.position
        if self.played:
            return explain(rules, position, self.played, self.best)
        return recommend(rules, position, self.best, None)


def line_of(rules, text):
    """Read `f5 d6 = 4`, with `exact` after the value if that is proved."""
    moves, value = text.split(" = ")
    actions = tuple(read_action(rules.grid, word) for word in moves.split())
    is_chance = rules.name != "reversi"
    return Line(actions, float(value.split()[0]), 12, "exact" in value, is_chance)


def example_of(game, board, to_move, best, played="", top_left="", options=None, says=""):
    rules = rules_for(game, options)
    left, top = rules.grid.find(top_left) or Point(0, 0)
    stones = {
        Point(column, row): COLOURS[mark]
        for row, marks in enumerate(board.strip().splitlines(), top)
        for column, mark in enumerate(marks.split(), left)
        if mark in COLOURS
    }
    start = rules.arrange(stones, COLOURS[to_move])
    played = line_of(rules, played) if played else None
    return Example(
        Game.replay(Setup(rules, start, (PERSON, PERSON), 0)), played, line_of(rules, best), says
    )


#: By the code of its reason.
EXAMPLES = {
    code: example_of(**fields)
    for code, fields in tomllib.loads((DATA / "coach.toml").read_text()).items()
}
