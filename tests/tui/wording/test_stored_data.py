import errno
from gettext import NullTranslations

import pytest

from core.errors import StonehallError
from core.files.reasons import os_reason
from core.records.reasons import Note
from core.records.tree_writing import TREE_FORMATS
from core.records.writing import FORMATS, Part
from core.storage.importing.job import ImportJob
from core.storage.importing.request import Paste
from core.storage.library.standing import Suggestion, SuggestionReason
from core.storage.settings.file import load_settings
from core.storage.unfinished import UnfinishedGames
from tests.records import only
from tui.i18n import use_translations
from tui.library import sources
from tui.wording import library, records, storage
from tui.wording.errors import word_reason
from tui.wording.import_messages import import_message


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"<{message}>"


@pytest.fixture
def bracketed():
    use_translations(Bracketed())
    yield
    use_translations(NullTranslations())


def test_an_import_is_reported_without_the_flags_of_the_command_line(folders):
    job = ImportJob(folders, [Paste.of_text("h8 i9 j10\nh8 i9 j10\nh8 i9 i9 j10")])
    job.start()
    job.wait()
    assumed = "to be Gomoku, size 15, rule freestyle, since the file does not say"
    assert import_message([job.report]).text.splitlines() == [
        "1 game added to Imported. 1 duplicate is not added. 1 is left out.",
        f"Game 3 is left out: move 3: i9 is already occupied (taken {assumed}).",
        f"2 games in all: taken {assumed}.",
    ]


def test_a_paste_without_a_game_is_named_as_the_text():
    with pytest.raises(StonehallError, match="Cannot read the text: it holds no game"):
        sources.of_text("Good morning")


def test_a_format_lists_what_it_cannot_hold():
    record = only('[Black "Ann"]\n[Date "2026"]\n1. f5 d6')
    assert records.losses(FORMATS["pgn"], FORMATS["pgn"].lost_parts(record)) == ""
    assert records.losses(FORMATS["transcript"], FORMATS["transcript"].lost_parts(record)) == (
        "A transcript cannot hold: the players' names; the date and the event."
    )


def test_every_format_part_note_and_suggestion_has_its_words():
    assert all(map(records.format_description, TREE_FORMATS.values()))
    assert set(records._PARTS) == set(Part)
    assert set(records._NOTE_SENTENCES) == set(Note) - {Note.WITH_FLAG, Note.WITH_FLAGS}
    reasons = {
        SuggestionReason.FIRST_GAME: "a good place to begin",
        SuggestionReason.WON_ALL: "you beat Level 2",
        SuggestionReason.WON_MOST: "you won 2 of 3 against Level 2",
        SuggestionReason.LOST_ALL: "Level 2 won the last 3",
        SuggestionReason.STRONGEST: "the strongest there is",
        SuggestionReason.NOT_BEATEN: "not yet beaten",
    }
    for reason in SuggestionReason:
        suggestion = Suggestion("level-3", reason, "level-2", won=2, played=3)
        assert library.suggestion_sentence(suggestion) == f"Try Level 3: {reasons[reason]}."


def test_a_problem_of_the_settings_is_translated_with_its_cause(folders, bracketed):
    folders.settings.write_text('display.markers = "maybe"')
    assert storage.settings_problems(load_settings(folders.settings)) == [
        f"<{folders.settings}: display.markers: <'maybe' is neither true nor false.> "
        "Using the default.>"
    ]


def test_an_unreadable_save_is_translated_with_its_cause(folders, bracketed):
    path = folders.data / "unfinished/a.b/game.json"
    path.parent.mkdir(parents=True)
    path.touch()
    assert storage.unreadable_saves(UnfinishedGames(folders).listing().problems) == [
        f"<Cannot read {path}: <it is empty>. It is kept until you move or delete it.>"
    ]


def test_a_full_disk_is_translated_and_a_rare_cause_is_passed_on(bracketed):
    full, rare = OSError(errno.ENOSPC, "No space left on device"), OSError(errno.EIO, "Odd {x}")
    assert word_reason(os_reason(full)) == "<no space left on device>"
    assert str(os_reason(rare)) == "odd {x}"
