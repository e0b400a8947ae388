"""Giving a game or a study out, from any screen: to the clipboard, a file or a download."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from textual.content import Content

from core.errors import StonehallError
from core.files.confinement import is_guest
from core.game.game import Game
from core.records.record import Record
from core.records.svg import draw_svg
from core.records.tree_writing import TREE_FORMATS, TreeFormat
from core.records.writing import FORMATS, Format
from core.storage.library import export_file, typed_paths
from core.study.document import StudyDocument
from tui.dialogs.choice import Choice, ChoiceDialog
from tui.dialogs.confirm import ConfirmDialog
from tui.dialogs.prompt import PathDialog
from tui.dialogs.text import TextDialog
from tui.i18n import _
from tui.screens.base import BaseScreen
from tui.widgets.text import plain
from tui.wording import records
from tui.wording.errors import word_error
from tui.wording.status_message import StatusMessage, Tone
from tui.wording.text import join_sentences

#: One export that is on offer: its title, a few words on it, and what carries it out.
_Offer = tuple[str, str, Callable[[], None]]


def copy_moves(screen: BaseScreen, game: Game) -> None:
    screen.app.copy_to_clipboard(FORMATS["transcript"].write(Record(game)).strip())
    screen.say(StatusMessage(records.moves_copied(Record(game)), Tone.SUCCESS))


def copy_watch_link(screen: BaseScreen, link: str) -> None:
    """Copy a link to a game of the hall, and show it in case that has not worked."""
    screen.app.copy_to_clipboard(link)
    about = join_sentences(_("With this link, members watch in a browser."), records.copied())
    text = Content("\n\n").join((plain(about), plain(link, "bold")))
    screen.app.push_screen(TextDialog(_("Link"), text))


def ask_to_export(screen: BaseScreen, record: Record) -> None:
    """Ask for a format, and then write the game in it."""

    def export(file_format: Format) -> None:
        content = file_format.write(record).encode()
        lost = records.losses(file_format, file_format.lost_parts(record))
        give_out(screen, content, export_file.stem_of_record(record), file_format.suffix, lost)

    offers: list[_Offer] = [
        (records.format_title(each), records.format_description(each), partial(export, each))
        for each in FORMATS.values()
        if record.game.rules.name in each.games
    ]
    _ask_which(screen, offers)


def ask_to_export_study(screen: BaseScreen, document: StudyDocument) -> None:
    """Ask for a format, and then write the study in it, or a diagram of the node on its board."""
    study, played = document.record, document.reviewed
    stem = export_file.stem_of_record(study.as_game(), study.title)

    def export(file_format: TreeFormat) -> None:
        lost = records.losses(file_format, file_format.lost_parts(study, played))
        give_out(screen, file_format.write(study, played), stem, file_format.suffix, lost)

    def export_diagram() -> None:
        diagram = draw_svg(
            study.tree.game_at(document.node),
            document.node,
            title=study.title,
            numbers_after=document.look.numbers_after,
            orientation=document.look.orientation,
        )
        give_out(screen, diagram.encode(), stem, ".svg")

    offers: list[_Offer] = [
        (records.format_title(each), records.study_format_description(each), partial(export, each))
        for each in TREE_FORMATS.values()
        if each.can_hold(study.tree.rules) and not (each.is_binary and _has_only_clipboard(screen))
    ]
    _ask_which(screen, [*offers, ("SVG", _("A diagram of this position"), export_diagram)])


def _ask_which(screen: BaseScreen, offers: list[_Offer]) -> None:
    def carry_out(export: Callable[[], None]) -> None:
        try:
            export()
        except StonehallError as error:
            screen.say(StatusMessage(records.cannot_export(error)))

    choices = [
        Choice(export, title, str(number), description)
        for number, (title, description, export) in enumerate(offers, 1)
    ]
    screen.ask(ChoiceDialog(_("Export in which format?"), choices), carry_out)


def give_out(screen: BaseScreen, content: bytes, stem: str, suffix: str, lost: str = "") -> None:
    """Have a browser download a file, or else write it. A guest without a browser gets a copy."""
    if screen.app.page:
        screen.app.page.download(content, stem + suffix)
        done = records.downloading(stem + suffix)
    elif is_guest():
        screen.app.copy_to_clipboard(content.decode())
        done = records.copied()
    else:
        _ask_for_file(screen, content, export_file.unused_name(stem, suffix), lost)
        return
    screen.say(StatusMessage(join_sentences(done, lost), Tone.SUCCESS))


def _has_only_clipboard(screen: BaseScreen) -> bool:
    return is_guest() and not screen.app.page


def _ask_for_file(screen: BaseScreen, content: bytes, name: str, lost: str) -> None:
    def report(path: Path) -> None:
        screen.say(StatusMessage(records.exported(path, lost), Tone.SUCCESS))

    def replace(path: Path) -> None:
        try:
            export_file.export_over(content, path)
        except StonehallError as error:
            screen.say(StatusMessage(word_error(error)))
        else:
            report(path)

    def ask_to_replace(path: Path) -> None:
        text = _("{path} exists already. All that it holds is replaced, any other games too.")
        text = join_sentences(text.format(path=path), lost)
        dialog = ConfirmDialog(_("Replace the file?"), text, _("Replace"))
        screen.ask(dialog, lambda _yes: replace(path))

    def write(typed: str) -> Callable[[], None]:
        """Write a new file, and return what is to follow once the dialog has closed."""
        if typed_paths.is_existing_file(typed):
            return partial(ask_to_replace, typed_paths.typed_path(typed).absolute())
        return partial(report, export_file.export(content, typed))

    text = join_sentences(_("The new file's name."), lost)
    screen.ask(PathDialog(_("Export"), text, write, name), lambda follow: follow())
