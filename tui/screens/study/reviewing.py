"""The study screen's commands for a review: its mistakes, and retrying them."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar

from textual import work
from textual.binding import BindingType

from core.errors import StonehallError
from core.rules.position import Colour
from core.study.game_review import GameReview
from core.study.study import Study
from tui.i18n import N_, _
from tui.screens.study import questions
from tui.screens.study.display import StudyScreenBase
from tui.terminal.keymap import command
from tui.widgets.graph import LeadGraph
from tui.wording.errors import word_as_sentence
from tui.wording.quiz import word_quiz_score
from tui.wording.status_message import StatusMessage, Tone


class ReviewingScreen(StudyScreenBase):
    BINDINGS: ClassVar[list[BindingType]] = [
        command("retry", N_("Retry"), N_("Retry my mistakes"), show=True),
        command("summary", N_("Summary"), N_("List the mistakes"), show=True),
        command("last_mistake", N_("Mistake before"), N_("Go back to a marked move")),
        command("next_mistake", N_("Next mistake"), N_("Go on to a marked move")),
        command("better", N_("Better"), N_("Try the engine's move in place of the last")),
        command("review_line", N_("Review"), N_("Have the engine review this line")),
        command("clue", N_("Hint"), N_("A hint, and then the answer")),
        command("skip", N_("Skip"), N_("Go on to the next mistake")),
    ]

    def __init__(
        self, study: Study, game_review: GameReview | None, status: StatusMessage | None
    ) -> None:
        super().__init__(study, game_review, status)
        self._await_the_review()

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool | None:
        match action:
            case "clue" | "skip":
                return self.is_asking
            case "summary" | "last_mistake" | "next_mistake":
                return self.game_review is not None and not self.is_asking
            case "better":
                return self.game_review is not None and not self.quiz
            case "retry":
                return self.game_review is not None and self.app.has_engines and not self.quiz
            case "review_line":
                return self.app.has_engines and not self.quiz
        return True

    def do(
        self, study_command: Callable[[], object] = lambda: None, tone: Tone = Tone.PLAIN
    ) -> None:
        """Put the cursor and the last message away, and run a command, or say why it is refused."""
        self.board.move_input.hide()
        self.status = None
        try:
            with self.one_update():
                study_command()
        except StonehallError as error:
            self.say(StatusMessage(word_as_sentence(error, self.shown), tone))
        if self.game_review and self.game_review.failure:
            self.game_review.resume()

    def on_mount(self) -> None:
        self.call_after_refresh(self._look_up_known_play)

    def on_lead_graph_clicked(self, event: LeadGraph.Clicked) -> None:
        self.go_to_position(event.at)

    def action_last_mistake(self) -> None:
        self.do(partial(self._go_to_mistake, -1, _("No move before this one is marked.")))

    def action_next_mistake(self) -> None:
        game_review = self._game_review
        if game_review.is_at_the_end and game_review.learners_marks:
            self.go_to_position(game_review.learners_marks[0] + 1)
        else:
            self.do(partial(self._go_to_mistake, 1, _("No move after this one is marked.")))

    def action_review_line(self) -> None:
        def review() -> None:
            self.game_review = self.app.review_the_line()
            self._await_the_review()
            self._look_up_known_play()

        self.do(review)

    def action_retry(self) -> None:
        game_review = self._game_review
        sides = [
            colour for colour in game_review.own_colours if game_review.review.marks_of(colour)
        ]
        if len(sides) > 1 and game_review.analyst.is_done:
            self.ask(questions.whose_mistakes_dialog(game_review), self._begin_quiz)
        else:
            self._begin_quiz(())

    def action_clue(self) -> None:
        self.do(self._game_review.help)

    def action_skip(self) -> None:
        self.action_next_question()

    def action_next_question(self) -> None:
        quiz = self.quiz
        self.do(self._game_review.next_question)
        if quiz and not self.quiz:
            self.say(StatusMessage(word_quiz_score(quiz), Tone.SUCCESS))

    def action_better(self) -> None:
        self.do(self._game_review.play_better)

    @property
    def _game_review(self) -> GameReview:
        assert self.game_review  # `check_action` offers these commands only in a review.
        return self.game_review

    def _await_the_review(self) -> None:
        if self.game_review:
            self.game_review.completed = partial(self._keep_mistakes, self.game_review)

    @work(group="known play", exclusive=True)
    async def _look_up_known_play(self) -> None:
        game_review = self.game_review
        if game_review:
            from core.explorer.departures import find_known_play

            game_review.known_play = await find_known_play(self.app.library, game_review.record)
            self.update_view()

    def _keep_mistakes(self, game_review: GameReview) -> None:
        """Have the user's own mistakes come back. If that fails, the next opening tries again."""
        if game_review.learners_colour:
            with suppress(StonehallError):
                self.app.learn_service.keep_mistakes(
                    game_review.review, [game_review.learners_colour]
                )

    def go_to_position(self, at: int) -> None:
        self.do(partial(self._game_review.go_to, at))

    def _go_to_mistake(self, direction: int, if_none: str) -> None:
        if not self._game_review.go_to_mistake(direction):
            self.status = StatusMessage(if_none, Tone.PLAIN)

    def _begin_quiz(self, colours: tuple[Colour, ...]) -> None:
        self.pen = None
        self.do(partial(self._game_review.begin_quiz, colours))
