"""Writing only what has changed.

Textual repaints a changed line from the left edge of its widget, and spells out the colours of
every segment. On a chequered board, that makes a cursor move cost over a kilobyte.
"""

from collections.abc import Iterable, Iterator

from rich.console import Console
from rich.segment import Segment
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.sgr import sgr_for

Run = tuple[int, int, Iterable[Strip]]  # Column, row, and what stands there.


class ScreenDiff(CompositorUpdate):
    """A copy of what the terminal shows. It stands in for each update, and writes it shorter."""

    def __init__(self, look: DisplayProfile) -> None:
        self._look = look
        self._rows: dict[int, dict[int, Segment]] = {}
        self._region = Region()
        self._pending: Iterable[Run] = ()

    def forget(self) -> None:
        """To be called when the terminal may have been drawn on by something else."""
        self._rows.clear()

    def of(self, update: ChopsUpdate | LayoutUpdate) -> "ScreenDiff":
        if isinstance(update, LayoutUpdate):
            if update.region != self._region:
                self._region = update.region
                self.forget()
            left, top = update.region.offset
            self._pending = [(left, y, line) for y, line in enumerate(update.strips, top)]
        else:
            self._pending = list(_runs_in(update))
        return self

    def render_segments(self, console: Console) -> str:
        output, pen, cursor = [], None, None
        for x, y, strips in self._pending:
            row = self._rows.setdefault(y, {})
            for segment in (segment for strip in strips for segment in strip if segment.text):
                end = x + segment.cell_length
                if row.get(x) != segment:
                    _overwrite(row, x, segment)
                    if cursor != (x, y):
                        output.append(f"\x1b[{y + 1};{x + 1}H")
                    if (wanted := sgr_for(segment.style, self._look)) != pen:
                        output.append(pen := wanted)
                    output.append(segment.text)
                    cursor = (end, y)
                x = end
        return "".join(output) + "\x1b[m" * bool(output)


def _overwrite(row: dict[int, Segment], start: int, segment: Segment) -> None:
    end = start + segment.cell_length
    if start not in row or row[start].cell_length != segment.cell_length:
        left = max((x for x in row if x < start), default=None)
        if left is not None and left + row[left].cell_length > start:
            del row[left]
        for x in range(start, end):
            row.pop(x, None)
    row[start] = segment


def _runs_in(update: ChopsUpdate) -> Iterator[Run]:
    for y, start, stop in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < stop and end > start:
                yield x, y, (strip,)
