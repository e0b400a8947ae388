"""Exercises without a stored solution: one's own positions, and mistakes from one's own games."""

from collections.abc import Sequence
from dataclasses import replace

from core.game.game import Game
from core.learn.coaching import note_on_solution, note_on_wrong_move
from core.learn.exercise import Exercise, Failure, Goal, Judge, Ruling
from core.learn.puzzle_file import puzzle_id
from core.players.engine_client import AnyEngineClient, Progress
from core.rules.actions import Action
from core.rules.position import Position
from core.rules.rules import Rules
from core.strategies.analysis import EVEN, Line
from core.strategies.limits import Limits
from core.study.searcher import Searcher, known_verdict
from core.study.verdict import Verdict, share

#: How many moves are asked for, at most, where the goal is proved.
MOST_TURNS = 4
_SECONDS = 2.0
#: An ending with a score and at most so many empty squares gets the time to be solved.
_SOLVED_EMPTIES, _SOLVING_SECONDS = 24, 15.0
#: With more empty squares than this, a mistake is put right by one move, not by the whole ending.
_COUNTABLE_EMPTIES = 8
#: Of a line that is not proved, only the start can be trusted.
_MOST_ESTIMATED_REPLIES = 3


class _NoJudge(Judge):
    """The judge of an exercise that has not been prepared. Nothing may be asked of it."""

    def known_ruling(self, game: Game, action: Action) -> Ruling | None:
        raise RuntimeError("the exercise has not been prepared")

    def right_move(self, game: Game) -> Action:
        raise RuntimeError("the exercise has not been prepared")


def unprepared(rules: Rules, start: Position) -> Exercise:
    """Return a position as an exercise that can be shown, and must be prepared to be asked."""
    return Exercise(puzzle_id(rules, start), rules, start, _NoJudge())


def needs_preparing(exercise: Exercise) -> bool:
    return isinstance(exercise.judge, _NoJudge)


async def prepare(exercise: Exercise, engine_client: AnyEngineClient, limits: Limits) -> Exercise:
    """Return the exercise with the goal and the answer that the engine finds.

    `limits` gives all but the time. Raises `WorkerFailed`.
    """
    game = exercise.new_game()
    is_ending = _is_solvable_ending(game)
    limits = replace(limits, seconds=_SOLVING_SECONDS if is_ending else _SECONDS)
    analysis = await engine_client.analyse(game, limits, Progress(), 2 if is_ending else 1)
    best, rival = analysis.best, analysis.lines[-1]
    goal, searcher = _goal_of(best, rival), Searcher(engine_client, limits)
    if goal is not Goal.GOOD_MOVE:
        best = await _continued(searcher, game, best)
    return exercise._replace(
        goal=goal, judge=EngineJudge(searcher, goal, game, Verdict(best, best))
    )


def with_verdict(
    exercise: Exercise, verdict: Verdict, engine_client: AnyEngineClient, limits: Limits
) -> Exercise:
    """Return the exercise of doing better than a reviewed mistake. It needs no preparing."""
    game = exercise.new_game()
    is_too_long = not verdict.best.is_chance and _empties(game) > _COUNTABLE_EMPTIES
    goal = Goal.GOOD_MOVE if is_too_long else _goal_of(verdict.best, verdict.played)
    judge = EngineJudge(Searcher(engine_client, limits), goal, game, verdict)
    return exercise._replace(goal=goal, judge=judge, played=verdict.played.actions[0])


class EngineJudge(Judge):
    """Knows the two moves of a verdict at once, and asks the engine about any other."""

    def __init__(self, searcher: Searcher, goal: Goal, start: Game, verdict: Verdict) -> None:
        self._searcher, self._goal = searcher, goal
        self._solver = start.position.to_move
        self._earlier_move = None if verdict.played is verdict.best else verdict.played
        #: What is known of each position in which a move has been asked for.
        self._verdicts = {start.position: verdict}

    def known_ruling(self, game: Game, action: Action) -> Ruling | None:
        verdict = known_verdict(self._verdicts[game.position], action)
        return self._ruling(game, verdict) if verdict else None

    async def search_ruling(self, game: Game, action: Action) -> Ruling:
        original = self._verdicts[game.position]
        seconds = _SOLVING_SECONDS if _is_solvable_ending(game) else _SECONDS
        verdict = await self._searcher.judge(game, action, original, _nothing, seconds)
        if self._is_proved(verdict) and self._is_right(game, verdict):
            verdict = replace(
                verdict, played=await _continued(self._searcher, game, verdict.played)
            )
        return self._ruling(game, verdict)

    def right_move(self, game: Game) -> Action:
        return self._verdicts[game.position].best.actions[0]

    def _is_proved(self, verdict: Verdict) -> bool:
        return self._goal is not Goal.GOOD_MOVE and verdict.played.exact

    def _is_right(self, game: Game, verdict: Verdict) -> bool:
        if not self._is_proved(verdict):
            return verdict.is_good_enough
        played, best = verdict.played, self._verdicts[game.position].best
        if self._goal is Goal.BEST_SCORE:
            return played.value >= best.value
        return share(played) >= share(best)

    def _ruling(self, game: Game, verdict: Verdict) -> Ruling:
        """Return the ruling on the verdict's played move, and note any turn that follows it."""
        line = verdict.played
        margin = round(line.value) if line.exact and not line.is_chance else None
        games = _games_along(game, line)
        replies = tuple(_last_choice(each) for each in games[1:])
        shown = replies if line.exact else replies[:_MOST_ESTIMATED_REPLIES]
        if not self._is_right(game, verdict):
            best = self._verdicts[game.position].best
            note = note_on_wrong_move(game, line, best, best.actions[:1])
            return Ruling(False, shown, failure=self._failure(verdict), margin=margin, note=note)
        turn = self._next_turn(games) if self._is_proved(verdict) else None
        if turn is None:
            note = None if game.choices else note_on_solution(game, line, self._earlier_move)
            return Ruling(True, shown, is_last=True, margin=margin, note=note)
        plies = len(games[turn].history) - len(game.history)
        rest = replace(line, actions=line.actions[plies:], ends_in=max(line.ends_in - plies, 0))
        self._verdicts[games[turn].position] = Verdict(rest, rest)
        return Ruling(True, replies[:turn], margin=margin)

    def _next_turn(self, games: Sequence[Game]) -> int | None:
        """Return which of a line's games is the solver's next turn, if that is worth asking."""
        first = games[0]
        turns = sum(first.positions[index].to_move is self._solver for index in first.choices)
        for index, game in enumerate(games[:-1]):
            if game.position.to_move is self._solver:
                has_a_choice = len(game.position.legal_actions) > 1
                return index if has_a_choice and turns < MOST_TURNS else None
        return None

    def _failure(self, verdict: Verdict) -> Failure:
        played = verdict.played
        if not played.exact:
            return Failure.WEAKER
        if self._goal is Goal.BEST_SCORE:
            return Failure.SCORES_LESS
        if share(played) > EVEN:
            return Failure.WEAKER
        return Failure.ONLY_DRAWS if share(played) == EVEN else Failure.LOSES


def _goal_of(best: Line, rival: Line) -> Goal:
    """Return what the best move is proved to do. Where a rival does the same, the score counts."""
    if not best.exact:
        return Goal.GOOD_MOVE
    is_matched = rival is not best and rival.exact and share(rival) == share(best)
    if not best.is_chance and (best.value < 0 or (is_matched and best.value > 0)):
        return Goal.BEST_SCORE
    if share(best) < EVEN:
        return Goal.GOOD_MOVE
    return Goal.WIN if share(best) > EVEN else Goal.DRAW


def _is_solvable_ending(game: Game) -> bool:
    position = game.position
    return position.score(position.to_move) is not None and _empties(game) <= _SOLVED_EMPTIES


def _empties(game: Game) -> int:
    return sum(game.position.stone_at(point) is None for point in game.rules.grid.points)


async def _continued(searcher: Searcher, game: Game, line: Line) -> Line:
    """Return a proved line that is long enough for all turns. Some engines give only its start."""
    while len(line.actions) < 2 * MOST_TURNS:
        reached = _games_along(game, line)[-1]
        rest = None if reached.outcome else await searcher.best_in(reached, _SECONDS, _nothing)
        if not rest or not rest.exact:
            break
        made = (entry.action for entry in reached.history[len(game.history) :])
        actions = tuple(action for action in made if isinstance(action, Action))
        line = replace(line, actions=actions + rest.actions)
    return line


def _games_along(game: Game, line: Line) -> list[Game]:
    """Return the game after each move of a line. A forced pass goes with the move before it."""
    games, start = [], len(game.history)
    for index, action in enumerate(line.actions):
        if start + index == len(game.history):
            game = game.play(action)
            games.append(game)
    return games


def _last_choice(game: Game) -> Action:
    action = game.history[game.choices[-1]].action
    assert isinstance(action, Action)
    return action


def _nothing() -> None:
    """Take no notice that the engine compiles. A trainer shows only that it is at work."""
