"""The Chinese catalogue, against what can be typed and against its own style."""

# ruff: noqa: RUF001
import ast
import re
import unicodedata
from pathlib import Path

import pytest

from core.game.setup import Seat
from core.game.tree import Shape
from core.rules.actions import ADD, CLAIM, PASS, STAY, SWAP, Action, IllegalAction, Verb
from core.rules.aliases import (
    LEARN_COMMAND_ALIASES,
    LIBRARY_COMMAND_ALIASES,
    MARK_ALIASES,
    STUDY_COMMAND_ALIASES,
)
from core.rules.games import GAMES, rules_for
from core.rules.notation import read_typed_action
from core.rules.typed_words import in_notation
from tests.games import rows_game
from tools.build_hook import read_catalogue
from tools.catalogue import CHECKOUT, KEYWORDS, PACKAGES
from tui.i18n import LOCALES, _, use_language
from tui.plain.command_words import word_command
from tui.plain.commands import COMMANDS, command_name, read_answer, read_line
from tui.plain.study.narration import word_shape
from tui.widgets.board.move_input import MoveInput
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_title
from tui.wording.moves import word_action
from tui.wording.options import word_option_value
from tui.wording.players import word_one_of_two, word_versus
from tui.wording.turns import word_decision


@pytest.fixture(autouse=True)
def chinese():
    use_language("zh")


def translations():
    """Return each English text with its Chinese."""
    catalogue = read_catalogue(LOCALES / "zh/LC_MESSAGES/stonehall.po")
    return [
        (message.id[1], message.string[0]) if message.pluralizable else (message.id, message.string)
        for message in catalogue
        if message.id
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_game_and_its_options_are_accepted_by_the_words_that_show_them(name):
    rules = rules_for(name)
    assert rules_for(word_title(rules)).name == name
    for option in rules.options:
        for value in option.choices if not option.open_ended and len(option.choices) > 1 else ():
            shown = word_option_value(option, value)
            assert not shown.isascii() or value == "swap2"
            assert rules_for(name, {option.name: shown}).chosen[option.name] == value


def test_a_decision_is_accepted_by_the_word_that_shows_it():
    game = rows_game("renju", "h8 h9 i9")
    grid = game.rules.grid
    with_a_point = [Action(verb, grid.find("g7")) for verb in (Verb.OFFER, Verb.KEEP)]
    counts = [Action(Verb.COUNT, number=number) for number in (2, 10)]
    actions = [PASS, SWAP, STAY, ADD, CLAIM, *with_a_point, *counts]
    shown = [word_action(grid, action) for action in actions]
    assert " ".join(shown) == "停一手 交换 不交换 加两子 指出禁手 打点g7 保留g7 2打 10打"
    assert [read_typed_action(grid, game.position, in_notation(word)) for word in shown] == actions


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        ({"opening": "swap2"}, "h8 h9 i9"),
        ({"opening": "swap2"}, "h8 h9 i9 add a1 a2"),
        ({"opening": "yamaguchi"}, "h8 h9 i9"),
        ({"opening": "taraguchi-10"}, "h8 stay h9 stay i9 stay i8"),
        ({"fouls": "claim"}, "h8 a1 i8 a3 j9 a5 j10 a7 j8"),
    ],
)
def test_a_decision_is_accepted_by_its_buttons_label(options, moves):
    game = rows_game("renju", moves, **options)
    grid, position = game.rules.grid, game.position
    assert len(position.decisions) > 1
    for decision in position.decisions:
        label, on_the_board = word_decision(game, decision), MoveInput(grid)
        for character in filter(str.isalnum, label):
            on_the_board.type(character, position)
        assert on_the_board.take(position) == read_line(game, label) == decision


def test_the_answers_that_plain_mode_asks_for_are_accepted():
    shown = re.findall("「(.+?)」", _("Type yes or no."))
    assert list(map(read_answer, shown)) == [True, False]


def test_a_command_of_plain_mode_is_accepted_by_the_word_that_shows_it():
    shown = [word_command(name) for name in COMMANDS]
    assert not any(word.isascii() for word in shown)
    assert [command_name(word) for word in shown] == list(COMMANDS)


def test_a_command_of_a_study_and_a_shape_are_accepted_by_the_words_that_show_them():
    for name in STUDY_COMMAND_ALIASES:
        assert word_command(name) in STUDY_COMMAND_ALIASES[name].split()
    for shape in Shape:
        assert word_shape(shape) in MARK_ALIASES[shape.name.lower()].split()


def test_a_command_of_learn_is_accepted_by_the_word_that_shows_it():
    for name, spellings in LEARN_COMMAND_ALIASES.items():
        assert word_command(name) in spellings.split()


def test_a_command_of_the_library_is_accepted_by_the_word_that_shows_it():
    for name, spellings in LIBRARY_COMMAND_ALIASES.items():
        assert word_command(name) in spellings.split()


def test_the_side_that_one_plays_has_its_short_name():
    game = rows_game("renju", "h8 h9 i9", opening="rif")
    labels = {word_decision(game, decision) for decision in game.position.decisions}
    assert labels == {"交换（执黑）", "不交换（执白）"}


def test_two_names_are_set_off_by_spaces_unless_both_are_chinese():
    assert word_versus(*map(word_one_of_two, Seat)) == "棋手甲对棋手乙"
    assert word_versus("ann", "小明") == "ann 对 小明"


def test_a_refusal_names_the_decisions_in_chinese():
    game = rows_game("renju", "h8 h9 i9", opening="rif")
    with pytest.raises(IllegalAction, match=r"\(swap, stay\)") as refusal:
        game.position.play(PASS)
    assert word_as_sentence(refusal.value) == "白方要先做出选择（交换，不交换）。"


def test_the_translation_adds_no_character_of_ambiguous_width():
    added = {sign for english, text in translations() for sign in set(text) - set(english)}
    assert [sign for sign in added if unicodedata.east_asian_width(sign) == "A"] == []


def test_chinese_has_its_own_punctuation_and_a_space_before_latin_words():
    badly_set = re.compile(r"[一-鿿][,;:!?(]|[一-鿿]\.(?!\.)|[一-鿿][A-Za-z]|[A-Za-z][一-鿿]")
    assert [text for _english, text in translations() if badly_set.search(text)] == []


def test_no_text_is_marked_inside_an_f_string_where_python_3_11_would_not_extract_it():
    def hides_a_text(path):
        tree = ast.parse(path.read_text("utf-8"))
        f_strings = (node for node in ast.walk(tree) if isinstance(node, ast.JoinedStr))
        calls = (part for node in f_strings for part in ast.walk(node))
        return any(
            isinstance(call, ast.Call) and getattr(call.func, "id", "") in KEYWORDS
            for call in calls
        )

    sources = [path for name in PACKAGES for path in Path(CHECKOUT, name).rglob("*.py")]
    assert list(filter(hides_a_text, sources)) == []
