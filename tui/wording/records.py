"""Formats, results, and what was noticed in reading a file of games, in words."""

from pathlib import Path

from core.errors import Reason, StonehallError, reason_of
from core.records.reasons import Note
from core.records.record import Record
from core.records.tree_writing import WHOLE_FORMATS, TreeFormat
from core.records.writing import FORMATS, Format, Part
from core.rules.rules import Rules
from tui.i18n import N_, _, pgettext
from tui.terminal.environment import in_browser
from tui.wording.errors import fill, word_as_clause
from tui.wording.games import word_title
from tui.wording.text import join_list, join_sentences

_TRANSCRIPT = FORMATS["transcript"]
#: A menu has room for about forty columns.
_DESCRIPTIONS = {
    "pgn": N_("Holds everything; read by Reversi sites"),
    "sgf": N_("Read by most Renju and Gomoku programs"),
    "renlib": N_("A library of variations, for RenLib"),
    "ggf": N_("For NBoard, Edax and Ntest"),
    "psq": N_("For Piskvork and Gomocup"),
    "transcript": N_("Only the moves"),
    "json": N_("For your own scripts"),
}
#: Each is an item in a list of what a format cannot hold.
_PARTS = {
    Part.VARIATIONS: N_("variations"),
    Part.COMMENTS: N_("comments"),
    Part.JUDGEMENTS: N_("judgements such as ! and ?"),
    Part.MARKS: N_("marks on points"),
    Part.OTHER_MARKS: N_("marks other than a circle on the move itself"),
    Part.LABELS: N_("labels"),
    Part.UNICODE: N_("the name of its text's encoding, which is UTF-8"),
    Part.TITLE: N_("the title"),
    Part.NAMES: N_("the players' names"),
    Part.BRACKETS: N_("square brackets in a name"),
    Part.OCCASION: N_("the date and the event"),
    Part.ENDING: N_("a resignation, a loss on time or an agreed draw"),
    Part.LEAVING: N_("that a player left"),
    Part.NO_MARGIN: N_("a win by an unknown margin, and has 64 for it"),
    Part.RESULT: N_("a result that is not on the board"),
    Part.RULES: N_("the game and its rules"),
    Part.OPENING: N_("the opening rule, or the rule for fouls"),
    Part.START: N_("a start position, other than as moves"),
    Part.DECISIONS: N_("a swap, an offer or another decision"),
    Part.GIVEN: N_("the mark on moves that no player chose"),
    Part.CLOCK: N_("the clock"),
    Part.TIMES: N_("the time of each move"),
    Part.COACHED: N_("the mark of a coached game"),
}
_WIN_RULES = {"freestyle": N_("freestyle"), "standard": N_("standard")}
_NOTE_SENTENCES = {
    Note.RULES_ASSUMED: N_("Taken to be {rules}, since the file does not say."),
    Note.ENCODING_ASSUMED: N_("Names taken to be in {encoding}."),
    Note.GAME_HINT_UNUSED: N_("The file says that it is {game}."),
    Note.OPENING_IGNORED: N_(
        "Its moves lack the steps of its opening rule, so it is read as free."
    ),
    Note.VARIATIONS_IGNORED: N_("Of its variations, only the main line is read."),
    Note.REMARKS_IGNORED: N_("Its title, comments and marks are left out."),
    Note.TIMES_IGNORED: N_("A study does not keep its clock, or the time of each move."),
    Note.PROPERTIES_IGNORED: N_("It has tags or properties that are not kept: {names}."),
    Note.BRANCH_LOST: N_("A variation after {moves} is left out: {reason}."),
    Note.FIRST_BRANCH_LOST: N_("A variation at the start is left out: {reason}."),
    Note.MAIN_LINE_CUT: N_("The rest of its main line is left out: {reason}."),
    Note.BRANCHES_LOST: N_("In all, {branches:,} variations with {moves:,} moves are left out."),
    Note.REST_DAMAGED: N_("It is cut short or damaged, so its last variations may be missing."),
    Note.NUMBERING_IGNORED: N_("The move from which its stones are numbered is not kept."),
    Note.PLAY_AFTER_FOUL: N_("Play goes on after a foul, so a foul loses only if it is claimed."),
    Note.MARKS_OFF_BOARD: N_("Marks and labels that are on no point of the board are left out."),
    Note.LABEL_CUT: N_("Labels are cut at {limit} characters."),
    Note.TITLE_CUT: N_("Its title is cut at {limit} characters."),
    Note.CONTROL_CHARACTERS: N_("Control characters in its text are replaced by question marks."),
    Note.TEXT_ASSUMED: N_("Its text is taken to be in {encoding}."),
    Note.TEXT_UNREADABLE: N_("Some text is unreadable in {encoding}."),
    Note.WRONG_DECLARATION: N_(
        "Some text is unreadable in UTF-8, which the file declares, "
        "and is taken to be in {encoding}."
    ),
    Note.DATE_AMBIGUOUS: N_("Its day and month could be exchanged, so only the year is kept."),
    Note.UNEQUAL_CLOCKS: N_(
        "Its clocks differ (Black {black}, White {white}), so it is read with none."
    ),
    Note.DATE_UNREADABLE: N_("Its date is not understood, and is left out."),
    Note.TWO_RESULTS: N_("Its moves end in another result than its Result tag, which counts."),
    Note.SIDE_ASSUMED: N_("{side} is taken to be to move, by the number of stones."),
    Note.WORDS_SKIPPED: N_("Words before or after its moves are taken for names or remarks."),
    Note.LINES_JOINED: N_("Lines with no point in common are taken for one game."),
    Note.WTHOR_NAMES_MISSING: N_(
        "Names are missing, since WTHOR.JOU or WTHOR.TRN is absent or too old."
    ),
}


def format_title(file_format: Format | TreeFormat) -> str:
    """Return a format's name for a menu, such as `PGN` or `Transcript`."""
    if file_format.name == _TRANSCRIPT.name:
        return _("Transcript")
    return "RenLib" if file_format.name == "renlib" else file_format.name.upper()


def format_description(file_format: Format | TreeFormat) -> str:
    """Return a few words on who reads a format."""
    return _(_DESCRIPTIONS[file_format.name])


def study_format_description(file_format: TreeFormat) -> str:
    """Return a few words on a format, or that it holds only the main line."""
    if file_format.name in WHOLE_FORMATS:
        return format_description(file_format)
    return _("Only the main line, without comments")


def losses(file_format: Format | TreeFormat, lost: list[Part]) -> str:
    """Return a sentence on the parts that a format cannot hold, or "" if there are none."""
    if not lost:
        return ""
    listed = pgettext("between the items of a list", "; ").join(_(_PARTS[part]) for part in lost)
    if file_format.name == _TRANSCRIPT.name:
        return _("A transcript cannot hold: {parts}.").format(parts=listed)
    return _("{format} cannot hold: {parts}.").format(
        format=format_title(file_format), parts=listed
    )


def loss_clauses(file_format: Format | TreeFormat, lost: list[Part]) -> list[str]:
    """Return a clause for each part that a format cannot hold, for the command line."""
    if file_format.name == _TRANSCRIPT.name:
        template = _("a transcript cannot hold {part}")
    else:
        template = _("{format} cannot hold {part}")
    return [
        template.format(format=format_title(file_format), part=_(_PARTS[part])) for part in lost
    ]


def cannot_export(error: StonehallError) -> str:
    """Word the error with which `Format.write` has refused a game."""
    return _("{reason}. PGN can.").format(reason=error_clause(error))


def exported(path: Path, lost: str) -> str:
    """Say that a record was written to `path`, and what it lacks."""
    return join_sentences(_("Written to {path}.").format(path=path), lost)


def downloading(name: str) -> str:
    return _("Your browser is saving {name}.").format(name=name)


def copied() -> str:
    """Say that a text was sent to the clipboard. A terminal never says whether it has copied."""
    return _("Copied.") if in_browser() else _("Copied, if the terminal allows it.")


def text_copied(text: str) -> str:
    said = _("Copied:") if in_browser() else _("Copied, if the terminal allows it:")
    return f"{said}\n{text}"


def moves_copied(record: Record) -> str:
    """Say that a record's transcript was sent to the clipboard."""
    is_whole = Part.DECISIONS not in _TRANSCRIPT.lost_parts(record)
    if in_browser() and is_whole:
        template = _("Copied: {moves}")
    elif in_browser():
        template = _("Copied (without swaps and offers): {moves}")
    elif not is_whole:
        template = _("Copied (without swaps and offers), if the terminal allows it: {moves}")
    else:
        template = _("Copied, if the terminal allows it: {moves}")
    return template.format(moves=_TRANSCRIPT.write(record).strip())


def rules_choice(rules: Rules) -> str:
    """Name one of the rules that a record may have been played by: `Gomoku, freestyle`."""
    if "rule" not in rules.chosen:
        return word_title(rules)
    return join_list([word_title(rules), _(_WIN_RULES[rules.chosen["rule"]])])


def note_sentence(note: Reason) -> str:
    """Word a `Note` for a screen."""
    note = _without_flags(note)
    assert isinstance(note.code, Note)
    return fill(_(_NOTE_SENTENCES[note.code]), note)


def error_clause(error: StonehallError) -> str:
    """Word an error to go inside a sentence on a screen."""
    return word_as_clause(_without_flags(reason_of(error)))


def _without_flags(reason: Reason) -> Reason:
    """Return the reason without its advice on the command line's flags."""
    if reason.code in (Note.WITH_FLAG, Note.WITH_FLAGS):
        note = reason.arguments["note"]
        assert isinstance(note, Reason)
        return note
    arguments = {
        name: _without_flags(value) if isinstance(value, Reason) else value
        for name, value in reason.arguments.items()
    }
    return reason.code(**arguments)
