"""The list of what can be done in Learn: the next step, the kinds of practice, and the lessons."""

from collections.abc import Iterator
from typing import NamedTuple

from textual.content import Content
from textual.widgets.option_list import Option

from core.learn.overview import Overview
from core.learn.training import TrainingKind
from tui.i18n import _
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, plain, spread
from tui.wording import overview as words
from tui.wording.opponents import word_strategy
from tui.wording.training import word_training_kind


class Activity(NamedTuple):
    """A row of the list. One without an action is a heading."""

    label: str
    #: The screen's action that begins it.
    action: str = ""
    #: How far the player has come with it.
    state: str = ""
    #: What the message line says while it is highlighted.
    about: str = ""


class ActivityList(ChoiceList):
    DEFAULT_CSS = """
    ActivityList { height: 100%; max-height: 100%; background: $surface; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._activities: list[Activity] = []

    @property
    def chosen(self) -> Activity | None:
        return None if self.highlighted is None else self._activities[self.highlighted]

    def show(self, overview: Overview) -> None:
        """List a game's activities. If they have changed, the next step is highlighted."""
        activities = list(_activities_of(overview))
        if activities != self._activities:
            self._activities = activities
            self.set_options(map(_option_of, activities))
            self.highlighted = 1

    def watch_highlighted(self, highlighted: int | None) -> None:
        super().watch_highlighted(highlighted)
        if highlighted == 1:  # Its heading is above it.
            self.scroll_home(animate=False)


def _activities_of(overview: Overview) -> Iterator[Activity]:
    step = overview.next_step
    yield Activity(_("Next step"))
    yield Activity(words.word_next_step(step), "next_step", about=words.word_step_reason(step))
    yield Activity("")
    yield Activity(_("Practice"))
    yield from _practice_of(overview)
    yield Activity("")
    yield Activity(_("Lessons"))
    for index, lesson in enumerate(overview.lessons):
        about = _("Enter begins this lesson, or goes on with it.")
        label, state = f"{index + 1:2} {lesson.title}", words.word_lesson_progress(lesson)
        yield Activity(label, f"lesson({index})", state, about)


def _practice_of(overview: Overview) -> Iterator[Activity]:
    puzzles = overview.puzzles
    if puzzles:
        about = _("Proved puzzles, chosen by your rating.")
        yield Activity(word_training_kind(TrainingKind.RATED), "rated", "", about)
        about = _("Today's puzzle is the same for everyone.")
        state = words.word_daily(puzzles)
        yield Activity(word_training_kind(TrainingKind.DAILY), "daily", state, about)
        about = _("Practise one idea.")
        yield Activity(word_training_kind(TrainingKind.THEME), "by_theme", "", about)
        about = _("The puzzles get harder and harder. One wrong move ends it.")
        state = words.word_streak(puzzles)
        yield Activity(word_training_kind(TrainingKind.STREAK), "streak", state, about)
    about = _("Practise the lines of a named opening, or of one of your studies.")
    yield Activity(word_training_kind(TrainingKind.OPENING), "openings", "", about)
    about = _("Failed puzzles, mistakes from reviewed games and opening lines come back here.")
    if not overview.has_engines:
        about = _("Failed puzzles and opening lines come back here.")
    state = str(overview.due.today or "")
    yield Activity(word_training_kind(TrainingKind.DUE), "due", state, about)
    if not overview.has_engines:
        return
    about = _("Play a file of positions as a set of puzzles.")
    yield Activity(word_training_kind(TrainingKind.OWN_SET), "own_set", "", about)
    about = _("A game in which the coach stops you after a blunder. It is not in your record.")
    opponent = word_strategy(overview.suggestion.opponent)
    yield Activity(_("Coached game"), "coached_game", opponent, about)


def _option_of(activity: Activity) -> Option:
    if not activity.action:
        return Option(plain(activity.label or " ", "bold $accent"), disabled=True)
    label = plain(activity.label, "bold" if activity.action == "next_step" else "")
    state = plain(f" {activity.state}", "$text-muted") if activity.state else Content()
    return Option(FittedText(lambda width: spread(label, state, width), height=1))
