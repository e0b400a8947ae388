"""The questions before opening practice: which study or opening, and which colour."""

from collections.abc import Callable, Sequence
from functools import partial

from core.errors import StonehallError
from core.learn.practice.repertoire import Repertoire, Subject
from core.rules.position import Colour, OpeningName
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.confirm import ConfirmDialog
from tui.dialogs.search import SearchDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.wording import practice as words
from tui.wording.errors import word_as_sentence
from tui.wording.status_message import StatusMessage, Tone


class PracticeQuestions:
    """Asks over a screen, and begins the practice. Without `leave`, that leads to Learn."""

    def __init__(self, screen: BaseScreen, game: str, leave: Callable[[], None] | None) -> None:
        self._screen, self._game, self._leave = screen, game, leave
        self._practice = screen.app.learn_service.practice(game)

    def ask_for_subject(self) -> None:
        self._telling_errors(self._ask_for_subject)

    def ask_for_colour(self, subject: Subject) -> None:
        self._telling_errors(partial(self._ask_for_colour, subject))

    def _ask_for_subject(self) -> None:
        practised: list[Choice[Subject]] = []
        studies: list[Choice[Subject]] = []
        named: list[Choice[Subject]] = []
        for subject, due in self._practice.subjects():
            group = named if isinstance(subject, OpeningName) else studies
            detail = words.word_subject_detail(self._game, subject)
            if due:
                group, detail = practised, words.word_colours_practised(subject, due)
            group.append(Choice(subject, words.word_subject(subject), detail=detail))
        if not (practised or studies or named):
            text = _("This game has no named openings. Make a study of it, and practise that.")
            self._screen.say(StatusMessage(text, Tone.PLAIN))
            return
        groups: dict[str, Sequence[Choice[Subject]]] = {
            _("You are practising"): practised,
            _("Your studies"): studies,
            _("Named openings"): named,
        }
        matches = partial(words.subject_matches, self._game)
        self._screen.ask(SearchDialog(_("Openings"), groups, matches), self.ask_for_colour)

    def _ask_for_colour(self, subject: Subject) -> None:
        due = self._practice.colours_of(subject)
        begin: list[Choice[Callable[[], None]]] = []
        stop: list[Choice[Callable[[], None]]] = []
        for colour in Colour:
            repertoire, side = Repertoire(subject, colour), words.word_colour(subject, colour)
            state = words.word_lines_due(due[colour]) if colour in due else ""
            label = _("Practise as {side}").format(side=side)
            begin.append(Choice(partial(self._begin, repertoire), label, detail=state))
            if colour in due:
                label = _("Stop practising as {side}").format(side=side)
                stop.append(Choice(partial(self._ask_to_stop, repertoire), label))
        most_due = max(Colour, key=lambda colour: due.get(colour, -1))
        dialog = ChoiceDialog(
            words.word_subject(subject), [*begin, *stop], highlighted=list(Colour).index(most_due)
        )
        self._screen.ask(dialog, self._telling_errors)

    def _begin(self, repertoire: Repertoire) -> None:
        app = self._screen.app
        app.open_training(app.learn_service.opening(self._game, repertoire), leave=self._leave)

    def _ask_to_stop(self, repertoire: Repertoire) -> None:
        text = _("Its lines will not come back. If you take it up again, they are all new.")
        dialog = ConfirmDialog(words.word_repertoire(repertoire), text, _("Stop practising"))
        self._screen.ask(dialog, lambda _yes: self._telling_errors(partial(self._stop, repertoire)))

    def _stop(self, repertoire: Repertoire) -> None:
        self._practice.stop(repertoire)
        stopped = StatusMessage(words.word_stopped(repertoire), Tone.PLAIN)
        if self._leave:
            self._screen.say(stopped)
        else:
            self._screen.app.to_learn(self._game, stopped)

    def _telling_errors(self, step: Callable[[], None]) -> None:
        try:
            step()
        except StonehallError as error:
            self._screen.say(StatusMessage(word_as_sentence(error)))
