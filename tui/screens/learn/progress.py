"""The panel that shows how far the player has come."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Sparkline

from core.learn.overview import Overview
from tui.i18n import _
from tui.terminal.terminal_app import profile_of
from tui.widgets.text import TextLabel, lines, plain
from tui.wording import overview as words

_PARAGRAPHS = Content("\n\n")


class ProgressPanel(VerticalScroll, can_focus=False):
    DEFAULT_CSS = """
    ProgressPanel {
        Sparkline { height: 3; }
        Sparkline > .sparkline--min-color { color: $accent; }
        Sparkline > .sparkline--max-color { color: $accent; }
    }
    """

    def compose(self) -> ComposeResult:
        yield TextLabel(id="above-graph")
        yield Sparkline(summary_function=lambda ratings: ratings[-1])
        yield TextLabel(id="below-graph")

    def show(self, overview: Overview) -> None:
        puzzles = overview.puzzles
        lessons = words.word_part(overview.lessons_done, len(overview.lessons))
        above = [
            _fact(_("Lessons done"), lessons),
            _fact(_("Due today"), words.word_due(overview.due)),
        ]
        below = [
            lines(_heading(_("Against the computer")), *map(plain, words.word_standings(overview)))
        ]
        if puzzles:
            above.append(_fact(_("Puzzle rating"), words.word_rating(puzzles)))
            history = plain(words.word_rating_history(puzzles), "$text-muted")
            below.insert(0, lines(history, *map(plain, words.word_themes(overview))))
        else:
            below.insert(0, Content())
        self.query_one("#above-graph", TextLabel).show(lines(_heading(_("Your progress")), *above))
        self.query_one("#below-graph", TextLabel).show(_PARAGRAPHS.join(below))
        graph = self.query_one(Sparkline)
        graph.data = [point.rating for point in puzzles.history] if puzzles else []
        graph.display = bool(graph.data) and profile_of(self).has_blocks


def _heading(text: str) -> Content:
    return plain(text, "bold $accent")


def _fact(label: str, value: str) -> Content:
    return plain(f"{label}  ", "$text-muted") + plain(value, "bold")
