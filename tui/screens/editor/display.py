"""The half of the editor that shows the stones. `screen.py` adds what the user does."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll

from core.game.arrangement import Arrangement, PositionEditor
from core.rules.grid import Point
from core.rules.impossible import Severity
from core.rules.position import Colour
from tui.i18n import _, pgettext
from tui.screens.board_and_panel import BoardAndPanelScreen
from tui.screens.editor.board import EditorBoard
from tui.screens.editor.brush import Brush
from tui.widgets.board.cells import Cell
from tui.widgets.buttons import ButtonRow, ButtonSpec
from tui.widgets.text import TextLabel, lines, plain
from tui.wording.editor import explain, word_counts, word_to_move, word_verdict
from tui.wording.games import word_title
from tui.wording.options import word_variant
from tui.wording.status_message import StatusMessage, Tone


class EditorScreenBase(BoardAndPanelScreen):
    DEFAULT_CSS = """
    EditorScreenBase {
        #side, #explanation { margin-top: 1; }
        #explanation { height: 1fr; }
        &.spaced #tools, &.spaced #ways-on { margin-top: 1; }
        &.compact #side, &.compact #explanation { margin: 0; }
        &.compact #tools, &.compact #ways-on { display: none; }
    }
    """

    def __init__(self, editor: PositionEditor, status: StatusMessage | None) -> None:
        super().__init__(EditorBoard(editor.arrangement.rules), status)
        self.editor, self.brush = editor, Brush.BLACK
        self._brushes, self._side, self._tools, self._ways_on = (
            ButtonRow(can_focus=False) for _row in range(4)
        )
        self._side.id, self._tools.id, self._ways_on.id = "side", "tools", "ways-on"

    @property
    def arrangement(self) -> Arrangement:
        return self.editor.arrangement

    def heading(self) -> str:
        rules = self.arrangement.rules
        parts = (_("Editor"), word_title(rules), word_counts(self.arrangement), word_variant(rules))
        return "   ".join(filter(None, parts))

    def help_text(self) -> list[str]:
        return [
            _(
                "Click a point, type its name, or use the arrows and Enter. That places a stone, "
                "or removes one of the same colour. In turn places the colours alternately. "
                "Nothing is flipped, and no rule is enforced."
            ),
            _(
                "You can paste a position line, a diagram, moves or a record at any time. If no "
                "game leads to the position, the panel says why, and the points in question are "
                "marked on the board."
            ),
        ]

    def message(self) -> StatusMessage | None:
        text = _("Click or type a point. Tab chooses what is placed. Or paste a position.")
        return self.status or StatusMessage(text, Tone.PLAIN)

    def compose_panel(self) -> ComposeResult:
        yield self._brushes
        yield self._side
        with VerticalScroll(id="explanation", can_focus=False):
            yield TextLabel(id="flaws")
        yield self._ways_on
        yield self._tools
        yield TextLabel(id="typed")

    def update_body(self) -> None:
        arrangement, key_of = self.arrangement, self.preferences.key_of
        self.update_cursor()
        self._brushes.show(
            [
                ButtonSpec(
                    brush.label(arrangement.rules),
                    f"choose_brush({brush.value})",
                    is_default=brush is self.brush,
                )
                for brush in Brush
            ]
        )
        self._side.show([ButtonSpec(word_to_move(arrangement), "other_side", key_of("other_side"))])
        self._ways_on.show(
            [
                ButtonSpec(_("Study"), "study_position", key_of("study_position"), primary=True),
                ButtonSpec(_("Play on"), "play_on", key_of("play_on")),
            ]
        )
        self._tools.show(
            [
                ButtonSpec(_("Clear"), "clear_board"),
                ButtonSpec(pgettext("the usual position", "Start"), "usual_start"),
                ButtonSpec(_("Paste"), "paste_position"),
                ButtonSpec(_("Copy"), "copy_record"),
            ]
        )
        verdict = plain(word_verdict(arrangement), f"bold {self._verdict_colour()}")
        self.query_one("#flaws", TextLabel).show(lines(verdict, *map(plain, explain(arrangement))))

    def update_cursor(self) -> None:
        """Show only what the cursor changes."""
        rules = self.arrangement.rules
        self.board.show(rules, self._cells())
        prompt = _("{brush} at:").format(brush=self.brush.label(rules))
        typed = plain(self.board.move_input.text.ljust(4), "bold $secondary")
        self.query_one("#typed", TextLabel).show(plain(f" {prompt} ", "$text-muted") + typed)

    def _verdict_colour(self) -> str:
        severities = {flaw.severity for flaw in self.arrangement.flaws}
        if Severity.UNPLAYABLE in severities:
            return "$error"
        return "$accent" if severities else "$success"

    def _cells(self) -> dict[Point, Cell]:
        arrangement, cursor = self.arrangement, self.board.move_input.cursor
        flawed = {point for flaw in arrangement.flaws for point in flaw.points}
        fouls: tuple[Point, ...] = ()
        if arrangement.is_playable:
            fouls = arrangement.game.position.forbidden_points(Colour.BLACK)
        return {
            point: Cell(
                arrangement.stones.get(point),
                forbidden=point in fouls,
                last=point in flawed and point in arrangement.stones,
                danger=point in flawed and point not in arrangement.stones,
                cursor=point == cursor,
            )
            for point in arrangement.rules.grid.points
        }
