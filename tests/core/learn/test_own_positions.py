import re
from random import Random

import pytest

from core.errors import StonehallError
from core.learn.own_positions import MOST_POSITIONS, read_positions
from core.rules.notation import write_position
from tests.games import BEFORE_A_WIPE_OUT, BLACK_MUST_PASS, MIDGAME, game_of, rows_game

DIAGRAM = """
  a b c d e f g h
1 - X X X X X X -
2 O O X O O O - -
3 O O O X O O O O
4 O O O O X O O O
5 O O O O X O O O
6 O O O X X O O O
7 - O O O X X - O
8 - X X X X X X -
Black to move
"""
LINE = "-XXXXXX-OOXOOO--OOOXOOOOOOOOXOOOOOOOXOOOOOOXXOOO-OOOXX-O-XXXXXX- X"


def lines_of(source, game="reversi"):
    return [write_position(rules.grid, start) for rules, start in read_positions(source, game)]


def line_after(game):
    return write_position(game.rules.grid, game.position)


def test_lines_diagrams_and_moves_may_be_mixed_in_a_file_or_a_paste(tmp_path):
    text = f"# Mine\n{LINE}; A1:+4; H1:-2;\n{DIAGRAM}\n{MIDGAME}\nf5 d6\n"
    path = tmp_path / "mine.txt"
    path.write_text(text, encoding="utf-16", newline="\r\n")
    expected = [LINE, LINE, line_after(game_of(MIDGAME)), line_after(game_of("f5 d6"))]
    assert lines_of(text) == lines_of(path) == expected


def test_a_set_up_record_stands_for_its_start_and_any_other_for_its_end():
    set_up, played = "(;GM[4]SZ[15]AB[hh][hi]AW[aa][ac]PL[B];B[hj])", "(;GM[4]SZ[15];B[hh];W[aa])"
    assert lines_of(set_up + played, "gomoku") == [
        line_after(rows_game("gomoku", "h8 a15 h7 a13")),
        line_after(rows_game("gomoku", "h8 a15")),
    ]
    assert lines_of(f"{LINE} a1") == [LINE]


def test_the_other_side_is_asked_where_the_side_to_move_must_pass():
    assert lines_of(BLACK_MUST_PASS) == [BLACK_MUST_PASS[:-1] + "O"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "it has no position"),
        ("Dear diary", "it has no position"),
        (f"{LINE}\n{BEFORE_A_WIPE_OUT} c5", "position 2: its game is over"),
        (f"{LINE}\nf5 f5", "position 2: "),
        (f"{LINE}\n{LINE[1:]}\n{LINE}", "position 2: "),
        (f"{LINE}\n{LINE.replace('O', '0', 1)}\n{LINE}", "position 2: "),
        (f"{LINE}\n{LINE.replace('X', 'Z', 1)}\n{LINE}", "position 2: "),
        (f"{LINE}\nNumber two: {LINE}", "position 2: line 2 looks like a position"),
        (f"f5 d6\nNumber two: {LINE}", "line 2 looks like a position"),
        (f"1. f5 d6\nZ{LINE[1:]}\n2. c3 d3", "line 2 looks like a position"),
        ("(;GM[4]SZ[15];B[hh])", "position 1: Stonehall plays Reversi on 8x8"),
        (f"{LINE}\n" * (MOST_POSITIONS + 1), "more than 1,000 positions"),
        (" " * 3 * 2**20, "larger than 2 MB"),
    ],
    ids=lambda text: text[-30:],
)
def test_a_set_is_refused_whole_with_the_reason(text, message):
    with pytest.raises(StonehallError, match=re.escape(message)):
        read_positions(text, "reversi")


def test_lines_that_may_be_one_game_or_two_are_not_guessed_at():
    first, second = "h8 h9 i9 g7 j10 k11 i8 i7 g8 f8", "h7 h6 f9 e10"
    with pytest.raises(StonehallError, match="one game or several"):
        read_positions(f"{first}\n{second}", "gomoku")
    assert len(read_positions(f"{first}\n\n{second}", "gomoku")) == 2


def test_a_record_of_another_game_is_refused():
    with pytest.raises(StonehallError, match="it is from Reversi, and not from Renju"):
        read_positions("(;GM[2]SZ[8];B[fe])", "renju")


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(StonehallError, match=r"cannot read gone\.obf: no such file"):
        read_positions(tmp_path / "gone.obf", "reversi")


@pytest.mark.parametrize("before", [LINE, f"{LINE} a1", "f5 d6", DIAGRAM], ids=len)
def test_a_slip_in_one_line_never_loses_a_position_in_silence(before):
    random = Random(1)
    for _ in range(300):
        at = random.randrange(len(LINE))
        slip = LINE[:at] + random.choice(["", *"XO-0bZ?é; 5"]) + LINE[at + random.randint(0, 1) :]
        try:
            found = lines_of(f"{before}\n{slip}\n{LINE}")
        except StonehallError:
            continue
        assert len(found) == 3, slip
