"""Plain mode through pipes and on terminals, as the installed command."""

import os
import re
import subprocess
from random import Random

import pytest

from core import UnreadableText
from core.rules.notation import write_action
from core.storage.save import read_save
from core.storage.slots import Slots
from tests.command import run_command
from tests.games import (
    BEFORE_A_PASS,
    BEFORE_A_WIPE_OUT,
    ONLY_BLOCK_IS_A_FOUL,
    full_width,
    game_of,
    kept_mistakes,
    leave_unfinished,
    rows_game,
    saved,
    words,
)
from tools.terminal import ENTER, STONEHALL, Terminal, control
from tui.plain.commands import read_line
from tui.plain.narration import choices

TWO = ("--white", "human")


def plain(lines, *arguments):
    command = [*(("play", *arguments) if arguments else ()), "--plain"]
    typed = lines if isinstance(lines, bytes) else "".join(f"{line}\n" for line in lines).encode()
    done = run_command(command, typed)
    assert (done.returncode, done.stderr) == (0, b"")
    output = done.stdout.replace(os.linesep.encode(), b"\n")
    assert re.fullmatch(rb"[\n -~]*", output)
    return output.decode()


def test_it_prints_the_board_and_says_what_happened(folders):
    text = plain(["f5", "d6", "c5", "f4"], "reversi", *TWO)
    assert text.endswith("""
White plays f4 and flips 2.
   a b c d e f g h
 1 - - - - - - - -
 2 - - - - - - - -
 3 - - - * * * - -
 4 - - - O O O - -
 5 - - X X O X - -
 6 - - - O - - - -
 7 - - - * * - - -
 8 - - - - - - - -
Black 3, White 5.
Black to move (Player 1). Moves: d3 e3 f3 d7 e7.
The game is saved. To go on, run stonehall, or stonehall --plain.
""")
    assert saved(folders) == [["f5", "d6", "c5", "f4"]]


def test_the_choice_of_ten_offers_is_said_in_words():
    game = rows_game("renju", "h8 stay h9 stay i9 stay g7", opening="taraguchi-10")
    assert "10 (Offer ten)" in choices(game)


def test_a_pass_and_a_win_are_told(folders):
    text = plain(["c1"], "reversi", *TWO, "--moves", BEFORE_A_PASS)
    assert "White plays c1 and flips 1.\nBlack has no move, and passes.\n" in text
    text = plain(["c5", "undo"], "reversi", *TWO, "--moves", BEFORE_A_WIPE_OUT)
    assert text.splitlines()[-1].startswith("Black wins")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a1", "a1 flips nothing"),
        ("z9", "'z9' is not on the board"),
        ("udno", "Did you mean undo?"),
        ("f5 d6", "Give one move a line"),
        ("save 4", "The slots are 1 to 3"),
        ("load 2", "Slot 2 is empty"),
        ("resume 7", "no such unfinished game"),
        ("undo", "Nothing to undo"),
        ("run", "Only a game between two computers"),
        ("\x1b[2J\x07", "neither a move nor a command"),
    ],
)
def test_a_wrong_line_gets_a_reason_and_another_try(folders, line, reason):
    assert reason in plain([line, " F5 "], "reversi", *TWO)
    assert saved(folders) == [["f5"]]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_script_from_windows_is_read(folders, encoding):
    plain("# An opening.\r\nf5\r\n\r\nＤ６".encode(encoding), "reversi", *TWO)  # noqa: RUF001
    assert saved(folders) == [["f5", "d6"]]


def test_a_script_waits_for_the_computer_and_undo_takes_its_reply_back_too(folders):
    text = plain(["f5", "undo", "d3", "quit", "c4"], "reversi", "--white", "search-3")
    assert "Took back 2 moves." in text
    assert [(game[0], len(game)) for game in saved(folders)] == [("d3", 2)]


def test_no_answer_of_the_computer_is_too_quick_to_be_noticed():
    assert plain(["f5", "undo"] * 200, "reversi").count("Took back 2 moves.") == 200


def test_new_starts_again_and_keeps_the_old_game(folders):
    plain(["f5", "new", "d3"], "reversi", *TWO)
    assert saved(folders) == [["d3"], ["f5"]]


def test_a_hint_is_given_in_words(engine):
    text = plain(["hint"], "reversi", *TWO, "--moves", BEFORE_A_WIPE_OUT)
    assert "Hint: c5, about 64 discs ahead.\nIt flips the last of White's discs" in text


def test_the_computer_can_begin(folders):
    assert "White to move (You)" in plain([], "gomoku", "--black", "pattern", *TWO)


def test_two_computers_play_a_move_a_line_or_with_no_input_the_whole_game(folders):
    computers = ("reversi", "--black", "random", "--white", "hybrid")
    assert re.match("(Black|White) wins|Draw", plain([], *computers).splitlines()[-1])
    plain(["", "next", "next", "undo"], *computers)
    assert [len(game) for game in saved(folders)] == [2]
    assert re.search("wins|Draw", plain(["yes", "run"]))
    assert saved(folders) == []


@pytest.mark.parametrize(
    "opening", ["centre", "swap", "swap2", "rif", "yamaguchi", "soosorv-8", "taraguchi-10"]
)
def test_every_opening_rule_can_be_played_through(folders, opening):
    random, game = Random(opening), rows_game("renju", opening=opening)
    typed = []
    while len(game.points_played) < 8:
        action = random.choice(game.position.legal_actions)
        typed.append(write_action(game.rules.grid, action).rpartition(":")[2])
        game = game.play(action)
    assert "Try again" not in plain(typed, "renju", *TWO, "--opening", opening)
    assert saved(folders) == [words(game).split()]


@pytest.mark.parametrize(
    ("options", "given"),
    [(["5 2 1 9 7 3"], 6), (["5 2 1 9 7 3", "--given", "2"], 2), (["5 2 1 9 7 3", "--given=0"], 0)],
)
def test_the_moves_on_the_command_line_stay_given_in_the_library(folders, options, given):
    plain(["4"], "tictactoe", *TWO, "--moves", *options)
    (file,) = (folders.data / "finished").glob("*.json")
    assert read_save(file).game.setup.given_entries == given


def test_a_foul_is_marked_listed_and_claimed():
    text = plain(
        ["g7", "claim"], "renju", *TWO, "--fouls", "claim", "--moves", ONLY_BLOCK_IS_A_FOUL
    )
    assert " 7 - - - - - X ! X - " in text and "Fouls: g7." in text
    assert "White claims the foul." in text and "White wins: Black made a foul" in text


def test_tic_tac_toe_goes_by_digits_and_by_x_and_o():
    text = plain("14253", "tictactoe", *TWO)
    assert text.endswith(
        "X plays 3.\n   X X X\n   O O 6\n   7 8 9\nX wins: three in a row (1 2 3).\n"
    )


def test_resigning_and_a_draw():
    assert "White wins: Black resigned." in plain(["resign"], "gomoku")
    text = plain(["draw", "no", "h8", "draw", "yes"], "gomoku", *TWO)
    assert "No draw." in text and text.endswith("Draw: the players agreed a draw.\n")


def test_a_slot_is_overwritten_only_after_a_yes_and_can_be_loaded(folders):
    plain(["f5", "save 1", "d6", "save 1", "c3"], "reversi", *TWO)
    assert (words(Slots(folders).read(1).save.game), saved(folders)) == ("f5", [["f5", "d6", "c3"]])
    plain(["no", "load 1", "f6", "save 1", "y"], "reversi")
    assert words(Slots(folders).read(1).save.game) == "f5 f6"


def test_an_unfinished_game_is_offered_and_a_script_is_not_derailed_by_that(folders):
    leave_unfinished(folders, game_of("f5 d6"))
    assert "Last: White plays d6 and flips 1." in plain(["yes", "c3"], "reversi")
    plain(["d3"], "reversi", *TWO)
    assert "Unfinished" not in plain([], "gomoku")
    assert "resume 1: Reversi" in plain(["yes", "games", "resume 1", "d3"])
    assert saved(folders) == [["f5", "d6", "c3", "d3"], ["d3"]]


def test_on_a_dumb_terminal_it_is_chosen_by_itself_and_the_screens_can_take_over(folders):
    with Terminal(
        [STONEHALL, "play", "reversi", *TWO], folders.data, env={"TERM": "dumb"}
    ) as first:
        first.until(">")
        first.send(f"f5{ENTER}")
        first.until("White to move")
        with Terminal([STONEHALL], folders.data) as second:
            second.until("Open in another terminal")
            second.send(f"{ENTER}d6{ENTER}")
            second.until(lambda: second.moves == ["f5", "d6"])
            first.until_ended()
        assert "taken over" in first.text and b"\x1b" not in first.output


@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_leave_the_game_saved_and_no_process(folders, key, status):
    with Terminal([STONEHALL, "play", "reversi", "--plain"], folders.data) as terminal:
        terminal.send(f"f5{ENTER}")
        terminal.until(lambda: "White plays" in terminal.text and terminal.text.strip()[-1] == ">")
        workers = terminal.process.children()
        terminal.send(control(key))
        terminal.until_ended(*workers)
        assert (terminal.child.wait(), b"Traceback" in terminal.output) == (status, False)
        assert "The game is saved" in terminal.text and len(saved(folders)[0]) == 2


def test_a_flag_falls_while_a_line_is_awaited(folders):
    command = [STONEHALL, "play", "gomoku", *TWO, "--clock", "1s", "--moves", "h8", "--plain"]
    with Terminal(command, folders.data) as terminal:
        terminal.until("White is out of time. Press Enter.")
        terminal.send(f"h9{ENTER}")
        terminal.until("Black wins: White ran out of time.")


@pytest.mark.posix
def test_a_reader_that_goes_away_ends_it_quietly():
    command = f"{STONEHALL} play gomoku --plain --black random --white random </dev/null | head -40"
    done = subprocess.run(command, shell=True, capture_output=True, timeout=60)
    assert (len(done.stdout.splitlines()), done.stderr) == (40, b"")


def test_commands_answers_and_decisions_are_typed_in_chinese(folders):
    lines = [full_width("# a remark"), full_width("h 8"), "h9", "i9", "执黑", "悔棋", "不交换"]
    lines += [full_width("保存1"), "i8", "保存 1", "否", "求和", "不同意", "退出", "a1"]
    text = plain(lines, "五子棋", "--opening", "三手交换", *TWO)
    assert "White swaps." in text and "Not saved to the slot." in text and "No draw." in text
    assert saved(folders) == [["h8", "h9", "i9", "stay", "i8"]]
    assert "resigned" in plain(["是", "認輸"], "五子棋", *TWO)
    assert saved(folders) == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("悔期", "Did you mean 悔棋"),
        ("交还", "Did you mean 交换"),
        ("保留z9", "is not on the board"),
    ],
)
def test_a_wrong_chinese_word_gets_a_reason(line, message):
    with pytest.raises(UnreadableText, match=message):
        read_line(rows_game("gomoku", "h8 h9 i9", opening="swap"), line)


#: The computer threatens the top row, so 4 is a blunder.
COACHED = ("tictactoe", "--coach", "--white", "search", "--moves", "5 1 9 2")


def test_the_coach_stops_a_blunder_and_takes_it_back_on_a_yes(folders):
    text = plain(["4", "stones", "yes", "hint", "3", "quit"], *COACHED)
    assert "Coach: 4 is a blunder.\n" in text
    assert text.count("Take it back? Type yes or no.") == 2
    assert re.search(r"Took back 1 move.*Hint: 3, [^\n]*\n[A-Z][^\n]*\.\n\nO plays 3", text, re.S)
    assert text.count("Coach:") == 1


@pytest.mark.parametrize("answer", ["no", "7"])
def test_a_no_or_a_scripts_next_move_lets_the_blunder_stand(folders, answer):
    assert "X wins: three in a row" in plain(["4", answer], *COACHED)


def test_a_game_that_was_left_at_the_coachs_question_resumes_with_it(folders):
    plain(["4"], *COACHED)
    assert saved(folders) == [["5", "1", "9", "2", "4"]]
    text = plain(["yes", "undo"])
    assert "You vs Search (coached)" in text and "Coach: 4 is a blunder." in text
    assert saved(folders) == [["5", "1", "9", "2"]]


def test_a_review_names_the_habits_and_keeps_ones_own_mistakes(folders):
    text = plain(["4", "study", "review"], *COACHED, "--given", "0")
    assert "Habit to work on: " in text and "type in Learn: lesson Never losing\n" in text
    assert kept_mistakes(folders, "tictactoe") == 1


def test_a_coach_is_refused_between_two_people():
    done = subprocess.run([STONEHALL, "play", "reversi", *TWO, "--coach"], capture_output=True)
    assert (done.returncode, b"one person against the computer" in done.stderr) == (2, True)
