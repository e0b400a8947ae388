from pathlib import Path

import pytest

from core.coach.habits import HABITS_BY_THEMSELVES, Habit
from core.coach.theme import Theme
from core.rules.games import rules_for
from core.study.verdict import Verdict
from tests.core.coach.examples import EXAMPLES, line_of
from tui.wording.coach import word_explanation, word_habit
from tui.wording.players import word_side
from tui.wording.review import word_without_reason
from tui.wording.values import word_plain_value


@pytest.mark.parametrize("code", EXAMPLES)
def test_a_reason_is_a_short_text_that_calls_a_pupil_you(code):
    example = EXAMPLES[code]
    explanation, game = example.explanation, example.game
    assert word_explanation(explanation, game, addressed=False) == example.says
    addressed = word_explanation(explanation, game, addressed=True)
    assert len(example.says) <= 110 and len(addressed) <= 110
    if not code.startswith("foul-"):  # There, Black is the side that the rule is for.
        assert word_side(explanation.mover, game) not in addressed.replace("'", " ").split()


def test_every_theme_has_a_habit_of_its_own():
    habits = [Habit(theme, 1, 1) for theme in Theme]
    habits += [Habit(Theme.RULES, 1, 1, why) for why in HABITS_BY_THEMSELVES]
    assert len(set(map(word_habit, habits))) == len(habits)


@pytest.mark.parametrize(
    ("played", "text"),
    [
        ("f5 d6 c3 = -20", "The engine prefers d3. It now expects d6 c3."),
        ("f5 = -20", "The engine prefers d3."),
    ],
)
def test_without_a_reason_the_better_move_is_named_and_the_line_begins_with_the_reply(played, text):
    rules = rules_for("reversi")
    verdict = Verdict.of(line_of(rules, played), line_of(rules, "d3 c5 = 20"))
    assert word_without_reason(rules.grid, verdict) == text


@pytest.mark.parametrize(
    ("game", "value", "text"),
    [
        ("reversi", "-0.6", "about even"),
        ("reversi", "3.7", "about 4 discs ahead"),
        ("reversi", "-12.2", "about 12 discs behind"),
        ("reversi", "-2 exact", "-2, exact"),
        ("gomoku", "62", "chances about 62%"),
    ],
)
def test_a_hints_estimate_is_in_plain_words(game, value, text):
    assert word_plain_value(line_of(rules_for(game), f"d3 = {value}")) == text


def test_the_docs_have_every_reason_with_its_theme():
    page = (Path(__file__).parents[3] / "docs/coach.md").read_text()
    rows = {row.split("`")[1]: row for row in page.splitlines() if row.startswith("| `")}
    assert set(rows) == set(EXAMPLES)
    assert [
        code for code, row in rows.items() if EXAMPLES[code].explanation.theme.value not in row
    ] == []
