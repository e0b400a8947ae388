"""A list of which one item is chosen, drawn as radio buttons or, with less room, as a spinner."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rich.style import Style

from tui.terminal import palette
from tui.widgets.rows import Span, fitted

LABEL_WIDTH = 10
SPINNER_WIDTH = 20


@dataclass(frozen=True)
class Section:
    name: str
    items: Sequence[str]
    chosen: int
    take: Callable[[int], None]
    vertical: bool = False
    enabled: bool = True
    #: A line on the chosen item.
    about: str = ""
    #: Takes a value that is not among the items, where one may be typed.
    take_typed: Callable[[str], None] | None = None


Choose = Callable[[Section, int], None]


def label(text: str, focused: bool, width: int = LABEL_WIDTH) -> Span:
    shown = f"{'▸' if focused else ' '} {text}".ljust(width)
    return Span(shown, palette.FOCUS if focused else palette.QUIET)


def radio(section: Section, index: int, focused: bool, choose: Choose, width: int = 0) -> Span:
    if not section.enabled:
        mark, style = " - ", palette.DISABLED
    elif index != section.chosen:
        mark, style = "( )", palette.PLAIN
    else:
        mark, style = "(•)", _chosen_style(focused)
    text = f" {mark} {section.items[index]}"
    return Span(
        f"{fitted(text, width - 1) if width else text} ", style, partial(choose, section, index)
    )


def spinner(section: Section, focused: bool, choose: Choose) -> list[Span]:
    count, name = len(section.items), section.items[section.chosen]
    before, after = (partial(choose, section, (section.chosen + by) % count) for by in (-1, 1))
    room = SPINNER_WIDTH - 6
    return [
        Span(" ‹ ", palette.KEY, before),
        Span(fitted(name.center(room), room), _chosen_style(focused), after),
        Span(" › ", palette.KEY, after),
    ]


def _chosen_style(focused: bool) -> Style:
    return palette.FOCUSED if focused else palette.STRONG + palette.ON_SELECTED
