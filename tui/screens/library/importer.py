"""Asking for a file or a paste, and taking its games in while the screen goes on."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.records.infer_rules import Hints
from core.records.limits import UnreadableFile
from core.records.reading import RecordSource
from core.records.record import Record
from core.storage.library import exchange
from core.storage.library.exchange import ImportJob
from tui import wording
from tui.screens.dialogs import CANCEL, LongPrompt, Question, Then
from tui.screens.library.view import View
from tui.screens.page import Page
from tui.terminal.repeats import Press
from tui.widgets.commands import Command
from tui.wording.library import import_failure, import_report
from tui.wording.records import rules_choice
from tui.wording.status_message import StatusMessage as Notice
from tui.wording.status_message import Tone

Opener = Callable[[], AbstractContextManager[RecordSource]]


class _PastePrompt(LongPrompt):
    """A paste is taken whole and at once, since it may have many lines."""

    def press_in_view(self, press: Press) -> None:
        if press.key == "paste":
            self._typed = press.text
            self._accept()
            self._typed = ""
        else:
            super().press_in_view(press)


class Importer:
    def __init__(self, page: Page, view: View, work: Callable[[Iterator[None]], None]) -> None:
        self._page, self._view, self._work = page, view, work
        self.import_job: ImportJob | None = None

    def ask_for_file(self) -> None:
        if is_guest():
            self.ask_for_paste()
            return
        text = "A file of games in any of the usual formats. Tab completes its name."
        self._page.app.push_screen(LongPrompt("Import", text, self._file, "", exchange.completions))

    def ask_for_paste(self) -> None:
        text = "Paste or type a game's moves, a position, or a whole record."
        self._page.app.push_screen(_PastePrompt("Paste", text, self._text))

    def paste(self, text: str) -> None:
        self._page.say(None)
        try:
            self._text(text)()
        except StonehallError as error:
            self._page.say(Notice(str(error)))

    def _file(self, typed: str) -> Then:
        if not typed.strip():
            raise StonehallError("Type the name of a file.")
        return self._begin(partial(exchange.open_typed_path, typed), typed.strip())

    def _text(self, text: str) -> Then:
        if exchange.is_existing_file(
            text
        ):  # A file that is dropped on a terminal comes as a paste.
            return self._file(text)
        content = text.encode(errors="replace")
        return self._begin(lambda: nullcontext(RecordSource.of(content)), "")

    def _begin(self, opener: Opener, name: str) -> Then:
        """Raises `StonehallError`."""
        if self.import_job:
            raise StonehallError("Another import is still going on.")
        try:
            with opener() as source:
                readings = exchange.interpretations(source)
        except UnreadableFile as error:
            raise StonehallError(import_failure(error, name)) from None
        answers = [
            Command(str(number), _title(record), partial(self._import, opener, hints))
            for number, (record, hints) in enumerate(readings, 1)
        ]
        if len(answers) == 1:
            return answers[0].run
        text = "The record does not say. The likeliest is first."
        return lambda: self._page.app.push_screen(
            Question("Which rules?", text, [*answers, CANCEL])
        )

    def _import(self, opener: Opener, hints: Hints) -> None:
        self.import_job = ImportJob()
        self._work(self._steps(self.import_job, opener, hints))

    def _steps(self, import_job: ImportJob, opener: Opener, hints: Hints) -> Iterator[None]:
        library = self._view.library
        try:
            with opener() as source:
                yield from import_job.run(library, source, hints)
            self._view.refresh(showing=import_job.first)
            notice = _report(import_job)
            if (
                import_job.first
                and import_job.added + import_job.duplicates + import_job.left_out == 1
            ):
                self._page.go.review(library.open(import_job.first), notice)
        except StonehallError as error:
            notice = Notice(f"{wording.capitalised(str(error)).rstrip('.')}.")
        finally:
            self.import_job = None
        self._page.say(notice)


def _title(record: Record | None) -> str:
    return rules_choice(record.game.rules) if record else ""


def _report(import_job: ImportJob) -> Notice:
    return Notice(import_report(import_job), Tone.PROBLEM if import_job.left_out else Tone.SUCCESS)
