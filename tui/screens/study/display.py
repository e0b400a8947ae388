"""The part of the study screen that shows a study. `screen.py` adds what the user does."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.geometry import Size

from core.files.text import with_plain_spaces
from core.game.game import Game
from core.records.record import Record
from core.rules.grid import Point
from core.study.game_review import GameReview
from core.study.quiz import Quiz, Stage
from core.study.study import Study
from tui.i18n import _
from tui.screens.board_and_panel import BoardAndPanelScreen
from tui.screens.study import panel
from tui.screens.study.cells import bare_cells, study_cells
from tui.screens.study.marking import Pen, word_marking
from tui.screens.study.retry import clue_on_show, comment_on_quiz
from tui.terminal.keymap import key_name
from tui.widgets.board.cells import Cell, cells_of, mark_reason
from tui.widgets.board.playable import PlayableBoard
from tui.widgets.buttons import ButtonRow, ButtonSpec, step_buttons
from tui.widgets.graph import LeadGraph
from tui.widgets.text import TextLabel, plain
from tui.widgets.tree_list import TreeList
from tui.wording.errors import word_as_clause, word_as_sentence
from tui.wording.games import word_title
from tui.wording.habits import word_main_habit
from tui.wording.moves import word_move
from tui.wording.notices import word_compiling
from tui.wording.players import word_side
from tui.wording.review import (
    word_legend,
    word_record_matchup,
    word_study_failure,
    word_turning_point,
)
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import progress_bar
from tui.wording.turns import word_decision

_EXPLAINING_PANEL = 18  # Rows, from which there is room for all that is said of a marked move.
_TALL_PANEL = 26  # Rows, from which the graph is higher and the comment is in the panel.


class StudyScreenBase(BoardAndPanelScreen):
    HAS_LARGE_PANEL = True
    DEFAULT_CSS = """
    StudyScreenBase {
        #players { height: 2; text-wrap: nowrap; }
        #remark { height: 3; }
        #verdict { min-height: 2; }
        &.reviewed #remark { height: 4; }
        &.reviewed #verdict { min-height: 3; }
        /* Only a long reason has the screen laid out again. */
        &.explaining #remark { height: auto; max-height: 9; }
        &.explaining #verdict { min-height: 6; }
        &.compact #verdict, &.compact.reviewed #verdict { min-height: 0; }
        #headline { color: $accent; text-style: bold; }
        #headline.trying { padding-left: 1; color: $on-bright; background: $highlight; }
        #headline.doubtful { padding-left: 1; color: $on-bright; background: $banner; }
        #headline.wrong { padding-left: 1; color: $on-deep; background: $alarm; }
        #headline.right { padding-left: 1; color: $on-deep; background: $primary; }
        LeadGraph, #comment { display: none; }
        &.reviewed LeadGraph { display: block; }
        &.tall LeadGraph { height: 7; }
        &.tall #comment { display: block; height: 25%; padding: 0 1; background: $panel; }
        &.retry #remark { height: 1fr; margin-top: 1; }
        &.retry ButtonRow { margin-bottom: 1; }
        &.retry LeadGraph, &.retry TreeList, &.tall.retry #comment { display: none; }
        &.compact LeadGraph, &.compact TreeList { display: none; }
        &.compact #remark { height: 1fr; margin: 0; }
        &.compact ButtonRow { margin: 0; }
    }
    """

    def __init__(
        self, study: Study, game_review: GameReview | None, status: StatusMessage | None
    ) -> None:
        game = study.game
        super().__init__(PlayableBoard(game.rules, cells_of(game), game.position), status)
        self.study, self.game_review = study, game_review
        #: What choosing a point puts on it, while that is a mark and not a move.
        self.pen: Pen | None = None
        self.tree_list = TreeList(study)
        self._cells: dict[Point, Cell] = {}

    @property
    def quiz(self) -> Quiz | None:
        return self.game_review.quiz if self.game_review else None

    @property
    def is_asking(self) -> bool:
        """Whether a question of the retry waits for its answer."""
        return self.quiz is not None and not self.quiz.is_answered

    @property
    def shown(self) -> Game:
        """The game up to the position on the board."""
        return self.game_review.shown if self.game_review else self.study.game

    @property
    def asked(self) -> Game:
        """The game in which the next move is made."""
        return self.game_review.asked if self.game_review else self.study.game

    @property
    def record(self) -> Record:
        """The game whose players are named."""
        if self.game_review:
            return self.game_review.record
        return Record(self.study.game, self.study.document.record.details)

    @property
    def has_room_to_explain(self) -> bool:
        return self.panel_height >= _EXPLAINING_PANEL

    def wanted_game(self) -> str:
        return self.study.tree.rules.name

    def heading(self) -> str:
        record, kind = self.record, _("Review") if self.game_review else _("Study")
        if self.quiz:
            text = _("Retry {number} of {total}")
            kind = text.format(number=self.quiz.done + 1, total=len(self.quiz.questions))
        about = [self.study.document.record.title]
        if not about[0] and (self.game_review or record.details.black or record.details.white):
            about = [word_record_matchup(record), record.details.date]
        return "   ".join(filter(None, (kind, word_title(record.game.rules), *about)))

    def help_text(self) -> list[str]:
        study = _(
            "Play any move, and it becomes a variation. Faint stones are the moves that the "
            "study has from here. In the list, * marks a comment, and + folded variations. "
            "From its first edit on, a study is saved at every step, and is in the library."
        )
        marks = _(
            "?! marks an inaccuracy, ? a mistake and ?? a blunder. A star on the board shows "
            "the better move. A value is for the side that moves: discs ahead at the end, or "
            "points from 100 games."
        )
        coach = _(
            "Triangles show the points that the coach's reason is about. The summary begins with "
            "the habits that cost most, and leads to their lessons and puzzles."
        )
        graph = _(
            "The graph rises where the first player leads. Exact values are gold, on a heavy "
            "line. All others are estimates, and say 'about'. Click the graph or a move to go "
            "there."
        )
        return [study, marks, coach, graph] if self.game_review else [study]

    def message(self) -> StatusMessage | None:
        if self.study.unsaved:
            text = _("NOT SAVED: {reason}. The study is saved as soon as that can be done.")
            return StatusMessage(text.format(reason=word_as_clause(self.study.unsaved)))
        if self.status:
            return self.status
        if self.game_review and self.game_review.failure:
            return StatusMessage(word_study_failure(self.game_review.failure))
        return StatusMessage(self.guidance(), Tone.PLAIN)

    def compose_panel(self) -> ComposeResult:
        yield TextLabel(id="players")
        with VerticalScroll(id="remark", can_focus=False):
            yield TextLabel(id="headline")
            yield TextLabel(id="verdict")
        yield ButtonRow(can_focus=False)
        yield LeadGraph(partial(word_side, game=self.study.game))
        yield self.tree_list
        with VerticalScroll(id="comment", can_focus=False):
            yield TextLabel(id="comment-text")
        yield TextLabel(id="typed")

    def fit_to(self, window: Size) -> None:
        super().fit_to(window)
        self.set_class(self.panel_height >= _TALL_PANEL, "tall")

    def update_body(self) -> None:
        study, game_review = self.study, self.game_review
        notices = study.take_notices()
        if notices:
            earlier = [self.status.text] if self.status else []
            self.status = StatusMessage("\n".join([*earlier, *map(word_as_sentence, notices)]))
        self.set_class(self.quiz is not None, "retry")
        self.set_class(game_review is not None, "reviewed")
        is_explaining = game_review is not None and self.has_room_to_explain and not self.quiz
        self.set_class(is_explaining, "explaining")
        # Any point can be marked, so the cursor goes by a position that has moves.
        self.board.position = study.tree.rules.start if self.pen else self.asked.position
        self.board.takes_arrows = self.is_asking or self.pen is not None
        self.board.orient(study.document.look.orientation)
        self._cells = self.board_cells()
        self.update_cursor()
        review = game_review.review if game_review else None
        players = panel.players_text(
            self.record, self.shown, review, self.app.profile, self.panel_width
        )
        self.query_one("#players", TextLabel).show(players)
        self._update_remark()
        self.query_one(ButtonRow).show(self._buttons())
        if game_review:
            self.query_one(LeadGraph).show(panel.samples_of(game_review.review), game_review.at)
        self.tree_list.show()
        if self.has_class("tall"):
            self.query_one("#comment-text", TextLabel).show(
                plain(with_plain_spaces(study.node.comment))
            )

    def update_cursor(self) -> None:
        """Show only what the cursor changes."""
        cells, cursor = dict(self._cells), self.board.move_input.cursor
        if cursor and cells:
            cells[cursor] = cells[cursor]._replace(cursor=True)
        if cells:
            self.board.show(self.study.tree.rules, cells)
        label = plain(" " + (_("Mark:") if self.pen else _("Move:")) + " ", "$text-muted")
        typed = plain(word_move(self.board.move_input.text).ljust(4), "bold $secondary")
        self.query_one("#typed", TextLabel).show(label + typed)

    def board_cells(self) -> dict[Point, Cell]:
        """Return what the board shows, apart from the cursor."""
        settings = self.preferences.settings
        game_review, quiz = self.game_review, self.quiz
        if not game_review:
            return study_cells(self.study, settings)
        if quiz:
            cells = bare_cells(self.asked if quiz.stage is Stage.WRONG else self.shown, settings)
            explanation = clue_on_show(game_review, quiz)
        else:
            cells, explanation = study_cells(self.study, settings), game_review.explanation
        if explanation:
            mark_reason(cells, explanation.points)
        better = game_review.better_move
        if better and better.point and not cells[better.point].stone:
            cells[better.point] = cells[better.point]._replace(hinted=True)
        return cells

    def _update_remark(self) -> None:
        if self.game_review and self.quiz:
            remark = comment_on_quiz(self.game_review, self.quiz)
        else:
            remark = panel.remark_on(self.study, self.game_review, self.preferences.key_or_menu)
        headline = self.query_one("#headline", TextLabel)
        if headline.classes != set(remark.kind.split()):
            headline.set_classes(remark.kind)
        headline.show(plain(remark.headline))
        self.query_one("#verdict", TextLabel).show(remark.text)

    def guidance(self) -> str:
        """Return the node's comment if the panel lacks room for it, or else what can be done."""
        game_review = self.game_review
        if self.pen:
            return word_marking(self.pen)
        if self.is_asking:
            return _("Click a move, type it, or use the arrows and Enter.")
        if self.quiz:
            return _("→ follows the engine's line, and ← takes a move back.")
        if self.study.node.comment and not self.has_class("tall"):
            return with_plain_spaces(self.study.node.comment)
        if not game_review:
            return _("← → step, ↑ ↓ go to the other variations. Click or type a move to add it.")
        return self._review_guidance(game_review)

    def _review_guidance(self, game_review: GameReview) -> str:
        """Return the legend while the analysis runs, and then its main finding and the keys."""
        analyst, key_of = game_review.analyst, self.preferences.key_or_menu
        if analyst.compiling:
            return word_compiling()
        how = _("← → step. '{back}' and '{on}' go to the mistakes. Click or type a move to try it.")
        if game_review.is_at_the_end and game_review.learners_marks:
            how = _("← → step. '{on}' goes to your first mistake, and then to each later mark.")
        how = how.format(back=key_of("last_mistake"), on=key_of("next_mistake"))
        if not analyst.is_done:
            marks, values = word_legend(game_review.review)
            news = _("Analysing {bar}").format(bar=progress_bar(analyst.progress))
            return f"{news}  {marks}\n{values}"
        if game_review.habits:
            summary_key = self.preferences.key_of("summary")
            news = word_main_habit(game_review.habits[0], game_review.record.game, summary_key)
        else:
            news = word_turning_point(game_review.record, game_review.review)
        return f"{news}\n{how}".strip()

    def _buttons(self) -> list[ButtonSpec]:
        quiz, key_of = self.quiz, self.preferences.key_of
        if self.pen:
            return [ButtonSpec(_("Done"), "back", key_name("escape"), primary=True)]
        if quiz and quiz.is_answered:
            label = _("Next") if quiz.onward() else _("Finish")
            go_on = ButtonSpec(label, "next_question", key_name("enter"), primary=True)
            return [go_on, *step_buttons()]
        if quiz:
            clue = ButtonSpec(_("Answer") if quiz.hinted else _("Hint"), "clue", key_of("clue"))
            return [clue, ButtonSpec(_("Skip"), "skip", key_of("skip"))]
        # Passing is in the menu. A button that came and went would have the screen laid out.
        position, typed = self.asked.position, self.board.move_input.word
        return step_buttons() + [
            ButtonSpec(
                word_decision(self.asked, each), f"decide({index})", is_default=each.word == typed
            )
            for index, each in enumerate(position.decisions if position.instruction else ())
        ]
