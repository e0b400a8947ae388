"""Picks Reversi's puzzles from games between the levels."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from core.coach.theme import Theme
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.learn.exercise import Goal
from core.learn.puzzle import Puzzle
from core.learn.puzzle_file import puzzle_id
from core.rules.games import rules_for
from core.rules.reversi.position import ReversiPosition
from tools.make_puzzles.difficulty import level, play_turn, rate
from tools.make_puzzles.maker import Maker
from tools.make_puzzles.reversi.obvious import Obvious, obvious_moves
from tools.make_puzzles.reversi.proof import faults_of, start_of
from tools.make_puzzles.reversi.solution import build_step, is_a_test, least_margin
from tools.make_puzzles.reversi.solver import Move, Solver
from tools.make_puzzles.reversi.themes import themes_of

RULES = rules_for("reversi")


class Group(NamedTuple):
    """The puzzles of one size."""

    empties: range
    #: Of the whole set.
    share: float
    #: The most of them that may have one theme.
    theme_share: float = 0.2
    #: By how many discs the best wrong move must fall short of the worst right one.
    least_gap: int = 2
    #: Whether an obvious move has to fail. A beginner also needs to see one work.
    needs_a_trap: bool = True


GROUPS = (
    Group(range(2, 4), 0.10, theme_share=0.3, least_gap=6, needs_a_trap=False),
    Group(range(4, 5), 0.07, least_gap=6, needs_a_trap=False),
    Group(range(5, 7), 0.13, theme_share=0.15, least_gap=6, needs_a_trap=False),
    Group(range(7, 10), 0.18, theme_share=0.15, least_gap=4),
    Group(range(10, 14), 0.22, theme_share=0.15),
    Group(range(14, 18), 0.18, theme_share=0.17),
    Group(range(18, 21), 0.09),
    Group(range(21, 23), 0.02, theme_share=0.3),
    Group(range(23, 25), 0.01, theme_share=0.4),
)
_GOAL_SHARES = {Goal.WIN: 1.0, Goal.DRAW: 0.12, Goal.BEST_SCORE: 0.28}
_BEST_SCORE_GAP, _WORST_BEST_SCORE = 4, -6
#: From so many empty squares on, only a position that looks like a puzzle is solved.
_ESTIMATED_FROM = 15
#: So that no puzzle is a later step of another.
_PLIES_BETWEEN_PUZZLES = 8
_RANDOM_MOVES = 4


class ReversiMaker(Maker):
    def puzzles_from(self, random: Random, kept: Sequence[Puzzle]) -> Iterator[Puzzle]:
        taken: list[int] = []
        positions = close_game(random)
        random.shuffle(positions)
        for position in positions:
            is_apart = all(abs(position.empties - each) >= _PLIES_BETWEEN_PUZZLES for each in taken)
            puzzle = self._puzzle_at(position, kept) if is_apart else None
            if puzzle:
                taken.append(position.empties)
                yield puzzle

    def faults(self, puzzle: Puzzle) -> Iterator[str]:
        return faults_of(puzzle)

    def figures(self, puzzles: Sequence[Puzzle]) -> Iterator[str]:
        for group in GROUPS:
            ratings = sorted(each.rating for each in _in_group(group, puzzles))
            if ratings:
                sizes = f"{group.empties[0]} to {group.empties[-1]} empty squares"
                yield f"{sizes}: {len(ratings)}, median rating {ratings[len(ratings) // 2]}"
        failures = [
            {
                kind: action not in puzzle.solution.right_moves
                for kind, action in obvious_moves(start_of(puzzle)).items()
            }
            for puzzle in puzzles
        ]
        for kind in Obvious:
            results = [each[kind] for each in failures if kind in each]
            yield f"{kind.value} fails in {sum(results)} of {len(results)}"
        yield f"one of these fails in {sum(any(each.values()) for each in failures)}"
        alone = sum(len(puzzle.solution.right_moves) == 1 for puzzle in puzzles)
        yield f"only one first move is right in {alone}"

    def _puzzle_at(self, position: ReversiPosition, kept: Sequence[Puzzle]) -> Puzzle | None:
        group = next(group for group in GROUPS if position.empties in group.empties)
        alike, room = _in_group(group, kept), math.ceil(group.share * self.count)
        if len(alike) >= room:
            return None
        wanted = Wanted(position, group, alike, room, Counter(puzzle.theme for puzzle in kept))
        if position.empties >= _ESTIMATED_FROM:
            depth = position.empties // 2 - 2
            guesses = Solver(depth).estimates(position, depth)
            if not wanted.task([move._replace(margin=move.margin & ~1) for move in guesses]):
                return None
        solver = Solver(position.empties)
        moves = solver.moves(position)
        task = wanted.task(moves)
        if not task:
            return None
        goal, theme = task
        solution = build_step(solver, position, moves, goal)
        rating = rate(RULES, position, solution)
        return Puzzle(puzzle_id(RULES, position), RULES, position, goal, theme, rating, solution)


class Wanted:
    """Decides whether a position is a puzzle for which its group still has room."""

    def __init__(
        self,
        position: ReversiPosition,
        group: Group,
        alike: Sequence[Puzzle],
        room: int,
        theme_counts: Counter[Theme],
    ) -> None:
        self._position, self._group, self._theme_counts = position, group, theme_counts
        self._obvious = obvious_moves(position).values()
        goals, themes = Counter(each.goal for each in alike), Counter(each.theme for each in alike)
        self._goals = [goal for goal, share in _GOAL_SHARES.items() if goals[goal] < share * room]
        self._themes = [theme for theme in Theme if themes[theme] < group.theme_share * room]

    def task(self, moves: Sequence[Move]) -> tuple[Goal, Theme] | None:
        """Return the goal, and the rarest of the themes, if these margins make a puzzle."""
        for goal in self._goals:
            least = least_margin(goal, moves[0].margin)
            right = [move for move in moves if move.margin >= least]
            wrong = moves[len(right) :]
            if is_a_test(len(right), len(moves)) and self._is_worth_asking(goal, right, wrong):
                themes = themes_of(self._position, right, wrong)
                themes = [theme for theme in themes if theme in self._themes]
                return (goal, min(themes, key=self._theme_counts.__getitem__)) if themes else None
        return None

    def _is_worth_asking(self, goal: Goal, right: Sequence[Move], wrong: Sequence[Move]) -> bool:
        best, gap = right[0].margin, right[-1].margin - wrong[0].margin
        if goal is Goal.DRAW and best:
            return False
        if goal is Goal.BEST_SCORE and (gap < _BEST_SCORE_GAP or best < _WORST_BEST_SCORE):
            return False
        has_a_trap = any(move.action in self._obvious for move in wrong)
        return gap >= self._group.least_gap and (has_a_trap or not self._group.needs_a_trap)


def close_game(random: Random) -> list[ReversiPosition]:
    """Play a game, and return the positions of its ending in which there is a choice.

    A stronger level moves for the side that is behind, so that the result stays in doubt.
    """
    weak = random.randint(2, 6)
    strong = random.randint(weak + 1, 7)
    game = Game.replay(Setup(RULES, RULES.start, (PERSON, PERSON), seed=random.getrandbits(32)))
    for _ in range(_RANDOM_MOVES):
        game = game.play(random.choice(game.position.legal_actions))
    positions = []
    while not game.outcome:
        position = game.position
        assert isinstance(position, ReversiPosition)
        if position.empties < GROUPS[-1].empties.stop and len(position.legal_actions) > 1:
            positions.append(position)
        is_behind = Solver(1).estimates(position, 1)[0].margin < 0
        game = play_turn(level(RULES.name, strong if is_behind else weak), game)
    return positions


def _in_group(group: Group, puzzles: Sequence[Puzzle]) -> list[Puzzle]:
    return [puzzle for puzzle in puzzles if start_of(puzzle).empties in group.empties]
