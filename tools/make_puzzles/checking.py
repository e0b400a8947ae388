"""What must hold for a puzzle of any game, and the figures of a set."""

from collections import Counter
from collections.abc import Iterator, Sequence

from core.game.game import Game
from core.learn.puzzle import Puzzle, Step
from core.learn.puzzle_file import puzzle_id
from core.rules.actions import IllegalAction

_BAND = 400


def steps_of(puzzle: Puzzle) -> Iterator[tuple[Game, Step]]:
    """Yield each of the solver's turns, with the game up to it. Raises `IllegalAction`."""
    waiting = [(puzzle.as_exercise().new_game(), puzzle.solution)]
    while waiting:
        game, step = waiting.pop()
        yield game, step
        for action, later in step.next_steps.items():
            line = game.play(action)
            for reply in step.rulings[action].replies:
                line = line.play(reply)
            waiting.append((line, later))


def faults_of_form(puzzle: Puzzle) -> Iterator[str]:
    """Yield what is wrong with a puzzle, as far as the rules alone can tell."""
    if puzzle.id != puzzle_id(puzzle.rules, puzzle.start):
        yield "its id is not that of its position"
    try:
        for game, step in steps_of(puzzle):
            if game.outcome or game.position.to_move is not puzzle.start.to_move:
                yield "it asks for a move when the solver has none"
            for action, ruling in step.rulings.items():
                line = game.play(action)
                for reply in ruling.replies:
                    line = line.play(reply)
    except IllegalAction as error:
        yield f"a line is illegal: {error}"


def figures(puzzles: Sequence[Puzzle]) -> Iterator[str]:
    """Yield the counts by goal, theme and rating."""
    yield f"{len(puzzles)} puzzles"
    for goal, count in Counter(puzzle.goal for puzzle in puzzles).most_common():
        yield f"goal {goal.value}: {count}"
    for theme, count in Counter(puzzle.theme for puzzle in puzzles).most_common():
        ratings = [puzzle.rating for puzzle in puzzles if puzzle.theme is theme]
        yield f"theme {theme.value}: {count}, rated {min(ratings)} to {max(ratings)}"
    for band, count in sorted(Counter(puzzle.rating // _BAND for puzzle in puzzles).items()):
        yield f"rated from {band * _BAND}: {count}"
