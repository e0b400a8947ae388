"""A base for widgets that stand beside something that changes at every key."""

from typing import Self

from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget


class CachedLines(Widget):
    """Keeps its lines until it is refreshed.

    A frame asks every widget between two changes for its lines, such as all those between the
    board's cursor and the typed move. Textual's own cache is slow to answer.
    """

    _kept_lines: dict[tuple[Region, Size], list[Strip]] | None = None

    def refresh(self, *regions: Region, **options: bool) -> Self:
        self._kept_lines = None
        return super().refresh(*regions, **options)

    def notify_style_update(self) -> None:
        self._kept_lines = None
        super().notify_style_update()

    def render_lines(self, crop: Region) -> list[Strip]:
        kept, key = self._kept_lines or {}, (crop, self.outer_size)
        if key not in kept:
            kept[key] = super().render_lines(crop)
        self._kept_lines = kept
        return kept[key]
