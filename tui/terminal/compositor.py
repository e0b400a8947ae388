"""Rendering only the lines that have changed, and that no other widget covers.

For a frame, Textual asks nearly every widget of the screen for all its lines, and then drops those
that it does not need.

Private to Textual: `Compositor`, its `_dirty_regions` and `_get_renders`, and `Screen._compositor`.
For `paint_now`, also the marks of what is to be painted or laid out, and `_on_timer_update`.
"""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from textual._compositor import ChopsUpdate, Compositor
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget


class ChangedLinesCompositor(Compositor):
    #: What the frame in hand has to paint, or None if that is the whole screen.
    _changed: list[Region] | None = None

    def render_partial_update(self) -> ChopsUpdate | None:
        self._changed = list(self._dirty_regions)
        try:
            return super().render_partial_update()
        finally:
            self._changed = None

    def _get_renders(
        self, crop: Region | None = None
    ) -> Iterable[tuple[Region, Region, list[Strip]]]:
        """Yield, from the front to the back, each widget's region, a part of it, and its lines."""
        # For each line of the screen, the columns that are still to be painted.
        unpainted: dict[int, int] = defaultdict(int)
        for changed in [self.size.region] if self._changed is None else self._changed:
            part = changed.intersection(self.size.region)
            for y in part.line_range:
                unpainted[y] |= _column_bits(part)
        for widget, (region, clip) in self.visible_widgets.items():
            if crop and not crop.overlaps(region):
                continue
            visible = region.intersection(clip)
            columns = _column_bits(visible)
            needed = [y for y in visible.line_range if unpainted[y] & columns]
            if needed:
                lines = Region(visible.x, needed[0], visible.width, needed[-1] - needed[0] + 1)
                yield region, lines, widget.render_lines(lines.translate(-region.offset))
                for y in needed:
                    unpainted[y] &= ~columns
                if not any(unpainted.values()):
                    return


def _column_bits(region: Region) -> int:
    """Return a bit for each of a region's columns."""
    return ((1 << region.width) - 1) << region.x


def render_only_changed_lines(screen: Screen[Any]) -> None:
    """Give a new screen this compositor."""
    screen._compositor = ChangedLinesCompositor()


def paint_now(screen: Screen[Any], widgets: Iterable[Widget]) -> None:
    """Paint what has changed in these widgets, unless the screen has to be laid out first.

    Textual would pass three messages and wait for a timer, which takes long in a full hall.
    """
    changed = [widget for widget in widgets if widget._repaint_required or widget._layout_required]
    if any(widget._layout_required for widget in (screen, *changed)) or not screen.is_active:
        return
    for widget in changed:
        widget._repaint_required = False
        if widget.display:
            screen._dirty_widgets.add(widget)
    screen._on_timer_update()
