"""The explorer in words."""

from dataclasses import replace

from core.errors import N_, ReasonCode, StonehallError
from core.explorer.collections import collection_named
from core.explorer.explorer import PositionReport, games_reaching
from core.explorer.indexing import index_new_games
from core.rules.aliases import LIMIT_ALIASES
from core.rules.names import plain_form, unalias
from core.storage.database.query import GameFilter
from tui.i18n import _
from tui.plain.activity import OpenLibrary, OpenStudy, SwitchTo
from tui.plain.study.command_table import TextCommand, read_number, side_named
from tui.plain.study.context import StudyContext
from tui.wording.collections import word_collection
from tui.wording.explorer import word_listed_game, word_report, word_turned
from tui.wording.text import join_sentences

_MOVES_SAID, _MOST_MOVES = 8, 999


class BadExploring(ReasonCode):
    NO_LIMIT = N_("Type limit and then all, mine, player NAME or collection NAME.")
    NO_GAME = N_("The explorer lists no game here.")
    NO_WAY_BACK = N_("This study was not opened from the explorer.")


async def _report(context: StudyContext) -> PositionReport:
    await index_new_games(context.explorer.library)
    return context.explorer.report_on_study(context.study, context.explorer_filter)


async def _explore(context: StudyContext, number: str) -> None:
    most = read_number(number, 1, _MOST_MOVES) if number else _MOVES_SAID
    report = await _report(context)
    context.narrator.tell(*word_report(report, most))
    if report.latest:
        context.narrator.tell(_("Type open and a number to go through that game."))


async def _limit(context: StudyContext, text: str) -> None:
    context.explorer_filter = _read_limit(context, text)
    await _explore(context, "")


def _read_limit(context: StudyContext, text: str) -> GameFilter:
    """Return the filter that a line asks for. A player and a collection add to each other."""
    first, *words = text.split()
    kind = unalias(plain_form(first).lower(), LIMIT_ALIASES)
    kept = GameFilter() if context.explorer_filter.own_only else context.explorer_filter
    colour = side_named(words[-1]) if words else None
    if kind == "all" and not words:
        return GameFilter()
    if kind == "mine" and len(words) == (1 if colour else 0):
        return GameFilter(own_only=True, colour=colour)
    if kind == "collection" and words:
        collection = collection_named(context.explorer.library, " ".join(words), word_collection)
        return replace(kept, collection=collection.name)
    if kind == "player" and len(words) > 1 and colour:
        return replace(kept, player=" ".join(words[:-1]), colour=colour)
    if kind == "player" and words:  # A lone `White` is a name.
        return replace(kept, player=" ".join(words), colour=None)
    raise StonehallError(BadExploring.NO_LIMIT())


async def _open(context: StudyContext, number: str) -> None:
    latest, study = (await _report(context)).latest, context.study
    if not latest:
        raise StonehallError(BadExploring.NO_GAME())
    summary = latest[read_number(number or "1", 1, len(latest)) - 1]
    document, filter = context.explorer.game_at(summary, study), context.explorer_filter
    turned = word_turned(document, study.document.look.orientation)
    way_back = join_sentences(turned, _("Type return to come back."))
    context.narrator.tell(word_listed_game(summary, study.game), way_back)
    raise SwitchTo(OpenStudy(document, explorer_filter=filter, way_back=_this_study(context)))


def _return(context: StudyContext) -> None:
    if not context.way_back:
        raise StonehallError(BadExploring.NO_WAY_BACK())
    raise SwitchTo(replace(context.way_back, explorer_filter=context.explorer_filter))


def _games(context: StudyContext) -> None:
    wanted = games_reaching(context.study.game, context.explorer_filter)
    raise SwitchTo(OpenLibrary(context.study.tree.rules.name, wanted, _this_study(context)))


def _library(context: StudyContext) -> None:
    raise SwitchTo(OpenLibrary(context.study.tree.rules.name, study=_this_study(context)))


def _this_study(context: StudyContext) -> OpenStudy:
    """Return the activity that opens the study again as it is."""
    study, filter = context.study, context.explorer_filter
    return OpenStudy(study.document, study.store, explorer_filter=filter, way_back=context.way_back)


COMMANDS = {
    "explore": TextCommand(
        N_("say what was played here: the first 8 moves, or N."), _explore, N_("[N]")
    ),
    "limit": TextCommand(
        N_("explore only some games: all, mine [SIDE], player NAME [SIDE] or collection NAME."),
        _limit,
        N_("WHICH"),
    ),
    "open": TextCommand(N_("go through the latest game here, or game N."), _open, N_("[N]")),
    "return": TextCommand(N_("go back from that game to the study."), _return),
    "games": TextCommand(N_("list in the library all the games that reach this position."), _games),
    "library": TextCommand(N_("leave the study, saved, for the library."), _library),
}
