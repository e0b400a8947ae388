from contextlib import closing

import pytest

from core.book.book import book_for
from core.errors import StonehallError
from core.explorer.collections import collection_named
from core.explorer.explorer import Explorer
from core.records.tree_record import TreeRecord
from core.rules.notation import write_action
from core.rules.symmetry import MIRROR
from core.storage.database.query import GameFilter
from core.storage.library.library import Library
from core.storage.studies.studies import Studies
from core.study.document import StudyDocument
from core.study.study import Study
from tests.explored import collect, collect_club_games, damage_the_database, played
from tests.games import REVERSI, game_of, rows_game, words
from tests.trees import node_at, tree_of

ALL = GameFilter()


@pytest.fixture
def explorer(folders):
    with closing(Library(folders)) as library:
        yield Explorer(library)


def study_of(folders, tree, at):
    return Study(StudyDocument(TreeRecord(tree), node_at(tree, at)), Studies(folders).new())


def counts(report):
    grid = report.game.rules.grid
    return {write_action(grid, each.move): tuple(each.results) for each in report.played}


def test_mirror_images_count_together_under_the_names_of_the_board(folders, explorer):
    collect_club_games(folders)
    assert counts(explorer.report(game_of("f5"), ALL)) == {"d6": (3, 1, 0, 2), "f6": (1, 0, 1, 0)}
    assert counts(explorer.report(game_of("d3"), ALL)) == {"c5": (3, 1, 0, 2), "c3": (1, 0, 1, 0)}


def test_the_books_moves_follow_the_played_ones_and_none_is_listed_twice(folders, explorer):
    collect_club_games(folders)
    (first_move,) = explorer.report(game_of(), ALL).continuations
    assert (first_move.results.games, len(first_move.equivalents)) == (4, 3)
    game = game_of("f5")
    report = explorer.report(game, GameFilter(collection="League"))
    values = {line.actions[0]: line.value for line in book_for(REVERSI).lines(game.position)}
    assert {each.move: each.book.value for each in report.continuations} == values
    assert report.continuations == (*report.played, *report.only_in_book)
    assert len(report.played) == 1 < len(values)


def test_a_move_has_the_name_of_the_opening_that_it_begins_and_no_later_one_does(folders, explorer):
    collect(folders, played(rows_game("renju", "h8 h9 i9 g7 i8")))
    for game in (
        rows_game("renju", "h8 h9"),
        rows_game("renju", "h8 stay h9", opening="taraguchi-10"),
    ):
        assert explorer.report(game, ALL).played[0].opening.name == "Kagetsu"
    assert explorer.report(rows_game("renju", "h8 h9 i9"), ALL).played[0].opening is None


@pytest.mark.parametrize("own", ["h9", "g8", "h7", "i8"])
def test_of_equivalent_moves_the_studys_own_is_listed(folders, explorer, own):
    collect(folders, played(rows_game("renju", "h8 h9")))
    study = study_of(folders, tree_of("renju", f"h8 {own}"), "h8")
    assert list(counts(explorer.report_on_study(study, ALL))) == [own]


def test_a_kept_offer_is_offered_while_offers_are_due_and_kept_afterwards(folders, explorer):
    collect(folders, played(rows_game("renju", "h8 h9 h10 h11 i9")))
    opening, chosen = "h8 h9 h10 stay h11", []
    for offers in ("", "g9 a1", "i9 a1"):
        report = explorer.report(rows_game("renju", f"{opening} {offers}", opening="rif"), ALL)
        chosen.append(write_action(report.game.rules.grid, report.action_for(report.played[0])))
    assert chosen[0] in ("offer:g9", "offer:i9")
    assert chosen[1:] == ["keep:g9", "keep:i9"]


def test_a_game_opens_at_the_position_and_looks_as_the_turned_study_does(folders, explorer):
    collect(folders, played(rows_game("gomoku", "h8 i9 k9 a1")))
    study = study_of(folders, tree_of("gomoku", "h8 i7 i5"), "h8 i7 i5")
    study.turn(MIRROR)
    (summary,) = explorer.report_on_study(study, ALL).latest
    opened = Study(explorer.game_at(summary, study), Studies(folders).new())

    def shown(study):
        orientation, grid = study.document.look.orientation, study.tree.rules.grid
        return [orientation.point(grid, point) for point in study.game.points_played]

    assert words(opened.game) == "h8 i9 k9"
    assert shown(opened) == shown(study)


def test_a_collection_is_found_in_any_case_and_an_unknown_one_gets_the_choices(folders, explorer):
    collect_club_games(folders)
    assert collection_named(explorer.library.database, "cLUB").name == "Club"
    with pytest.raises(StonehallError, match="Choices: Club, League"):
        collection_named(explorer.library.database, "Clu")


def test_with_a_damaged_database_the_book_still_answers(folders, explorer):
    damage_the_database(folders)
    report = explorer.report(game_of("f5"), ALL)
    assert "collections.sqlite" in str(report.problem)
    assert report.only_in_book and not report.played
