"""What keys and clicks mean in a review: stepping through the game, and trying other moves."""

from core.errors import StonehallError
from core.rules.actions import Action
from core.rules.grid import Point
from core.study.study import Study
from tui.screens.board.aim import Aim
from tui.screens.board.controls import View
from tui.screens.review.retry import score_of
from tui.terminal.repeats import Press
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone

_STEPS = {"left": -1, "right": 1, "pageup": -1, "pagedown": 1}


class Controls:
    """The arrows step through the game, unless the cursor is out or a question is open."""

    def __init__(self, study: Study, view: View) -> None:
        self._study, self._view = study, view
        self.aim = Aim(study.record.game.rules.grid)

    @property
    def is_asked(self) -> bool:
        return bool(self._study.quiz and not self._study.quiz.is_answered)

    def press(self, press: Press) -> None:
        study, key = self._study, press.key
        aims = self.is_asked or self.aim.cursor
        if key in ("enter", "space"):
            if not press.repeated:
                self._enter()
        elif key in _STEPS and not self.is_asked and not (aims and key in ("left", "right")):
            self.step(_STEPS[key])
        elif key in ("up", "down") and not aims:
            self._view.say(None)
            if not study.go_to_mistake(1 if key == "down" else -1):
                where = "after" if key == "down" else "before"
                self._view.say(StatusMessage(f"No move {where} this one is marked.", Tone.PLAIN))
        elif key in ("home", "end") and not self.is_asked:
            self.go_to(0 if key == "home" else study.review.length)
        elif self.aim.steer(press, study.asked.position):
            if self.is_asked and study.trial:
                study.take_back()
            if self.aim.typed_a_whole_move:
                self._enter()
            self._view.show_aim()

    def step(self, by: int) -> None:
        if not self.is_asked:
            self._clear()
            self._study.step(by)

    def go_to(self, at: int) -> None:
        self._clear()
        self._study.go_to(at)

    def click(self, point: Point) -> None:
        self.aim.point_to(point, visible=False)
        self.try_move(self._study.asked.position.action_at(point))

    def try_move(self, action: Action) -> None:
        self._clear()
        try:
            self._study.try_move(action)
        except StonehallError as error:
            self._refuse(error)

    def next_question(self) -> None:
        quiz = self._study.quiz
        self._clear()
        self._study.next_question()
        if quiz and not self._study.quiz:
            self._view.say(StatusMessage(score_of(quiz), Tone.SUCCESS))

    def _enter(self) -> None:
        try:
            action = self.aim.take(self._study.asked.position)
        except StonehallError as error:
            self._refuse(error)
            return
        if action:
            self.try_move(action)
        elif self._study.quiz and not self.is_asked:
            self.next_question()
        else:
            self.aim.jump(self._study.asked.position, 1)
            self._view.show_aim()

    def _clear(self) -> None:
        self.aim.hide()
        self._view.say(None)

    def _refuse(self, error: StonehallError) -> None:
        text = word_as_sentence(error, self._study.shown)
        self._view.say(StatusMessage(text, Tone.REFUSAL))
        self._view.show_aim()
