"""Which lines the explorer's panel has at a size, and what a click on each does."""

from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from textual.content import Content
from textual.geometry import Size, clamp

from core.explorer.explorer import PositionReport
from tui.i18n import _, ngettext, pgettext
from tui.screens.study.explorer_rows import MoveColumns, game_row
from tui.terminal.display_profile import DisplayProfile
from tui.widgets.text import fitted, plain, spread
from tui.wording.explorer import word_due, word_limit, word_no_games
from tui.wording.library import word_game_count
from tui.wording.options import word_opening
from tui.wording.text import with_remark

# Lines, besides the heading and the notes.
_LEAST_WITH_GAMES, _LEAST_WITH_TITLES, _LEAST_WITH_NAME_LINES = 3, 5, 7


class Section(Enum):
    MOVES = auto()
    GAMES = auto()


class PanelLine(NamedTuple):
    text: Content
    section: Section | None = None
    #: Its number among the moves and the games.
    row: int | None = None
    #: The screen's action for a click, on a line that is no row.
    action: str = ""


class ExplorerLayout:
    """A heading, any notes, the moves and the games. The games get a third of the rows."""

    def __init__(
        self,
        report: PositionReport,
        size: Size,
        profile: DisplayProfile,
        key_of: Callable[[str], str],
        has_game_keys: bool,
    ) -> None:
        self._report, self._width, self._key_of = report, size.width, key_of
        self._columns = MoveColumns(report, size.width, profile)
        self._has_game_keys = has_game_keys
        self._heading = self._heading_lines()
        moves, games = len(report.continuations), len(report.latest)
        room = size.height - len(self._heading)
        self._notes = self._wrapped_notes(max(room // 2 if moves else room, 1))
        room -= len(self._notes)
        self._has_titles = moves > 0 and room >= (_LEAST_WITH_TITLES if games else 2)
        if self._has_titles:
            room -= 1
        #: The row that each line of a section belongs to. A name may need a second line.
        self._rows: dict[Section, list[int]] = {
            Section.MOVES: [],
            Section.GAMES: list(range(moves, moves + games)),
        }
        names_need_lines = not self._columns.has_names and room >= _LEAST_WITH_NAME_LINES
        for row, continuation in enumerate(report.continuations):
            has_name_line = names_need_lines and continuation.opening
            self._rows[Section.MOVES] += [row, row] if has_name_line else [row]
        game_lines = 0
        if games and room >= _LEAST_WITH_GAMES:
            room -= 1
            game_lines = min(games, max(room // 3, room - len(self._rows[Section.MOVES]), 1))
        self._section_heights = {
            Section.MOVES: max(room - game_lines, 0),
            Section.GAMES: game_lines,
        }

    def scrolled(self, first: Mapping[Section, int], pointed: int | None) -> dict[Section, int]:
        """Return how far each section is to be scrolled, so that the pointer is in view."""
        scrolled = {}
        for section, rows in self._rows.items():
            offset, height = first[section], self._section_heights[section]
            if pointed is not None and pointed in rows:
                top = rows.index(pointed)
                offset = min(max(offset, top + rows.count(pointed) - height), top)
            scrolled[section] = clamp(offset, 0, max(len(rows) - height, 0))
        return scrolled

    def lines(self, first: Mapping[Section, int], pointed: int | None) -> list[PanelLine]:
        lines = [PanelLine(text, action="limit_games") for text in self._heading]
        lines += map(PanelLine, self._notes)
        if self._has_titles:
            lines.append(PanelLine(self._columns.titles(), Section.MOVES))
        lines += self._section(Section.MOVES, first[Section.MOVES], pointed)
        if self._section_heights[Section.GAMES]:
            lines.append(PanelLine(self._games_heading(), Section.GAMES, action="games_here"))
        return lines + self._section(Section.GAMES, first[Section.GAMES], pointed)

    def _section(self, section: Section, first: int, pointed: int | None) -> list[PanelLine]:
        rows, lines = self._rows[section], []
        shown = range(len(rows))[first : first + self._section_heights[section]]
        for index in shown:
            row, is_name_line = rows[index], index > 0 and rows[index - 1] == rows[index]
            sign = " "
            if row == pointed and not is_name_line:
                sign = "▸"
            elif index == shown[-1] and row < rows[-1]:
                sign = "↓"
            elif index == shown[0] and index > 0:
                sign = "↑"
            text = fitted(plain(sign, "$accent") + self._text(row, is_name_line), self._width)
            if row == pointed:
                text = text.stylize_before("on $selected")
            lines.append(PanelLine(text, section, row))
        return lines

    def _text(self, row: int, is_name_line: bool) -> Content:
        moves = self._report.continuations
        if is_name_line:
            return self._columns.name_line(moves[row])
        if row < len(moves):
            return self._columns.row(moves[row])
        index = row - len(moves)
        key = str(index + 1) if self._has_game_keys else ""
        return game_row(self._report.latest[index], key, self._width - 1)

    def _heading_lines(self) -> list[Content]:
        """Return the opening's name and which games are counted, on one line if they fit."""
        game, width = self._report.game, self._width
        name, limit = word_opening(game.opening_name), word_limit(self._report.filter, game)
        title = plain(" " + (name or _("Explorer")), "bold")
        key = plain(self._with_key("", "limit_games") + " ", "$text-muted")
        label = plain(f" {limit}", "bold $accent")
        if not limit:
            label = plain(" " + pgettext("games in the explorer", "All games"), "$text-muted")
        if (title + label + key).cell_length <= width:
            lines = [spread(title, label + key, width)]
        elif limit and name:
            lines = [fitted(title, width), spread(label, key, width)]
        else:
            lines = [spread(label if limit else title, key, width)]
        return [line.stylize_before("on $panel") for line in lines]

    def _games_heading(self) -> Content:
        games = self._report.results.games
        text = ngettext("Latest of {count} game", "Latest of {count} games", games)
        title = plain(" " + text.format(count=f"{games:,}"), "bold")
        link = plain(self._with_key(_("List all"), "games_here") + " ", "$text-muted")
        if title.cell_length + link.cell_length >= self._width:
            title = plain(" " + word_game_count(games), "bold")
        return spread(title, link, self._width).stylize_before("on $panel")

    def _with_key(self, label: str, command: str) -> str:
        key = self._key_of(command)
        return with_remark(label, key) if key else label

    def _wrapped_notes(self, most: int) -> list[Content]:
        report, width = self._report, max(self._width - 1, 1)
        how = _("'{key}' leads to the library, which imports files.")
        no_games = word_no_games(
            report, how.format(key=self._key_of("games_here") or _("the menu"))
        )
        notes = [
            plain(word_due(report.game) if report.continuations else "", "$secondary"),
            plain(no_games, "$error" if report.problem else "$text-muted"),
        ]
        wrapped = [line for note in notes if note for line in note.wrap(width)]
        if len(wrapped) > most:
            wrapped[most - 1 :] = [fitted(wrapped[most - 1].rstrip() + " " + wrapped[most], width)]
        return [plain(" ") + line.rstrip() for line in wrapped]
