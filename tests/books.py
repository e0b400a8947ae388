"""A small opening book for tests, so that none depends on what the real one holds."""

from core.book.book import Book
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.rules.notation import read_action
from core.strategies.analysis import Line


class SmallBook:
    """Knows the positions after these transcripts, each with its lines' values, best first."""

    def __init__(self, game, positions, start=""):
        rules = rules_for(game, {} if game == "reversi" else {"opening": "free"})
        self._grid, self._lines = rules.grid, {}
        self._start = self._actions(start)
        setup = Setup(rules, rules.start, (PERSON, PERSON), 0)
        for moves, values in positions.items():
            self._lines[self._key(Game.from_moves(setup, moves).position)] = tuple(
                Line(self._actions(line), value, 20, is_chance=game != "reversi")
                for line, value in values.items()
            )

    def install(self, monkeypatch):
        """Have every real book answer as this one does."""
        for name in ("lines", "choose", "balanced_opening", "balanced_openings"):
            monkeypatch.setattr(Book, name, getattr(self, name))

    def lines(self, position):
        return self._lines.get(self._key(position), ())

    def choose(self, position, random):
        lines = self.lines(position)
        nearly_best = [line for line in lines if line.value >= lines[0].value - 1]
        return random.choice(nearly_best) if lines else None

    def balanced_openings(self, random, count):
        return [self.balanced_opening(random)] * count

    def balanced_opening(self, random):
        return self._start

    def _actions(self, words):
        return tuple(read_action(self._grid, word) for word in words.split())

    def _key(self, position):
        return tuple(map(position.stone_at, self._grid.points)), position.next_stone
