"""The shipped puzzles of Gomoku and Renju, and a sample of them proved by a plain search."""

from collections import Counter
from functools import cache
from itertools import chain
from random import Random

import pytest

from core.coach.theme import Theme
from core.learn.exercise import Failure, Goal
from core.learn.puzzle_set import path_of, puzzles_of
from core.rules.actions import Action
from core.rules.games import rules_for
from core.rules.grid import Point
from core.rules.position import Colour
from core.rules.symmetry import position_key

GAMES = "gomoku", "renju"
ROW_THEMES = [
    Theme.FOURS_AND_THREES,
    Theme.BLOCKING,
    Theme.FOUR_THREE,
    Theme.DOUBLE_THREATS,
    Theme.WIN_BY_FOURS,
    Theme.WIN_BY_THREATS,
]
THEMES = {"gomoku": ROW_THEMES, "renju": [*ROW_THEMES, Theme.FOULS, Theme.FOUL_TRAPS]}
ROW_GOALS = [Goal.WIN_BY_FOURS, Goal.WIN_BY_THREATS, Goal.DEFEND]
GOALS = {"gomoku": ROW_GOALS, "renju": [*ROW_GOALS, Goal.FORCE_FOUL]}
#: Each run of five points, with the two points beyond its ends.
RUNS = [
    (
        frozenset(Point(x + n * dx, y + n * dy) for n in range(5)),
        {Point(x - dx, y - dy), Point(x + 5 * dx, y + 5 * dy)},
    )
    for x in range(15)
    for y in range(15)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1))
    if 0 <= x + 4 * dx < 15 and 0 <= y + 4 * dy < 15
]
UNLIMITED = 99


@cache
def runs_through(point):
    """Return the indexes in `RUNS` of those that have this point."""
    return [index for index, (run, _beyond) in enumerate(RUNS) if point in run]


@cache
def all_of(game):
    return list(puzzles_of(game))


def sample(game, goal, count, most_moves=None):
    suitable = [
        puzzle
        for puzzle in all_of(game)
        if puzzle.goal is goal and (not most_moves or is_short(puzzle.solution, most_moves))
    ]
    return Random(17).sample(suitable, count)


def is_short(step, moves):
    """Return whether no stored line, right or wrong, has more than so many moves of a side."""
    return all(len(ruling.replies) < 2 * moves for ruling in step.rulings.values()) and all(
        is_short(later, moves - 1) for later in step.next_steps.values()
    )


def turns_of(puzzle):
    """Yield each of the solver's turns once: its position and its step."""
    waiting, seen = [(puzzle.start, puzzle.solution)], set()
    while waiting:
        position, step = waiting.pop()
        if position.board.cells not in seen:
            seen.add(position.board.cells)
            yield position, step
            for action, later in step.next_steps.items():
                waiting.append((after(position, action, *step.rulings[action].replies), later))


def after(position, *actions):
    for action in actions:
        position = position.play(action)
    return position


class PlainSearch:
    """Wins by the definitions in docs/puzzles.md. It shares only the fouls with the generator."""

    def __init__(self, position, *, threes=False, fouls=True):
        self.position, self.threes, self.fouls = position, threes, fouls
        self.attacker, self.defender = position.turn, position.turn.opponent
        self.gaps, self.wins = cache(self.gaps), cache(self.wins)

    def stones(self, position):
        stones = position.board.stones
        attacking = frozenset(point for point in stones if stones[point] is self.attacker)
        return attacking, frozenset(stones) - attacking

    def gaps(self, own, other, colour):
        """Return the empty points of each live run, by how many they are."""
        found = {1: [], 2: [], 3: []}
        stones_in = Counter(chain.from_iterable(map(runs_through, own)))
        for run, beyond in (RUNS[index] for index, count in stones_in.items() if count > 1):
            if run.isdisjoint(other):
                is_overline = colour in self.position.variant.exact and beyond & own
                if len(run - own) in found and not is_overline:
                    found[len(run - own)].append((run - own, run))
        return found

    def points(self, own, other, colour, lacking):
        return {point for gaps, _ in self.gaps(own, other, colour)[lacking] for point in gaps}

    def is_legal(self, point, own, other, colour):
        if not (self.fouls and self.position.variant.fouls and colour is Colour.BLACK):
            return True
        board = self.position.board
        for stone in (own | other).difference(board.stones):
            board = board.with_stone(stone, Colour.BLACK if stone in own else Colour.WHITE)
        return not self.position.variant.foul(board, point, colour)

    def open_fours(self, own, other):
        """Return for each open four that the attacker may make its point and its two ends."""
        runs = self.gaps(own, other, self.attacker)[2]
        return [
            gaps | other_gaps
            for gaps, run in runs
            for other_gaps, other_run in runs
            if len(run & other_run) == 4
            and len(gaps & other_gaps) == 1
            and self.is_legal(*gaps & other_gaps, own, other, self.attacker)
        ]

    def winning_moves(self, own, other, moves):
        candidates = self.points(own, other, self.attacker, 2)
        if self.threes:
            candidates |= self.points(own, other, self.attacker, 3)
        for point in sorted(self.points(other, own, self.defender, 1) or candidates):
            is_legal = self.is_legal(point, own, other, self.attacker)
            if is_legal and self.loses(own | {point}, other, moves - 1):
                yield point

    def wins(self, own, other, moves):
        if self.points(own, other, self.attacker, 1):
            return moves > 0
        return moves > 1 and any(self.winning_moves(own, other, moves))

    def defences(self, own, other):
        """Return the defender's moves that do not lose at once, or None if nothing threatens."""
        tries = self.points(own, other, self.attacker, 1)
        threats = self.open_fours(own, other) if self.threes and not tries else []
        if self.points(other, own, self.defender, 1) or not (tries or threats):
            return None
        if threats:
            tries = frozenset.intersection(*threats) | self.points(other, own, self.defender, 2)
        return [point for point in tries if self.is_legal(point, other, own, self.defender)]

    def loses(self, own, other, moves):
        if moves < 2 and not self.points(own, other, self.attacker, 1):
            return False
        defences = self.defences(own, other)
        return defences is not None and all(self.wins(own, other | {p}, moves) for p in defences)

    def length(self, own, other):
        return next(moves for moves in range(1, UNLIMITED) if self.wins(own, other, moves))


@pytest.mark.parametrize("game", GAMES)
def test_there_are_enough_of_each_goal_theme_and_difficulty(game):
    entries = puzzles_of(game).entries
    goals, themes = Counter(each.goal for each in entries), Counter(each.theme for each in entries)
    assert len(entries) >= 500
    assert set(goals) == set(GOALS[game]) and min(goals.values()) >= 60
    assert set(themes) == set(THEMES[game]) and min(themes.values()) >= 25
    assert sum(each.rating < 700 for each in entries) >= 60
    assert entries[-1].rating >= 2100
    assert path_of(game).stat().st_size <= 270_000


@pytest.mark.parametrize("game", GAMES)
def test_no_two_are_alike_and_all_have_the_default_rules(game):
    rules, puzzles = rules_for(game), all_of(game)
    assert len({position_key(rules.grid, puzzle.start).text for puzzle in puzzles}) == len(puzzles)
    assert all(puzzle.rules == rules for puzzle in puzzles)


@pytest.mark.parametrize("game", GAMES)
def test_every_line_is_legal_and_each_win_or_loss_ends_with_a_five(game):
    for puzzle in all_of(game):
        solver = puzzle.start.to_move
        for position, step in turns_of(puzzle):
            assert position.to_move is solver
            for action, ruling in step.rulings.items():
                outcome = after(position, action, *ruling.replies).outcome
                winner = solver.opponent if ruling.failure is Failure.LOSES else None
                if ruling.is_last and puzzle.goal is not Goal.DEFEND:
                    winner = solver
                assert (outcome and outcome.winner) is winner, puzzle.id


@pytest.mark.parametrize("game", GAMES)
def test_every_four_that_wins_is_accepted_at_every_step_and_the_quickest_is_first(game):
    for puzzle in sample(game, Goal.WIN_BY_FOURS, 12):
        search = PlainSearch(puzzle.start)
        for position, step in turns_of(puzzle):
            stones, right = search.stones(position), [move.point for move in step.right_moves]
            assert set(right) == set(search.winning_moves(*stones, UNLIMITED)), puzzle.id
            assert right[0] in search.winning_moves(*stones, search.length(*stones)), puzzle.id


def test_a_foul_is_forced_where_fours_would_not_win_without_one():
    for puzzle in sample("renju", Goal.FORCE_FOUL, 12):
        search = PlainSearch(puzzle.start)
        assert puzzle.start.to_move is Colour.WHITE
        for position, step in turns_of(puzzle):
            wins = search.winning_moves(*search.stones(position), UNLIMITED)
            assert {move.point for move in step.right_moves} == set(wins), puzzle.id
        without_fouls = PlainSearch(puzzle.start, fouls=False)
        assert not without_fouls.wins(*search.stones(puzzle.start), UNLIMITED), puzzle.id


@pytest.mark.parametrize("game", GAMES)
def test_a_win_by_threats_has_every_winning_threat_and_the_most_stubborn_defence(game):
    for puzzle in sample(game, Goal.WIN_BY_THREATS, 3, most_moves=5):
        search = PlainSearch(puzzle.start, threes=True)
        assert not PlainSearch(puzzle.start).wins(*search.stones(puzzle.start), UNLIMITED)
        for position, step in turns_of(puzzle):
            own, other = search.stones(position)
            for move in step.right_moves:
                attacked, reply = own | {move.point}, step.rulings[move].replies[0].point
                rest = search.length(attacked, other | {reply})
                assert search.loses(attacked, other, rest), puzzle.id  # No defence lasts longer.
            wins = search.winning_moves(own, other, 5)
            assert {move.point for move in step.right_moves} == set(wins), puzzle.id


@pytest.mark.parametrize("game", GAMES)
def test_the_only_defence_leaves_no_win_by_fours_and_every_other_move_is_shown_to_lose(game):
    for puzzle in sample(game, Goal.DEFEND, 2, most_moves=5):
        exercise = puzzle.as_exercise()
        (defence,) = puzzle.solution.right_moves
        held = puzzle.start.play(defence)
        search = PlainSearch(held)
        assert not search.wins(*search.stones(held), UNLIMITED), puzzle.id
        for action in set(puzzle.start.legal_actions) - {defence}:
            ruling = exercise.judge.known_ruling(exercise.new_game(), action)
            lost = puzzle.start.play(action)
            assert ruling.failure is Failure.LOSES
            assert after(lost, *ruling.replies).outcome.winner is held.turn
            by_fours, by_threats = PlainSearch(lost), PlainSearch(lost, threes=True)
            stones, moves = by_fours.stones(lost), len(ruling.replies) // 2 + 1
            assert by_fours.wins(*stones, moves) or by_threats.wins(*stones, moves), puzzle.id


@pytest.mark.parametrize("game", GAMES)
def test_what_is_said_of_a_wrong_attack_is_true(game):
    for puzzle in (*sample(game, Goal.WIN_BY_FOURS, 2), *sample(game, Goal.WIN_BY_THREATS, 2)):
        exercise, start, search = puzzle.as_exercise(), puzzle.start, PlainSearch(puzzle.start)
        own, other = search.stones(start)
        for point in set.union(*(search.points(own, other, start.turn, gaps) for gaps in (2, 3))):
            action = Action.place(point)
            if action in puzzle.solution.right_moves or action not in start.legal_actions:
                continue
            ruling = exercise.judge.known_ruling(exercise.new_game(), action)
            is_four = bool(search.points(own | {point}, other, start.turn, 1))
            is_three = bool(search.open_fours(own | {point}, other))
            outcome = after(start, action, *ruling.replies).outcome
            if outcome:
                assert (ruling.failure, outcome.winner) == (Failure.LOSES, start.turn.opponent)
            elif is_four or (is_three and puzzle.goal is Goal.WIN_BY_THREATS):
                assert ruling.failure is Failure.ATTACK_ENDS and ruling.replies
            else:
                by_fours = puzzle.goal is Goal.WIN_BY_FOURS
                assert ruling.failure is (Failure.NO_FOUR if by_fours else Failure.NO_THREAT)
