"""What is said of the chosen game or study, and of the filters in force."""

from collections import Counter
from collections.abc import Mapping
from datetime import UTC, datetime

from textual.content import Content

from core.errors import StonehallError
from core.records.record import Record
from core.rules.position import Colour
from core.storage.library.summary import GameSummary
from core.storage.studies.summary import StudySummary
from tui.i18n import _, ngettext
from tui.library.filters import PICKERS, Filters, Holdings, picker_labels
from tui.library.summaries import Summary
from tui.widgets.text import fitted, plain, spread
from tui.wording.collections import word_collection
from tui.wording.errors import word_error
from tui.wording.games import word_move_count, word_title
from tui.wording.library import word_study_name, word_tally, word_years
from tui.wording.opponents import word_strategy
from tui.wording.options import word_variant
from tui.wording.review import word_ending, word_record_matchup
from tui.wording.text import join_list, with_label
from tui.wording.times import word_age

Standings = Mapping[tuple[str, str], Counter[str]]


def details_of(
    chosen: Summary | None, record: Record | StonehallError | None, standings: Standings
) -> list[Content]:
    """Return a title and a few paragraphs. They hold what the table may have no column for."""
    if isinstance(record, StonehallError):
        return [Content(), plain(word_error(record), "$error")]
    if isinstance(chosen, StudySummary):
        return _of_study(chosen)
    return _of_game(chosen, record, standings) if chosen and record else [Content()]


def in_few_lines(details: list[Content], place: str, rows: int, width: int) -> Content:
    """Return the title with the row's `place`, and under it as much of the rest as fits."""
    title, *paragraphs = details
    number = plain(f"  {place}", "$text-muted")
    if rows > 1 and title.cell_length + number.cell_length > width:
        title, paragraphs = Content(), details
    wrapped = Content("  ").join(filter(None, paragraphs)).wrap(max(width, 1))
    shown = [spread(title, number, width), *wrapped]
    if 1 < rows < len(shown):
        shown[rows - 1] = fitted(shown[rows - 1].rstrip() + "…", width)
    return Content("\n").join(shown[:rows])


def word_filters(filters: Filters, holdings: Holdings) -> str:
    """Name all filters in force, the typed ones first. It is empty if there are none."""
    games, parts = filters.games, []
    if games.reached:
        parts.append(_("Games that reach the study's position"))
    if games.player:
        parts.append(with_label(_("Player"), games.player))
    if games.colour:
        parts.append(_("as Black") if games.colour is Colour.BLACK else _("as White"))
    typed = {
        _("Event"): games.event,
        _("Years"): word_years(games.years),
        _("Opening"): games.opening,
    }
    parts += [with_label(label, text) for label, text in typed.items() if text]
    for picker in PICKERS:
        value = filters.value_of(picker)
        if value != Filters().value_of(picker):
            parts.append(picker_labels(picker, holdings, filters)[value])
    return join_list(parts)


def _of_game(summary: GameSummary, record: Record, standings: Standings) -> list[Content]:
    game = record.game
    facts = (
        summary.event,
        summary.date if summary.imported else "",
        word_title(game.rules),
        word_move_count(game.move_count),
        word_variant(game.rules, game.opening_name),
        str(game.setup.clock or ""),
        _("in {collection}").format(collection=word_collection(summary.collection))
        if summary.collection
        else "",
    )
    results, standing = standings.get((summary.game, summary.opponent)), ""
    if results:
        standing = _("Against {opponent}: {results}").format(
            opponent=word_strategy(summary.opponent), results=word_tally(results)
        )
    return [
        plain(word_record_matchup(record), "bold"),
        plain(word_ending(record)),
        plain(standing),
        plain(join_list(facts), "$text-muted"),
    ]


def _of_study(study: StudySummary) -> list[Content]:
    size = ngettext("A study of {count} move.", "A study of {count} moves.", study.moves)
    age = word_age(datetime.fromtimestamp(study.time, UTC).astimezone())
    facts = word_title(study.rules), word_variant(study.rules, None), study.details.event
    return [
        plain(word_study_name(study), "bold"),
        plain(size.format(count=f"{study.moves:,}")),
        plain(join_list(facts), "$text-muted"),
        plain(_("Last studied {when}").format(when=age), "$text-muted"),
    ]
