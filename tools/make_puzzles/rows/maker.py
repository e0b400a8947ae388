"""Makes the puzzles of Gomoku and Renju, from games between the levels."""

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
from core.strategies.strategy import Turn
from tools.make_puzzles.difficulty import EASIEST, rate, solves
from tools.make_puzzles.maker import Maker
from tools.make_puzzles.rows.attack import AttackSolver, Unsuitable, check_threats_briefly
from tools.make_puzzles.rows.compiled_search import CompiledThreatSearch
from tools.make_puzzles.rows.defence import likely_defence, solve_defence
from tools.make_puzzles.rows.engine import finds_win, opinion
from tools.make_puzzles.rows.games import FEWEST_STONES, positions_of_a_game
from tools.make_puzzles.rows.kinds import QUOTAS, Kind, kind_of, length_of, wanted_kinds
from tools.make_puzzles.rows.node import Node
from tools.make_puzzles.rows.search import AttackSearch
from tools.make_puzzles.rows.themes import theme_of_attack, theme_of_defence

_NODES_FOR_FOURS, _NODES_FOR_THREATS = 1_500, 60_000
_DEPTH_OF_A_GLANCE = 4
_NODES_OF_THE_LAST_LOOK = 2_000_000
_TRIES_OF_A_LEVEL = 4
_POINTS_A_STONE, _POINTS_A_MOVE = 8, 60
#: An open four is rated higher only where the levels prefer a slower win, which misleads.
_HIGHEST_FIRST_DAY_RATING = 650
#: Of the blocks that `pattern` finds. They are the easy end of their theme.
_SHARE_OF_OBVIOUS_KEPT = 0.3


class RowsMaker(Maker):
    def __init__(self, game: str, count: int) -> None:
        super().__init__(game, count)
        self._rules = rules_for(game)

    def puzzles_from(self, random: Random, kept: Sequence[Puzzle]) -> Iterator[Puzzle]:
        wanted, used = wanted_kinds(self.game, self.count, kept), list[int]()
        for position in positions_of_a_game(self._rules, random):
            try:
                goal, theme, solution, points = self._solve(position, wanted, used)
            except Unsuitable:
                continue
            # As the file gives it back, without the name of its opening.
            start = read_position(self._rules, write_position(self._rules.grid, position))
            rating = rate(self._rules, start, solution, _TRIES_OF_A_LEVEL)
            if theme is Theme.FOURS_AND_THREES and rating > _HIGHEST_FIRST_DAY_RATING:
                continue
            rating = max(rating, _lowest_rating(start, solution))
            id = puzzle_id(self._rules, start)
            yield Puzzle(id, self._rules, start, goal, theme, rating, solution)
            used.append(points)
            wanted = wanted_kinds(self.game, self.count, kept)

    def is_kept(self, puzzle: Puzzle) -> bool:
        right_moves = puzzle.solution.right_moves
        if puzzle.goal is Goal.DEFEND:
            return not finds_win(puzzle.start.play(right_moves[0]), _NODES_OF_THE_LAST_LOOK)
        if puzzle.goal is Goal.WIN_BY_THREATS:
            return not finds_win(puzzle.start, _NODES_OF_THE_LAST_LOOK, without=right_moves)
        return True

    def faults(self, puzzle: Puzzle) -> Iterator[str]:
        try:
            goal, theme, solution, _ = self._solve(puzzle.start, set(QUOTAS), [])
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
            first_moves = sum(
                self._move_of_pattern(each.start) not in each.solution.right_moves for each in these
            )
            failures = sum(
                not solves(pattern, self._game_from(each.start), each.solution) for each in these
            )
            yield (
                f"goal {goal.value}: of {len(these)}, `pattern` fails {failures}, "
                f"{first_moves} of them at the first move"
            )

    def _move_of_pattern(self, start: Position) -> Action:
        return pattern(Turn(self._game_from(start))).action

    def _game_from(self, start: Position) -> Game:
        return Game.replay(Setup(self._rules, start, (PERSON, PERSON), seed=0))

    def _solve(
        self, start: Position, wanted: set[Kind], used: Sequence[int]
    ) -> tuple[Goal, Theme, Step, int]:
        """Return a puzzle's goal, theme and solution, and the winner's points in its combination.

        Raises `Unsuitable`, also if its kind is not wanted, or if its combination is in `used`.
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
        points = sum(line[::2])
        if any((points & other).bit_count() >= min(2, points.bit_count()) for other in used):
            raise Unsuitable("another puzzle has its combination")
        if goal is not Goal.DEFEND:
            return goal, theme, AttackSolver(start, search).solve(), points
        defence = likely_defence(start)
        is_obvious = theme is Theme.BLOCKING and self._move_of_pattern(start) == defence
        if is_obvious and Random(puzzle_id(self._rules, start)).random() > _SHARE_OF_OBVIOUS_KEPT:
            raise Unsuitable("the block is obvious")
        return goal, theme, solve_defence(start, defence), points


def _find_goal(start: Position, node: Node, wanted: set[Goal]) -> tuple[Goal, AttackSearch]:
    """Return the goal that a position has, and the search that found the win to make or stop."""
    if node.shapes.fives:
        raise Unsuitable("there is a five to make")
    has_to_block = node.opponents_shapes.fives
    by_fours = _fours_search()
    if by_fours.length(node):
        if has_to_block:
            raise Unsuitable("the first move is forced")
        needs_foul = node.variant.fouls and not _fours_search().length(node.without_fouls())
        return Goal.FORCE_FOUL if needs_foul else Goal.WIN_BY_FOURS, by_fours
    if Goal.WIN_BY_THREATS in wanted and node.shapes.open_threes and not has_to_block:
        glance = opinion(start, _DEPTH_OF_A_GLANCE)
        if glance and glance.chance == 1:
            check_threats_briefly(start)
            by_threats = CompiledThreatSearch(_NODES_FOR_THREATS)
            if not by_threats.length(node):
                raise Unsuitable("the win needs a quiet move")
            return Goal.WIN_BY_THREATS, by_threats
    opponents = _fours_search()
    if Goal.DEFEND in wanted and opponents.length(node.passed()):
        return Goal.DEFEND, opponents
    raise Unsuitable("there is nothing to find")


def _lowest_rating(start: Position, solution: Step) -> int:
    """Return a floor for the rating. Even level 1 sees every four, however crowded the board."""
    more_stones = max(Node.of(start).stone_count - FEWEST_STONES, 0)
    more_moves = max(length_of(solution) - 2, 0)
    return EASIEST + _POINTS_A_STONE * more_stones + _POINTS_A_MOVE * more_moves


def _fours_search() -> AttackSearch:
    return AttackSearch(WinBy.FOURS, _NODES_FOR_FOURS)
