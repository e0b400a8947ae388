"""The explorer's report in words."""

from core.errors import quoted
from core.explorer.explorer import Continuation, PositionReport
from core.game.game import Game
from core.game.setup import HUMAN, Seat
from core.records.record import TWO_PEOPLE
from core.rules.position import Colour
from core.rules.symmetry import Symmetry
from core.storage.database.exploration import Results
from core.storage.database.query import GameFilter
from core.storage.library.summary import GameSummary
from core.study.document import StudyDocument
from tui.i18n import _, ngettext, pgettext
from tui.wording.collections import word_collection
from tui.wording.errors import word_as_sentence
from tui.wording.games import word_title
from tui.wording.library import word_game_count
from tui.wording.moves import word_action
from tui.wording.opponents import word_strategy
from tui.wording.options import word_opening
from tui.wording.players import word_one_of_two, word_side, word_versus
from tui.wording.text import join_list, join_sentences, with_label
from tui.wording.values import word_rough_value


def word_limit(filter: GameFilter, game: Game | None = None) -> str:
    """Return which games are counted, such as `WTHOR, Tastet as Black`. It is empty for all."""
    who = filter.player
    if filter.colour:
        text = _("{player} as {side}") if who else _("My games as {side}")
        who = text.format(player=who, side=word_side(filter.colour, game))
    is_said = filter.colour and not filter.player
    own = _("My games") if filter.own_only and not is_said else ""
    return join_list([own, word_collection(filter.collection), who])


def percentages(results: Results) -> tuple[int, int, int] | None:
    """Return Black's wins, the draws and White's wins, adding up to 100. None without a result."""
    counts = (results.black, results.draws, results.white)
    if not sum(counts):
        return None
    black, draws, white = share_out(100, counts)
    return black, draws, white


def share_out(total: int, counts: tuple[int, ...]) -> list[int]:
    """Return whole parts of a total in proportion to the counts, by the largest remainders."""
    whole = sum(counts)
    parts = [total * count // whole for count in counts]
    largest_first = sorted(range(len(counts)), key=lambda index: -(total * counts[index] % whole))
    for index in largest_first[: total - sum(parts)]:
        parts[index] += 1
    return parts


def format_share(games: int, total: int) -> str:
    """Return a move's share of the games. Only all of them are 100%, and none is 0%."""
    if 100 * games < total:
        return "<1%"
    return f"{min(round(100 * games / total), 100 if games == total else 99)}%"


def format_brief_count(games: int) -> str:
    """Return a count in four cells, rounded down: `999`, `1.2k`, `137k`."""
    if games < 1000:
        return str(games)
    thousands = f"{games // 100 / 10}" if games < 10_000 else games // 1000
    return pgettext("a count in a narrow column", "{thousands}k").format(thousands=thousands)


def word_results(results: Results, game: Game) -> str:
    """Return how games ended: `Black won 48%, White 47%, and 5% were drawn.`"""
    shares = percentages(results)
    if not shares:
        return _("No result is known.")
    text = _("{black_side} won {black}%, {white_side} {white}%, and {draws}% were drawn.")
    return text.format(
        black_side=word_side(Colour.BLACK, game),
        white_side=word_side(Colour.WHITE, game),
        black=shares[0],
        draws=shares[1],
        white=shares[2],
    )


def word_continuation(report: PositionReport, continuation: Continuation) -> str:
    """Return all that is known of a move, in a few sentences."""
    game, results = report.game, continuation.results
    move = word_action(game.rules.grid, continuation.move)
    if continuation.opening:
        move = join_list([move, word_opening(continuation.opening)])
    book = ""
    if continuation.book:
        side, value = word_side(game.position.next_stone, game), word_rough_value(continuation.book)
        book = _("Book value for {side}: {value}.").format(side=side, value=value)
    if not results.games:
        return join_sentences(_("{move}: only in the book.").format(move=move), book)
    played = _("{move}: {games}, {share}.").format(
        move=move,
        games=word_game_count(results.games),
        share=format_share(results.games, report.results.games),
    )
    return join_sentences(played, word_results(results, game), book)


def player_names(summary: GameSummary) -> tuple[str, str]:
    """Return a listed game's players, Black first."""
    return _word_name(summary.black), _word_name(summary.white)


def format_result(summary: GameSummary) -> str:
    """Return a listed game's result with Black's points first, for a narrow column."""
    return {"black": "1-0", "white": "0-1", "drawn": "="}.get(summary.winner, "*")


def word_listed_game(summary: GameSummary, game: Game) -> str:
    """Return a listed game's players, event, date and result, as a sentence."""
    result = pgettext("result", "Draw") if summary.winner == "drawn" else _("No result")
    if summary.winner in ("black", "white"):
        result = _("{side} wins").format(side=word_side(Colour(summary.winner), game))
    about = join_list([word_versus(*player_names(summary)), summary.event, summary.date[:10]])
    return _("{clause}.").format(clause=with_label(about, result))


def word_turned(opened: StudyDocument, orientation: Symmetry) -> str:
    """Return why an opened game's points differ from those of the study's board, if they do."""
    if opened.look.orientation == orientation:
        return ""
    return _("The board is turned to look like yours, so the moves have other names.")


def word_due(game: Game) -> str:
    """Return what the listed moves are while no stone is due. It is empty while one is."""
    position = game.position
    if not position.in_opening:
        return ""
    if not position.legal_points:
        return _("Decide first. These stones came next.")
    if position.action_at(position.legal_points[0]).stone is None:
        return _("Offers are due. These were kept.")
    return _("Only an offered stone can be kept.") if position.offered_points else ""


def word_no_games(report: PositionReport, how_to_import: str) -> str:
    """Return why a report has no games, or may lack some. It is empty if there is no reason."""
    if report.problem:
        return word_as_sentence(report.problem)
    if report.results.games:
        return ""
    if not report.has_games:
        text = _("The library has no games of {game} yet.")
        return join_sentences(text.format(game=word_title(report.game.rules)), how_to_import)
    if not report.knows_player:
        return _("No player is known with {text} in their name.").format(
            text=quoted(report.filter.player)
        )
    if word_limit(report.filter):
        return _("None of these games reaches this position.")
    return _("No game reaches this position.")


def word_report(report: PositionReport, most_moves: int | None = None) -> list[str]:
    """Return a report as lines of text, with the latest games numbered."""
    game, total, limit = report.game, report.results, word_limit(report.filter, report.game)
    opening = word_opening(game.opening_name)
    lines = [
        _("Opening: {name}.").format(name=opening) if opening else "",
        _("Limited to: {limit}.").format(limit=limit) if limit else "",
        word_no_games(report, _("To import some, run: stonehall library import FILE")),
    ]
    if total.games:
        text = ngettext(
            "{count} game reaches this position.", "{count} games reach this position.", total.games
        )
        lines.append(
            join_sentences(text.format(count=f"{total.games:,}"), word_results(total, game))
        )
    listed = report.continuations[:most_moves]
    lines += [word_due(game)] if listed else []
    lines += [word_continuation(report, each) for each in listed]
    unsaid = len(report.continuations) - len(listed)
    if unsaid:
        text = ngettext("There is {count} more move.", "There are {count} more moves.", unsaid)
        lines.append(text.format(count=unsaid))
    lines += [_("Latest games:")] if report.latest else []
    for number, summary in enumerate(report.latest, 1):
        lines.append(f"{number}. {word_listed_game(summary, game)}")
    return [line for line in lines if line]


def _word_name(name: str) -> str:
    if name == HUMAN:
        return pgettext("player", "You")
    if name in TWO_PEOPLE:
        return word_one_of_two(Seat(TWO_PEOPLE.index(name)))
    return word_strategy(name) or pgettext("player", "Unknown")
