"""Every screen and dialog in Chinese."""

# ruff: noqa: RUF001
import re

import pytest
from textual.content import Content

from core.rules.reversi.openings import NAMES
from tests.games import rows_game
from tests.tui.scenes import SCREENS, VISITS, check_each, scene
from tests.tui.shown_text import cut_texts, english_words, shown_widgets, text_of, unspaced
from tests.tui.user import at_the_app
from tui.i18n import _
from tui.terminal.glyphs import is_ambiguous
from tui.widgets.message_line import MessageLine
from tui.widgets.text import FittedText, TextLabel, plain
from tui.wording.turns import word_instruction

CHINESE = 'display.language = "zh"\n'
#: What Chinese players write in Latin letters too.
LATIN = re.compile(
    r"""Stonehall | Language
    | \b(ann|bob|cy|dee|eve)\b  # Guests.
    | \b(Esc|Tab|Backspace|PgUp|PgDn)\b
    | \b(none|swap2)\b | --position  # What is typed.
    | \b(GGF|JSON|PGN|SGF|VCF|VCT|NBoard|Edax|Ntest|WTHOR|RIF|zip|SSH|SHA256)\b | \S+\.pgn
    """,
    re.VERBOSE | re.ASCII,
)
BADLY_BROKEN = re.compile(r"^ *[，。、；：？！）」]|[（「] *$", re.MULTILINE)


def has_lost_its_end(widget):
    """Return whether a widget shows less than the text that it was given."""
    if isinstance(widget, MessageLine):
        return widget.is_cut_short
    given = widget.render()
    if isinstance(given, FittedText):
        given = given.lay_out(widget.size.width)
    return isinstance(given, Content) and unspaced(given.plain) not in unspaced(text_of(widget))


def words_of_opening_names():
    """Return the words in Latin letters, such as Heath, that the translated names have."""
    return set(re.findall(r"[a-zA-Z]{2,}", " ".join(map(_, NAMES.values()))))


def badly_broken(screen):
    return [text for text in map(text_of, shown_widgets(screen)) if BADLY_BROKEN.search(text)]


@pytest.mark.parametrize("names", VISITS, ids="+".join)
async def test_at_80x24_all_is_in_chinese_and_uncut_and_no_cjk_glyph_is_ambiguous(folders, names):
    async def check(name, user):
        screen = user.app.screen
        assert re.search("[一-鿿]", user.text)
        assert set(english_words(screen, LATIN)) - words_of_opening_names() == set(), user.text
        assert cut_texts(screen, has_lost_its_end, may_be_shortened="") == [], user.text
        assert badly_broken(screen) == []
        user.app.preferences.change({"display.glyphs": "cjk"})
        await user.presses("")
        assert user.app.screen is screen
        assert set(filter(is_ambiguous, user.text)) == set()
        if name != names[-1]:
            user.app.preferences.change({"display.glyphs": "auto"})

    await check_each(names, check, folders, settings=CHINESE)


@pytest.mark.parametrize("name", [*SCREENS, "help", "swap2"])
async def test_in_a_phones_window_all_can_be_read(folders, name):
    async with scene(name, folders, (46, 28), CHINESE) as user:
        screen = user.app.screen
        cut = cut_texts(screen, has_lost_its_end)
        # The footer gives up the space after its last key.
        assert all(text.rstrip() in user.lines[-1] for text in cut), user.text
        assert badly_broken(screen) == []


@pytest.mark.parametrize(
    ("opening", "moves"),
    [
        ("yamaguchi", "h8"),
        ("yamaguchi", "h8 h9 i9"),
        ("soosorv-8", "h8 h9 i9 swap i8 count:8"),
        ("taraguchi-10", "h8 stay h9 stay i9 stay i8"),
        ("taraguchi-10", "h8 stay h9 stay i9 stay i8 count:10 g7"),
    ],
)
async def test_the_longest_instructions_fit_beside_the_board(folders, opening, moves):
    game = rows_game("renju", moves, opening=opening)
    async with at_the_app(folders, game, CHINESE) as user:
        labels = "".join(map(text_of, user.app.screen.query(TextLabel)))
        assert unspaced(word_instruction(game)) in unspaced(labels)
        assert cut_texts(user.app.screen, has_lost_its_end, may_be_shortened="") == [], user.text


async def test_the_checks_find_an_english_word_a_cut_and_a_comma_that_begins_a_line(folders):
    async with scene("mode_select", folders, settings=CHINESE) as user:
        screen = user.app.screen
        label = screen.query_one("#saved-heading", TextLabel)
        label.styles.height = 2
        label.show(plain("left over\n，" + "很长的一句话" * 9))
        await user.pilot.pause()
        assert english_words(screen, LATIN) == ["left", "over"]
        assert cut_texts(screen, has_lost_its_end) == badly_broken(screen) == [text_of(label)]


async def test_an_opponents_description_leaves_no_gap_under_it(folders):
    async with scene("mode_select", folders, settings=CHINESE) as user:
        assert user.app.screen.query_one("#white-note").size.height == 2
        assert "2 局未下完的棋" in user.text


async def test_the_move_list_has_the_decisions_whole(folders):
    async with scene("renju_offers", folders, settings=CHINESE) as user:
        moves = text_of(user.app.screen.query_one("MoveList"))
        assert {"交换", "打点g7", "▸打点j9"} <= set(moves.split())


@pytest.mark.parametrize(("name", "words"), [("library", "全部棋种"), ("explorer", "全部对局")])
async def test_all_kinds_of_game_and_all_games_have_different_words(folders, name, words):
    async with scene(name, folders, settings=CHINESE) as user:
        assert words in user.text
