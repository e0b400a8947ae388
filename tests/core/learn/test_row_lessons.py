"""The engine confirms each step of each task of the Gomoku and Renju lessons.

A step has a goal, which is what its text asks for: a function of `tests.row_proofs` that returns
every move that does so. The right answers must be exactly those moves. So no other move is as good,
and none that does what was asked is called wrong.
"""

import pytest

from core.coach.theme import Theme
from core.learn.lesson import read_lessons
from core.learn.lesson_tree import RIGHT, line_to
from core.learn.lessons import lessons_of
from core.rules.notation import write_action
from tests.row_proofs import (
    chance,
    clear_choices,
    defences,
    double_threats,
    is_lost,
    is_won,
    open_threes,
    quickest_wins,
    value_of,
    wins,
    wins_by_fours,
)

#: By lesson and task: the goal of the pupil's first move, of the second, and so on.
GOALS = {
    "five-in-a-row": {
        "across": [quickest_wins],
        "down": [quickest_wins],
        "diagonal": [quickest_wins],
        "block": [defences],
        "win-first": [quickest_wins],
    },
    "fours-and-threes": {
        "open-four": [quickest_wins, quickest_wins],
        "split-three": [quickest_wins],
        "closed-three": [quickest_wins],
        "make-a-three": [open_threes],
        "block-a-three": [defences],
        "block-a-split-three": [defences],
    },
    "which-side-to-block": {
        "towards-the-stones": [defences],
        "in-the-gap": [defences],
        "two-jobs": [defences],
        "not-the-gap": [defences],
    },
    "four-three": {
        "where-lines-cross": [wins_by_fours, quickest_wins],
        "four-with-a-gap": [wins_by_fours, quickest_wins],
        "split-shapes": [wins_by_fours, quickest_wins],
        "the-three-must-be-open": [wins_by_fours, quickest_wins],
    },
    "double-threats": {
        "double-three": [double_threats, quickest_wins],
        "two-split-threes": [double_threats],
        "double-four": [quickest_wins],
        "on-one-line": [quickest_wins],
    },
    "seeing-it-coming": {
        "a-four-three": [defences],
        "a-double-three": [defences],
        "the-only-point": [defences],
        "two-moves-away": [defences],
    },
    "wins-by-fours": {
        "two-fours": [wins_by_fours, wins_by_fours],
        "same-line-twice": [wins_by_fours, wins_by_fours],
        "three-fours": [wins_by_fours, wins_by_fours, wins_by_fours],
        "far-from-the-fight": [wins_by_fours, wins_by_fours, wins_by_fours],
    },
    "keeping-the-initiative": {
        "faster-than-a-three": [wins_by_fours, quickest_wins],
        "block-with-a-four": [wins_by_fours, wins_by_fours],
        "two-threes-one-four": [defences, defences],
        "beware-the-counter-four": [wins_by_fours, quickest_wins],
    },
    "wins-by-threats": {
        "three-then-double-three": [wins, double_threats],
        "three-then-four-three": [wins, double_threats],
        "two-threes-first": [wins, quickest_wins, double_threats],
        "from-four-stones": [wins, quickest_wins, double_threats],
    },
    "quiet-moves": {
        "two-four-threes": [wins, double_threats],
        "two-kinds": [wins, double_threats],
        "on-your-own": [wins, double_threats],
    },
    "exactly-five": {
        "six-is-too-many": [quickest_wins],
        "a-false-threat": [quickest_wins],
        "the-right-end": [quickest_wins],
        "the-end-that-counts": [defences],
    },
    "fouls": {
        "overline": [quickest_wins],
        "double-three": [quickest_wins],
        "four-three-is-allowed": [wins_by_fours, quickest_wins],
        "double-four": [wins_by_fours, quickest_wins],
        "five-comes-first": [quickest_wins],
    },
    "foul-traps": {
        "on-a-double-three": [wins_by_fours],
        "on-an-overline": [wins_by_fours],
        "walk-to-the-foul": [wins_by_fours, wins_by_fours],
        "make-the-foul": [wins_by_fours, wins_by_fours],
    },
    "swapping": {
        "take-the-better-side": [clear_choices],
        "the-edge-is-weak": [clear_choices],
        "swap2": [clear_choices],
        "the-last-choice": [clear_choices],
    },
    "renju-openings": {
        "a-strong-opening": [clear_choices],
        "a-weak-opening": [clear_choices],
        "two-fifth-moves": [clear_choices],
        "longer-is-not-stronger": [clear_choices],
    },
}
ATTACKS = (quickest_wins, double_threats, wins_by_fours, wins)
#: A defence that is called right leaves the pupil at least this chance in 100.
LEAST_CHANCE = 20
GAMES = ("gomoku", "renju")
LESSONS = [lesson for game in GAMES for lesson in lessons_of(game, "en").lessons]


def faults_of(exercise, goals):
    """Return what the engine disputes in a task, each with its line."""
    tree, faults = exercise.judge.tree, []
    for node, position in exercise.judge.questions:
        goal = goals[len(list(node.actions())) // 2]
        listed = {answer.action for answer in node.children if answer.judgement in RIGHT}
        found = goal(position)
        for actions, fault in ((listed - found, "is not right"), (found - listed, "is as good")):
            words = sorted(write_action(tree.rules.grid, action) for action in actions)
            faults += [f"{line_to(tree, node)} {word} {fault}".strip() for word in words]
        for answer in node.children:
            check = faults_of_right_line if answer.action in listed else faults_of_wrong_line
            line = shown_line(answer, position)
            faults += [f"{line_to(tree, at)} {fault}" for at, fault in check(line, goal)]
    return faults


def shown_line(answer, position):
    """Return an answer and the moves that are played after it, each with its position."""
    line, node = [], answer
    while True:
        position = position.play(node.action)
        line.append((node, position))
        if not node.children or node.children[0].judgement:
            return line
        node = node.children[0]


def faults_of_right_line(line, goal):
    answer, after = line[0]
    if goal is defences and 100 - chance(value_of(after)) < LEAST_CHANCE:
        yield answer, "hardly defends"
    if goal not in ATTACKS:
        return
    yield from faults_of_win(line)
    if len(line) > 1:
        reply, replied = line[1]
        # A value counts the moves to the five, and one of them has now been made.
        if value_of(replied) > 1 - value_of(after):
            yield reply, "is not the most stubborn"


def faults_of_wrong_line(line, goal):
    last, end = line[-1]
    is_pupils_turn = len(line) % 2 == 0
    if goal is defences or end.outcome:
        yield from faults_of_win(line[1:])
        if not end.outcome or end.outcome.winner is not line[0][1].turn:
            yield last, "does not end in the opponent's win"
    elif is_pupils_turn and goal is wins and is_won(value_of(end)):
        yield last, "leaves a win"
    elif is_pupils_turn and goal is wins_by_fours and wins_by_fours(end):
        yield last, "leaves a win by fours"


def faults_of_win(line):
    """Yield each move of the side that begins this line after which its win is not proved."""
    for node, position in line[::2]:
        if not is_lost(value_of(position)):
            yield node, "does not win"


def name_of(lesson_or_task):
    return lesson_or_task.id.rpartition("/")[2]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: f"{lesson.game}-{name_of(lesson)}")
def test_the_engine_confirms_every_step(rows_engine, lesson):
    goals = GOALS[name_of(lesson)]
    faults = {name_of(task): faults_of(task, goals[name_of(task)]) for task in lesson.exercises}
    assert faults == {name: [] for name in goals}


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: f"{lesson.game}-{name_of(lesson)}")
def test_each_position_could_arise_in_a_game(lesson):
    for task in lesson.exercises:
        assert not task.rules.flaws_of(task.start.board.stones, task.start.turn), task.id


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_ten_lessons_and_one_on_each_of_its_themes(game):
    lessons = [lesson for lesson in LESSONS if lesson.game == game]
    themes = "rules fours-and-threes blocking four-three double-threats win-by-fours"
    themes += " win-by-threats openings"
    if game == "renju":
        themes += " fouls foul-traps"
    assert len(lessons) >= 10
    assert {lesson.theme for lesson in lessons} == set(map(Theme, themes.split()))
    assert all(3 <= len(lesson.exercises) <= 6 for lesson in lessons)


OPEN_THREE = "h8 a1 g8 a15 i8 o1"
FACING_AN_OPEN_THREE = "h8 g9 g7 h9 g10 i9"
FOUR_THREE = "h9 d8 e8 g9 f8 f7 g8 f9 h10 f11"


@pytest.mark.parametrize(
    ("moves", "goal", "lines", "fault"),
    [
        (OPEN_THREE, quickest_wins, "f8!", "j8 is as good"),
        (OPEN_THREE, quickest_wins, "f8! | j8?", "j8 is as good"),
        (OPEN_THREE, quickest_wins, "f8! | j8! | k8!", "k8 is not right"),
        (FOUR_THREE, wins_by_fours, "h8! a1", "h8 a1 is not the most stubborn"),
        (FOUR_THREE, wins_by_fours, "h8! i8 a1", "h8 i8 a1 does not win"),
        (FOUR_THREE, wins_by_fours, "h8! | a1? a2", "a1 a2 leaves a win by fours"),
        (FACING_AN_OPEN_THREE, defences, "f9! | j9! | e9!", "e9 is not right"),
        (FACING_AN_OPEN_THREE, defences, "f9! | j9! | e9? a1", "e9 a1 does not win"),
    ],
)
def test_a_bad_task_is_found_out(rows_engine, tmp_path, moves, goal, lines, fault):
    path = tmp_path / "bad.toml"
    path.write_text(
        f'title = "Bad"\ngames = ["gomoku"]\n[[task]]\nmoves = "{moves}"\nsay = "Play."\n'
        f'lines."{lines}" = ""\n'
    )
    [lesson] = read_lessons(path, "bad", "en")
    assert fault in faults_of(lesson.exercises[0], [goal])
