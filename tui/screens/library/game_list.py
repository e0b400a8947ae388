"""The library's list of games and studies."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from textual import events
from textual.content import Content

from core.rules.games import GAMES
from core.storage.library.summary import DRAWN, LOST, WON, GameSummary
from core.storage.studies.summary import StudySummary
from tui.i18n import _, pgettext
from tui.screens.library.selection import Summary
from tui.terminal.option_list import option_at
from tui.terminal.terminal_app import DOUBLE_CLICKS
from tui.widgets.choice_list import ChoiceList
from tui.widgets.text import FittedText, fitted, plain
from tui.wording.games import word_title
from tui.wording.library import word_study_name, word_study_size
from tui.wording.opponents import word_strategy
from tui.wording.players import word_coached
from tui.wording.times import word_day

_ROOM_FOR_GAME, _ROOM_FOR_YEAR = 38, 58  # Columns.


class GameList(ChoiceList):
    """A click highlights a game, and a click on the highlighted one opens it."""

    DEFAULT_CLASSES = DOUBLE_CLICKS
    DEFAULT_CSS = """
    GameList { text-wrap: nowrap; }
    """

    def __init__(self) -> None:
        super().__init__()
        self._listed: Sequence[Summary] = ()

    def show(self, listed: Sequence[Summary], index: int) -> None:
        with self.prevent(self.OptionHighlighted):
            if listed is not self._listed:
                self._listed = listed
                self.set_options(FittedText(partial(_row, game), height=1) for game in listed)
                self.refresh()
            self.highlighted = index

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "select"  # Enter is left to the screen, whose footer then shows it.

    def on_click(self, event: events.Click) -> None:
        index = option_at(event.style)
        if index is not None and index != self.highlighted:
            event.prevent_default()
            self.highlighted = index


def _row(summary: Summary, width: int) -> Content:
    day = (
        summary.date if isinstance(summary, GameSummary) else str(date.fromtimestamp(summary.time))
    )
    lead = _day(day, in_full=width >= _ROOM_FOR_YEAR) + plain(" ")
    if width >= _ROOM_FOR_GAME:
        titles = {name: plain(word_title(rules)) for name, rules in GAMES.items()}
        widest = max(title.cell_length for title in titles.values())
        title_width = widest if width >= _ROOM_FOR_YEAR else titles["reversi"].cell_length
        lead += fitted(titles[summary.game], title_width) + plain(" ")
    result = _result(summary) if isinstance(summary, GameSummary) else _size(summary, width)
    room = width - lead.cell_length - result.cell_length - 1
    about = _players(summary, room) if isinstance(summary, GameSummary) else _name(summary)
    return lead.stylize("$text-muted") + fitted(about, room) + plain(" ") + result


def _name(study: StudySummary) -> Content:
    return plain(word_study_name(study), "bold")


def _size(study: StudySummary, width: int) -> Content:
    """Return the word `study`, where a game has its result, and with room its number of moves."""
    size = plain(f"{word_study_size(study)} ", "$text-muted")
    word = plain(pgettext("result", "study"), "$accent")
    return size + word if width >= _ROOM_FOR_YEAR else word


def _day(day: str, *, in_full: bool) -> Content:
    """Return the date, or where room is short, the day in this year and otherwise the year."""
    if in_full:
        return fitted(plain(day), len("2000-01-01"))
    year, *month_and_day = day.split("-")
    text = year
    if year == str(date.today().year) and len(month_and_day) == 2:
        text = word_day(*map(int, month_and_day))
    return fitted(plain(text), plain(word_day(12, 31)).cell_length)


def _players(summary: GameSummary, room: int) -> Content:
    if summary.own_colour:
        players = _("vs {opponent}").format(opponent=word_strategy(summary.opponent))
        return plain(word_coached(players) if summary.coached else players)
    if summary.is_of_two_people:
        return plain(_("Two people"))
    if not (summary.black or summary.white):
        return plain(_("Imported"))
    black, white = (plain(word_strategy(name) or "?") for name in (summary.black, summary.white))
    black_room = max((room - 3) // 2, room - 3 - white.cell_length)
    return fitted(black, black_room).rstrip() + plain(" – ") + white


def _result(summary: GameSummary) -> Content:
    results = {
        WON: plain(pgettext("result", "won"), "$success"),
        LOST: plain(pgettext("result", "lost"), "$error"),
        DRAWN: plain(pgettext("result", "draw")),
        "black": plain("1–0"),
        "white": plain("0–1"),
    }
    width = max(result.cell_length for result in results.values())
    return fitted(results.get(summary.result, plain("–", "$text-muted")), width)
