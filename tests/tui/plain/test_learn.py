"""Lessons and puzzles in plain mode, with lines from a list in place of standard input."""

import asyncio
from datetime import datetime
from random import Random

import pytest
from click.testing import CliRunner

from core.hall.reasons import HallRefusal
from core.rules.aliases import LEARN_COMMAND_ALIASES
from core.storage.user_data import UserData
from tests.games import game_of
from tests.practice import stored
from tests.pupil import Pupil
from tools.terminal import ENTER, STONEHALL, Terminal
from tui.cli.commands import stonehall
from tui.i18n import use_language
from tui.plain import keyboard
from tui.plain.learn import session
from tui.plain.main_loop import PlainMode

ONE_MOVE_WINS = "XX-OO---- X"


@pytest.fixture
def typed(folders, monkeypatch, capsys):
    """A function that types lines, with `|` between them, and returns what they print."""

    def run(script, game="reversi", in_a_game=False, **options):
        def lines():
            capsys.readouterr()
            yield from script.split("|")

        monkeypatch.setattr(keyboard, "input_lines", lines)
        monkeypatch.setattr(keyboard.os, "isatty", lambda _descriptor: False)
        plain = PlainMode(UserData(folders), **options)
        asyncio.run(plain.run(game_of(), lambda old: False) if in_a_game else plain.run_learn(game))
        return capsys.readouterr().out

    return run


@pytest.fixture
def pupil(folders, monkeypatch):
    """A user with made-up lessons and puzzles, each of which is solved by f5."""
    return Pupil(folders, monkeypatch)


def test_a_task_has_its_board_its_text_and_its_marks_in_words(typed):
    lines = typed("next").splitlines()
    assert lines[1] == "Lesson: The rules. Task 1 of 5. Reversi."
    assert " 4 - - * O X - - -" in lines
    assert lines[-2:] == ["Marks: d4 circle.", "Moves: d3 c4 f5 e6."]


def test_a_wrong_move_is_refuted_and_taken_back_and_its_board_can_be_heard(typed):
    text = typed("lesson forks|6|refutation|3", "tictactoe")
    assert "X plays 6. O plays 3.\nNot that. Try again.\nYou stopped O, but" in text
    assert "Played: 6 3.\n   X X O\n   O O X\n" in text
    assert "X plays 3.\n   X X X\n   O O 6\n   7 8 9\nRight!" in text


def test_a_lesson_goes_on_where_it_was_left_and_ends_with_the_next_step(typed, pupil):
    typed("next|f5")
    assert "lesson 1: On rules (1 of 3)" in typed("lessons")
    text = typed("next|f5|next|f5|next")
    assert "Task 1" not in text and "Task 2 of 3" in text
    assert "Lesson done: On rules.\nNext step: Lesson: On corners." in text


def test_a_task_of_several_moves_tells_each_reply(typed):
    text = typed("lesson 1|skip|skip|7|8", "tictactoe")
    assert "O answers 4.\nA fork: you threatened both 4 and 8." in text
    assert text.endswith("only a fork wins.\nType next to go on.\n")


@pytest.mark.parametrize("name", ["5", "Why few discs is good", "few discs", "few-discs", "５"])  # noqa: RUF001
def test_a_lesson_is_chosen_by_its_number_its_title_or_its_theme(typed, name):
    assert "Lesson: Why few discs is good. Task 1" in typed(f"lesson {name}")


def test_hints_come_in_steps_and_the_last_fails_the_puzzle(typed, pupil):
    text = typed("theme corners|hint|hint|hint")
    assert "who gets which corner.\nHint: look at column f.\nThe answer is f5.\n" in text
    assert (pupil.overview.puzzles.tried, pupil.overview.puzzles.solved) == (1, 0)


def test_a_solved_puzzle_raises_the_rating_that_progress_tells(typed, pupil):
    text = typed("puzzles|f5|progress")
    rating = pupil.overview.puzzles.rating
    assert f"Your rating: {rating} (+" in text and f"Puzzle rating: {rating}, provisional." in text
    assert "Puzzles solved: 1 of 1." in text


def test_a_streak_has_no_hints_and_ends_at_a_wrong_move(typed, pupil):
    text = typed("streak|hint|skip|f5|next|d3|skip")
    assert "A streak has no hints.\nThis puzzle counts, so it cannot be skipped" in text
    assert "d3 is not the move." in text and "The streak ends at 1 puzzle." in text


def test_the_daily_puzzle_is_one_and_nothing_is_due_at_first(typed, pupil):
    text = typed("due|daily|f5|next|progress")
    assert "Nothing is due." in text and "That was today's puzzle." in text
    assert "Daily puzzle: solved." in text


def test_the_study_opens_only_after_a_try_and_leads_back_to_the_puzzle(typed, pupil):
    text = typed("puzzles|study|d3|study|variation|learn|f5")
    assert "would give the answer away" in text and "Next: d3?" in text
    assert "That is the solution." in text


def test_own_positions_come_from_a_file_or_a_paste(typed, tmp_path):
    (tmp_path / "My set.txt").write_text(ONE_MOVE_WINS)
    for script in (f"open {tmp_path / 'My set.txt'}", f"paste|{ONE_MOVE_WINS}|."):
        text = typed(f"{script}|6|3|next", "tictactoe")
        assert "6 only draws." in text and "You solved 0 of 1." in text


def test_a_guest_with_a_game_in_play_has_lessons_but_no_engine(typed):
    script = f"learn|game tictactoe|paste {ONE_MOVE_WINS}|lesson 1|3|study"
    text = typed(script, in_a_game=True, refusal_to_study=lambda rules: HallRefusal.NO_STUDY())
    assert text.count(str(HallRefusal.NO_STUDY())) == 2 and "Right!" in text


def test_a_game_and_a_study_lead_to_learn_and_the_game_stays_saved(typed):
    for script in ("f5|learn", "f5|study|learn"):
        text = typed(script, in_a_game=True)
        assert "Stonehall: lessons and puzzles of Reversi." in text and "The game is saved." in text


def test_the_next_step_leads_on_to_a_game_and_its_review(typed, pupil, engine):
    assert "Next step: Play against Level 1." in typed(
        "|".join(["next|f5|next|f5|next|f5|next"] * 3 + ["next", *["f5|next"] * 5])
    )
    assert "White (O): Level 1." in typed("next")
    pupil.now = datetime.now()
    pupil.play(won=False)
    text = typed("next|learn")
    assert "inaccuracies" in text and "Next step: Review" not in text


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("f5", "No exercise is open."),
        ("hint", "No exercise is open."),
        ("nxt", "'nxt' is not a command. Did you mean next?"),
        ("lesson 12", "'12' is not a number from 1 to 11."),
        ("lesson cornrs", "Did you mean corners?"),
        ("game tictactoe|theme", "This game has no puzzles."),
        ("open nowhere.txt", "no such file"),
        ("next|a1", "a1 flips nothing"),
        ("next|next", "This exercise is not finished."),
        ("next|refutation", "You have made no wrong move here."),
        ("next|f5|f6", "This exercise is finished."),
    ],
)
def test_a_line_that_does_not_apply_gets_a_reason(typed, script, message):
    assert message in typed(script).splitlines()[-1]


def test_a_teachers_broken_file_is_named(typed, folders):
    (folders.data / "lessons").mkdir()
    (folders.data / "lessons" / "mine.toml").write_text('title = "A"')
    assert "mine.toml is left out: games is missing." in typed("lessons")


def test_chinese_words_lead_through_a_chinese_lesson(typed):
    use_language("zh")
    text = typed("课程 角|提示|ａ１|下一步")  # noqa: RUF001
    assert "哪个角旁边有白子" in text and "白方永远翻不了 a1" in text and "也可以从远处占角" in text


def test_every_command_has_a_chinese_word_and_a_line_of_help(typed):
    helped = {line.split()[0].rstrip(":") for line in typed("help").splitlines()}
    assert helped >= set(session.COMMANDS) == set(LEARN_COMMAND_ALIASES)


@pytest.mark.parametrize("seed", range(3))
def test_random_lines_end_in_nothing_worse_than_a_message(typed, pupil, seed):
    random = Random(seed)
    names = [name for name in session.COMMANDS if name not in ("quit", "coach", "paste", "study")]
    words = [*names, "f5", "f5", "d3", "pass", "swap", "lesson 2", "theme 1"]
    arguments = [*[""] * 20, "0", "1", "x", "²", "\0", "[/b]"]
    lines = (f"{random.choice(words)} {random.choice(arguments)}" for _line in range(120))
    assert "lesson 1: On rules" in typed("|".join([*lines, "game reversi", "lessons"]))


@pytest.mark.parametrize(
    ("answer", "status", "said"),
    [("5", 0, "task 1: the engine agrees."), ("9", 1, "the engine finds 5 clearly better.")],
)
def test_the_check_of_a_lesson_gives_the_engines_word_and_a_status(tmp_path, answer, status, said):
    task = f'[[task]]\nmoves = "1"\nsay = "Hold."\nlines."{answer}!" = ""'
    (tmp_path / "a.toml").write_text(f'title = "A"\ngames = ["tictactoe"]\n{task}')
    result = CliRunner().invoke(stonehall, ["learn", "--check", str(tmp_path / "a.toml")])
    assert result.exit_code == status and said in result.output


@pytest.mark.terminal
def test_at_a_terminal_an_empty_line_does_the_next_thing(folders):
    with Terminal([STONEHALL, "learn", "tictactoe", "--plain"], folders.data) as terminal:
        terminal.until("Type next to begin it.")
        terminal.send(f"{ENTER}3{ENTER}{ENTER}")
        terminal.until("Task 2 of 5")


def test_the_puzzles_command_begins_at_a_puzzle_of_its_theme(folders, monkeypatch):
    monkeypatch.setenv("STONEHALL_HOME", str(folders.data))
    monkeypatch.setattr(keyboard, "input_lines", lambda: iter(()))
    arguments = ["puzzles", "reversi", "--theme", "parity", "--plain"]
    assert "Puzzles: Parity. Puzzle 1." in CliRunner().invoke(stonehall, arguments).output


@pytest.mark.parametrize("command", ["puzzles", "lesson 1"])
def test_each_result_that_is_not_stored_is_said_to_be(typed, pupil, command):
    (pupil.folders.data / "progress.sqlite").write_text("my own notes")
    assert typed(f"{command}|f5|next|f5").count("Your progress is not being stored") == 2


def test_a_line_is_chosen_by_name_and_a_slip_in_it_is_corrected(typed, folders):
    stored(folders, "f5 d6 c3", "f5 d6 c5", comments={"f5 d6 c3": "The [b]Tiger."})
    said = typed("openings mine|practise mine black|f5|c4|c5|c3|study|learn|next")
    assert "77: Mine (4 moves)" in said
    assert "Mine, as Black.\nA new line." in said
    assert "A slip. Not c4. The move is c3. Play it." in said
    assert "c5 is right too, but this line goes on with c3." in said
    assert "Line done. It comes again.\nc3: The [b]Tiger." in said
    assert "Line 2 of 3." in said


def test_an_opening_that_is_unclear_is_refused_and_a_practised_one_can_be_dropped(typed):
    said = typed("practise tiger|practise rose-t black|practise zz white|forget cat black")
    assert "Name an opening and then a side" in said
    assert "Several match 'rose-t'" in said
    assert "No opening or study matches 'zz'" in said
    assert "You are not practising that" in said
    said = typed("practise d4 white|g7|openings kagetsu|forget 4 white|openings kagetsu", "renju")
    assert [line for line in said.splitlines() if line.startswith("4:")] == [
        "4: Kagetsu (D4) (h8 h9 i9, White: 0 due)",
        "4: Kagetsu (D4) (h8 h9 i9)",
    ]


def test_the_study_of_a_game_is_practised_from_its_own_command(typed):
    said = typed("study|f5 d6 c3|practise white|d6", in_a_game=True)
    assert "The line begins with f5." in said
    assert "Line done!" in said
