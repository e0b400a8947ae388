"""Choosing a study or a named opening to practise, and stopping again."""

from collections.abc import Sequence

from core.errors import N_, ReasonCode, StonehallError, quoted
from core.learn.practice.repertoire import Repertoire, Subject, SubjectProgress, subject_id
from core.rules.names import fold, plain_form
from core.rules.position import OpeningName
from tui.i18n import _
from tui.plain.command_words import word_command
from tui.plain.learn import answering
from tui.plain.learn.context import LearnContext
from tui.plain.study.command_table import TextCommand, read_number, side_named
from tui.wording import practice as words
from tui.wording.text import join_list, with_label, with_remark


class BadOpening(ReasonCode):
    NONE_AT_ALL = N_("This game has no named openings. Make a study of it, and practise that.")
    UNKNOWN = N_("No opening or study matches {text}. Type openings for the list.")
    AMBIGUOUS = N_("Several match {text}. Give the number of one.")
    NO_SIDE = N_("Name an opening and then a side, as in: {command} 1 black.")
    NOT_PRACTISED = N_("You are not practising that with this side.")


def _openings(context: LearnContext, text: str) -> None:
    subjects = _subjects(context)
    _tell_list(context, subjects, _matching(context, subjects, text))
    example = f"{word_command('practise')} 1 {word_command('black')}"
    context.tell(
        _("To begin, give a number or a name, and a side: {example}").format(example=example)
    )


async def _practise(context: LearnContext, text: str) -> None:
    repertoire = _read_repertoire(context, text, "practise")
    await answering.begin(context, context.learn_service.opening(context.game, repertoire))


def _forget(context: LearnContext, text: str) -> None:
    repertoire = _read_repertoire(context, text, "forget")
    practice = context.learn_service.practice(context.game)
    if repertoire.colour not in practice.colours_of(repertoire.subject):
        raise StonehallError(BadOpening.NOT_PRACTISED())
    practice.stop(repertoire)
    if context.trainer and context.trainer.training.is_at_line:
        context.close_training()  # Its next result would store a line again.
    context.tell(words.word_stopped(repertoire))


def _subjects(context: LearnContext) -> list[SubjectProgress]:
    subjects = context.learn_service.practice(context.game).subjects()
    if not subjects:
        raise StonehallError(BadOpening.NONE_AT_ALL())
    return subjects


def _read_repertoire(context: LearnContext, text: str, command: str) -> Repertoire:
    """Return the repertoire of a text such as `tiger black` or `12 white`."""
    *name, side = text.split()
    colour = side_named(side)
    if not (name and colour):
        raise StonehallError(BadOpening.NO_SIDE(command=word_command(command)))
    return Repertoire(_read_subject(context, " ".join(name)), colour)


def _read_subject(context: LearnContext, text: str) -> Subject:
    subjects = _subjects(context)
    if plain_form(text).isdecimal():
        return subjects[read_number(text, 1, len(subjects)) - 1].subject
    for each in subjects:
        if subject_id(each.subject) == text:  # The study's own command names it so.
            return each.subject
    found = _matching(context, subjects, text)
    exact = [index for index in found if fold(text) in _names_of(subjects[index].subject)]
    found = exact or found
    if len(found) > 1:
        _tell_list(context, subjects, found)
        raise StonehallError(BadOpening.AMBIGUOUS(text=quoted(text)))
    return subjects[found[0]].subject


def _names_of(subject: Subject) -> list[str]:
    names = [words.word_subject(subject)]
    if isinstance(subject, OpeningName):
        names += [subject.code, subject.name, *subject.name.split("/")]
    return [fold(name) for name in names]


def _matching(context: LearnContext, subjects: Sequence[SubjectProgress], text: str) -> list[int]:
    found = [
        index
        for index, each in enumerate(subjects)
        if words.subject_matches(context.game, each.subject, text)
    ]
    if not found:
        raise StonehallError(BadOpening.UNKNOWN(text=quoted(text)))
    return found


def _tell_list(
    context: LearnContext, subjects: Sequence[SubjectProgress], indexes: Sequence[int]
) -> None:
    for index in indexes:
        subject, due = subjects[index]
        detail = words.word_subject_detail(context.game, subject)
        remark = join_list((detail, words.word_colours_practised(subject, due)))
        context.tell(with_label(str(index + 1), with_remark(words.word_subject(subject), remark)))


COMMANDS = {
    "openings": TextCommand(
        N_("list the named openings and your studies, or search them."), _openings, N_("[TEXT]")
    ),
    "practise": TextCommand(
        N_("practise the lines of an opening or of a study."), _practise, N_("NAME SIDE")
    ),
    "forget": TextCommand(
        N_("stop practising an opening, and drop its progress."), _forget, N_("NAME SIDE")
    ),
}
