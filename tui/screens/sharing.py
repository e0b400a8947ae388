"""Giving a game out, from any screen: to the clipboard, or to a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.app import App

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.game.game import Game
from core.records.record import Record
from core.records.writing import FORMATS, Format
from core.storage.library import exchange
from tui.screens.dialogs import CANCEL, LongPrompt, Question
from tui.widgets.commands import Command
from tui.wording import records
from tui.wording.status_message import StatusMessage as Notice
from tui.wording.status_message import Tone


def copy_moves(app: App[Any], game: Game) -> Notice:
    """The terminal is asked to do it (OSC 52), and never says whether it has."""
    app.copy_to_clipboard(FORMATS["transcript"].write(Record(game)).strip())
    return Notice(records.moves_copied(Record(game)), Tone.SUCCESS)


def ask_to_export(app: App[Any], record: Record, say: Callable[[Notice], None]) -> None:
    def ask_for_name(form: Format) -> None:
        try:
            text = form.write(record)
        except StonehallError as error:
            say(Notice(records.cannot_export(error)))
            return

        if is_guest():
            app.copy_to_clipboard(text)
            say(Notice(records.exported(None, form, record), Tone.SUCCESS))
            return

        def write(typed: str) -> None:
            say(Notice(records.exported(exchange.export(text, typed), form, record), Tone.SUCCESS))

        name, question = (
            exchange.unused_file_name(record, form.suffix),
            "The new file's name. ^u clears it.",
        )
        app.push_screen(LongPrompt("Export", question, write, name, exchange.completions))

    suitable = [it for it in FORMATS.values() if record.game.rules.name in it.games]
    answers = [
        Command(
            str(number), f"{it.name:10}", partial(ask_for_name, it), records.format_description(it)
        )
        for number, it in enumerate(suitable, 1)
    ]
    app.push_screen(Question("Export in which format?", "", [*answers, CANCEL]))
