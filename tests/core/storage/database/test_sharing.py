"""Games that are in several collections."""

from contextlib import closing
from random import Random

from core.storage.database import adding
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from tests.databases import add, played, reached, record_of
from tests.games import game_of, random_game

RECORDS = [record_of(random_game(seed, 6), event=str(seed)) for seed in range(24)]


def events(summaries):
    return sorted(int(summary.event) for summary in summaries)


def assert_holds(library, members, deleted):
    """Every way of asking agrees with the sets of games that the collections should have."""
    database, start = library.database, reached(game_of())
    counts = [(name, len(games - deleted)) for name, games in sorted(members.items())]
    assert library.collections() == counts
    for name, games in [*members.items(), ("", set().union(*members.values()))]:
        wanted, expected = GameFilter(collection=name), sorted(games - deleted)
        assert events(library.stream(wanted)) == expected
        assert events(library.latest(start, wanted, 99)) == expected
        assert sum(played(database, game_of(), collection=name).values()) == len(expected)
        gone = library.stream(GameFilter(collection=name, deleted=True))
        assert events(gone) == sorted(games & deleted)
        for number in expected[:3]:
            assert number in events(library.latest(reached(RECORDS[number].game), wanted, 99))
        if name:
            others = set().union(*(members[other] for other in members if other != name))
            assert library.count_shared(name) == len(games & others - deleted)
            stored = map(database.record, database.ids_in(name))
            by_number = sorted(stored, key=lambda record: int(record.details.event))
            assert by_number == [RECORDS[number] for number in expected]


def test_collections_keep_their_games_whatever_else_is_added_or_removed(folders, monkeypatch):
    monkeypatch.setattr(adding, "FULL_ENOUGH", 4)
    random, members, deleted = Random(1), {}, set()
    with closing(Library(folders)) as library:
        for step in range(1, 25):
            name = random.choice("ABCD")
            numbers = random.sample(sorted({*range(len(RECORDS))} - deleted), 6)
            add(library.database, *(RECORDS[number] for number in numbers), collection=name)
            members.setdefault(name, set()).update(numbers)
            if step % 5 == 0:
                deleted.add(int(library.delete(random.choice(library.page())).event))
            if step % 4 == 0:
                name = random.choice(sorted(members))
                del members[name]
                for _ in library.database.removal(name):  # A kill may come after any batch.
                    for other, games in members.items():
                        assert library.count(GameFilter(collection=other)) == len(games - deleted)
                deleted &= set().union(*members.values())
            assert_holds(library, members, deleted)


def test_a_restored_game_that_was_imported_again_is_back_in_all_its_collections(folders):
    with closing(Library(folders)) as library:
        for name in "AB":
            add(library.database, RECORDS[0], collection=name)
        deleted = library.delete(library.page()[0])
        add(library.database, RECORDS[0], collection="C")
        library.restore(deleted)
        assert_holds(library, {"A": {0}, "B": {0}, "C": {0}}, set())
