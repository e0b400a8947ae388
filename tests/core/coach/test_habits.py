from core.coach.explanation import Explanation
from core.coach.habits import Habit, costliest_habits
from core.coach.theme import Theme
from core.coach.why import Why
from core.rules.position import Colour

CORNER, EDGE, PARITY = (
    Explanation(why, theme, Colour.BLACK)
    for why, theme in (
        (Why.GIVES_CORNER, Theme.CORNERS),
        (Why.ALLOWS_WEDGE, Theme.EDGES),
        (Why.LOSES_LAST_MOVE, Theme.PARITY),
    )
)


def test_the_two_themes_that_cost_most_in_all_are_the_habits():
    mistakes = [(PARITY, 10), (CORNER, 14), (EDGE, 8), (EDGE, 8)]
    assert costliest_habits(mistakes) == (Habit(Theme.EDGES, 2, 16), Habit(Theme.CORNERS, 1, 14))


def test_a_second_theme_that_cost_far_less_is_left_out():
    assert costliest_habits([(CORNER, 40), (EDGE, 4)]) == (Habit(Theme.CORNERS, 1, 40),)


def test_a_move_without_a_reason_or_a_cost_is_no_habit():
    assert costliest_habits([(None, 30), (EDGE, 0)]) == ()


def test_playing_far_away_is_a_habit_apart_from_the_others_of_its_theme():
    theme = Theme.FOURS_AND_THREES
    far, three = (
        Explanation(why, theme, Colour.BLACK) for why in (Why.FAR_FROM_PLAY, Why.ALLOWS_OPEN_FOUR)
    )
    assert costliest_habits([(far, 50), (three, 40), (far, 10)]) == (
        Habit(theme, 2, 60, Why.FAR_FROM_PLAY),
        Habit(theme, 1, 40),
    )
