"""An `OptionList` whose highlighted option has a pointer, so that no colour is needed to see it."""

from typing import ClassVar

from rich.segment import Segment
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.strip import Strip
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from tui.terminal.option_list import option_at
from tui.widgets.text import FittedText


class ChoiceList(OptionList):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "select", show=False)]

    def __init__(self, *options: Content | FittedText | Option, id: str | None = None) -> None:
        super().__init__(*options, id=id, markup=False, compact=True)
        self.auto_links = False

    def reword(self) -> None:
        """Lay each `FittedText` out again, after a change of language."""
        highlighted, scroll_y = self.highlighted, self.scroll_y
        with self.prevent(self.OptionHighlighted):
            self.set_options(list(self.options))
            self.highlighted, self.scroll_y = highlighted, scroll_y

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        if self.highlighted is None or _option_of(line) != self.highlighted:
            return line
        is_first = not y or _option_of(super().render_line(y - 1)) != self.highlighted
        style = self.get_visual_style("option-list--option", "option-list--option-highlighted")
        # Coloured parts of the option might not be legible on the highlight.
        colours = style.rich_style if self.has_focus or not self.can_focus else None
        segments = Segment.apply_style(line.crop(1), post_style=colours)
        pointer = "▸" if is_first else " "
        return Strip([Segment(pointer, next(iter(line)).style), *segments], line.cell_length)


def _option_of(line: Strip) -> int | None:
    """Return the index of the option that a line belongs to."""
    return next((option_at(segment.style) for segment in line if segment.style), None)
