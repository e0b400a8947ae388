"""The base of the widgets that draw every cell themselves."""

from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


class LineWidget(Widget):
    """A widget on the Line API, whose lines go to the screen as `render_line` returns them.

    So it can have no border, padding or background from CSS. Looking those up for each line takes
    Textual longer than drawing a board does.
    """

    def __init__(self) -> None:
        super().__init__()
        self.auto_links = False  # They would repaint on every motion of the mouse.

    def render_lines(self, crop: Region) -> list[Strip]:
        lines = [self.render_line(y).crop_extend(crop.x, crop.right, None) for y in crop.line_range]
        for line_filter in self.get_line_filters():
            lines = [line.apply_filter(line_filter, self.styles.background) for line in lines]
        return lines
