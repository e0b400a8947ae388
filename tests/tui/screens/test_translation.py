"""The screens in a wider language. test_snapshots.py has the sweep over every scene."""

import re
from gettext import NullTranslations

import pytest

from tests.tui.pseudo_language import CLOSE, OPEN, PseudoLanguage, translate_the_lessons
from tests.tui.scenes import scene
from tests.tui.shown_text import cut_texts, english_words, shown_widgets, text_of, unspaced
from tui.i18n import _, use_translations
from tui.screens.base import BaseScreen
from tui.widgets.text import TextLabel, plain

#: What is the same in every language, since people type it.
UNTRANSLATED = re.compile(
    r"""Stonehall | English
    | \b(ann|bob|cy|dee|eve)\b  # Guests.
    | \bnone\b  # The lack of a clock.
    | \b(GGF|JSON|PGN|SGF|SHA256)\b | \S+\.pgn
    """,
    re.VERBOSE | re.ASCII,
)


@pytest.fixture(autouse=True)
def pseudo_language(monkeypatch):
    translate_the_lessons(monkeypatch)
    use_translations(PseudoLanguage())
    yield
    use_translations(NullTranslations())


def has_lost_its_end(widget):
    text = text_of(widget)
    return text.count(OPEN) != text.count(CLOSE)


async def check_that_every_text_is_translated_and_can_be_read(user):
    screen = user.app.screen
    assert OPEN in user.text
    assert english_words(screen, UNTRANSLATED) == [], user.text
    assert cut_texts(screen, has_lost_its_end) == [], user.text
    if isinstance(screen, BaseScreen) and "…" in text_of(screen.query_one("#heading")):
        await user.presses("?")
        assert unspaced(screen.heading()) in unspaced(user.text)
        await user.presses("escape")


async def test_the_checks_find_an_english_word_and_a_text_that_is_cut(folders):
    async with scene("mode_select", folders) as user:
        screen = user.app.screen
        label = screen.query_one("#saved-heading", TextLabel)
        label.styles.height = 1
        label.show(plain(f"escaped {_('a long text ' * 9)}"))
        await user.pilot.pause()
        assert english_words(screen, UNTRANSLATED) == ["escaped"]
        assert len(cut_texts(screen, has_lost_its_end)) == 1


@pytest.mark.parametrize(
    ("name", "whole"),
    [("slot_chosen", "12-10 at move"), ("restore", "Search 3"), ("library", "Level ")],
)
async def test_the_highlighted_row_of_a_list_is_told_in_full_beside_it(folders, name, whole):
    async with scene(name, folders) as user:
        others = set(shown_widgets(user.app.screen)) - set(
            user.app.screen.query("ChoiceList, GameTable")
        )
        texts = unspaced("".join(map(text_of, others)))
        assert unspaced(_(whole).strip(OPEN + CLOSE)) in texts
        assert unspaced(_("Black") if name == "library" else _("Reversi")) in texts


async def test_a_message_that_is_cut_short_opens_in_full(folders):
    async with scene("looking_back", folders, (46, 28)) as user:
        line = user.app.screen.message_line
        assert line.is_cut_short
        await user.presses("ctrl+e")
        assert unspaced(line.message.text) in unspaced(
            text_of(user.app.screen.query_one(TextLabel))
        )
