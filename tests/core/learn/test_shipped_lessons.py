"""The lessons that come with Stonehall. test_row_lessons.py proves those of Gomoku and Renju."""

import re
import tomllib

import pytest

from core.coach.theme import Theme
from core.learn.attempt import Attempt, AttemptStage, Result
from core.learn.lesson_check import doubts_about
from core.learn.lessons import SHIPPED_FOLDER, lessons_of, shipped_lessons
from core.rules.games import GAMES
from core.rules.position import Colour

FILES = sorted(SHIPPED_FOLDER.glob("*/*.toml"))
LONGEST = {"en": 300, "zh": 130}
#: Progress is stored by these, so none may change.
TASK_IDS = {
    "reversi/rules": "first-move whole-line several-directions passing the-count",
    "reversi/corners": "take-it long-diagonal guard-it",
    "reversi/x-and-c-squares": "x-square c-square punish-it own-corner",
    "reversi/stable-discs": "join-the-corner along-the-edge which-corner",
    "reversi/few-discs": "only-the-end-counts flip-one resist-the-row",
    "reversi/mobility": "count-their-moves take-their-discs no-good-move",
    "reversi/quiet-moves": "flip-inside leave-the-wall many-but-quiet",
    "reversi/edges": "fight-for-the-edge wedge corner-for-corner unbalanced-edge",
    "reversi/tempo": "free-move take-it-first last-tempo",
    "reversi/parity": "odd-region follow-them-in three-and-two",
    "reversi/counting": "gain-and-loss picture-the-flips corner-can-wait four-squares",
    "tictactoe/forks": "three-in-a-row block block-and-fork find-the-fork prepare-the-fork",
    "tictactoe/never-losing": "answer-a-corner answer-the-centre take-the-crossing "
    "opposite-corners",
}


def tasks_of(game, language="en"):
    return [task for lesson in lessons_of(game, language).lessons for task in lesson.exercises]


def texts_in(path):
    """Yield each text of a file as it is written, which should be a table of languages."""
    lesson = tomllib.loads(path.read_text("utf-8"))
    yield lesson["title"]
    for task in lesson["task"]:
        yield from (task[key] for key in ("say", "hint", "otherwise") if key in task)
        for line in filter(None, task["lines"].values()):
            if isinstance(line, str) or line.keys() & LONGEST.keys():
                yield line
            if isinstance(line, dict) and "otherwise" in line:
                yield line["otherwise"]


def test_the_lessons_and_their_tasks_keep_their_ids_and_their_order():
    found = [task.id for game in ("reversi", "tictactoe") for task in tasks_of(game)]
    wanted = [f"{lesson}/{task}" for lesson, tasks in TASK_IDS.items() for task in tasks.split()]
    assert found == wanted


def test_reversi_has_a_lesson_on_each_of_its_themes():
    themes = list(Theme)[: list(Theme).index(Theme.COUNTING) + 1]
    assert [lesson.theme for lesson in lessons_of("reversi", "en").lessons] == themes


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_each_text_has_both_languages_and_fits_the_panel(path):
    for text in texts_in(path):
        assert isinstance(text, dict), text
        for language, longest in LONGEST.items():
            assert 0 < len(text[language]) <= longest, text
        assert re.search("[\u4e00-\u9fff]", text["zh"]), text
        assert not re.search("[“”…—·]", text["zh"]), text


@pytest.mark.parametrize("game", GAMES)
def test_each_lesson_has_three_to_six_tasks_that_its_last_hints_play_to_the_end(game):
    for lesson in (each for each in shipped_lessons("zh") if each.game == game):
        assert 3 <= len(lesson.exercises) <= 6, lesson.id
        for task in lesson.exercises:
            attempt = Attempt.at(task)
            while attempt.stage is AttemptStage.ASKING:
                attempt = attempt.tried(attempt.right_move)
            assert attempt.result is Result.SOLVED and attempt.remark.text, task.id


@pytest.mark.parametrize("game", ["reversi", "tictactoe"])
def test_the_engine_confirms_the_right_moves_and_finds_no_other_as_good(game, engine):
    doubts = [f"{task.id}: {doubt}" for task in tasks_of(game) for doubt in doubts_about(task)]
    assert doubts == []


@pytest.mark.parametrize("game", ["reversi", "tictactoe"])
def test_every_legal_move_gets_a_word_from_the_teacher(game):
    for task in tasks_of(game):
        for node, position in task.judge.questions:
            asked = task.judge.tree.game_at(node)
            for action in position.legal_actions:
                assert task.judge.known_ruling(asked, action).remark.text, (task.id, action)


@pytest.mark.parametrize(
    ("language", "score"), [("en", r"(\d+) to (\d+)"), ("zh", r"(\d+) 比 (\d+)")]
)
def test_a_final_score_in_a_comment_is_that_of_its_line(language, score):
    checked = 0
    for task in tasks_of("reversi", language):
        for node in task.judge.tree.root.walk():
            stated = re.search(score, node.comment)
            if stated and node.parent:
                position = task.judge.tree.position_at(node)
                assert position.outcome, task.id
                assert [position.score(side) for side in Colour] == [*map(int, stated.groups())]
                checked += 1
    assert checked >= 20
