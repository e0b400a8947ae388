"""Giving a study out: to a file, or as text."""

from pathlib import PurePath

from core.errors import N_, ReasonCode
from core.records.svg import draw_svg
from core.records.tree_writing import TREE_FORMATS, tree_format_named
from core.rules.actions import UnreadableText
from core.storage.library import export_file, typed_paths
from core.study.study import Study
from tui.i18n import _
from tui.plain.study.command_table import TextCommand
from tui.plain.study.context import StudyContext
from tui.wording import records
from tui.wording.text import join_sentences


class BadExport(ReasonCode):
    NO_SUFFIX = N_("End the file's name with its format, as in: export study.sgf")


def as_pgn(study: Study) -> str:
    return TREE_FORMATS["pgn"].write(study.document.record, study.document.reviewed).decode()


async def _export(context: StudyContext, name: str) -> None:
    """Write a file in the format that its suffix names. Without a name, print PGN."""
    if not name:
        context.narrator.tell(as_pgn(context.study).rstrip())
        return
    path = typed_paths.typed_path(name).absolute()
    content, lost = _content(context.study, path)
    if not typed_paths.is_existing_file(name):
        export_file.export(content, name)
    elif await context.agrees(
        join_sentences(_("Replace {path}, with any other games in it?").format(path=path), lost)
    ):
        export_file.export_over(content, path)
    else:
        context.narrator.tell(_("Not written."))
        return
    context.narrator.tell(records.exported(path, lost))


def _content(study: Study, path: PurePath) -> tuple[bytes, str]:
    """Return what a file of this name is to hold, and a sentence on what it cannot."""
    document, suffix = study.document, path.suffix.lower().removeprefix(".")
    if suffix == "svg":
        diagram = draw_svg(
            study.game,
            study.node,
            title=document.record.title,
            numbers_after=document.look.numbers_after,
        )
        return diagram.encode(), ""
    if not suffix:
        raise UnreadableText(BadExport.NO_SUFFIX())
    file_format = tree_format_named(suffix)
    lost = file_format.lost_parts(document.record, document.reviewed)
    return file_format.write(document.record, document.reviewed), records.losses(file_format, lost)


COMMANDS = {
    "export": TextCommand(
        N_("write a file such as a.sgf, a.pgn, a.lib or a.svg, or else print PGN."),
        _export,
        N_("[FILE]"),
    ),
}
