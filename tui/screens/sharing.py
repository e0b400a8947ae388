"""Giving a game out, from any screen: to the clipboard, or to a file."""

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.game.game import Game
from core.records.record import Record
from core.records.writing import FORMATS, Format
from core.storage.library import exchange
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.prompt import PathDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.wording import records
from tui.wording.status_message import StatusMessage, Tone


def copy_moves(screen: BaseScreen, game: Game) -> None:
    """Ask the terminal to copy the moves (OSC 52). It never says whether it has."""
    screen.app.copy_to_clipboard(FORMATS["transcript"].write(Record(game)).strip())
    screen.say(StatusMessage(records.moves_copied(Record(game)), Tone.SUCCESS))


def ask_to_export(screen: BaseScreen, record: Record) -> None:
    """Ask for a format, and then write the record in it."""
    suitable = (offered for offered in FORMATS.values() if record.game.rules.name in offered.games)
    choices = [
        Choice(
            offered, records.format_title(offered), str(number), records.format_description(offered)
        )
        for number, offered in enumerate(suitable, 1)
    ]
    dialog = ChoiceDialog(_("Export in which format?"), choices)
    screen.ask(dialog, lambda file_format: _export(screen, record, file_format))


def _export(screen: BaseScreen, record: Record, file_format: Format) -> None:
    try:
        text = file_format.write(record)
    except StonehallError as error:
        screen.say(StatusMessage(records.cannot_export(error)))
        return
    if is_guest():
        screen.app.copy_to_clipboard(text)
        screen.say(StatusMessage(records.exported(None, file_format, record), Tone.SUCCESS))
        return

    def write(name: str) -> StatusMessage:
        path = exchange.export(text, name)
        return StatusMessage(records.exported(path, file_format, record), Tone.SUCCESS)

    name = exchange.unused_file_name(record, file_format.suffix)
    screen.ask(PathDialog(_("Export"), _("The new file's name."), write, name), screen.say)
