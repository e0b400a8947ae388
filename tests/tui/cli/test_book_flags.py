"""The book and balanced starts in the commands. The real book need only know the start."""

import json

import pytest
from click.testing import CliRunner

from core.book.book import book_name
from core.errors import StonehallError
from core.players.catalogue import Opponent
from core.strategies.strategy import Choice
from tests.books import SmallBook
from tests.games import saved
from tests.tui.plain.test_plain import plain
from tui.cli.analyse import analyse
from tui.cli.best import best
from tui.cli.engine import engine as engine_command
from tui.cli.match import match
from tui.cli.play import play

FAST = ("--time", "0.01")


def printed(command, *arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout


@pytest.mark.parametrize(
    ("setting", "flags", "from_book"),
    [
        ("true", (), True),
        ("true", ("--no-book",), False),
        ("false", (), False),
        ("false", ("--book",), True),
    ],
)
def test_a_flag_overrules_the_setting_of_the_book(folders, engine, setting, flags, from_book):
    folders.settings.write_text(f"play.book = {setting}\n")
    answer = json.loads(printed(best, "reversi", "--strategy=master", *FAST, "--json", *flags))
    assert (answer["book"], answer["nodes"] == 0) == (from_book, from_book)


def test_analyse_searches_a_position_of_the_book(engine):
    assert json.loads(printed(analyse, "reversi", *FAST, "--json"))["nodes"]


@pytest.mark.parametrize(
    ("flags", "books"),
    [
        ((), [True, True]),
        (("--no-book",), [False, False]),
        (("--book-for", "a"), [True, False]),
        (("--book-for", "B"), [False, True]),
    ],
)
def test_a_match_gives_the_book_to_both_sides_to_one_or_to_none(monkeypatch, flags, books):
    seen = {}

    def load(opponent, waiting):
        def strategy(turn):
            seen[opponent.name] = turn.limits.book
            return Choice(turn.game.position.legal_actions[0])

        return strategy

    monkeypatch.setattr(Opponent, "load", load)
    printed(match, "reversi", "greedy", "hybrid", "--games=2", *flags)
    assert [seen["greedy"], seen["hybrid"]] == books


def test_a_match_counts_its_distinct_games():
    arguments = ("tictactoe", "line-score", "line-score", "--games=6", "--from-start")
    assert json.loads(printed(match, *arguments, "--json"))["distinct"] == 2
    assert "Only 2 games were distinct" in printed(match, *arguments)


def test_a_balanced_match_plays_each_opening_with_both_colours(monkeypatch):
    """Black wins with its first move, so the score shows who had Black."""
    start = "h8 g8 i8 a3 j8 a5 k8 a7"
    SmallBook("gomoku", {}, start=start).install(monkeypatch)
    arguments = ("gomoku", "pattern", "pattern", "--games=4", "--balanced", "--json")
    result = json.loads(printed(match, *arguments))
    assert (result["wins"], result["losses"], result["distinct"]) == (2, 2, 2)


@pytest.mark.parametrize(
    ("command", "arguments", "message"),
    [
        (play, "tictactoe --balanced", "A balanced start is for"),
        (play, "gomoku --size 19 --balanced", "A balanced start is for"),
        (play, "renju --opening rif --balanced", "A balanced start is for"),
        (play, "reversi --balanced --moves f5", "--balanced and --moves cannot"),
        (match, "gomoku random random --opening swap2 --balanced", "A balanced start is for"),
        (match, "reversi random random --balanced --from-start", "--balanced and --from-start"),
        (match, "reversi random random --no-book --book-for a", "--no-book and --book-for"),
    ],
)
def test_what_cannot_go_together_is_refused(command, arguments, message):
    with pytest.raises(StonehallError, match=message):
        printed(command, *arguments.split())


def test_plain_mode_tells_of_a_balanced_start_and_does_not_undo_it(folders):
    text = plain(["undo", "new"], "reversi", "--white", "human", "--balanced")
    assert text.count("are an even opening from the book. Played: ") == 2
    assert "the moves of a balanced start stay" in text
    assert saved(folders) == []


def test_moves_on_the_command_line_overrule_the_setting(folders):
    folders.settings.write_text("reversi.balanced = true\n")
    text = plain(["hint"], "reversi", "--white", "human", "--moves", "")
    assert "Balanced start" not in text
    assert "That move is from the opening book." in text


@pytest.mark.parametrize(
    ("protocol", "game", "lines", "book"),
    [
        ("gtp", "reversi", "genmove b", "reversi"),
        ("nboard", "reversi", "go", "reversi"),
        ("gomocup", "gomoku", "START 15\nBEGIN", "gomoku-freestyle"),
        ("gomocup", "gomoku", "START 15\nINFO rule 1\nBEGIN", "gomoku-standard"),
        ("gomocup", "gomoku", "START 15\nINFO rule 4\nBEGIN", "renju"),
        ("gomocup", "gomoku", "START 19\nINFO rule 4\nBEGIN", None),
        ("gomocup", "gomoku", "RECTSTART 15,16\nBEGIN", None),
    ],
)
def test_an_engine_has_the_book_of_the_rules_that_the_other_program_sets(
    monkeypatch, protocol, game, lines, book
):
    seen = []

    def strategy(turn):
        seen.append((turn.limits.book, book_name(turn.game.rules)))
        return Choice(turn.game.position.legal_actions[0])

    monkeypatch.setattr(Opponent, "load", lambda opponent, waiting: strategy)
    monkeypatch.setattr("tui.cli.engine.input_lines", lambda: iter(lines.splitlines()))
    printed(engine_command, game, "--protocol", protocol)
    assert seen == [(True, book)]
