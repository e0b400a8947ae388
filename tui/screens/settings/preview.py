"""A board with every kind of mark, on which the settings show their effect."""

from textual.timer import Timer

from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.rules.games import rules_for
from core.table.events import TableState
from tui.preferences import Preferences
from tui.screens.board.marks import add_live_marks
from tui.widgets.board.cells import cells_of
from tui.widgets.board.flip_animation import FlipAnimation
from tui.widgets.board.view import BoardView

_GAME, _MOVES = "reversi", "f5 d6 c3 d3 c4 f4 f6 f3 e6 e7"
_REPLAYED = 3  # Moves.
_SHORTEST_PACE = 0.05


class SettingsPreview(BoardView):
    def __init__(self, preferences: Preferences) -> None:
        rules = rules_for(_GAME)
        self._game = Game.from_moves(Setup(rules, rules.start, (PERSON, PERSON), 0), _MOVES)
        super().__init__(rules, cells_of(self._game))
        self._preferences = preferences
        self._moves_to_come = 0
        self._next_move: Timer | None = None
        self._flip_animation = FlipAnimation(self, self.paint)

    def paint(self) -> None:
        game = self._game.rewound_to(len(self._game.history) - self._moves_to_come)
        markers = self._preferences.settings.switch("display.markers")
        cells = self._flip_animation.apply_to(cells_of(game, markers=markers))
        legal = game.position.legal_points
        add_live_marks(cells, TableState(game, markers, examining=legal[0]), legal[-1], None)
        self.show(game.rules, cells)

    def replay(self, moves_to_come: int = _REPLAYED) -> None:
        """Play the last moves again, to show the pace and the animation."""
        if self._next_move:
            self._next_move.stop()
        self._moves_to_come = moves_to_come
        self._flip_animation.stop()
        if moves_to_come < _REPLAYED and self._preferences.animation:
            self._flip_animation.start()
        if moves_to_come:
            pace = max(self._preferences.settings.seconds("play.pace"), _SHORTEST_PACE)
            self._next_move = self.set_timer(pace, lambda: self.replay(moves_to_come - 1))
        self.paint()
