"""Buttons that run an action, and a row of them that wraps."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import NULL_OFFSET, NULL_SPACING, Region, Size
from textual.layout import ArrangeResult, Layout, WidgetPlacement
from textual.widget import Widget
from textual.widgets import Button
from textual.widgets.button import ButtonVariant

from tui.terminal.environment import on_touch_screen
from tui.widgets.text import measure_again, plain

_LEAST_WIDTH = 3  # Textual crashes if a button's padding leaves no column for its label.


class ButtonSpec(NamedTuple):
    """What a button says, and which action of its screen it runs."""

    label: str
    action: str
    #: The name of the key that does the same.
    key: str = ""
    primary: bool = False
    #: Whether Enter would press it, on a screen where buttons take no focus.
    is_default: bool = False

    @property
    def text(self) -> Content:
        names_key = self.key and not on_touch_screen()
        return plain(f"{self.label} ({self.key})" if names_key else self.label)


def step_buttons() -> list[ButtonSpec]:
    """Return buttons for the keys ← and →, where a touch screen lacks those."""
    if not on_touch_screen():
        return []
    return [ButtonSpec(" ← ", "step(-1)"), ButtonSpec(" → ", "step(1)")]


class ActionButton(Button, inherit_css=False):
    """One row high. Its own few rules replace the stock ones, which take long to parse."""

    DEFAULT_CSS = """
    ActionButton {
        width: auto;
        height: 1;
        line-pad: 1;
        text-align: center;
        color: $foreground;
        background: $selected;

        &.-primary { color: $on-deep; background: $primary; text-style: bold; }
        &:hover { text-style: underline; }
        &:focus, &.default {
            color: $on-bright;
            background: $highlight;
            text-style: bold underline;
        }
    }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("space", "press", show=False)]

    def __init__(self, spec: ButtonSpec, *, id: str | None = None, can_focus: bool = True) -> None:
        variant: ButtonVariant = "primary" if spec.primary else "default"
        super().__init__(spec.text, variant, id=id, action=f"screen.{spec.action}")
        self.set_class(spec.is_default, "default", update=False)
        self.can_focus, self.auto_links = can_focus, False
        self.active_effect_duration = 0  # While the effect lasts, a button ignores keys.

    def watch_flat(self, flat: bool) -> None:
        """Do nothing. The stock button sets a class here, and so is styled twice."""

    def show(self, spec: ButtonSpec) -> None:
        """Change what the button says."""
        if spec.text != self.label:
            self.label = spec.text
            measure_again(self)


class _WrappingLayout(Layout):
    """Places widgets of one row's height from left to right, and wraps them like words.

    The parent's `grid-gutter` gives the blank rows and columns between them.
    """

    name = "wrapping"

    def arrange(
        self, parent: Widget, children: list[Widget], size: Size, greedy: bool = True
    ) -> ArrangeResult:
        placements = []
        row_gap = parent.styles.grid_gutter_horizontal
        column_gap = parent.styles.grid_gutter_vertical
        x = y = 0
        for child in children:
            width = child.get_content_width(size, size)
            if x and x + width > size.width:
                x, y = 0, y + 1 + row_gap
            region = Region(x, y, max(min(width, size.width), _LEAST_WIDTH), 1)
            placements.append(WidgetPlacement(region, NULL_OFFSET, NULL_SPACING, child))
            x += width + column_gap
        return placements


class ButtonRow(HorizontalGroup):
    """Buttons from left to right, on as many rows as they need."""

    DEFAULT_CSS = "ButtonRow { grid-gutter: 0 1; }"

    def __init__(self, specs: Sequence[ButtonSpec] = (), *, can_focus: bool = True) -> None:
        super().__init__()
        self._specs, self._buttons_can_focus = list(specs), can_focus

    @property
    def layout(self) -> Layout:
        return _WrappingLayout()

    def compose(self) -> ComposeResult:
        for spec in self._specs:
            yield ActionButton(spec, can_focus=self._buttons_can_focus)

    def show(self, specs: Sequence[ButtonSpec]) -> None:
        if list(specs) != self._specs:
            self._specs = list(specs)
            self.call_later(self._replace_buttons)

    async def _replace_buttons(self) -> None:
        had_focus = self.screen.focused in self.children
        await self.recompose()
        if had_focus and self.children:
            self.screen.set_focus(self.children[0])
