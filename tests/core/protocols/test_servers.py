"""`stonehall engine`, as another program sees it."""

import re

import pytest

from core.protocols.nboard_server import NBoardServer
from core.records.ggf import read_ggf, write_ggf
from core.rules.actions import IllegalAction, UnreadableText
from tests.command import run_command
from tests.core.protocols.in_process import serve
from tests.games import BEFORE_A_PASS, BEFORE_A_WIPE_OUT, endings, game_of, random_game, words

pytestmark = pytest.mark.usefixtures("engine")
START = "BO[8 ---------------------------O*------*O--------------------------- *]"


def talk(protocol, *lines, time=("--time", "0.05")):
    command = ["engine", "reversi", "--protocol", protocol, "--no-book", *time]
    done = run_command(command, "\r\n".join(lines).encode())
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


def gtp(*lines, **options):
    return talk("gtp", *lines, **options).split("\n\n")[:-1]


def plays(moves):
    return [f"play {'bw'[n % 2]} {move}" for n, move in enumerate(moves.split())]


def test_gtp_answers_with_the_number_of_the_question_and_passes_over_comments():
    answers = gtp(
        "1 protocol_version",
        "",
        "# Hello.",
        "name # Who?",
        "7\tknown_command genmove",
        "quit",
        "name",
    )
    assert answers == ["=1 2", "= Stonehall", "=7 true", "="]


def test_gtp_tells_a_board_such_as_quarry_that_it_plays_othello():
    commands, *answers = gtp("list_commands", "list_games", "set_game Othello", "set_game reversi")
    assert {"list_games", "set_game"} <= set(commands.split())
    assert answers == ["= Othello", "=", "="]


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("boardsize 19", "? unacceptable size"),
        ("play black a1", "? illegal move: a1 flips nothing"),
        ("play white f4", "? illegal move: it is Black's turn"),
        ("play black pass", "? illegal move: Black has a move"),
        ("play green f5", "? syntax error"),
        ("genmove", "? syntax error"),
        ("genmove white", "? it is Black's turn"),
        ("undo", "? cannot undo"),
        ("final_score", "? cannot score"),
        ("time_left b x 0", "? syntax error"),
        ("set_game Go", "? unsupported game"),
        ("5 serve", "?5 unknown command"),
        ("5", "?5 unknown command"),
    ],
)
def test_gtp_refuses_a_bad_line_and_goes_on(line, answer):
    refusal, played = gtp(line, "play BLACK F5")
    assert (refusal[: len(answer)], played) == (answer, "=")


@pytest.mark.parametrize("passing", [[], ["play b pass"], ["genmove b"]])
def test_gtp_takes_a_forced_pass_given_asked_for_or_left_out(passing):
    answers = gtp(*plays(f"{BEFORE_A_PASS} c1"), *passing, "genmove w", "undo", "reg_genmove w")
    assert re.fullmatch(r"(= ){8}(= (pass )?)?= [A-H][1-8] = = [A-H][1-8]", " ".join(answers))
    assert ("= pass" in answers) == (passing == ["genmove b"])


def test_gtp_plays_to_the_end_and_scores():
    answers = gtp(*plays(BEFORE_A_WIPE_OUT), "genmove b", "genmove w", "final_score", "showboard")
    assert answers[8:11] == ["= C5", "= pass", "= B+64"]
    assert answers[11].startswith("= Black wins\n  a b c") and answers[11].count("X") == 13


def test_gtp_keeps_to_a_clock(folders):
    folders.settings.write_text("play.think_time = 3600")
    assert len(gtp("time_settings 1 0 0", *["genmove b", "genmove w"] * 10, time=())) == 21


def test_nboard_goes_without_moving_and_passes_over_what_it_does_not_know():
    lines = (
        "nboard 2",
        "set depth 4",
        f"set game (;GM[Othello]TI[15:00]{START}B[F5//1.5];)",
        "hello",
    )
    text = talk(
        "nboard", *lines, "set contempt 0", "go", "move D6/-1.00/0.3", "ping 7", "go", "learn"
    )
    answers = [line for line in text.splitlines() if not line.startswith("nodestats")]
    assert re.fullmatch(
        r"set myname Stonehall\n=== (D6|F6|F4)/-?\d+\.\d\d/\S+\npong 7\n=== C[3-7]/\S+\nlearned",
        "\n".join(answers),
    )


@pytest.mark.parametrize(
    ("clocks", "seconds"),
    [
        ("TI[01:00]", [3, 3, 2]),
        ("TB[01:00]TW[00:10]", [3, 0.5, 2]),
        ("TI[01:00]TB[00:40/00:20]", [2, 3, 2]),
        ("TW[00:10]", [100, 0.5, 100]),
    ],
)
def test_nboard_spends_a_twentieth_of_the_movers_own_clock(clocks, seconds):
    lines = [f"set game (;GM[Othello]{clocks}{START};)", "go", "move F5//20", "go", "move D6", "go"]
    _, turns = serve(NBoardServer, "reversi", lines)
    assert [turn.limits.seconds for turn in turns] == seconds


def test_nboard_hints_are_marked_once_exact():
    game, score, _ = endings()[0]
    text = talk("nboard", "set depth 8", f"set game {write_ggf(game)}", "hint 3", "ping 1", time=())
    hints = re.findall(r"^search ((?:[A-H][1-8]|PA)+) (\S+) 0 100%$", text, re.MULTILINE)
    assert (len({line[:2] for line, _ in hints}), float(hints[0][1])) == (3, score)
    assert text.endswith("status\npong 1\n")


def test_nboard_gives_no_move_until_a_game_that_it_could_not_read_is_replaced():
    good = f"set game (;GM[Othello]{START};)"
    text = talk("nboard", "set depth 2", good, "set game nonsense", "go", "ping 1", good, "go")
    assert re.search(r"status go: the last game .*\npong 1\n.*=== [C-F]", text, re.DOTALL)
    assert text.count("===") == 1


def test_an_nboard_ping_ends_a_search_that_would_not():
    text = talk("nboard", "set depth 60", "hint 1", "ping 1", "go", "ping 2", time=())
    assert re.search(r"search .*pong 1\n.*=== [C-F][3-6].*pong 2\n$", text, re.DOTALL)


def test_nboard_passes_only_until_the_pass_has_been_sent():
    moves = [f"move {move}" for move in f"{BEFORE_A_PASS} c1".split()]
    text = talk("nboard", "set depth 2", *moves, "go", "hint 1", "move PA", "go", "move A1")
    assert re.search(r"^=== PA\n.*search PA[A-H].*=== [A-H][1-8]/.*a1 is already", text, re.DOTALL)


@pytest.mark.parametrize("seed", range(8))
def test_a_game_comes_back_from_ggf_as_it_was(seed):
    for game in (random_game(seed, 60), game_of(f"{BEFORE_A_PASS} c1"), endings()[seed][0]):
        read = read_ggf(write_ggf(game))
        assert (words(read), read.position) == (words(game), game.position)


@pytest.mark.parametrize(
    ("record", "reason"),
    [
        ("(;GM[Othello];)", "BO is missing"),
        ("(;BO[10 ---- *];)", "is not 8x8"),
        (f"(;{START}B[F5]B[D6];)", "move 2: it is White's turn"),
    ],
)
def test_a_bad_ggf_record_gets_its_reason(record, reason):
    with pytest.raises((UnreadableText, IllegalAction), match=reason):
        read_ggf(record)
