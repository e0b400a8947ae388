"""The commands of a review."""

from collections.abc import Callable
from functools import partial

from core.errors import StonehallError
from core.study.study import Study
from tui.screens.dialogs import CANCEL, Question
from tui.screens.page import Page
from tui.screens.review.controls import Controls
from tui.screens.review.questions import ask_to_play_on
from tui.screens.sharing import ask_to_export, copy_moves
from tui.widgets.commands import Command
from tui.wording.moves import numbered_move
from tui.wording.players import word_side
from tui.wording.review import MARK_SIGNS, word_harm, word_record_player, word_review_summary
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.turns import word_decision


class ReviewCommands:
    def __init__(
        self, page: Page, study: Study, controls: Controls, leave: Callable[[], None]
    ) -> None:
        self._page, self._study, self._controls, self._leave = page, study, controls, leave

    def all(self) -> list[Command]:
        study, page, keys = self._study, self._page, self._page.keys
        browsing = not study.quiz
        retry, better = self._retry, partial(self._try, study.show_better)
        export = partial(ask_to_export, page.app, study.record, page.say)
        play_on = "Begin a new game at this position"
        return [
            Command("escape", "Back", self._back, "Out of a try, or the review", in_footer=True),
            *(it for it in self.buttons() if it.key not in ("escape", "enter")),
            Command(keys["retry"], "Retry", retry, "Retry my mistakes", in_footer=browsing),
            Command(
                keys["better"],
                "Better",
                better,
                "Try the engine's move in place of the last",
                browsing,
            ),
            Command(keys["play_on"], "Play on", self._play_on, play_on, in_footer=True),
            Command(
                keys["summary"], "Summary", self._summary, "List the mistakes", in_footer=browsing
            ),
            Command(
                keys["take_back"],
                "Take back",
                study.take_back,
                "Undo a move that you tried",
                bool(study.trial),
                tappable=True,
            ),
            Command(keys["export"], "Export", export, "Give the game out as a record"),
            Command(keys["copy_record"], "Copy moves", self._copy, "Put them on the clipboard"),
        ]

    def buttons(self) -> list[Command]:
        study, controls = self._study, self._controls
        position = study.asked.position
        decisions = [
            Command("", word_decision(study.asked, it), partial(controls.try_move, it))
            for it in position.decisions
            if study.trial and position.in_opening
        ]
        if not (quiz := study.quiz):
            return decisions
        if quiz.is_answered:
            return [Command("enter", "Next" if quiz.onward() else "Finish", controls.next_question)]
        clue = "Answer" if quiz.hinted else "Hint"
        return [
            Command(self._page.keys["clue"], clue, self._help, "A hint, and then the answer"),
            Command("", "Skip", controls.next_question, "Go on to the next mistake"),
        ]

    def _retry(self) -> None:
        study = self._study
        sides = [it for it in study.own_colours if study.review.marks_of(it)]
        if len(sides) < 2 or not study.analyst.is_done:
            self._try(study.begin_quiz)
            return
        choices = [(word_record_player(study.record, it), (it,)) for it in sides]
        answers = [
            Command(str(number), name, partial(self._try, partial(study.begin_quiz, colours)))
            for number, (name, colours) in enumerate([*choices, ("Both", ())], 1)
        ]
        self._page.app.push_screen(Question("Whose mistakes?", "", [*answers, CANCEL]))

    def _help(self) -> None:
        self._controls.aim.hide()
        self._try(self._study.help)

    def _back(self) -> None:
        study, aim = self._study, self._controls.aim
        if aim.text:
            aim.hide()
            self._page.show_preferences()
        elif study.trial or study.quiz:
            self._controls.go_to(study.at)
        else:
            self._leave()

    def _try(self, command: Callable[[], None]) -> None:
        self._page.say(None)
        try:
            command()
        except StonehallError as error:
            self._page.say(StatusMessage(str(error), Tone.PLAIN))

    def _copy(self) -> None:
        self._page.say(copy_moves(self._page.app, self._study.record.game))

    def _play_on(self) -> None:
        page, game = self._page, self._study.shown
        if game.position.outcome:
            page.say(StatusMessage("The game is over here. Step back first, with ←.", Tone.REFUSAL))
        else:
            ask_to_play_on(page.app, game, page.preferences.settings.engines, page.go.play_on)

    def _summary(self) -> None:
        study = self._study
        review, game, marked = study.review, study.record.game, study.review.marked()
        answers = [
            Command(
                "",
                f"{numbered_move(game, at) + MARK_SIGNS[review.verdicts[at].mark]:10}"
                f"{word_side(review.mover(at), game)}",
                partial(self._controls.go_to, at + 1),
                word_harm(review.verdicts[at]),
            )
            for at in marked
        ]
        title = "Summary" if study.analyst.is_done else "Summary, so far"
        text = "\n".join(word_review_summary(study.record, review))
        chosen = marked.index(at) if (at := study.turning_point) is not None else -1
        self._page.app.push_screen(Question(title, text, [*answers, CANCEL], chosen))
