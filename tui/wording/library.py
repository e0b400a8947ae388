"""The library's columns, studies and suggestions, in words."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from core.game.setup import HUMAN, Seat
from core.records.record import TWO_PEOPLE
from core.rules.position import Colour, OpeningName
from core.storage.database.query import Column
from core.storage.library.standing import Suggestion, SuggestionReason
from core.storage.library.summary import DRAWN, LOST, WON
from core.storage.studies.summary import StudySummary
from tui.i18n import N_, _, ngettext, pgettext
from tui.wording.opponents import word_strategy
from tui.wording.options import word_opening
from tui.wording.players import word_one_of_two, word_side, word_versus
from tui.wording.text import join_list, progress_bar

if TYPE_CHECKING:
    from core.storage.importing.report import ImportReport

#: What stands for the open end of a range of years.
FIRST_YEAR, LAST_YEAR = 1, 9999

_SUGGESTIONS = {
    SuggestionReason.FIRST_GAME: N_("Try {opponent}: a good place to begin."),
    SuggestionReason.WON_ALL: N_("Try {opponent}: you beat {latest}."),
    SuggestionReason.WON_MOST: N_("Try {opponent}: you won {won} of {played} against {latest}."),
    SuggestionReason.LOST_ALL: N_("Try {opponent}: {latest} won the last {played}."),
    SuggestionReason.STRONGEST: N_("Try {opponent}: the strongest there is."),
    SuggestionReason.NOT_BEATEN: N_("Try {opponent}: not yet beaten."),
}


def suggestion_sentence(suggestion: Suggestion) -> str:
    """Say whom to try, and why: `Try Level 3: you beat Level 2.`"""
    return _(_SUGGESTIONS[suggestion.reason]).format(
        opponent=word_strategy(suggestion.opponent),
        latest=word_strategy(suggestion.latest),
        won=suggestion.won,
        played=suggestion.played,
    )


def word_tally(results: Counter[str]) -> str:
    text = _("{won} won, {drawn} drawn, {lost} lost")
    return text.format(won=results[WON], drawn=results[DRAWN], lost=results[LOST])


def word_study_name(study: StudySummary) -> str:
    """Return a study's title, or else the players of its game."""
    names = study.details.black, study.details.white
    if study.title or not any(names):
        return study.title or _("Untitled")
    if HUMAN in names and names[0] != names[1]:
        opponent = names[1] if names[0] == HUMAN else names[0]
        return _("vs {opponent}").format(opponent=word_strategy(opponent))
    if names[0] in TWO_PEOPLE:
        return _("Two people")
    return word_versus(*(word_strategy(name) or "?" for name in names))


def word_study_size(study: StudySummary) -> str:
    """Return the number of moves in all of a study's variations."""
    text = ngettext("{count} move", "{count} moves", study.moves)
    return text.format(count=f"{study.moves:,}")


def word_game_count(count: int) -> str:
    return ngettext("{count} game", "{count} games", count).format(count=f"{count:,}")


def word_column(column: Column) -> str:
    labels = {
        Column.DATE: _("Date"),
        Column.BLACK: word_side(Colour.BLACK),
        Column.WHITE: word_side(Colour.WHITE),
        Column.RESULT: _("Result"),
        Column.EVENT: _("Event"),
        Column.OPENING: _("Opening"),
        Column.COLLECTION: _("Collection"),
    }
    return labels[column]


def word_name(name: str) -> str:
    """Return a player's stored name as it is shown: `You`, `Level 2`, or as it is."""
    if name in TWO_PEOPLE:
        return word_one_of_two(Seat(TWO_PEOPLE.index(name)))
    return pgettext("player", "You") if name == HUMAN else word_strategy(name)


def word_stored_opening(stored: str) -> str:
    """Word an opening by its English name, such as `Tiger` or `Kagetsu (D4)`."""
    with_code = re.fullmatch(r"(.+) \(([A-Z]\d+)\)", stored)
    if with_code:
        return word_opening(OpeningName(with_code[1], with_code[2]))
    return word_opening(OpeningName(stored) if stored else None)


def word_years(years: tuple[int, int] | None) -> str:
    """Return years as they are typed: `2019`, `1990-1999`, `2010-` or `-1999`."""
    if not years:
        return ""
    first, last = years
    if first == last:
        return str(first)
    return f"{'' if first == FIRST_YEAR else first}-{'' if last == LAST_YEAR else last}"


def import_progress(report: "ImportReport") -> str:
    """Return a bar, and the counts so far."""
    counts = [_("{count:,} added").format(count=report.added)]
    if report.duplicates:
        counts.append(_("{count:,} there already").format(count=report.duplicates))
    if report.left_out:
        counts.append(_("{count:,} left out").format(count=report.left_out))
    text = _("Importing {bar}  {counts}")
    return text.format(bar=progress_bar(report.progress), counts=join_list(counts))
