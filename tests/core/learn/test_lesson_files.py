"""Reading a teacher's lessons, and judging moves by them."""

import re
from pathlib import Path
from random import Random

import pytest

from core.coach.theme import Theme
from core.game.tree import Shape
from core.learn import lessons
from core.learn.attempt import Attempt, AttemptStage
from core.learn.lesson_check import doubts_about
from core.rules.notation import read_action, write_action, write_position

DOCS = Path(__file__).parents[3] / "docs" / "writing-lessons.md"
EXAMPLE = re.search("```toml\n(.*?)```", DOCS.read_text("utf-8"), re.S)[1]
HEADING = 'title = "Mine"\ngames = ["{game}"]\n[[task]]\nsay = "Move."\n'
BEFORE_A_PASS = '''to_move = "black"
board = """
X - O O O O O -
X X O O X X O O
X X X X X X O O
X X X X O O O O
X X X X O X O O
X X O X O X O O
X O O O O X O O
X X X O O O O O
"""
'''


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A teacher's folder, on a system with no other lessons."""
    monkeypatch.setattr(lessons, "SHIPPED_FOLDER", tmp_path / "nothing")
    (tmp_path / "lessons").mkdir()
    return tmp_path / "lessons"


def read(folder, content, game="tictactoe", language="en", name="mine.toml"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return lessons.lessons_of(game, language, folder)


def task_of(folder, text, game="tictactoe"):
    found, problems = read(folder, HEADING.format(game=game) + text, game)
    assert problems == []
    return found[0].exercises[0]


def tried(task, moves):
    attempt = Attempt.at(task)
    for word in moves.split():
        attempt = attempt.tried(read_action(task.rules.grid, word))
    return attempt


def replies(attempt):
    return " ".join(write_action(attempt.game.rules.grid, each) for each in attempt.ruling.replies)


def test_the_example_in_the_docs_is_a_lesson_that_the_engine_confirms(folder):
    [lesson], problems = read(folder, EXAMPLE)
    assert (lesson.id, lesson.title, lesson.theme) == (
        "own/mine.toml",
        "My first fork",
        Theme.FORKS,
    )
    [task] = lesson.exercises
    assert (task.id, task.hint, problems) == ("own/mine.toml/1", "Where would O play next?", [])
    assert write_position(task.rules.grid, task.start) == "X-O-O---X X"
    assert task.remark.marks == dict.fromkeys(map(task.rules.grid.find, "35"), Shape.CIRCLE)
    assert list(doubts_about(task)) == []


@pytest.mark.parametrize(
    ("moves", "stage", "answered_by", "comment"),
    [
        ("7", AttemptStage.ASKING, "4", "You threatened 4 and 8"),
        ("7 8", AttemptStage.FINISHED, "", "Three in a row."),
        ("4", AttemptStage.WRONG, "7", "O has finished the diagonal."),
        ("6", AttemptStage.WRONG, "", "That does not win."),
        ("7 6", AttemptStage.WRONG, "", "That does not win."),
    ],
)
def test_a_move_gets_the_reply_and_the_comment_of_its_line(
    folder, moves, stage, answered_by, comment
):
    attempt = tried(read(folder, EXAMPLE).lessons[0].exercises[0], moves)
    assert (attempt.stage, replies(attempt)) == (stage, answered_by)
    assert attempt.remark.text.startswith(comment)


def test_moves_without_a_sign_are_played_out_and_their_comments_are_joined(folder):
    attempt = tried(task_of(folder, 'lines."5!" = "One."\nlines."5 1 9" = "Two."'), "5")
    assert (attempt.stage, replies(attempt)) == (AttemptStage.FINISHED, "1 9")
    assert attempt.remark.text == "One.\nTwo."


@pytest.mark.parametrize("second", ["b1! h1!", "b1! pass h1!"])
def test_after_a_forced_pass_the_pupil_is_asked_again(folder, second):
    task = task_of(
        folder, f'{BEFORE_A_PASS}lines."b1!" = "Again."\nlines."{second}" = ""', "reversi"
    )
    assert (tried(task, "b1").stage, replies(tried(task, "b1"))) == (AttemptStage.ASKING, "")
    assert tried(task, "b1 h1").game.outcome


def test_the_pupil_keeps_the_seat_through_a_swap_and_is_asked_for_each_offer(folder):
    text = 'options.opening = "rif"\nmoves = "h8 h9 j10"\nlines."swap! g9 g7! offer:g8!" = "Yes."'
    task = task_of(folder, text, "renju")
    assert replies(tried(task, "swap")) == "g9"
    assert tried(task, "swap offer:g7 offer:g8").stage is AttemptStage.FINISHED
    assert tried(task, "stay").stage is AttemptStage.WRONG


def test_a_line_has_its_own_marks_and_its_own_answer_to_other_moves(folder):
    line = 'lines."5! 1" = { en = "Go on.", labels.9 = "A", otherwise = "Not there." }'
    task = task_of(folder, f'otherwise = "No."\n{line}\nlines."5! 1 9!" = ""')
    assert tried(task, "5").remark.labels == {task.rules.grid.find("9"): "A"}
    assert [tried(task, moves).remark.text for moves in ("1", "5 2")] == ["No.", "Not there."]


def test_a_lesson_for_two_games_is_played_by_the_chosen_one_unless_a_task_has_its_own(folder):
    task = '[[task]]\nsay = "Move."\nlines."h8!" = ""\n'
    text = f'title = "Both"\ngames = ["gomoku", "renju"]\n{task}{task}game = "renju"'
    for game, wanted in ("gomoku", "gomoku renju"), ("renju", "renju renju"), ("reversi", ""):
        found = read(folder, text, game).lessons
        assert [each.rules.name for lesson in found for each in lesson.exercises] == wanted.split()


@pytest.mark.parametrize(
    ("title", "in_english", "in_chinese"),
    [('{ en = "A", zh = "甲" }', "A", "甲"), ('{ zh = "甲" }', "甲", "甲"), ('"A"', "A", "A")],
)
def test_a_missing_language_falls_back_to_the_other(folder, title, in_english, in_chinese):
    text = EXAMPLE.replace('"My first fork"', title)
    titles = [read(folder, text, language=code).lessons[0].title for code in ("en", "zh")]
    assert titles == [in_english, in_chinese]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_is_read(folder, encoding):
    content = EXAMPLE.replace("My first fork", "双杀").replace("\n", "\r\n").encode(encoding)
    assert read(folder, content).lessons[0].title == "双杀"


def test_a_text_cannot_steer_the_terminal(folder):
    text = EXAMPLE.replace("My first", "\\u001b[2J").replace("Block O", "\\u0007")
    [lesson] = read(folder, text).lessons
    assert lesson.title == "?[2J fork" and lesson.exercises[0].remark.text.startswith("?, and")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"My first fork"', "My first fork", "line 1 does not parse: Invalid value"),
        ('title = "My first fork"', "", "title is missing."),
        ('"My first fork"', "3", "at 'title': this should be a text"),
        ("My first fork", "x" * 101, "more than 100 characters"),
        ('"My first fork"', '{ fr = "Une" }', "'fr' is not a key here. Choices: en, zh."),
        ('"forks"', '"fork"', "at 'theme': 'fork' is not a theme of a lesson. Did you mean forks?"),
        ('["tictactoe"]', '"tictactoe"', "this should be a list of games"),
        ('["tictactoe"]', '["chess"]', "'chess' is not a game."),
        ("[[task]]", "[task]", "each task should be headed [[task]]."),
        ("hint =", "hnit =", "task 1: 'hnit' is not a key here. Did you mean hint?"),
        ("hint =", 'Hint = "A"\nhint =', "task 1: hint is given twice."),
        ('to_move = "X"', "", "to_move is missing."),
        ("- - X\n", "- - X\nO to move\n", "the board says that White is to move"),
        ("- - X\n", "", "at 'board': the board at line 1 lacks a row"),
        ("X - O\n", "X X X\n", "task 1: "),
        ('"3 5"', '"3 10"', "at 'marks': '10' is not a point of this board."),
        ('"3 5"', '"3 3"', "3 is given twice."),
        ("marks.circle", "marks.star", "'star' is not a key here."),
        ("hint =", 'options.size = "1"\nhint =', "at 'options': "),
        ('"7! 4" =', '"7! 5" =', "at '7! 5': 5 is "),
        ('"7! 4" =', '"7!? 4" =', "this should be moves with spaces between them"),
        ('"7! 4" =', '"7? 4" =', "the last move of 7 is marked both as right and as wrong."),
        ('"7! 4" =', '"7! 8" =', "7 goes on in more than one way."),
        ('"7! 4" =', '"7! 4!" =', "the last move of 7 4 is not asked of the pupil"),
        ("2? 7 |", "2 7 |", "the last move of 2 needs a ! for right or a ? for wrong."),
        ("2? 7 |", "2? 4 6! |", "the last move of 2 4 6 is not asked of the pupil"),
        ("2? 7 |", "4? 7 |", "'4? 7' is given twice."),
        ("4 8!", "4 8?", "no move after 7 4 is marked as right"),
        ("7!", "7?", "task 1: "),
        ('"Three in a row."', '{ otherwise = "No." }', "nothing is asked after 7 4 8"),
        ("2? 7 |", "2? " * 2001, "a task can have 2000 moves at most."),
    ],
    ids=lambda text: text[:20],
)
def test_a_fault_is_named_with_its_file_and_its_place(folder, old, new, message):
    assert old in EXAMPLE
    found, [problem] = read(folder, EXAMPLE.replace(old, new))
    assert found == [] and str(problem).startswith(f"The lesson {folder / 'mine.toml'} is left out")
    assert message in str(problem)


def test_a_file_that_is_too_large_or_in_another_encoding_or_of_another_kind_is_refused(folder):
    tasks = EXAMPLE[EXAMPLE.index("[[task]]") :]
    read(folder, EXAMPLE + "#" * 2**20, name="1.toml")
    read(folder, EXAMPLE + tasks * 50, name="2.toml")
    read(folder, EXAMPLE.replace("Block O", "挡住").encode("gbk"), name="3.toml")
    read(folder, (EXAMPLE + tasks).replace("[[task]]", '[[task]]\nid = "a"'), name="4.toml")
    found, problems = read(folder, EXAMPLE, name="5.toml.txt")
    causes = ["than 1 MB", "1 to 50 tasks", "line 12 is not in UTF-8", "twice", "ends in .toml"]
    assert found == []
    assert all(cause in str(each) for cause, each in zip(causes, problems, strict=True))


def test_a_broken_file_hides_no_other_and_the_rest_come_in_order_after_the_shipped(tmp_path):
    for name in ("10.toml", "2.toml", ".2.toml.swp", "2.toml~"):
        (tmp_path / name).write_text(EXAMPLE)
    (tmp_path / "home").rmdir()
    found, problems = read(tmp_path, "[", name="1.toml")
    assert [lesson.id for lesson in found][1:] == [
        "tictactoe/never-losing",
        "own/2.toml",
        "own/10.toml",
    ]
    assert len(problems) == 1


def test_each_game_of_a_record_is_a_task_that_begins_at_its_first_judged_move(folder):
    pgn = '[Event "A"]\n\n1. f5 d6 {Go left.} 2. c3! {Yes.} (2. c7? {No.} f6) *\n\n'
    [lesson], problems = read(folder, pgn * 2, "reversi", name="Openings.pgn")
    assert (lesson.title, len(lesson.exercises), problems) == ("Openings", 2, [])
    task = lesson.exercises[1]
    assert (task.id, task.remark.text) == ("own/Openings.pgn/2", "Go left.")
    assert (tried(task, "c3").stage, tried(task, "c3").remark.text) == (
        AttemptStage.FINISHED,
        "Yes.",
    )
    assert (tried(task, "c7").stage, replies(tried(task, "c7"))) == (AttemptStage.WRONG, "f6")


def test_a_record_without_a_judged_move_is_refused(folder):
    _found, [problem] = read(folder, "(;GM[2]SZ[8];B[fe])", "reversi", name="a.sgf")
    assert "task 1: no first move is marked as right" in str(problem)


@pytest.mark.parametrize(
    ("lines", "doubt"),
    [
        ('"5!" = ""\n"9!" = ""', "9 is marked as right, but the engine finds 5 clearly better."),
        ('"5! 9 3!" = ""', "5 9 "),
        ('"5!" = ""\n"9? 5" = ""', "9 5 is no refutation"),
    ],
)
def test_the_engine_names_a_wrong_answer_a_missing_one_and_a_false_refutation(folder, lines, doubt):
    [found] = doubts_about(task_of(folder, f'moves = "1"\n[task.lines]\n{lines}'))
    assert str(found).startswith(doubt)


@pytest.mark.engine
def test_an_estimate_within_the_margin_counts_as_as_good(folder, engine):
    task = task_of(folder, 'moves = "f5"\nlines."d6!" = ""', "reversi")
    assert [str(doubt) for doubt in doubts_about(task)] == [
        "f6 counts as wrong, but it is not clearly worse than d6."
    ]


SGF = "(;GM[2]SZ[8];B[fe]C[Go.](;W[df]TE[1];B[cc](;W[dc]TE[1])(;W[gd]BM[1]))(;W[fd]BM[1];B[ec]))"
PIECES = [*'!?|"=.[]{}(); \n\0²', "pass", "swap", "7", "X", "[]", "{}", "true", "1e9", "\\u0000"]


@pytest.mark.parametrize("seed", range(4))
def test_any_damage_gives_a_lesson_that_can_be_played_or_else_a_reason(folder, seed):
    random, read_whole = Random(seed), 0
    source, name, game = (
        (SGF, "a.sgf", "reversi") if seed == 0 else (EXAMPLE, "a.toml", "tictactoe")
    )
    for _file in range(150):
        pieces = re.findall(r'"[^"\n]{12,}"|\w+|.', source, re.S)
        for _change in range(random.randint(1, 2)):
            pieces[random.randrange(len(pieces))] = random.choice(["", *PIECES, *pieces])
        found, problems = read(folder, "".join(pieces), game, name=name)
        assert all(str(problem).startswith("The lesson") for problem in problems)
        for task in (task for lesson in found for task in lesson.exercises):
            attempt, read_whole = Attempt.at(task), read_whole + 1
            while attempt.stage is not AttemptStage.FINISHED:
                for action in attempt.game.position.legal_actions:
                    assert attempt.tried(action).ruling
                attempt = attempt.tried(attempt.right_move)
    assert read_whole
