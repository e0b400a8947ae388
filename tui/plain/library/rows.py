"""The commands on one listed game or study."""

from dataclasses import replace
from typing import NoReturn

from core.errors import N_, ReasonCode, StonehallError
from core.explorer.explorer import study_at
from core.storage.studies.summary import StudySummary
from core.study.document import BoardLook
from tui.i18n import _
from tui.library.summaries import Summary
from tui.plain.activity import OpenStudy, SwitchTo
from tui.plain.library.context import LibraryContext
from tui.plain.study.command_table import TextCommand
from tui.wording.explorer import word_turned
from tui.wording.text import join_sentences


class BadRowCommand(ReasonCode):
    IS_DELETED = N_("Number {number} is deleted. Type restore {number} to bring it back.")
    NOT_DELETED = N_("Number {number} is not deleted.")
    NONE_DELETED = N_("Nothing has been deleted just now. Type limit deleted for the earlier ones.")


def _open(context: LibraryContext, text: str, first_command: str = "") -> NoReturn:
    number = context.listed_number(text)
    summary, reached = context.rows[number], context.filters.games.reached
    turned = ""
    if isinstance(summary, StudySummary):
        if summary.is_deleted:
            raise StonehallError(BadRowCommand.IS_DELETED(number=number))
        context.require_fair_play(summary.rules)
        study = OpenStudy(*context.studies.open(summary))
    else:
        record = context.library.open(summary)
        context.require_fair_play(record.game.rules)
        if reached and not first_command:
            look = context.way_back.document.look if context.way_back else BoardLook()
            study = OpenStudy(study_at(record, reached.position, look.orientation))
            turned = word_turned(study.document, look.orientation)
        else:
            study = OpenStudy(*context.studies.for_game(record))
    context.opened = study.document
    context.tell(join_sentences(turned, _("Type library to come back.")))
    raise SwitchTo(replace(study, first_command=first_command, way_back=context.way_back))


def _review(context: LibraryContext, text: str) -> NoReturn:
    _open(context, text, first_command="review")


def _delete(context: LibraryContext, text: str) -> None:
    number = context.listed_number(text)
    summary = context.rows[number]
    if summary.is_deleted:
        raise StonehallError(BadRowCommand.IS_DELETED(number=number))
    _follow_change(context, summary, context.deletions.delete(summary))
    context.tell(_("It is deleted. Type restore to bring it back."))


def _restore(context: LibraryContext, text: str) -> None:
    if text:
        number = context.listed_number(text)
        summary = context.rows[number]
        if not summary.is_deleted:
            raise StonehallError(BadRowCommand.NOT_DELETED(number=number))
    elif context.deletions.latest:
        summary = context.deletions.latest
    else:
        raise StonehallError(BadRowCommand.NONE_DELETED())
    _follow_change(context, summary, context.deletions.restore(summary))
    context.tell(_("It is back."))


def _follow_change(context: LibraryContext, old: Summary, new: Summary) -> None:
    """Keep a row's number for it, and count whether it has left the list or come back to it."""
    for number, summary in context.rows.items():
        if summary == old:
            context.rows[number] = new
            context.rows_gone += -1 if new.is_deleted == context.filters.games.deleted else 1


COMMANDS = {
    "open": TextCommand(N_("go through game or study N. There, export writes it."), _open, N_("N")),
    "review": TextCommand(
        N_("open game N, and hear its mistakes."), _review, N_("N"), needs_engine=True
    ),
    "delete": TextCommand(N_("delete game or study N."), _delete, N_("N")),
    "restore": TextCommand(N_("bring back the last deleted, or number N."), _restore, N_("[N]")),
}
