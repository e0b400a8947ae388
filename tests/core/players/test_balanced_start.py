from contextlib import closing
from dataclasses import replace

import pytest

from core.book.book import book_for
from core.errors import StonehallError
from core.game.clock import Clock
from core.game.document import read_game, write_game
from core.game.game import Ending
from core.game.setup import PERSON, Lot, Player, Seat, Setup
from core.hall.games.terms import Terms
from core.players.balanced_start import balanced_openings, has_balanced_start, new_game
from core.rules.games import rules_for
from core.rules.notation import play_moves
from core.storage.autosave import Autosave
from core.storage.library.library import Library
from core.storage.save import Save
from core.storage.settings.lineup import Lineup
from core.storage.settings.settings import Settings
from core.study.review import Review
from tests.books import SmallBook
from tests.games import move, words

WITH_A_START = [
    rules_for("reversi", {}),
    *(
        rules_for("gomoku", {"rule": rule, "opening": opening})
        for rule in ("freestyle", "standard")
        for opening in ("free", "centre")
    ),
    *(rules_for("renju", {"fouls": fouls}) for fouls in ("block", "lose", "claim")),
    rules_for("renju", {"opening": "free"}),
]
WITHOUT = [
    rules_for("tictactoe", {}),
    rules_for("gomoku", {"size": "19"}),
    rules_for("gomoku", {"size": "15x14"}),
    rules_for("gomoku", {"opening": "swap2"}),
    rules_for("renju", {"opening": "rif"}),
    rules_for("renju", {"opening": "D4"}),
]


def balanced(rules, seed=1, **others):
    players = PERSON, Player("random")
    return new_game(Setup(rules, rules.start, players, seed, balanced=True, **others))


@pytest.fixture
def game(monkeypatch):
    SmallBook("reversi", {}, start="f5 d6 c3 d3").install(monkeypatch)
    return balanced(rules_for("reversi", {}), clock=Clock(60, 5))


@pytest.mark.parametrize("rules", WITH_A_START, ids=lambda rules: str(dict(rules.chosen)))
def test_each_seed_draws_its_own_legal_start_of_given_moves(rules):
    assert has_balanced_start(rules)
    assert book_for(rules)
    games = [balanced(rules, seed) for seed in range(12)]
    for game in games:
        assert game.setup.given_entries == len(game.history) > 0
        assert not (game.outcome or game.position.instruction)
    assert balanced(rules, 3) == games[3]
    assert len({words(game) for game in games}) > 3


@pytest.mark.parametrize("rules", WITHOUT, ids=lambda rules: str(dict(rules.chosen)))
def test_other_rules_pass_over_the_setting_and_refuse_the_request(rules):
    lineup = replace(Settings().lineup(rules.name).with_rules(rules), balanced=True)
    assert not lineup.new_setup().balanced
    assert not Terms.read(Terms(rules, None, balanced=True).write()).balanced
    with pytest.raises(StonehallError, match="A balanced start is for"):
        balanced_openings(rules, 1, seed=0)


def test_a_match_gets_the_same_openings_from_the_same_seed():
    rules = rules_for("renju", {})
    assert len(set(balanced_openings(rules, 150, seed=7))) == 150
    openings = balanced_openings(rules, 5, seed=7)
    assert openings == balanced_openings(rules, 5, seed=7) != balanced_openings(rules, 5, seed=8)
    assert not any(play_moves(rules, opening).outcome for opening in openings)


def test_undo_stops_at_the_end_of_the_start(game):
    assert game.undone() is None
    assert game.play(move("c4")).play(move("f4")).undone() == game


def test_the_start_earns_no_increment(game):
    assert [game.time_left(seat) for seat in Seat] == [60, 60]
    assert game.play(move("c4"), 2).time_left(Seat.FIRST) == 63


def test_a_review_judges_only_what_follows_the_start(game):
    review = Review(game.play(move("c4")))
    assert [bool(review.exemption(at)) for at in range(5)] == [True] * 4 + [False]


def test_a_save_keeps_the_start(game):
    document = write_game(game)
    assert (document["balanced"], document["borrowed"]) == (True, 4)
    assert read_game(document) == game


def test_a_rematch_and_the_next_game_are_balanced_too(game):
    assert new_game(game.setup.again()).setup.given_entries == 4
    assert Lineup.of(game.setup, otherwise=Settings().lineup("reversi")).new_setup().balanced


def test_the_start_follows_a_lot_that_exchanges_the_colours(game):
    exchanged = balanced(game.rules, lot=Lot(5, 6))
    assert [entry.seat for entry in exchanged.history] == [Seat.SECOND, Seat.FIRST] * 2


def test_a_balanced_game_counts_in_the_record_and_one_with_other_given_moves_does_not(
    game, folders
):
    lost = game.play(move("c4")).end(Seat.FIRST, Ending.RESIGN)
    for finished in (lost, replace(lost, setup=replace(lost.setup, balanced=False))):
        Autosave(folders).record(Save(finished))
    with closing(Library(folders)) as library:
        library.read_all()
        assert sorted(summary.counts_in_standings for summary in library.page()) == [False, True]
