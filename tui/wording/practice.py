"""Opening practice in words: what is practised, and why a line is asked."""

from collections.abc import Mapping
from functools import cache

from core.game.game import Game
from core.learn.practice.repertoire import AskedLine, Occasion, Repertoire, Subject
from core.rules.games import rules_for
from core.rules.names import fold
from core.rules.notation import write_action
from core.rules.position import Colour, OpeningName
from core.rules.symmetry import symmetries_of
from tui.i18n import N_, _, ngettext
from tui.wording.library import word_study_name, word_study_size
from tui.wording.options import word_opening
from tui.wording.players import word_side, word_side_under
from tui.wording.text import join_list, with_label

_OCCASIONS = {
    Occasion.NEW: N_("A new line"),
    Occasion.CHANGED: N_("This line has changed"),
    Occasion.DUE: N_("This line is due"),
    Occasion.EARLY: N_("Nothing is new or due, so this line comes early"),
    Occasion.AGAIN: N_("Once more, after a slip"),
}


def word_subject(subject: Subject) -> str:
    """Return the name of an opening or of a study."""
    return word_opening(subject) if isinstance(subject, OpeningName) else word_study_name(subject)


def word_subject_detail(game: str, subject: Subject) -> str:
    """Return the moves of a named opening, or the size of a study."""
    if not isinstance(subject, OpeningName):
        return word_study_size(subject)
    return _transcripts(game)[subject][0]


def subject_matches(game: str, subject: Subject, text: str) -> bool:
    """Return whether a text is in a subject's name, in English too, or begins its moves."""
    if not isinstance(subject, OpeningName):
        return fold(text) in fold(word_subject(subject))
    is_in_name = any(fold(text) in fold(name) for name in (word_subject(subject), str(subject)))
    transcripts = _transcripts(game)[subject]
    return is_in_name or any(fold(moves).startswith(fold(text)) for moves in transcripts)


@cache
def _transcripts(game: str) -> dict[OpeningName, list[str]]:
    """Return each named opening's moves as they are listed, and then their mirror images."""
    rules = rules_for(game)
    grid, start = rules.grid, rules.start
    return {
        name: [
            " ".join(write_action(grid, symmetry.action(grid, action)) for action in actions)
            for symmetry in symmetries_of(grid)
            if start.allows(symmetry.action(grid, actions[0]))
        ]
        for name, actions in rules.named_openings().items()
    }


def word_colour(subject: Subject, colour: Colour) -> str:
    if isinstance(subject, OpeningName):
        return word_side(colour)
    return word_side_under(subject.rules, colour)


def word_repertoire(repertoire: Repertoire) -> str:
    """Return such as `Tiger, as Black`."""
    subject, colour = repertoire
    text = _("{opening}, as {side}")
    return text.format(opening=word_subject(subject), side=word_colour(subject, colour))


def word_lines_due(count: int) -> str:
    if not count:
        return _("no line is due")
    return ngettext("{count} line is due", "{count} lines are due", count).format(count=count)


def word_colours_practised(subject: Subject, due: Mapping[Colour, int]) -> str:
    """Return such as `Black: 2 due`. It is empty if no colour is practised."""
    return join_list(
        _("{side}: {count} due").format(side=word_colour(subject, colour), count=due[colour])
        for colour in Colour
        if colour in due
    )


def word_stopped(repertoire: Repertoire) -> str:
    return _("You no longer practise {opening}.").format(opening=word_repertoire(repertoire))


def word_line_facts(line: AskedLine, game: Game) -> list[str]:
    """Return what a line belongs to, why it is asked, and the name that the board has reached."""
    facts = [word_repertoire(line.repertoire), _(_OCCASIONS[line.occasion])]
    if game.opening_name and game.opening_name != line.repertoire.subject:
        facts.append(with_label(_("On the board"), word_opening(game.opening_name)))
    return facts
