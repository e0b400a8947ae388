"""The library in plain mode, with lines from a list in place of standard input."""

import asyncio
import re
import shutil
from random import Random

import pytest

from core.errors import Verbatim
from core.rules.aliases import LIBRARY_COMMAND_ALIASES, LIBRARY_LIMIT_ALIASES
from core.storage.library.library import Library
from core.storage.user_data import UserData
from tests.books import SmallBook
from tests.databases import add, record_of
from tests.explored import damage_the_database
from tests.games import full_width, game_of
from tests.libraries import finish
from tests.records import SAMPLES
from tui.i18n import use_language
from tui.plain import keyboard
from tui.plain.library import session
from tui.plain.main_loop import PlainMode


@pytest.fixture
def typed(folders, monkeypatch, capsys):
    """A function that types lines in a game, with `|` between them. It returns each's answer."""
    monkeypatch.chdir(folders.data)

    def run(script, **options):
        answers = []

        def lines():
            for line in script.split("|"):
                answers.append(capsys.readouterr().out)
                yield line

        monkeypatch.setattr(keyboard, "input_lines", lines)
        monkeypatch.setattr(keyboard.os, "isatty", lambda _descriptor: False)
        asyncio.run(PlainMode(UserData(folders), **options).run(game_of(), lambda game: False))
        return [*answers[1:], capsys.readouterr().out]

    return run


@pytest.fixture
def games(folders):
    """Two games of one's own, and twelve of a club, one a year from 2001."""
    finish(folders, "level-1", day=1)
    finish(folders, "level-2", won=False, day=2, moves="f5 f6")
    records = (
        record_of(game_of("d3 c5" if year % 2 else "f5 f4"), f"Zoë {year}", "Bo", "Cup", str(year))
        for year in range(2001, 2013)
    )
    add(Library(folders).database, *records)


def rows(answer):
    return re.findall(r"^(\d+): ([^,]+),", answer, re.MULTILINE)


def test_the_games_are_listed_ten_at_a_time(typed, games):
    first, more, end, again = typed("library|more|more|list 14")
    assert first.splitlines()[1:5] == [
        "14 games.",
        "1: You vs Level 2, You lost, Reversi, 2026-03-02, Diagonal Opening.",
        "2: You vs Level 1, You won, Reversi, 2026-03-01, Perpendicular Opening.",
        "3: Zoë 2012 vs Bo, No result, Reversi, 2012, Cup, Parallel Opening, in Club.",
    ]
    assert first.endswith("Type more for the next.\n")
    assert rows(more) == [(str(11 + n), f"Zoë {2004 - n} vs Bo") for n in range(4)]
    assert (end, rows(again)) == ("That is the end of the list.\n", rows(more)[-1:])


@pytest.mark.parametrize(
    ("limits", "heading"),
    [
        ("mine", "2 games. Limited to: My games."),
        ("player ZOE 201", "3 games. Limited to: Player ZOE 201."),
        ("player level 2", "1 game. Limited to: Player level 2."),
        ("player bo,side black", "0 games. Limited to: Player bo, Playing as Black."),
        (
            "year 2003-2006,opening parallel",
            "2 games. Limited to: Years 2003-2006, Opening parallel.",
        ),
        ("event cup,year 2001,year", "12 games. Limited to: Event cup."),
        ("opponent Level 1,result won", "1 game. Limited to: vs Level 1, Won."),
        ("collection club,game renju", "0 games. Limited to: Renju, Club."),
        (f"棋手 bo,年份 {full_width('2001')}", "1 game. Limited to: Player bo, Years 2001."),
        ("deleted,all", "14 games."),
    ],
)
def test_limits_add_up(typed, games, limits, heading):
    script = "|".join(f"limit {limit}" for limit in limits.split(","))
    assert typed(f"library|{script}")[-1].splitlines()[0] == heading


def test_a_column_is_sorted_either_way(typed, games):
    _, by_white, by_date = typed("library|sort white descending|排序 日期 升序")
    assert rows(by_white)[:2] == [("1", "You vs Level 2"), ("2", "You vs Level 1")]
    assert by_date.startswith("14 games. Sorted by Date, ascending.\n1: Zoë 2001")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("limit playr x", "Did you mean player"),
        ("limit mine black", "Nothing follows limit mine."),
        ("limit year 20", "A year has four digits"),
        ("limit collection x", "Choices: Club."),
        ("limit opponent master", "You have not played 'master'"),
        ("sort black sideways", "is not a direction"),
        ("open 11", "Number 11 has not been listed."),
        ("restore", "Nothing has been deleted just now."),
        ("remove", "First choose the collection"),
        ("import nothing.pgn", "Cannot read nothing.pgn"),
        ("assume gomoku quick", "Choices: freestyle, standard"),
        ("return", "not opened from a study"),
        ("lisst", "Did you mean list?"),
    ],
)
def test_a_wrong_line_gets_its_reason(typed, games, line, message):
    assert message in typed(f"library|{line}")[1]


def test_a_game_is_opened_and_the_list_is_as_it_was_left(typed, games):
    *_, more, _, history, back = typed("library|limit imported|more|11|end|library")
    assert "Move 2: White plays f4" in history
    assert rows(back) == rows(more)


def test_deleting_changes_no_number_and_skips_no_game(typed, games):
    script = "library|delete 1|delete 3|delete 3|more|restore|limit deleted|restore 1|limit all"
    _, _, _, twice, more, _, deleted, _, everything = typed(script)
    assert "Number 3 is deleted." in twice
    assert rows(more)[0] == ("11", "Zoë 2004 vs Bo")
    assert rows(deleted) == [("1", "You vs Level 2")]
    assert everything.startswith("14 games.")


def test_a_study_lists_the_games_that_reach_its_position_and_is_returned_to(typed, games):
    script = "study|c4 e3|games|open 2|position|library|return|position|library"
    _, _, reaching, _, opened, again, _, own, everything = typed(script)
    assert "7 games. Limited to: Reversi, the study's position." in reaching
    assert (rows(again), rows(reaching)[1][1]) == (rows(reaching), "Zoë 2011 vs Bo")
    assert (opened.count("X"), opened.count("O")) == (own.count("X"), own.count("O"))
    assert "14 games." in everything


def test_studies_are_listed_deleted_restored_and_opened(typed):
    script = "study|f5|title Tiger|library|limit studies|delete 1|open 1|restore|open 1"
    *_, listed, _, refused, _, opened = typed(script)
    assert listed.startswith("1 study. Limited to: Studies.\n1: Tiger, Reversi, 1 move, ")
    assert "is deleted" in refused and "Move 1: Black plays f5" in opened


def test_a_file_is_imported_and_its_collection_renamed_exported_and_removed(typed, folders):
    shutil.copy(SAMPLES / "club.pgn", folders.data)
    script = "import club.pgn|import club.pgn|rename Old|export a.pgn|remove|collections|remove|yes"
    _, added, again, _, exported, _, kept, _, removed = typed(f"library|{script}")
    assert added.startswith("2 games added to club.") and len(rows(added)) == 2
    assert again.startswith("No games added. 2 duplicates are not added.")
    assert "2 games written" in exported and "Zoé" in (folders.data / "a.pgn").read_text("utf-8")
    assert (kept, removed) == ("Nothing is removed.\nOld: 2 games\n", "Old is removed.\n")


def test_a_paste_goes_into_the_named_collection_by_the_assumed_rules(typed, folders):
    typed("library|into Five|assume gomoku standard|paste|h8 h9|i8|.")
    library = Library(folders)
    (summary,) = library.page()
    assert (summary.collection, library.open(summary).game.rules.chosen["rule"]) == (
        "Five",
        "standard",
    )


def test_the_record_suggests_an_opponent(typed, games):
    assert typed("library|record")[1].splitlines() == [
        "Reversi",
        "Level 1: 1 won, 0 drawn, 0 lost",
        "Level 2: 0 won, 0 drawn, 1 lost",
        "Try Level 2: not yet beaten.",
    ]


def test_a_game_that_was_left_for_the_library_is_offered_again(typed):
    *_, history = typed("f5|library|play|yes|history")
    assert "f5" in history


def test_a_damaged_database_is_named_and_own_games_are_listed(typed, games, folders):
    (folders.data / "collections.sqlite").write_bytes(b"junk" * 500)
    (answer,) = typed("library")
    assert "collections.sqlite: it is damaged" in answer and len(rows(answer)) == 2


def test_a_guest_who_is_playing_may_open_no_game(typed, games):
    refusal = Verbatim.TEXT(text="Not while you play")
    answers = typed("library|open 1|review 3", refusal_to_study=lambda rules: refusal)
    assert answers[1:] == ["Not while you play.\n"] * 2


def refusing_after(typed, monkeypatch, before, after):
    """Return the answers to the lines `after`, which are typed once a game has begun elsewhere."""
    typed_lines, take = [], keyboard.Keyboard.take

    async def counting(self):
        typed_lines.append(await take(self))
        return typed_lines[-1]

    def refusal(rules):
        is_playing = len(typed_lines) > len(before.split("|"))
        return Verbatim.TEXT(text="Not while you play") if is_playing else None

    monkeypatch.setattr(keyboard.Keyboard, "take", counting)
    return typed(f"{before}|{after}", refusal_to_study=refusal)[-len(after.split("|")) :]


def test_a_game_that_begins_elsewhere_closes_an_open_study_to_a_guest(typed, games, monkeypatch):
    lines = "explore|limit all|open 1|games|review|f5|library"
    *refused, library = refusing_after(typed, monkeypatch, "library|open 1|start", lines)
    assert refused == ["Not while you play.\n"] * 6 and "14 games" in library


def test_a_game_that_begins_elsewhere_ends_a_guests_editor(typed, games, monkeypatch):
    answers = refusing_after(typed, monkeypatch, "library|open 1|setup", "study|explore")
    assert answers == ["Not while you play.\n"] * 2


def test_a_game_that_begins_elsewhere_ends_the_list_of_a_position(typed, games, monkeypatch):
    listed, back = refusing_after(typed, monkeypatch, "library|open 1|games", "list|return")
    assert listed.startswith("Not while you play.\n14 games")
    assert back == "Not while you play.\n"


def test_imports_follow_a_renamed_collection_and_forget_a_removed_one(typed, games, folders):
    typed("library|into club|limit collection Club|rename Old|paste f5 f4 e3")
    assert Library(folders).collections() == [("Old", 13)]
    typed("library|into Old|limit collection Old|remove|yes|paste f5 f4 e3")
    assert Library(folders).collections() == [("Imported", 1)]


def test_the_explorers_limit_follows_a_renamed_or_removed_collection(typed, games):
    start = "library|open 1|start|limit collection"
    renamed = typed(f"{start} Club|games|rename Old|return|explore")[-1]
    assert "Old" in renamed and "12 games" in renamed
    removed = typed(f"{start} Old|games|remove|yes|return|explore")[-1]
    assert "Old" not in removed and "2 games" in removed


def test_a_game_of_a_removed_collection_is_not_offered_back(typed, games):
    answer = typed("library|limit collection Club|delete 1|rename Old|remove|yes|restore")[-1]
    assert answer.startswith("Nothing has been deleted just now.")


def test_the_suggested_game_has_the_users_settings(typed, folders, monkeypatch):
    folders.settings.parent.mkdir(parents=True, exist_ok=True)
    folders.settings.write_text("reversi.balanced = true\n")
    SmallBook("reversi", {}, start="f5 d6 c3 d3").install(monkeypatch)
    assert "c3" in typed("library|play|history")[-1]


@pytest.mark.parametrize("away", ["open 1", "games"])
def test_undo_outlasts_a_visit_to_a_game_or_the_library(typed, games, away):
    *_, undone, again = typed(f"library|open 1|start|comment Mine|{away}|return|undo|undo")
    assert "nothing to undo" not in undone and "nothing to undo" in again


def test_every_command_has_a_chinese_word_and_a_line_of_help(typed):
    helped = {line.split()[0].rstrip(":") for line in typed("library|help")[1].splitlines()}
    assert helped == set(session.COMMANDS) == set(LIBRARY_COMMAND_ALIASES)


def test_random_lines_end_in_nothing_worse_than_a_message(typed, games):
    random, leaving = Random(1), {"quit", "learn", "play", "open", "review", "paste", "export"}
    names = [name for name in session.COMMANDS if name not in leaving] + ["limit"] * 6
    words = [*[""] * 20, *"12345", *LIBRARY_LIMIT_ALIASES, "black", "club", "²", "\0", "9" * 30]
    lines = (" ".join([random.choice(names), *random.sample(words, 2)]) for _line in range(300))
    assert " games." in typed("|".join(["library", *lines, "limit all"]))[-1]


def test_the_choices_after_a_bad_limit_are_in_the_users_language(typed):
    use_language("zh")
    answer = typed("library|limit xyzzy")[1]
    assert "全部" in answer and "mine" not in answer


@pytest.mark.parametrize("line", ["collections", "limit collection Club"])
def test_damaged_collections_are_not_called_absent(typed, folders, line):
    damage_the_database(folders)
    assert "collections.sqlite" in typed(f"library|{line}")[1]
