"""Asking for a file or a paste, and taking its games in while the screen goes on."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.records.limits import UnreadableFile
from core.records.reading import Source
from core.records.record import Record
from core.records.settling import Hints
from core.storage.library import exchange
from core.storage.library.exchange import Intake
from core.table.events import Notice, Tone
from tui import wording
from tui.screens.dialogs import CANCEL, LongPrompt, Question, Then
from tui.screens.library.view import View
from tui.screens.page import Page
from tui.terminal.repeats import Press
from tui.widgets.commands import Command

Opener = Callable[[], AbstractContextManager[Source]]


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
        self.intake: Intake | None = None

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
        return self._begin(partial(exchange.file_named, typed), typed.strip())

    def _text(self, text: str) -> Then:
        if exchange.names_a_file(text):  # A file that is dropped on a terminal comes as a paste.
            return self._file(text)
        content = text.encode(errors="replace")
        return self._begin(lambda: nullcontext(Source.of(content)), "the text")

    def _begin(self, opener: Opener, name: str) -> Then:
        """Raises `StonehallError`."""
        if self.intake:
            raise StonehallError("Another import is still going on.")
        try:
            with opener() as source:
                readings = exchange.readings_of(source)
        except UnreadableFile as error:
            raise StonehallError(f"Cannot read {name}: {error}.") from None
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
        self.intake = Intake()
        self._work(self._steps(self.intake, opener, hints))

    def _steps(self, intake: Intake, opener: Opener, hints: Hints) -> Iterator[None]:
        library = self._view.library
        try:
            with opener() as source:
                yield from intake.run(library, source, hints)
            self._view.refresh(showing=intake.first)
            notice = _report(intake)
            if intake.first and intake.added + intake.known + intake.left_out == 1:
                self._page.go.review(library.open(intake.first), notice)
        except StonehallError as error:
            notice = Notice(f"{wording.capitalised(str(error)).rstrip('.')}.")
        finally:
            self.intake = None
        self._page.say(notice)


def _title(record: Record | None) -> str:
    rules = record.game.rules if record else None
    return ", ".join(filter(None, (rules.title, rules.chosen.get("rule")))) if rules else ""


def _report(intake: Intake) -> Notice:
    counts = [f"{wording.count(intake.added, 'game')} added to the library"]
    counts += [f"{intake.known:,} there already"] * bool(intake.known)
    counts += [f"{intake.left_out:,} left out"] * bool(intake.left_out)
    notes = (wording.capitalised(note) + "." for note in intake.notes)
    text = "\n".join([", ".join(counts) + ".", *intake.remarks, *notes])
    without_flags = re.sub(r"; --[-a-z, ]+ can settle it", "", text)
    return Notice(without_flags, Tone.PROBLEM if intake.left_out else Tone.SUCCESS)
