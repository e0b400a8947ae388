"""The library's rows and its filters, as sentences."""

from datetime import date

from core.rules.games import GAMES
from core.storage.database.query import GameFilter, Order
from core.storage.library.summary import DRAWN, LOST, UNFINISHED, WON, GameSummary
from core.storage.studies.summary import StudySummary
from tui.i18n import N_, _, pgettext
from tui.library.filters import GAME, ORIGIN, RESULT, Filters, Holdings, picker_labels
from tui.wording.collections import word_collection
from tui.wording.games import word_title
from tui.wording.library import (
    word_column,
    word_name,
    word_stored_opening,
    word_study_name,
    word_study_size,
    word_years,
)
from tui.wording.players import word_coached, word_side, word_versus
from tui.wording.text import join_list, join_sentences, with_label

_RESULTS = {
    "black": N_("Black won"),
    "white": N_("White won"),
    WON: N_("You won"),
    LOST: N_("You lost"),
    UNFINISHED: N_("No result"),
}


def row(number: int, summary: GameSummary | StudySummary) -> str:
    """Say a numbered game or study: `3: Ann vs Bo, Black won, Reversi, 2019, Cup.`"""
    title = word_title(GAMES[summary.game])
    if isinstance(summary, StudySummary):
        day = str(date.fromtimestamp(summary.time))
        parts = [word_study_name(summary), title, word_study_size(summary), day]
    else:
        players = word_versus(word_name(summary.black) or "?", word_name(summary.white) or "?")
        parts = [
            word_coached(players) if summary.coached else players,
            _word_result(summary.result),
            *(title, summary.date, summary.event, word_stored_opening(summary.opening)),
            _("in {collection}").format(collection=word_collection(summary.collection))
            if summary.collection
            else "",
        ]
    return _sentence(with_label(str(number), join_list(parts)))


def heading(count: str, filters: Filters, order: Order) -> str:
    """Say how many rows there are, and what the list is limited to and sorted by."""
    limits, sentences = _limits(filters), [_sentence(count)]
    if limits:
        sentences.append(_("Limited to: {limits}.").format(limits=limits))
    if not filters.only_studies and order != Order():
        text = _("Sorted by {column}, descending.")
        if not order.descending:
            text = _("Sorted by {column}, ascending.")
        sentences.append(text.format(column=word_column(order.column)))
    return join_sentences(*sentences)


def _word_result(result: str) -> str:
    return pgettext("result", "Draw") if result == DRAWN else _(_RESULTS[result])


def _limits(filters: Filters) -> str:
    picked = [
        picker_labels(picker, Holdings(), filters)[filters.value_of(picker)]
        for picker in (GAME, ORIGIN, RESULT)
        if filters.value_of(picker) != Filters().value_of(picker)
    ]
    return join_list([*picked, *_typed_limits(filters.games)])


def _typed_limits(wanted: GameFilter) -> list[str]:
    labelled = [
        (_("Player"), wanted.player),
        (_("Playing as"), word_side(wanted.colour) if wanted.colour else ""),
        (_("Event"), wanted.event),
        (_("Years"), word_years(wanted.years)),
        (_("Opening"), wanted.opening),
    ]
    limits = [f"{label} {text}" for label, text in labelled if text]
    return [*limits, _("the study's position")] if wanted.reached else limits


def _sentence(clause: str) -> str:
    return _("{clause}.").format(clause=clause)
