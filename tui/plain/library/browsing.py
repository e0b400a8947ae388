"""Listing the library ten rows at a time, and limiting and sorting that list."""

from collections.abc import Sequence
from dataclasses import replace

from core.errors import N_, Reason, ReasonCode, StonehallError, quoted
from core.explorer.collections import collection_named
from core.players.catalogue import LADDERS
from core.rules.aliases import (
    COLUMN_ALIASES,
    LIBRARY_LIMIT_ALIASES,
    ORDER_ALIASES,
    RESULT_ALIASES,
    Aliases,
)
from core.rules.games import GAMES, game_named
from core.rules.names import choose_name, plain_form
from core.storage.database.names import folded
from core.storage.database.query import Column, GameFilter, Matchup, Order
from core.storage.studies.summary import StudySummary
from tui.i18n import _, ngettext
from tui.library.filters import ORIGIN, RESULT, Filters, Origin, read_years, with_shown_names
from tui.library.summaries import Summary
from tui.plain.command_words import word_command
from tui.plain.library import narration
from tui.plain.library.context import MOST_ROWS, LibraryContext
from tui.plain.study.command_table import TextCommand, read_number, read_side
from tui.wording.collections import word_collection
from tui.wording.games import word_title
from tui.wording.library import suggestion_sentence, word_game_count, word_tally
from tui.wording.opponents import word_strategy
from tui.wording.text import with_label

ROWS_SAID = 10
_ORIGINS = {
    "mine": Origin(own_only=True),
    "studies": Origin(only_studies=True),
    "imported": Origin(kind=Matchup.IMPORTED),
    "people": Origin(kind=Matchup.TWO_PEOPLE),
    "computers": Origin(kind=Matchup.COMPUTERS),
}


class ListWord(ReasonCode):
    """What a word was meant to be."""

    LIMIT = N_("a limit")
    RESULT = N_("a result")
    COLUMN = N_("a column")
    DIRECTION = N_("a direction")


class BadBrowsing(ReasonCode):
    TAKES_NOTHING = N_("Nothing follows limit {word}.")
    NO_SUCH_OPPONENT = N_("You have not played {name}. Type record for your opponents.")


def tell_list(context: LibraryContext, first: int = 1) -> None:
    """Say what is listed, and the rows from number `first` on. All are numbered anew."""
    context.rows, context.rows_gone, context.start = {}, 0, first - 1
    count, rows = _rows_from(context, first - 1)
    words = word_game_count(count)
    if context.filters.only_studies:
        words = ngettext("{count:,} study", "{count:,} studies", count).format(count=count)
    context.tell(narration.heading(words, context.filters, context.order))
    if not count and context.filters == Filters():
        context.tell(_("Finished games are kept here. Type import or paste to add others."))
    _tell_rows(context, first, rows, has_more=count >= first + ROWS_SAID)


def _list(context: LibraryContext, number: str) -> None:
    tell_list(context, read_number(number, 1, MOST_ROWS) if number else 1)


def _more(context: LibraryContext) -> None:
    said = max(context.rows, default=0)
    start = said - context.rows_gone
    count, rows = _rows_from(context, start)
    if rows:
        context.start = start
    else:
        context.tell(_("That is the end of the list."))
    _tell_rows(context, said + 1, rows, has_more=count > start + ROWS_SAID)


def _tell_rows(
    context: LibraryContext, first: int, rows: Sequence[Summary], has_more: bool
) -> None:
    for number, summary in enumerate(rows, first):
        context.rows[number] = summary
        context.tell(narration.row(number, summary))
    if has_more:
        context.tell(_("Type more for the next."))


def _rows_from(context: LibraryContext, start: int) -> tuple[int, Sequence[Summary]]:
    """Return how many rows there are, and some of them."""
    if context.filters.only_studies:
        studies = _studies(context)
        return len(studies), studies[start : start + ROWS_SAID]
    library = context.library
    wanted = with_shown_names(context.filters.games, library)
    return library.count(wanted), library.page(wanted, context.order, start, ROWS_SAID)


def _studies(context: LibraryContext) -> list[StudySummary]:
    listing = context.studies.listing(deleted=context.filters.games.deleted)
    return sorted(filter(context.filters.passes, listing.studies), key=lambda study: -study.time)


def _limit(context: LibraryContext, text: str) -> None:
    first, *words = text.split()
    word = _word_among(first, ListWord.LIMIT(), LIBRARY_LIMIT_ALIASES)
    filters = context.filters
    if word not in ("all", "deleted", *_ORIGINS):
        context.filters = _with_limit(context, word, " ".join(words))
    elif words:
        raise StonehallError(BadBrowsing.TAKES_NOTHING(word=first))
    elif word == "deleted":
        context.filters = filters.with_value(RESULT, "deleted")
    else:
        context.filters = Filters() if word == "all" else filters.with_value(ORIGIN, _ORIGINS[word])
    tell_list(context)


def _with_limit(context: LibraryContext, word: str, text: str) -> Filters:
    """Return the filters with one more limit. Without a text, that limit is lifted."""
    filters, wanted = context.filters, context.filters.games
    if word == "collection":
        name = collection_named(context.library, text, word_collection).name if text else ""
        return filters.with_value(ORIGIN, Origin(collection=name))
    if word == "opponent":
        return filters.with_value(ORIGIN, Origin(opponent=_opponent(context, text) if text else ""))
    if word == "result":
        result = text and _word_among(text, ListWord.RESULT(), RESULT_ALIASES)
        return filters.with_value(RESULT, result)
    return replace(filters, games=_with_typed(wanted, word, text))


def _with_typed(wanted: GameFilter, word: str, text: str) -> GameFilter:
    match word:
        case "game":
            return replace(wanted, game=game_named(text).name if text else "")
        case "side":
            return replace(wanted, colour=read_side(text) if text else None)
        case "year":
            return replace(wanted, years=read_years(text))
        case "player":
            return replace(wanted, player=text)
        case "event":
            return replace(wanted, event=text)
    return replace(wanted, opening=text)


def _opponent(context: LibraryContext, text: str) -> str:
    for name in context.library.opponents():
        if folded(text) in (folded(name), folded(word_strategy(name))):
            return name
    raise StonehallError(BadBrowsing.NO_SUCH_OPPONENT(name=quoted(text)))


def _sort(context: LibraryContext, text: str) -> None:
    name, *direction = text.split(maxsplit=1)
    column = Column[_word_among(name, ListWord.COLUMN(), COLUMN_ALIASES).upper()]
    context.order = Order(column, descending=column is Column.DATE)
    if direction:
        word = _word_among(direction[0], ListWord.DIRECTION(), ORDER_ALIASES)
        context.order = Order(column, descending=word == "descending")
    tell_list(context)


def _record(context: LibraryContext) -> None:
    """Say the results against each opponent, the weakest first, and whom to try."""
    tallies = context.library.standings()
    for game, rules in GAMES.items():
        ladder = [opponent.name for opponent in LADDERS[game].opponents]
        played = sorted(opponent for name, opponent in tallies if name == game)
        played.sort(key=lambda name: ladder.index(name) if name in ladder else len(ladder))
        if played or game == context.game:
            lines = [
                with_label(word_strategy(each), word_tally(tallies[game, each])) for each in played
            ]
            if context.has_engines:
                lines.append(suggestion_sentence(context.library.suggestion(game)))
            context.tell(word_title(rules), *(lines or [_("No games yet.")]))


def _word_among(text: str, kind: Reason, aliases: Aliases) -> str:
    return choose_name(plain_form(text), aliases, kind, aliases, listed_like=word_command("limit"))


COMMANDS = {
    "list": TextCommand(N_("list ten games, from the first or from number N."), _list, N_("[N]")),
    "more": TextCommand(N_("list the next ten."), _more),
    "limit": TextCommand(
        N_(
            "list only some: all, mine, imported, people, computers, studies or deleted; or "
            "player, side, event, year, opening, result, game, opponent or collection, and its "
            "value."
        ),
        _limit,
        N_("WHICH"),
    ),
    "sort": TextCommand(
        N_("sort by date, black, white, result, event, opening or collection."),
        _sort,
        N_("COLUMN [ascending|descending]"),
    ),
    "record": TextCommand(
        N_("say your results against each opponent, and whom to try."),
        _record,
        help_without_engines=N_("say your results against each opponent."),
    ),
}
