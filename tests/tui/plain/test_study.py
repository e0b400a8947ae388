"""Studying in plain mode, with lines from a list in place of standard input."""

import re
from random import Random

import pytest

from core.game.tree import Judgement, Shape, Tree
from core.records.tree_record import TreeRecord
from core.rules.aliases import STUDY_COMMAND_ALIASES
from core.storage.studies.studies import Studies
from core.storage.user_data import UserData
from core.study.document import StudyDocument
from tests.explored import collect, collect_club_games, played
from tests.games import BEFORE_A_PASS, endings, full_width, game_of, rows_game, saved
from tools.terminal import ENTER, STONEHALL, Terminal
from tui.plain import keyboard
from tui.plain.study import reviewing, session, setting_up
from tui.plain.study_session import run_study


@pytest.fixture
def study(folders, monkeypatch, capsys):
    """A function that types lines, with `|` between them, and returns what follows the opening."""
    monkeypatch.chdir(folders.data)

    def run(script, game=None):
        tree = Tree.of_game(game or game_of())

        def lines():
            capsys.readouterr()
            yield from script.split("|")

        monkeypatch.setattr(keyboard, "input_lines", lines)
        monkeypatch.setattr(keyboard.os, "isatty", lambda _descriptor: False)
        run_study(UserData(folders), StudyDocument(TreeRecord(tree), tree.root.end()), None)
        return capsys.readouterr().out

    return run


def stored(folders):
    studies = Studies(folders)
    return studies.read(studies.listing().studies[0])


def lines_of(document):
    """Return the moves to each end of the tree, the main line first."""
    tree = document.record.tree
    ends = (node for node in tree.root.walk() if not node.children)
    words = (
        [tree.rules.grid.name(a.point) if a.point else a.word for a in end.actions()]
        for end in ends
    )
    return [" ".join(line) for line in words]


def test_a_step_tells_the_move_all_that_is_written_on_it_and_what_follows(study):
    script = "f5 d6|back|f6|start|f5|judge ?!|comment One|comment  Two|mark c3 square|label a1 A b"
    text = study(f"{script}|back|forward")
    assert text.endswith("""
Move 1: Black plays f5 and flips 1. Judged: dubious (?!).
Comment: One
  Two
Marks: c3 square. Labels: a1 A b.
White to move. Variations: d6 (1), f6 (2).
The study is saved. To go on, run stonehall study --plain.
""")


@pytest.mark.parametrize(
    ("script", "way"),
    [
        ("start|forward 2", "f5 d6"),
        ("back 9", "nothing yet."),
        ("start|end", "f5 d6 c3"),
        ("goto 1|variation 2", "f5 f6"),
        ("start|goto 3", "f5 d6 c3"),
        ("other", "f5 d6"),
        ("goto 2|delete|undo", "f5 f6"),
        ("后退 2|变化1", "f5 d6"),
        (full_width("BACK 2"), "f5"),
    ],
)
def test_the_tree_is_walked(study, script, way):
    assert f"Played: {way}\n" in study(f"f5 d6 c3|back 2|f6 e6|{script}|history")


def test_edits_are_on_disk_when_the_input_ends_even_within_a_comment(study, folders):
    study(
        "f5 d6|back|f6|promote|f4|c4|e6|delete|undo|redo|title  My Study|judge blunder|"
        "mark a1|mark b1 三角|mark a1 none|rewrite|# Case, kept。| [/b] quit"
    )
    document = stored(folders)
    node = document.node
    assert (lines_of(document), document.record.title) == (["f5 f6", "f5 d6"], "My Study")
    assert (node.judgement, list(node.marks.values())) == (Judgement.BLUNDER, [Shape.TRIANGLE])
    assert node.comment == "# Case, kept。\n [/b] quit"


def test_the_outline_names_each_variation_and_what_it_leaves_out(study):
    text = study("f5 d6 c3|back|c5|goto 1|f6 e6|back|c4|start|tree")
    assert (
        "Main line: f5 d6 c3\nAt move 2, for d6: f6 e6 (and 1 more move)\nAt move 3, for c3: c5\n"
        in text
    )


def test_any_space_in_a_comment_is_read_out_as_one(study):
    assert "Comment: a b c\n" in study("comment a\tb\N{NO-BREAK SPACE}c")


def test_comments_are_searched_round_and_round(study):
    text = study("f5|comment A Corner|d6|c3|comment corners|find CORNER|find|find|find edge")
    assert [line for line in text.splitlines() if line.startswith("Match")] == [
        "Match 1 of 2.",
        "Match 2 of 2.",
        "Match 1 of 2.",
    ]
    assert "No comment has that text." in text


def test_a_transposition_is_told_and_gone_to(study):
    text = study("f5|start|d3|transposition|history")
    assert "A mirror image of this position comes after f5." in text and "Played: f5\n" in text


def test_a_forced_pass_is_stepped_over_or_left_out(study, folders):
    text = study("c1|forward|back|f6", game_of(BEFORE_A_PASS))
    assert "Black to move. Next: pass\nBlack has no move, and passes.\n" in text
    assert lines_of(stored(folders)) == [f"{BEFORE_A_PASS} c1 pass f6"]


def test_decisions_of_an_opening_are_moves_too(study, folders):
    game = rows_game("renju", "h8 h9 i9", opening="soosorv-8")
    study("swap|i8|2|stay|g7|offer j9|keep g7", game)
    assert stored(folders).node.action.word == "keep"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("a1", "a1 flips nothing"),
        ("f5 a1", "a1 flips nothing"),
        ("f5?", "Give the move alone"),
        ("f5 and so on", "neither moves nor a command"),
        ("coment x", "Did you mean comment?"),
        ("delete all", "'delete' takes nothing"),
        ("back", "This is the start."),
        ("forward", "The line ends here."),
        ("forward -1", "not a number from 1"),
        ("goto 7", "not a number from 0 to 0"),
        ("judge", "as in: judge SIGN."),
        ("judge ???", "not a judgement"),
        ("judge !", "This is the start"),
        ("mark z9", "not on the board"),
        ("mark pass", "not a point"),
        ("mark a1 star", "is not a shape"),
        ("comment " + "x" * 20_001, "the limit is 20,000"),
        ("follow", "Type analyse first."),
        ("fours", "Reversi has no fours"),
        ("play nobody", "is not a Reversi strategy"),
        ("export notes", "End the file's name"),
        ("export a.lib", "RenLib holds only"),
        ("\x1b[2J", "neither moves nor a command"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_line_gets_a_reason_and_changes_nothing(study, folders, line, reason):
    text = study(line)
    assert reason in text and "\x1b" not in text
    assert not Studies(folders).listing().studies


def test_export_replaces_a_file_only_after_a_yes_and_says_what_a_format_lacks(study, folders):
    text = study(
        "f5|comment Old|export A b.sgf|comment New|export A b.sgf|export a.txt|export a.svg"
    )
    assert "Not written." in text and "A transcript cannot hold: comments." in text
    assert "C[Old]" in (folders.data / "A b.sgf").read_text()
    assert "<svg" in (folders.data / "a.svg").read_text()
    assert "{Newer}" in study("f5|comment Newer|export A b.sgf|yes|export")
    assert "C[Newer]" in (folders.data / "A b.sgf").read_text()


def test_a_study_that_the_disk_refuses_is_printed_at_the_end(study, folders):
    (folders.data / "studies").write_text("")
    text = study("f5|comment Precious")
    assert text.count("NOT SAVED") == 1 and "{Precious}" in text


def test_a_position_is_set_up_explained_and_studied(study, folders):
    game = rows_game("tictactoe")
    text = study("setup|black 1 2 3|white 4, 5, 6|study|remove 3 6|black 9 z|stones|study|3", game)
    assert "X 3, O 3. X to move. Cannot be played.\nBoth sides have a winning row" in text
    assert "X: 1 2.\nO: 4 5.\n" in text and "X wins" in text
    assert lines_of(stored(folders)) == ["3"]


def test_a_diagram_is_pasted_and_stones_that_come_to_no_use_are_printed(study):
    text = study("setup|paste|X - -|- O -|- - X|O to move|.|turn x|undo", rows_game("tictactoe"))
    assert text.endswith("You had set up: X---O---X O\n")


def test_a_game_is_played_on_and_studied_in_its_turn(study, folders):
    text = study("setup|white 1 2|play search white|study|history", rows_game("tictactoe"))
    assert "Played: 3\n" in text and saved(folders) == [["3"]]


def test_the_engines_lines_are_waited_for_and_can_be_added(study, folders):
    text = study("lines 2|analyse|follow 3|follow|solve", rows_game("tictactoe", "1 4 2 5"))
    assert "Best moves for X:\n1. 3, wins in 1.\n2. 6, a draw." in text
    assert "'3' is not a number from 1 to 2." in text and "\n5. " in text
    assert lines_of(stored(folders)) == ["1 4 2 5 3"]


def test_a_review_marks_the_mistakes_and_adds_the_better_moves(study, folders):
    text = study("review", rows_game("tictactoe", "5 2 1 9 7 3 4"))
    assert "2. 2?? by O. Allows a forced win" in text
    assert len(lines_of(stored(folders))) > 1


def test_a_mistake_is_retried_until_the_move_is_good(study):
    text = study("retry o|nonsense|5|4|hint|1|history", rows_game("tictactoe", "5 2 1 9 7 3 4"))
    assert text.startswith("Retry 1 of 1. The game had 2. 2. Allows a forced win")
    assert "'nonsense' is no move." in text and "5 is already occupied." in text
    assert "Try again.\nHint: look at the " in text
    assert re.search(
        r"good move\.\nThe game had 2\. X .*fork.*\nYou found 1 of 1 better move\.\n", text
    )
    assert "Played: 5\n" in text


@pytest.mark.parametrize(("lines", "said"), [("hint|hint", "The answer: "), ("cancel", "Move 1: ")])
def test_a_retry_is_given_up(study, lines, said):
    text = study(f"retry o|{lines}|history", rows_game("tictactoe", "5 2 1 9 7 3 4"))
    assert said in text and "Played: 5\n" in text


@pytest.mark.engine
def test_an_ending_is_solved(study):
    game, score, _best = endings()[0]
    assert f", {score:+}, exact." in study("solve", game).partition("\n1. ")[2].splitlines()[0]


@pytest.mark.engine
def test_a_forced_win_and_the_defences_to_it_are_told(study):
    text = study("fours|fours black|o1|fours", rows_game("gomoku", "h8 a1 i8 a3 j8"))
    assert "White has no win by fours.\nBlack threatens to win in 2: " in text
    assert "These stop it: g8 k8." in text and "Black wins in 2: " in text


@pytest.mark.engine
def test_a_game_from_a_side_without_a_move_is_reviewed_and_exported(study, folders):
    # Each move is the only one, so that no mark depends on how far the engine gets.
    setup = "setup|clear|black a1|white b1 d1 f1|turn white|play human"
    text = study(f"{setup}|c1|e1|study|review|export")
    text = re.sub(r" \{\[%emt [^}]*\}", "", text)  # A move may have taken a hundredth of a second.
    assert "1... -- 2. c1 -- 3. e1" in text and "Player 1: 0 inaccuracies" in text
    assert lines_of(stored(folders))[0] == "pass c1 pass e1 pass"


@pytest.mark.parametrize("seed", range(6))
def test_random_lines_end_in_nothing_worse_than_a_message(study, folders, seed):
    random, slow = (
        Random(seed),
        {"quit", "learn", "library", "games", "analyse", "play", "rewrite", "paste"},
    )
    names = [name for name in STUDY_COMMAND_ALIASES if name not in slow]
    arguments = [*[""] * 20, *"1234567890", "!?", "x", "white", "1 2", "a.pgn", "²", "\0", "[/b]"]
    lines = (
        f"{random.choice([*names, *[''] * 15])} {random.choice(arguments)}" for _line in range(150)
    )
    text = study("|".join([*lines, "cancel", "cancel", "title End"]), rows_game("tictactoe"))
    assert "Title: End" in text and stored(folders).record.title == "End"


def test_every_command_has_a_chinese_word_and_a_line_of_help(study):
    names = {*session.COMMANDS, *setting_up.COMMANDS}
    assert set(STUDY_COMMAND_ALIASES) == {*names, *reviewing.RETRY_COMMANDS}
    helped = {line.split()[0].rstrip(":") for line in study("help|setup|help").splitlines()}
    assert helped >= names


@pytest.mark.terminal
def test_at_a_terminal_a_game_that_has_ended_leads_to_its_study(folders):
    command = [STONEHALL, "play", "tictactoe", "--white", "human", "--plain", "--moves", "1 4 2 5"]
    with Terminal(command, folders.data) as terminal:
        terminal.until(">")
        terminal.send(f"3{ENTER}")
        terminal.until("Type study")
        terminal.send(f"study{ENTER}back 2{ENTER}{ENTER}comment Too late{ENTER}quit{ENTER}")
        terminal.until_ended()
    node = stored(folders).node
    assert (len(node.path()), node.comment) == (4, "Too late")


@pytest.mark.terminal
@pytest.mark.engine
def test_at_a_terminal_enter_stops_a_search_and_is_no_step(folders):
    command = [STONEHALL, "study", "reversi", "--plain", "--moves", "f5 d6"]
    with Terminal(command, folders.data) as terminal:
        terminal.send(f"back{ENTER}solve{ENTER}")
        terminal.until("Enter stops it.")
        terminal.send(f"{ENTER}history{ENTER}")
        terminal.until("Played: f5")
        terminal.send(f"quit{ENTER}")
        terminal.until_ended()
    assert "Played: f5 d6" not in terminal.text


def test_the_explorer_is_limited_and_opens_a_game_from_which_return_leads_back(study, folders):
    collect_club_games(folders)
    script = "explore 1|筛选 棋手 ann 黑|limit nobody|open|end|return|history|return"
    said = study(script, game_of("f5"))
    assert "d6, Perpendicular Opening: 3 games, 75%. Black won 33%, White 67%" in said
    assert "There are 2 more moves." in said
    assert "Limited to: ann as Black.\n1 game reaches this position." in said
    assert "Type limit and then all, mine" in said
    assert "The board is turned" not in said
    assert "The board is turned" in study("open 1", game_of("f5"))
    in_the_game, afterwards = said.split("Type return to come back.")[1].split("Stonehall: ")[1:]
    assert "Move 4" in in_the_game and "d6" not in afterwards
    assert said.endswith("This study was not opened from the explorer.\n")


@pytest.mark.engine
def test_a_review_says_where_the_game_left_known_play(study, folders):
    collect(folders, played(rows_game("tictactoe", "5 1 9")))
    said = study("review", rows_game("tictactoe", "5 1 3 7"))
    assert "The game left known play with 3. 3 by X. Usual: 9 (1 game).\n" in said
