"""The panel that shows how far the player has come."""

from collections.abc import Iterator

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Sparkline

from core.learn.overview import Overview
from tui.i18n import _
from tui.terminal.terminal_app import profile_of
from tui.widgets.text import FittedText, TextLabel, lines, plain, two_columns
from tui.wording import overview as words

_WIDEST_BAR = 3  # Columns.


class ProgressPanel(VerticalScroll):
    DEFAULT_CSS = """
    ProgressPanel {
        Sparkline { height: 3; }
        Sparkline > .sparkline--min-color { color: $secondary; }
        Sparkline > .sparkline--max-color { color: $secondary; }
        #results { margin-top: 1; }
    }
    """

    def allow_focus(self) -> bool:
        """Take the focus only where there is more to scroll to."""
        return self.max_scroll_y > 0

    def compose(self) -> ComposeResult:
        yield TextLabel(id="figures")
        yield Sparkline(summary_function=lambda ratings: ratings[-1])
        yield TextLabel(id="history")
        yield TextLabel(id="results")

    def show(self, overview: Overview) -> None:
        puzzles, graph = overview.puzzles, self.query_one(Sparkline)
        self.query_one("#figures", TextLabel).show(_figures(overview))
        graph.data = [point.rating for point in puzzles.history] if puzzles else []
        graph.styles.max_width = _WIDEST_BAR * len(graph.data)
        graph.display = bool(graph.data) and profile_of(self).has_blocks
        history = self.query_one("#history", TextLabel)
        history.display = bool(graph.data)
        history.show(plain(words.word_rating_history(puzzles) if puzzles else "", "$text-muted"))
        self.query_one("#results", TextLabel).show(Content("\n\n").join(_results(overview)))


def _figures(overview: Overview) -> FittedText:
    figures = {
        _("Lessons done"): words.word_part(overview.lessons_done, len(overview.lessons)),
        _("Due today"): words.word_due(overview.due),
    }
    if overview.puzzles:
        figures[_("Puzzles solved")] = words.word_part(
            overview.puzzles.solved, overview.puzzles.tried
        )
        figures[_("Puzzle rating")] = words.word_rating(overview.puzzles)
    rows = [(plain(label, "$text-muted"), plain(value, "bold")) for label, value in figures.items()]
    heading = _heading(_("Your progress"))
    return FittedText(lambda width: lines(heading, two_columns(rows, width)))


def _results(overview: Overview) -> Iterator[Content]:
    if overview.puzzles:
        yield lines(_heading(_("Themes")), *map(plain, words.word_themes(overview)))
    if overview.has_engines or overview.standings:
        yield lines(
            _heading(_("Against the computer")), *map(plain, words.word_standings(overview))
        )


def _heading(text: str) -> Content:
    return plain(text, "bold $accent")
