"""Writing only what has changed.

Textual repaints a changed line from the left edge of its widget, and spells out the colours of
every segment. On a chequered board, that makes a cursor move cost over a kilobyte.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from rich.color import ColorSystem
from rich.console import COLOR_SYSTEMS, Console
from rich.segment import Segment
from rich.style import Style
from textual._compositor import ChopsUpdate, CompositorUpdate, LayoutUpdate
from textual.geometry import Region
from textual.strip import Strip

from tui.terminal.palette import STAND_INS_AMONG_16

Run = tuple[int, int, Iterable[Strip]]  # Column, row, and what stands there.


class Shadow(CompositorUpdate):
    """A copy of what the terminal shows. It stands in for each update, and writes it shorter."""

    def __init__(self) -> None:
        self._rows: dict[int, dict[int, Segment]] = {}
        self._region = Region()
        self._pending: Iterable[Run] = ()

    def forget(self) -> None:
        """To be called when the terminal may have been drawn on by something else."""
        self._rows.clear()

    def of(self, update: ChopsUpdate | LayoutUpdate) -> "Shadow":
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
        colours = COLOR_SYSTEMS[console.color_system or "truecolor"]
        output, pen, cursor = [], None, None
        for x, y, strips in self._pending:
            row = self._rows.setdefault(y, {})
            for segment in (segment for strip in strips for segment in strip if segment.text):
                end = x + segment.cell_length
                if row.get(x) != segment:
                    _overwrite(row, x, segment)
                    if cursor != (x, y):
                        output.append(f"\x1b[{y + 1};{x + 1}H")
                    if (wanted := _pen_for(segment.style, colours)) != pen:
                        output.append(pen := wanted)
                    output.append(segment.text)
                    cursor = (end, y)
                x = end
        return "".join(output) + "\x1b[m" * bool(output)


def _overwrite(row: dict[int, Segment], start: int, segment: Segment) -> None:
    end = start + segment.cell_length
    if start not in row or row[start].cell_length != segment.cell_length:
        for x in [x for x, old in row.items() if x < end and x + old.cell_length > start]:
            del row[x]
    row[start] = segment


def _runs_in(update: ChopsUpdate) -> Iterator[Run]:
    for y, start, stop in update.spans:
        for end, (x, strip) in zip(update.chop_ends[y], update.chops[y].items(), strict=True):
            if strip is not None and x < stop and end > start:
                yield x, y, (strip,)


@lru_cache(maxsize=1024)
def _pen_for(style: Style | None, colours: ColorSystem) -> str:
    if not style:
        return "\x1b[m"
    if colours is ColorSystem.STANDARD:
        ink, paper = (
            STAND_INS_AMONG_16.get(it.name) if it else None for it in (style.color, style.bgcolor)
        )
        style += Style(color=ink, bgcolor=paper)
    return f"\x1b[0;{Strip.render_ansi(style, colours)}m"
