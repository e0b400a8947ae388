from pathlib import Path

import pytest

from core.coach.theme import Theme
from tests.core.coach.examples import EXAMPLES
from tui.wording.coach import word_explanation, word_habit
from tui.wording.players import word_side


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
    assert len(set(map(word_habit, Theme))) == len(Theme)


def test_the_docs_have_every_reason_with_its_theme():
    page = (Path(__file__).parents[3] / "docs/coach.md").read_text()
    rows = {row.split("`")[1]: row for row in page.splitlines() if row.startswith("| `")}
    assert set(rows) == set(EXAMPLES)
    assert [
        code for code, row in rows.items() if EXAMPLES[code].explanation.theme.value not in row
    ] == []
