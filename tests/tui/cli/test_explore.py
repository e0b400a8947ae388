import subprocess
import sys

import pytest

from tests.explored import collect, collect_club_games, damage_the_database, played
from tests.games import rows_game
from tests.tui.cli.test_commands import answers, run


def test_json_has_the_played_moves_apart_from_the_books_and_a_line_for_each_position(folders):
    collect_club_games(folders)
    first, mirrored = answers("explore", "reversi", "--moves", "-", stdin=b"f5\nd3 c5\n")
    keys = ("move", "games", "black", "draws", "white")
    assert [[move[key] for key in keys] for move in first["moves"]] == [
        ["d6", 3, 1, 0, 2],
        ["f6", 1, 0, 1, 0],
    ]
    assert (first["games"], [move["move"] for move in first["book_moves"]]) == (4, ["f4"])
    assert [game["date"] for game in first["latest"]] == ["2004", "2003", "2002", "2001"]
    assert mirrored["opening"] == first["moves"][0]["opening"] == "Perpendicular Opening"
    assert [move["move"] for move in mirrored["moves"]] == ["f6", "d6"]


def test_the_text_names_the_limit_and_counts_only_those_games(folders):
    collect_club_games(folders)
    limit = ("--collection", "club", "--player", "ANN", "--colour", "white")
    lines = run("explore", "reversi", "--moves", "f5", *limit)[1].splitlines()
    assert lines[:2] == [
        "Limited to: Club, ANN as White.",
        "2 games reach this position. Black won 0%, White 50%, and 50% were drawn.",
    ]
    assert lines[-1] == "2. Bo vs Ann, Open, 2002: White wins."


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--collection", "Nope"], "no collection named 'Nope'"),
        (["--colour", "black"], "--colour needs --player or --mine"),
        ([], "collections.sqlite"),
    ],
)
def test_what_cannot_be_explored_gets_one_message_and_status_2(folders, options, message):
    if not options:
        damage_the_database(folders)
    status, output, errors = run("explore", "reversi", "--moves", "-", *options, stdin=b"f5\nd3\n")
    assert (status, output, len(errors.splitlines())) == (2, "", 1)
    assert message in errors


def test_the_command_loads_no_screen_and_no_engine(folders):
    script = (
        "import sys; from tui.cli.commands import stonehall;"
        "stonehall.main(['explore', 'renju'], standalone_mode=False);"
        "print({'textual', 'numpy', 'numba', 'core.engines'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert "h8: only in the book." in output and output.endswith("set()\n")


@pytest.mark.engine
def test_review_says_where_the_game_left_known_play_in_text_and_in_json(folders):
    collect(folders, played(rows_game("tictactoe", "5 1 9")))
    arguments = ("review", "-", "--game", "tictactoe", "--size", "3", "--win", "3", "--time", "5")
    moves = answers(*arguments, stdin=b"5 1 3 7 4 6")
    left = {"source": "games", "usual": [{"move": "9", "games": 1}]}
    assert [move["left_known_play"] for move in moves] == [None, None, left, None, None, None]
    said = run(*arguments, stdin=b"5 1 3 7 4 6")[1]
    assert "The game left known play with 3. 3 by X. Usual: 9 (1 game).\n" in said


@pytest.mark.parametrize(
    ("player", "said"),
    [
        ("nobody", "No player is known with 'nobody' in their name."),
        ("dee", "None of these games reaches this position."),
    ],
)
def test_an_unknown_player_is_told_from_one_who_has_no_game_here(folders, player, said):
    collect_club_games(folders)
    assert said in run("explore", "reversi", "--moves", "f5 f6", "--player", player)[1]
