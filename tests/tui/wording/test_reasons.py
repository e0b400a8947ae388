"""Every reason code can be worded. These read the source, so no error has to be provoked."""

import ast
import json
import re
from importlib import import_module
from pathlib import Path
from string import Formatter

import pytest

from core import Colour, IllegalAction, StonehallError, UnreadableText, play_moves, rules_for
from core.errors import Phrase, Plural, ReasonCode
from core.players.messages import read_reason, write_reason
from core.rules.reasons import Cause, Illegal
from tests.games import rows_game
from tui.i18n import use_language
from tui.wording.errors import word_as_clause, word_as_sentence, word_error, word_reason

ROOT = Path(__file__).parents[3]
SOURCES = {
    ".".join(path.relative_to(ROOT).with_suffix("").parts): path.read_text("utf-8")
    for package in ("core", "tui")
    for path in (ROOT / package).rglob("*.py")
}
DEFINITIONS = [
    (module, node)
    for module, source in SOURCES.items()
    if "ReasonCode" in source  # Parsing is slow, and each process that collects tests does this.
    for node in ast.parse(source).body
    if isinstance(node, ast.ClassDef) and "ReasonCode" in map(ast.unparse, node.bases)
]
ENUMS = [getattr(import_module(module), node.name) for module, node in DEFINITIONS]


@pytest.fixture(scope="module")
def calls():
    """Return each call of an attribute in the source, with its module."""
    return [
        (module, node)
        for module, source in SOURCES.items()
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
    ]


def placeholders(template):
    if isinstance(template, Plural):
        return placeholders(template.one) | placeholders(template.many) | {"count"}
    return {name for _text, name, _format, _conversion in Formatter().parse(template) if name}


def keywords(call):
    """Return the names of a call's keyword arguments, or None if it has `**arguments`."""
    names = {keyword.arg for keyword in call.keywords}
    return None if None in names else names


@pytest.mark.parametrize("codes", ENUMS, ids=lambda codes: codes.__name__)
def test_each_code_is_worded_as_in_english_also_after_crossing_to_another_process(codes):
    assert len(codes) == len(codes.__members__), "Two members have the same text."
    for code in codes:
        reason = code(**dict.fromkeys(placeholders(code.value), 2))
        received = read_reason(json.loads(json.dumps(write_reason(reason))))
        assert received == reason
        assert word_reason(received) == str(reason)


def test_in_chinese_each_code_is_a_sentence_with_one_mark_at_its_end():
    use_language("zh")
    for code in (code for codes in ENUMS for code in codes):
        sentence = word_as_sentence(code(**dict.fromkeys(placeholders(code.value), 2)))
        assert re.search("[^.。？！][。？！]$", sentence), sentence  # noqa: RUF001


def test_each_code_with_words_is_marked_for_the_translators():
    for module, definition in DEFINITIONS:
        for member in definition.body:
            if isinstance(member, ast.Assign):
                source = ast.unparse(member.value)
                is_only_a_placeholder = (
                    source.startswith("'{") and source.count("{") == 1 and source.endswith("}'")
                )
                assert source.startswith(("N_(", "Nn_(")) or is_only_a_placeholder, module


def test_each_use_of_a_code_gives_exactly_its_placeholders(calls):
    names = {codes.__name__ for codes in ENUMS}
    uses = [(module, call) for module, call in calls if ast.unparse(call.func.value) in names]
    assert len(uses) > 100
    for module, call in uses:
        codes = getattr(import_module(module), call.func.value.id)
        if issubclass(codes, ReasonCode) and keywords(call) is not None:
            wanted = placeholders(codes[call.func.attr].value)
            assert keywords(call) == wanted, f"{module}:{call.lineno}"


def test_each_translated_text_that_is_formatted_at_once_gets_its_placeholders(calls):
    for module, call in calls:
        match call.func:
            case ast.Attribute(ast.Call(ast.Name("_"), [ast.Constant(text)]), "format"):
                assert keywords(call) in (None, placeholders(text)), f"{module}:{call.lineno}"


def test_no_code_lies_where_reading_it_would_import_an_engine():
    assert [module for module, _node in DEFINITIONS if module.startswith("core.engines")] == []


def test_a_side_is_called_as_its_game_shows_it():
    reason = Illegal.OTHERS_TURN(side=Colour.BLACK)
    assert word_reason(reason) == "it is Black's turn"
    assert word_reason(reason, rows_game("tictactoe")) == "it is X's turn"
    person_first = rows_game("tictactoe", "", "human", "random")
    assert word_reason(reason, person_first) == "it is O's turn"


def test_sides_titles_and_inner_reasons_cross_to_another_process_as_what_they_are():
    reason = Illegal.IN_HISTORY(
        number=Colour.WHITE, reason=Illegal.NOT_IN_THIS_GAME(game=Phrase("Reversi"), action="swap")
    )
    received = read_reason(json.loads(json.dumps(write_reason(reason))))
    assert received == reason
    assert isinstance(received.arguments["reason"].arguments["game"], Phrase)


def test_a_sentence_gets_a_capital_and_a_full_stop_but_a_move_keeps_its_case():
    assert word_as_sentence(Illegal.GAME_OVER()) == "The game is over."
    assert word_as_sentence(Illegal.OCCUPIED(point="d4")) == "d4 is already occupied."
    assert word_as_sentence(StonehallError("It is {plain}.")) == "It is {plain}."
    assert word_as_clause(StonehallError("It is plain.")) == "It is plain"


@pytest.mark.parametrize(("discs", "text"), [(1, "1 disc to 0"), (2, "2 discs to 0")])
def test_a_plural_follows_its_count(discs, text):
    reason = Cause.MORE_DISCS(count=discs, fewer=0, ending=Cause.NO_MOVES())
    assert word_reason(reason) == str(reason) == f"{text}; neither side can move"


def test_an_error_is_translated_with_its_parts_and_its_own_text_stays_english(translated):
    with pytest.raises(IllegalAction) as illegal:
        play_moves(rules_for("reversi"), "f5 pass")
    assert word_error(illegal.value) == "<move 2: <<White> has a move, and so may not pass>>"
    assert str(illegal.value) == "move 2: White has a move, and so may not pass"
    with pytest.raises(UnreadableText) as unreadable:
        rules_for("reversi", {"size": "6"})
    assert word_error(unreadable.value) == "<<Reversi> has no option 'size'.>"
