"""The explorer's counts, its latest games, and the keys of positions."""

from dataclasses import replace
from random import Random

import pytest

from core.game.game import Ending, Game
from core.game.setup import PERSON, Seat, Setup
from core.records.infer_rules import Hints
from core.records.reading import opened, read_records
from core.records.record import Result
from core.rules.actions import PASS
from core.rules.games import rules_for
from core.rules.notation import write_action
from core.rules.position import Colour
from core.storage.database import adding
from core.storage.database.prepared import prepare
from core.storage.database.query import GameFilter, Reached
from core.storage.database.zobrist import BoardKind, zobrist_for
from tests.databases import WTHOR, add, forget, played, reached, reaching, record_of
from tests.games import BEFORE_A_PASS, BLACK_MUST_PASS, game_of, rows_game
from tests.naive_explorer import NaiveExplorer, counts_of, turned_position, turnings

RULES = {
    "reversi": [{}],
    "gomoku": [
        {"size": "6"},
        {"size": "6", "rule": "standard", "opening": "swap2"},
        {"size": "7", "opening": "swap"},
        {"size": "7x5"},
    ],
    "renju": [{"opening": rule} for rule in ("free", "rif", "taraguchi-10", "kagetsu")],
    "tictactoe": [{}, {"size": "4"}, {"size": "4", "win": "4"}, {"size": "4x3"}],
}
PLAYERS = ["Ann", "Anna", "Bo", ""]
DATES = ["", "1999", "2005-06", "2005-06-30", "2021-01-02"]
#: Each with what it means for a record and the name of its collection.
FILTERS = [
    (GameFilter(), lambda record, collection: True),
    (GameFilter(collection="odd"), lambda record, collection: collection == "Odd"),
    (
        GameFilter(player="ann", colour=Colour.WHITE),
        lambda record, collection: record.details.white in ("Ann", "Anna"),
    ),
    (
        GameFilter(player="BO", collection="Even"),
        lambda record, collection: (
            "Bo" in (record.details.black, record.details.white) and collection == "Even"
        ),
    ),
    (GameFilter(years=(2000, 2005)), lambda record, _: record.details.date.startswith("2005")),
]


def random_record(random, name, number):
    """A game that keeps to the centre, so that it meets others by other orders of moves."""
    rules = rules_for(name, random.choice(RULES[name]))
    grid = rules.grid

    def distance(action):
        x, y = action.point or (grid.width / 2, grid.height / 2)
        return abs(2 * x + 1 - grid.width) + abs(2 * y + 1 - grid.height) + 3 * random.random()

    def go_on(game, length):
        while len(game.history) < length and not game.outcome:
            game = game.play(min(game.position.legal_actions, key=distance))
        return game

    game = Game.replay(Setup(rules, rules.start, (PERSON, PERSON), 0))
    if random.random() < 0.2:
        start = turned_position(rules, go_on(game, 3).position, random.choice(turnings(grid)))
        game = Game.replay(replace(game.setup, start=start))
    game = go_on(game, random.choice([0, 2, 5, 12, 70 if name != "renju" else 22]))
    if not game.outcome and random.random() < 0.3:
        game = game.end(random.choice(list(Seat)), random.choice(list(Ending)))
    stated = random.choice([None, Result(None), Result(Colour.BLACK), Result(Colour.WHITE)])
    names = random.choices(PLAYERS, k=2)
    return record_of(game, *names, f"Round {number}", random.choice(DATES), stated)


@pytest.mark.parametrize("name", RULES)
def test_the_explorer_agrees_with_a_naive_replay(database, monkeypatch, name):
    monkeypatch.setattr(adding, "FULL_ENOUGH", 10)
    random = Random(name)
    records = [random_record(random, name, number) for number in range(70)]
    ids, collections = [], []
    for part in range(10):
        collection = "Odd" if part % 2 else "Even"
        ids += add(database, *records[7 * part : 7 * part + 7], collection=collection)
        collections += [collection] * 7
    gone = random.sample(range(len(records)), 8)
    for index in gone[:4]:
        database.set_deleted(ids[index], True)
    for index in gone[4:]:
        forget(database, ids[index])
    naive, shared = NaiveExplorer(records), 0

    for record in records:
        rules, positions = record.game.rules, record.game.positions
        for position in (random.choice(positions[:5]), random.choice(positions), positions[-1]):
            if random.random() < 0.7:
                position = turned_position(rules, position, random.choice(turnings(rules.grid)))
            wanted, passes = random.choice(FILTERS)
            expected = {
                index: moves
                for index, moves in naive.next_moves(rules, position).items()
                if index not in gone and passes(records[index], collections[index])
            }
            here = Reached(rules, position)
            assert counts_of(database.explore(here, wanted)) == naive.counts(expected)
            assert sorted(reaching(database, here, wanted)) == sorted(ids[i] for i in expected)
            by_date = sorted((records[index].details.date, ids[index]) for index in expected)
            assert database.latest(here, wanted, 3) == [game for _, game in by_date[:-4:-1]]
            shared += len(expected) > 1
    assert shared > 40


@pytest.mark.skipif(not WTHOR.exists(), reason="The WTHOR base is not here.")
def test_the_explorer_agrees_with_a_naive_replay_of_a_real_year(database):
    with opened(WTHOR / "WTH_1984.wtb") as source:
        read = [parsed.record for parsed in read_records(source, Hints())]
    records = list({(record.details, record.game.history): record for record in read}.values())
    assert len(set(add(database, *read))) == len(records) > 500
    naive, random = NaiveExplorer(records), Random(1)
    for record in records:
        rules, positions = record.game.rules, record.game.positions
        for position in (random.choice(positions[:14]), random.choice(positions)):
            position = turned_position(rules, position, random.choice(turnings(rules.grid)))
            expected = naive.counts(naive.next_moves(rules, position))
            assert counts_of(database.explore(Reached(rules, position))) == expected


def test_equal_moves_count_as_the_one_that_players_write(database):
    add(database, *(record_of(game_of(move)) for move in ("c4", "d3", "e6")))
    add(database, *(record_of(rows_game("renju", f"h8 {move}")) for move in ("g8", "h7", "g7")))
    add(database, record_of(rows_game("renju", "h8 h7 g7")))
    assert played(database, game_of()) == {"f5": 3}
    assert played(database, rows_game("renju", "h8")) == {"h9": 3, "i9": 1}
    assert played(database, rows_game("renju", "h8 h9")) == {"i9": 1}
    (first,) = database.explore(reached(game_of())).moves
    others = {write_action(game_of().rules.grid, action) for action in first.equivalents}
    assert others == {"c4", "d3", "e6"}


def test_moves_are_turned_to_the_board_and_the_most_played_is_first(database):
    add(database, *(record_of(game_of(moves)) for moves in ("f5 f6", "f5 d6", "c4 e3")))
    assert list(played(database, game_of("d3")).items()) == [("c5", 2), ("c3", 1)]


def test_a_pass_is_a_move_and_a_game_counts_once_where_it_comes_twice(database):
    twice = rows_game("renju", "h8 h9 h10 pass pass")
    add(database, record_of(twice), record_of(game_of(f"{BEFORE_A_PASS} c1 pass")))
    exploration = database.explore(reached(twice))
    assert (exploration.results.games, exploration.moves[0].action) == (1, PASS)
    assert played(database, game_of(diagram=BLACK_MUST_PASS).rewound_to(0)) == {"pass": 1}


def test_the_kept_offer_is_the_move_and_other_opening_rules_count_too(database):
    offers = "h8 h9 h10 stay g9 count:2 stay offer:g10 offer:i9"
    add(database, record_of(rows_game("renju", f"{offers} keep:i9", opening="soosorv-8")))
    add(database, record_of(rows_game("renju", "h8 h9 h10 g9 i9", fouls="lose")))
    add(database, record_of(rows_game("gomoku", "h8 h9 h10 g9 i9")))
    assert played(database, rows_game("renju", offers, opening="soosorv-8")) == {"i9": 2}


def test_a_filter_may_ask_for_own_games_a_result_an_event_or_an_opening(database):
    black_wins = Result(Colour.BLACK)
    add(database, record_of(game_of("f5 d6"), "Łukasz Bérg", "Bo", "Oslo Open", stated=black_wins))
    own = prepare(record_of(game_of("f5 f6"), stated=black_wins))
    database.add([own._replace(is_own=True, own_colour="white")], "Own")
    for wanted, expected in [
        ({"own_only": True}, {"f6"}),
        ({"colour": Colour.WHITE}, {"f6"}),
        ({"colour": Colour.BLACK}, set()),
        ({"result": "lost"}, {"f6"}),
        ({"result": "won"}, set()),
        ({"result": "black"}, {"d6", "f6"}),
        ({"player": "lukasz  BERG", "result": "won"}, {"d6"}),
        ({"player": "berg", "result": "lost"}, set()),
        ({"player": "%"}, set()),
        ({"player": "\udcff"}, set()),
        ({"event": "oslo"}, {"d6"}),
        ({"opening": "diagonal"}, {"f6"}),
        ({"years": (-(10**30), 10**30)}, {"d6", "f6"}),
        ({"collection": "Unknown"}, set()),
    ]:
        assert set(played(database, game_of("f5"), **wanted)) == expected, wanted
    assert database.problem is None


def test_the_keys_of_positions_never_change():
    def key(game):
        zobrist = zobrist_for(BoardKind.of(game.rules))
        return f"{min(zobrist.split(zobrist.hash_of(game.position))):016x}"

    games = [game_of("f5"), rows_game("renju", "h8 i9"), rows_game("tictactoe", "a1", size="5x4")]
    assert list(map(key, games)) == ["13cfee3335caf7fa", "67e919397bdb88b3", "1ce326ba0288b0af"]
