"""A user of Learn, with made-up lessons and puzzles, and a clock that a test moves."""

from datetime import UTC, datetime, timedelta
from functools import cache

from core.coach.theme import Theme
from core.game.game import Ending
from core.game.setup import Seat
from core.learn import lessons, service
from core.learn.attempt import Result
from core.learn.exercise import Goal, Ruling
from core.learn.puzzle import Puzzle, Step
from core.learn.puzzle_file import PuzzleSet, write_puzzles
from core.players.engine_client import EngineClient
from core.storage.autosave import Autosave
from core.storage.save import Save
from core.storage.settings.file import load_settings
from core.strategies.analysis import Line
from core.study.review import Comparison, Finding, Review
from tests.games import REVERSI, game_of, move

SOLVED, HELPED, FAILED = Result.SOLVED, Result.HELPED, Result.FAILED
THEMES = (Theme.CORNERS, Theme.MOBILITY, Theme.PARITY)
LESSON_THEMES = ("rules", "corners", "stability", "mobility", "parity")
TASK = """
[[task]]
id = "{id}"
board = "--------/--------/--------/---OX---/---XO---/--------/--------/--------"
to_move = "X"
say = "Play f5."
lines."f5!" = "Yes."
"""


@cache
def made_up_puzzles(game, count=120):
    """Return puzzles `p0`, `p1` and so on, rated from 400 in steps of 15. Each is solved by f5."""
    wrong = {move(name): Ruling(is_right=False) for name in ("d3", "c4", "e6")}
    step = Step({move("f5"): Ruling(is_right=True, is_last=True), **wrong}, {})
    puzzles = [
        Puzzle(f"p{n}", REVERSI, REVERSI.start, Goal.WIN, THEMES[n % 3], 400 + 15 * n, step)
        for n in range(count if game == "reversi" else 0)
    ]
    return PuzzleSet(game, write_puzzles(puzzles))


class Pupil:
    """One user. Each use of `learn_service` starts the program anew, a second later."""

    def __init__(self, folders, monkeypatch):
        self.folders, self._monkeypatch = folders, monkeypatch
        self.engine_client = EngineClient(folders.logs)
        self.now = datetime(2026, 3, 10, 12)
        shipped = folders.data.with_name("shipped")
        (shipped / "reversi").mkdir(parents=True)
        for number, theme in enumerate(LESSON_THEMES):
            heading = f'title = "On {theme}"\ntheme = "{theme}"\ngames = ["reversi"]\n'
            tasks = "".join(TASK.format(id=task) for task in "abc")
            (shipped / "reversi" / f"{number}-{theme}.toml").write_text(heading + tasks)
        monkeypatch.setattr(lessons, "SHIPPED_FOLDER", shipped)
        self.ship_puzzles(120)

    def ship_puzzles(self, count):
        self._monkeypatch.setattr(service, "puzzles_of", lambda game: made_up_puzzles(game, count))

    def clock(self):
        self.now += timedelta(seconds=1)
        return self.now

    def wait(self, **span):
        self.now += timedelta(**span)

    @property
    def learn_service(self):
        settings = load_settings(self.folders.settings)
        return service.LearnService(self.folders, settings, self.engine_client, "en", self.clock)

    @property
    def overview(self):
        return self.learn_service.overview("reversi")

    def finish_lesson(self, lesson_id):
        training = self.learn_service.lesson("reversi", lesson_id)
        for task in iter(training.next_exercise, None):
            training.finish(task)

    def play(self, opponent="level-1", won=True):
        game = game_of("f5 d6", white=opponent).end(Seat(won), Ending.RESIGN)
        Autosave(self.folders).record(Save(game, played_at=self.clock().astimezone(UTC)))
        return game


def answer(training, *results):
    """Give the next exercises these results, and return them."""
    exercises = []
    for result in results:
        exercises.append(training.next_exercise())
        training.record(exercises[-1], result)
    return exercises


def reviewed(moves, losses):
    """Return a complete review in which the moves at these indexes lose so many discs."""
    game, findings, comparisons = game_of(moves), {}, {}
    for at, loss in losses.items():
        played, better = game.history[at].action, _other_move(game, at)
        findings[at] = Finding(Line((better,), 0, 9), 1)
        findings[at + 1] = Finding(Line((_other_move(game, at + 1),), loss, 9), 1)
        comparisons[at] = Comparison(Line((played,), -loss, 9), findings[at].best, 1)
    return Review(game, findings, 1.0, comparisons)


def _other_move(game, at):
    return next(
        each for each in game.positions[at].legal_actions if each != game.history[at].action
    )
