"""Makes the puzzles of Gomoku and Renju, from games between the levels."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from core.coach.theme import Theme
from core.game.game import Game
from core.game.setup import PERSON, Setup
from core.learn.exercise import Goal
from core.learn.puzzle import Puzzle, Step
from core.learn.puzzle_file import puzzle_id
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.notation import read_position, write_position
from core.rules.position import Position
from core.strategies.forced_win import WinBy
from core.strategies.k_in_a_row.fours import OutOfNodes
from core.strategies.k_in_a_row.pattern import pattern
from core.strategies.strategy import Strategy
from tools.make_puzzles.difficulty import EASIEST, level, play_turn, rate, solves
from tools.make_puzzles.maker import Maker
from tools.make_puzzles.rows.attack import AttackSolver, Unsuitable, check_threats_briefly
from tools.make_puzzles.rows.defence import solve_defence
from tools.make_puzzles.rows.engine import opinion
from tools.make_puzzles.rows.kinds import QUOTAS, Kind, kind_of, length_of, wanted_kinds
from tools.make_puzzles.rows.node import Node
from tools.make_puzzles.rows.search import AttackSearch
from tools.make_puzzles.rows.themes import theme_of_attack, theme_of_defence

_PLAYING_LEVELS = 4, 5, 5, 6, 7
#: After the first stone, so many go at random within so many points of the centre.
_RANDOM_STONES, _RANDOM_REACH = 3, 4
_FEWEST_STONES, _MOST_STONES = 7, 80
_MOST_NODES = {WinBy.FOURS: 1_500, WinBy.THREATS: 3_000}
_DEPTH_OF_A_GLANCE = 4
#: An opening is even if Black's chance is no further than this from a half.
_EVEN_ENOUGH = 0.15
_TRIES_OF_A_LEVEL = 4
_POINTS_A_STONE, _POINTS_A_MOVE = 8, 60
#: An open four is rated higher only where the levels prefer a slower win, which misleads.
_HIGHEST_FIRST_DAY_RATING = 650
#: Of these themes, a puzzle that `pattern` solves is mostly passed over.
_HARDER_THEMES = Theme.BLOCKING, Theme.WIN_BY_FOURS
_SHARE_OF_OBVIOUS_KEPT = 0.25


class RowsMaker(Maker):
    def __init__(self, game: str, count: int) -> None:
        super().__init__(game, count)
        self._rules = rules_for(game)
        #: Why positions made no puzzle.
        self.rejections: Counter[str] = Counter()

    def puzzles_from(self, random: Random, kept: Sequence[Puzzle]) -> Iterator[Puzzle]:
        positions = list(self._play_game(random).positions[_FEWEST_STONES:-1])
        random.shuffle(positions)
        wanted, used = wanted_kinds(self.game, self.count, kept), 0
        for position in positions:
            try:
                goal, theme, solution, points = self._solve(position, wanted, used)
            except Unsuitable as reason:
                self.rejections[str(reason)] += 1
                continue
            # As the file gives it back, without the name of its opening.
            start = read_position(self._rules, write_position(self._rules.grid, position))
            id = puzzle_id(self._rules, start)
            is_obvious = theme in _HARDER_THEMES and self._solves(pattern, start, solution)
            if is_obvious and Random(id).random() > _SHARE_OF_OBVIOUS_KEPT:
                continue
            rating = rate(self._rules, start, solution, _TRIES_OF_A_LEVEL)
            if theme is Theme.FOURS_AND_THREES and rating > _HIGHEST_FIRST_DAY_RATING:
                continue
            rating = max(rating, _lowest_rating(start, solution))
            yield Puzzle(id, self._rules, start, goal, theme, rating, solution)
            wanted, used = wanted_kinds(self.game, self.count, kept), used | points

    def faults(self, puzzle: Puzzle) -> Iterator[str]:
        try:
            goal, theme, solution, _ = self._solve(puzzle.start, set(QUOTAS), 0)
        except Unsuitable as reason:
            yield str(reason)
            return
        if (goal, theme) != (puzzle.goal, puzzle.theme):
            yield f"its goal is {goal.value}, and its theme {theme.value}"
        if solution != puzzle.solution:
            yield "its solution is another"

    def figures(self, puzzles: Sequence[Puzzle]) -> Iterator[str]:
        for goal in dict.fromkeys(puzzle.goal for puzzle in puzzles):
            these = [puzzle for puzzle in puzzles if puzzle.goal is goal]
            first_moves = sum(map(self._first_move_of_pattern_fails, these))
            failures = sum(not self._solves(pattern, each.start, each.solution) for each in these)
            yield (
                f"goal {goal.value}: of {len(these)}, `pattern` fails {failures}, "
                f"{first_moves} of them at the first move"
            )

    def _first_move_of_pattern_fails(self, puzzle: Puzzle) -> bool:
        game = play_turn(pattern, self._game_from(puzzle.start))
        return game.history[0].action not in puzzle.solution.right_moves

    def _solves(self, strategy: Strategy, start: Position, solution: Step) -> bool:
        return solves(strategy, self._game_from(start), solution)

    def _game_from(self, start: Position, seed: int = 0) -> Game:
        return Game.replay(Setup(self._rules, start, (PERSON, PERSON), seed))

    def _play_game(self, random: Random) -> Game:
        game = self._even_opening(random)
        players = [level(self.game, random.choice(_PLAYING_LEVELS)) for _ in range(2)]
        while not game.outcome and len(game.history) <= _MOST_STONES:
            game = play_turn(players[len(game.history) % 2], game)
        return game

    def _even_opening(self, random: Random) -> Game:
        grid = self._rules.grid
        near = [
            point
            for point in grid.points
            if 0 < max(abs(a - b) for a, b in zip(point, grid.centre, strict=True)) <= _RANDOM_REACH
        ]
        while True:
            game = self._game_from(self._rules.start, random.getrandbits(32))
            for point in (grid.centre, *random.sample(near, _RANDOM_STONES)):
                game = game.play(Action.place(point))
            glance = opinion(game.position, depth=2)
            if glance and abs(glance.chance - 0.5) <= _EVEN_ENOUGH:
                return game

    def _solve(
        self, start: Position, wanted: set[Kind], used: int
    ) -> tuple[Goal, Theme, Step, int]:
        """Return a puzzle's goal, theme and solution, and the points of its combination.

        Raises `Unsuitable`, also if its kind is not wanted, or if it shares a point with `used`.
        """
        node = Node.of(start)
        wanted = {kind for kind in wanted if node.stone_count <= QUOTAS[kind].most_stones}
        try:
            goal, search = _find_goal(start, node, {kind.goal for kind in wanted})
            if goal is Goal.DEFEND:
                line, theme = search.main_line(node.passed()), theme_of_defence(node)
            else:
                line, theme = search.main_line(node), theme_of_attack(node, goal, search)
        except OutOfNodes:
            raise Unsuitable("the search does not end") from None
        if kind_of(theme, goal, length=len(line) // 2 + 1) not in wanted:
            raise Unsuitable("the set needs no more of its kind")
        if sum(line) & used:
            raise Unsuitable("another puzzle has its combination")
        solution = (
            solve_defence(start) if goal is Goal.DEFEND else AttackSolver(start, search).solve()
        )
        return goal, theme, solution, sum(line)


def _find_goal(start: Position, node: Node, wanted: set[Goal]) -> tuple[Goal, AttackSearch]:
    """Return the goal that a position has, and the search that found the win to make or stop."""
    if node.shapes.fives:
        raise Unsuitable("there is a five to make")
    has_to_block = node.opponents_shapes.fives
    by_fours = _search_by(WinBy.FOURS)
    if by_fours.length(node):
        if has_to_block:
            raise Unsuitable("the first move is forced")
        needs_foul = node.variant.fouls and not _search_by(WinBy.FOURS).length(node.without_fouls())
        return Goal.FORCE_FOUL if needs_foul else Goal.WIN_BY_FOURS, by_fours
    if Goal.WIN_BY_THREATS in wanted and node.shapes.open_threes and not has_to_block:
        glance = opinion(start, _DEPTH_OF_A_GLANCE)
        if glance and glance.chance == 1:
            check_threats_briefly(start)
            by_threats = _search_by(WinBy.THREATS)
            if not by_threats.length(node):
                raise Unsuitable("the win needs a quiet move")
            return Goal.WIN_BY_THREATS, by_threats
    opponents = _search_by(WinBy.FOURS)
    if Goal.DEFEND in wanted and opponents.length(node.passed()):
        return Goal.DEFEND, opponents
    raise Unsuitable("there is nothing to find")


def _lowest_rating(start: Position, solution: Step) -> int:
    """Return a floor for the rating. Even level 1 sees every four, however crowded the board."""
    more_stones = max(Node.of(start).stone_count - _FEWEST_STONES, 0)
    more_moves = max(length_of(solution) - 2, 0)
    return EASIEST + _POINTS_A_STONE * more_stones + _POINTS_A_MOVE * more_moves


def _search_by(by: WinBy) -> AttackSearch:
    return AttackSearch(by, _MOST_NODES[by])
