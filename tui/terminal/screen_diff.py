"""Writing only what has changed.

Textual repaints a changed line from the left edge of its widget, and spells out the colours of
every segment. On a chequered board, that makes a cursor move cost over a kilobyte.

Private to Textual: the update classes of `_compositor`, which no public hook hands out.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from rich.console import Console
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Offset, Region
from textual.strip import Strip

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.glyphs import is_ambiguous
from tui.terminal.sgr import Sgr, sgr_for
from tui.terminal.traits import WIDE_CIRCLE

#: A stretch of a row as the terminal shows it: its first column, its text, and its style.
_Written = tuple[int, str, Sgr]


class _Run(NamedTuple):
    """Strips that stand side by side, from this place on."""

    x: int
    y: int
    strips: Iterable[Strip]


class ScreenDiff(CompositorUpdate):
    """A copy of what the terminal shows. It stands in for each update, and writes it shorter."""

    def __init__(self, profile: DisplayProfile) -> None:
        self._sgr_for = lru_cache(maxsize=1024)(partial(sgr_for, profile=profile))
        self._widths_may_differ = profile.avoids_ambiguous
        self._stand_ins = {ord(WIDE_CIRCLE): "●"} if profile.large_stone == WIDE_CIRCLE else {}
        #: For each row, what has last been written over each of its columns.
        self._rows: dict[int, list[_Written | None]] = {}
        self._region = Region()
        self._pending: Iterable[_Run] = ()

    def forget(self) -> None:
        """Write everything next time, since something else may have drawn on the terminal."""
        self._rows.clear()

    def of(self, update: ChopsUpdate | LayoutUpdate) -> "ScreenDiff":
        """Take in an update, and return what Textual is to write in its place."""
        if isinstance(update, ChopsUpdate):
            self._pending = list(_runs_in(update))
            return self
        if update.region != self._region:
            self._region = update.region
            self.forget()
        left, top = update.region.offset
        self._pending = [_Run(left, y, line) for y, line in enumerate(update.strips, top)]
        return self

    def of_strip(self, at: Offset, strip: Strip) -> "ScreenDiff":
        """Take in a part of one line, and return what Textual is to write."""
        self._pending = [_Run(at.x, at.y, (strip,))]
        return self

    def changes_anything(self) -> bool:
        """Return whether the terminal lacks any part of the update."""
        for x, y, strips in self._pending:
            row = self._rows.get(y, [])
            for segment in (segment for strip in strips for segment in strip if segment.text):
                end = x + segment.cell_length
                if row[x:end] != [(x, segment.text, self._sgr_for(segment.style))] * (end - x):
                    return True
                x = end
        return False

    def render_segments(self, console: Console) -> str:
        output, current_sgr, cursor = [], None, None
        for x, y, strips in self._pending:
            row = self._rows.setdefault(y, [])
            for segment in (segment for strip in strips for segment in strip if segment.text):
                sgr = self._sgr_for(segment.style)
                end = x + segment.cell_length
                written = [(x, segment.text, sgr)] * (end - x)
                if row[x:end] != written:
                    row += [None] * (end - len(row))
                    row[x:end] = written
                    if cursor != (x, y):
                        output.append(f"\x1b[{y + 1};{x + 1}H")
                    if sgr != current_sgr:
                        output.append(sgr.sequence(after=current_sgr))
                    output.append(segment.text.translate(self._stand_ins))
                    current_sgr, cursor = sgr, (end, y)
                    if self._widths_may_differ and any(map(is_ambiguous, segment.text)):
                        cursor = None  # A letter such as é in a name must not shift the board.
                x = end
        return "".join(output) + "\x1b[m" if output else ""


def _runs_in(update: ChopsUpdate) -> Iterator[_Run]:
    for y, start, stop in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < stop and end > start:
                yield _Run(x, y, (strip,))
