"""The text of the explorer's rows: a move with its figures and its bar, and a game."""

from rich.cells import cell_len
from textual.content import Content
from textual.geometry import clamp

from core.explorer.explorer import Continuation, PositionReport
from core.rules.position import Colour
from core.storage.database.exploration import Results
from core.storage.library.summary import GameSummary
from tui.i18n import _, pgettext
from tui.terminal.display_profile import DisplayProfile
from tui.terminal.roles import Role
from tui.widgets.text import fitted, plain, spread
from tui.wording.explorer import (
    format_brief_count,
    format_result,
    format_share,
    percentages,
    player_names,
    share_out,
)
from tui.wording.moves import word_action
from tui.wording.players import word_side
from tui.wording.values import format_brief_value

# Cells, each with the gap before it.
_SHARE, _FIGURE, _BOOK = 5, 3, 6
_SHORTEST_BAR, _LONGEST_BAR, _BAR_WITH_DRAWS = 5, 24, 11
_SHORTEST_NAME = 9
_BETWEEN_NAMES = " - "
_MARGINS = 2  # One cell at either edge.
_LEAST_FOR_AN_EVENT = 56  # Of the panel's width.


class MoveColumns:
    """Shares a width among the columns that a report needs."""

    def __init__(self, report: PositionReport, width: int, profile: DisplayProfile) -> None:
        self._report, self._profile, self._width = report, profile, width
        moves = report.continuations
        self._move = max((self._word(each).cell_length for each in moves), default=0)
        self._book = _BOOK if any(each.book for each in moves) else 0
        room = width - _MARGINS - self._move - self._book
        if report.played:
            room -= _SHARE + 1 + 2 * _FIGURE + _SHORTEST_BAR
        names = max((_name(each).cell_length for each in moves), default=0)
        whole, brief = (
            max((_games(each, is_whole).cell_length for each in report.played), default=0)
            for is_whole in (True, False)
        )
        only_brief_counts_leave_room_for_names = room - whole < names <= room - brief
        self._has_whole_counts = whole <= room and not only_brief_counts_leave_room_for_names
        self._count = whole if self._has_whole_counts else brief
        room -= self._count
        #: Whether the openings' names have a column. If not, each needs a line of its own.
        self.has_names = room >= min(names, _SHORTEST_NAME)
        self._name = min(names, room) if self.has_names else 0
        self._bar = self._draws = 0
        if report.played:
            self._bar = clamp(_SHORTEST_BAR + room - self._name, 0, _LONGEST_BAR)
            if self._bar >= _BAR_WITH_DRAWS:
                self._draws = _FIGURE + 2
                self._bar -= self._draws

    def titles(self) -> Content:
        game, parts = self._report.game, [plain(" ")]
        if self._report.played:
            black, white = (plain(word_side(colour, game)) for colour in Colour)
            counts = self._move + self._count + _SHARE
            parts += [
                fitted(plain(_("Games")).pad_left(self._move + 1), counts),
                plain(" "),
                spread(black, white, 2 * _FIGURE + self._bar),
                _right(plain(pgettext("a column of drawn games", "Draw")), self._draws),
            ]
        else:
            parts.append(fitted(Content(), self._move))
        parts.append(_right(plain(_("Book")), self._book))
        return fitted(Content().join(parts), self._width).stylize_before("$text-muted")

    def row(self, continuation: Continuation) -> Content:
        results, book = continuation.results, continuation.book
        parts = [fitted(self._word(continuation), self._move)]
        if results.games:
            parts += [
                _right(_games(continuation, self._has_whole_counts), self._count),
                _right(plain(format_share(results.games, self._report.results.games)), _SHARE),
                plain(" "),
                self._results(results),
            ]
        elif self._report.played:
            cells = self._count + _SHARE + 1 + 2 * _FIGURE + self._bar + self._draws
            parts.append(fitted(plain(" " + _("only in the book"), "$text-muted"), cells))
        value = plain(format_brief_value(book), "$accent" if book.exact else "") if book else None
        parts.append(_right(value or Content(), self._book))
        if self._name:
            parts.append(fitted(_name(continuation), self._name))
        return Content().join(parts)

    def name_line(self, continuation: Continuation) -> Content:
        """Return the opening's name, to go under its move."""
        return _name(continuation).pad_left(self._move)

    def _word(self, continuation: Continuation) -> Content:
        return plain(word_action(self._report.game.rules.grid, continuation.move), "bold")

    def _results(self, results: Results) -> Content:
        """Return Black's wins in 100, the bar, White's wins, and if there is room the draws."""
        shares = percentages(results)
        if not shares:
            cells = 2 * _FIGURE + self._bar + self._draws
            return fitted(plain(_("no result"), "$text-muted"), cells)
        black, draws, white = shares
        lengths = share_out(self._bar, shares)
        return Content.assemble(
            f"{black:<{_FIGURE}}",
            self._share(Colour.BLACK, Role.BLACK_SHARE, lengths[0]),
            plain("─" * lengths[1], "$text-muted"),
            self._share(Colour.WHITE, Role.WHITE_SHARE, lengths[2]),
            f"{white:>{_FIGURE}}",
            _right(plain(str(draws), "$text-muted"), self._draws),
        )

    def _share(self, colour: Colour, role: Role, length: int) -> Content:
        return plain(("□" if colour is self._profile.hollow else "■") * length, f"${role}")


def game_row(summary: GameSummary, key: str, width: int) -> Content:
    """Return a game's key, players, year and result, and in a wide panel its event."""
    left = plain(f"{key} " if key else "", "$accent")
    right = plain(f" {summary.date[:4]:4} ", "$text-muted") + f"{format_result(summary):^3} "
    room = max(width - left.cell_length - right.cell_length - len(_BETWEEN_NAMES), 2)
    black, white = _both_shortened(*player_names(summary), room)
    left += black + plain(_BETWEEN_NAMES, "$text-muted") + white
    if width >= _LEAST_FOR_AN_EVENT and summary.event:
        left += plain(f"  {summary.event}", "$text-muted")
    return spread(left, right, width)


def _both_shortened(black: str, white: str, room: int) -> tuple[Content, Content]:
    """Share some cells between two names. If both first words fit, both stay whole."""
    black_word, white_word = (cell_len(name.partition(" ")[0]) for name in (black, white))
    share = max(room // 2, room - cell_len(white))
    if black_word + white_word <= room:
        share = clamp(share, black_word, room - white_word)
    shortened = _first_words(black, share)
    return shortened, _first_words(white, room - shortened.cell_length)


def _first_words(name: str, width: int) -> Content:
    """Return as many of a name's words as fit, or else the start of the first."""
    while cell_len(name) > width and " " in name:
        name = name.rpartition(" ")[0].rstrip(" ,")
    return plain(name).truncate(width, ellipsis=True)


def _games(continuation: Continuation, is_whole: bool) -> Content:
    games = continuation.results.games
    return plain(f" {games:,}" if is_whole else f" {format_brief_count(games)}")


def _name(continuation: Continuation) -> Content:
    opening = continuation.opening
    return plain(" " + _(opening.name), "$secondary") if opening else Content()


def _right(text: Content, width: int) -> Content:
    """Return a text at the right end of a column. It is empty if there is no such column."""
    text = text.truncate(width) if width else Content()
    return text.pad_left(width - text.cell_length)
