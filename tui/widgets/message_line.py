"""Where a screen answers its user."""

import textwrap
from collections.abc import Callable, Sequence
from dataclasses import replace

from tui.terminal import palette
from tui.widgets.commands import Command
from tui.widgets.rows import Row, Rows, Span, wrapped
from tui.wording.status_message import StatusMessage, Tone

_STYLES = {Tone.PLAIN: palette.QUIET, Tone.SUCCESS: palette.GOOD}


class MessageLine(Rows):
    def __init__(self, notice: Callable[[], StatusMessage | None], show_all: Command) -> None:
        super().__init__()
        self._notice, self._show_all = notice, show_all

    @property
    def is_cut_short(self) -> bool:
        return 0 < self.size.height < len(self._all_rows(self.size.width))

    def draw(self, width: int, height: int) -> Sequence[Row]:
        rows = self._all_rows(width)
        if len(rows) > height > 0:
            more = Span(f"… more {self._show_all.key_name}", palette.KEY, self._show_all.run)
            (last,) = rows[height - 1]
            words = textwrap.wrap(last.text, max(width - len(more.text), 1))
            rows[height - 1 :] = [[replace(last, text="".join(words[:1])), more]]
        return rows

    def _all_rows(self, width: int) -> list[Row]:
        notice = self._notice()
        return wrapped(notice.text, width, _STYLES.get(notice.tone, palette.BAD)) if notice else []
