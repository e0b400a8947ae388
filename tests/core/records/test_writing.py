from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from core.files.text import has_controls
from core.game.clock import Clock
from core.game.game import Game
from core.records.record import Details, Record
from core.records.stones import stones_of
from core.records.writing import FORMATS, Part
from core.rules.actions import UnreadableText
from core.rules.position import Colour
from tests.games import endings, rows_game, words
from tests.records import only, random_play, readings

RULES = [
    ("reversi", {}),
    ("gomoku", {}),
    ("gomoku", {"size": "20", "rule": "standard"}),
    ("gomoku", {"size": "12x8", "opening": "swap2"}),
    ("renju", {"opening": "free", "fouls": "lose"}),
    ("renju", {"opening": "soosorv-8", "fouls": "claim"}),
    ("renju", {"opening": "taraguchi-10"}),
    ("renju", {"opening": "kagetsu"}),
    ("tictactoe", {}),
    ("tictactoe", {"size": "7", "win": "4"}),
]
NASTY = ["[/b]", "]", 'a "b" \\', "\x1b[31mred\x07", "7,7,0", "(;GM[4]", "{ %", "<&>", "王\n\u202e"]
names = st.sampled_from(NASTY) | st.text(max_size=12)


def shape(game, with_passes=True):
    start = [game.setup.start.stone_at(point) for point in game.rules.grid.points]
    return start, [
        (stone.point, stone.colour) for stone in stones_of(game) if stone.point or with_passes
    ]


def board(game):
    return [game.position.stone_at(point) for point in game.rules.grid.points]


@pytest.mark.parametrize("form", FORMATS.values(), ids=FORMATS)
@given(st.sampled_from(RULES), st.integers(0, 999), names, names, st.booleans())
@example(RULES[5], 550, "", "", False)  # It goes on after a foul that nobody claims.
@example(RULES[5], 552, "", "", False)  # One seat places the first three stones.
def test_all_that_is_not_reported_as_lost_comes_back(form, rules, seed, black, white, clock):
    if rules[0] not in form.games:
        rules = (form.games[0], {})
    game = random_play(rules[0], seed, **rules[1])
    game = Game.replay(replace(game.setup, clock=Clock(600, 5) if clock else None), game.history)
    record = Record(game, Details(black, white, "An event", "2026-03-07"))
    if form.name == "psq" and "pass" in words(game):
        with pytest.raises(UnreadableText, match="PSQ cannot hold a pass"):
            form.write(record)
        return
    text, lost = form.write(record), set(form.lost_parts(record))
    assert not any(map(has_controls, text.split("\n")))
    options = {name: value for name, value in game.rules.chosen.items() if name != "opening"}
    hints = {"game": rules[0], **options} if Part.RULES in lost else {}
    if Part.OPENING in lost and "fouls" in options:  # The rule on fouls is lost with it.
        hints["fouls"] = options["fouls"]
    first, back = (parsed.record for parsed in readings(text * 2, **hints))
    assert first == back
    assert board(back.game) == board(game)
    assert Part.START in lost or shape(back.game) == shape(game)
    if not lost & {Part.OPENING, Part.DECISIONS}:
        assert back.game.rules == game.rules
    if not lost & {Part.START, Part.ENDING, Part.LEAVING, Part.DECISIONS}:
        assert (words(back.game), back.result) == (words(game), record.result)
    if not lost & {Part.START, Part.TIMES, Part.ENDING, Part.LEAVING, Part.DECISIONS}:
        assert [each.seconds for each in back.game.history] == [
            each.seconds for each in game.history
        ]
        # Which seat places a stone follows from the opening rule.
        assert Part.OPENING in lost or back.game.history == game.history
    if not lost & {Part.NAMES, Part.BRACKETS}:
        assert [back.details.name_of(colour) for colour in Colour] == [
            record.details.name_of(colour) for colour in Colour
        ]
    assert Part.CLOCK in lost or back.game.setup.clock == game.setup.clock
    assert Part.OCCASION in lost or back.details.date == "2026-03-07"


@pytest.mark.parametrize("name", ["pgn", "sgf", "ggf", "transcript", "json"])
def test_a_start_position_comes_back(name):
    for game, _, best in endings()[:6]:
        game = Game.from_moves(game.setup, best)
        assert shape(only(FORMATS[name].write(Record(game))).game) == shape(game)


def test_a_swap_is_held_by_pgn_and_reported_by_sgf():
    record = Record(rows_game("gomoku", "h8 h9 i9 swap j9", opening="swap"))
    assert FORMATS["pgn"].lost_parts(record) == []
    assert FORMATS["sgf"].lost_parts(record) == [Part.DECISIONS]
    assert words(only(FORMATS["sgf"].write(record)).game) == "h8 h9 i9 j9"
    with pytest.raises(UnreadableText, match="GGF cannot hold Gomoku"):
        FORMATS["ggf"].write(record)


def test_two_people_are_told_apart_and_an_invented_margin_is_reported():
    record = Record.as_played(rows_game("gomoku", "h8 h9 i9 swap j9", opening="swap"), "")
    assert "PB[Player 2]PW[Player 1]" in FORMATS["sgf"].write(record)
    assert FORMATS["ggf"].lost_parts(only('[Result "0-1"]\n1. f5 d6')) == [Part.NO_MARGIN]


def test_points_are_written_as_each_format_counts_them():
    record = Record(rows_game("gomoku", "a15 c1"))
    assert ";B[aa];W[co])" in FORMATS["sgf"].write(record)
    assert "\n1,1,0\n3,15,0\n" in FORMATS["psq"].write(record)
