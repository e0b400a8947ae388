"""The explorer's panel: it keeps a report on the study's board, and a pointer at one row."""

from dataclasses import dataclass

from textual import events, work
from textual.content import Content
from textual.message import Message
from textual.timer import Timer
from textual.widget import Widget

from core.explorer.explorer import Explorer, PositionReport
from core.explorer.indexing import index_new_games
from core.rules.grid import Point
from core.storage.database.query import GameFilter
from core.study.study import Study
from tui.preferences import Preferences
from tui.screens.study.explorer_layout import ExplorerLayout, PanelLine, Section
from tui.terminal.terminal_app import profile_of
from tui.wording.errors import word_as_sentence
from tui.wording.explorer import word_continuation, word_listed_game
from tui.wording.status_message import StatusMessage, Tone

#: Longer than the gap between the repeats of a held key, which therefore asks nothing.
_REST_SECONDS = 0.06


class ExplorerPanel(Widget):
    """Its rows are numbered from 0: the moves, and then the games.

    The library is asked once the board has come to rest, or when a key needs the answer.
    """

    DEFAULT_CSS = "ExplorerPanel { height: 3fr; text-wrap: nowrap; }"

    class Changed(Message):
        """Posted when the report or the pointer has changed."""

    @dataclass
    class RowClicked(Message):
        row: int

    def __init__(
        self, explorer: Explorer, study: Study, filter: GameFilter, preferences: Preferences
    ) -> None:
        super().__init__()
        self.auto_links = False
        self.explorer, self._study, self._preferences = explorer, study, preferences
        self.pointed: int | None = None
        self._filter, self._question = filter, (study.node, study.revision, filter)
        self._report: PositionReport | None = None
        #: It runs while `_report` is of an earlier position.
        self._timer: Timer | None = None
        #: How far each section has been scrolled.
        self._first = dict.fromkeys(Section, 0)
        self._shown_lines: list[PanelLine] = []

    @property
    def is_up_to_date(self) -> bool:
        return self._report is not None and self._timer is None

    @property
    def has_game_keys(self) -> bool:
        """Whether the digits open games. They do not where they are moves or decisions."""
        position = self._study.game.position
        is_counting = position.in_opening and any(each.number for each in position.decisions)
        return not (is_counting or self._study.tree.rules.grid.find("1"))

    @property
    def pointed_point(self) -> Point | None:
        moves = self._report.continuations if self._report else ()
        if self.pointed is None or self.pointed >= len(moves):
            return None
        return moves[self.pointed].move.point

    def message(self) -> StatusMessage | None:
        """Return all that is known of the row that is pointed at, or else any problem in full.

        A comment comes before a problem, which the panel names too.
        """
        report, row = self._report, self.pointed
        if not report:
            return None
        if row is None:
            problem = None if self._study.node.comment else report.problem
            return StatusMessage(word_as_sentence(problem)) if problem else None
        if row < len(report.continuations):
            return StatusMessage(word_continuation(report, report.continuations[row]), Tone.PLAIN)
        summary = report.latest[row - len(report.continuations)]
        return StatusMessage(word_listed_game(summary, report.game), Tone.PLAIN)

    def follow(self, filter: GameFilter) -> None:
        """Notice another position or another filter, and ask about it soon."""
        question = (self._study.node, self._study.revision, filter)
        if question == self._question:
            return
        self._filter, self._question, self.pointed = filter, question, None
        if self._timer:  # A key is held. For one step the old rows stay, so as not to flicker.
            self._timer.stop()
            self._report = None
        self._timer = self.set_timer(_REST_SECONDS, self.up_to_date_report)
        self.refresh()

    def up_to_date_report(self) -> PositionReport:
        return self._report if self._report and self.is_up_to_date else self._ask()

    def move_pointer(self, by: int) -> None:
        """Point at the next row, or with -1 the one before, and so round them all."""
        report = self.up_to_date_report()
        rows = len(report.continuations) + len(report.latest)
        if rows and self.pointed is None:
            self.point_at(0 if by > 0 else rows - 1)
        elif rows and self.pointed is not None:
            self.point_at((self.pointed + by) % rows)

    def point_at(self, row: int | None) -> None:
        if row != self.pointed:
            self.pointed = row
            self.refresh()
            self.post_message(self.Changed())

    def render(self) -> Content:
        self._shown_lines = []
        if self._report:
            keys, profile = self._preferences.key_of, profile_of(self)
            layout = ExplorerLayout(self._report, self.size, profile, keys, self.has_game_keys)
            self._first = layout.scrolled(self._first, self.pointed)
            self._shown_lines = layout.lines(self._first, self.pointed)
        return Content("\n").join(line.text for line in self._shown_lines)

    def on_mount(self) -> None:
        self._index_new_games()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        line = self._line_at(event.y)
        self.point_at(line.row if line else None)

    def on_leave(self) -> None:
        self.point_at(None)

    async def on_click(self, event: events.Click) -> None:
        line = self._line_at(event.y)
        if line and line.row is not None:
            self.post_message(self.RowClicked(line.row))
        elif line and line.action:
            await self.run_action(f"screen.{line.action}")

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._scroll_section(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._scroll_section(event, -1)

    def _scroll_section(self, event: events.MouseEvent, by: int) -> None:
        event.stop()  # The screen would step through the study.
        line = self._line_at(event.y)
        if line and line.section:
            self._first[line.section] += by
            self.point_at(None)
            self.refresh()

    def _line_at(self, y: int) -> PanelLine | None:
        return (
            self._shown_lines[y] if self.is_up_to_date and 0 <= y < len(self._shown_lines) else None
        )

    def _ask(self) -> PositionReport:
        if self._timer:
            self._timer.stop()
        report = self.explorer.report_on_study(self._study, self._filter)
        self._timer = None
        if report != self._report:
            self._report, self.pointed, self._first = report, None, dict.fromkeys(Section, 0)
            self.refresh()
            self.post_message(self.Changed())
        return report

    @work
    async def _index_new_games(self) -> None:
        """Show what the index has, and then again once it has the games that it lacked."""
        library = self.explorer.library
        self.up_to_date_report()
        revision = library.revision
        await index_new_games(library)
        if library.revision != revision:
            self._ask()
