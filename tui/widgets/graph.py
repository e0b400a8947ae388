"""Who is ahead, move by move: Black above the axis, and White below."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from rich.style import Style

from tui.terminal.display_profile import DisplayProfile
from tui.terminal.palette import Role
from tui.widgets.rows import Row, Span

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_WIDEST_BAR = 3


class Sample(NamedTuple):
    #: From -1 to 1.
    lead: float
    exact: bool
    #: Whether a mistake has led to it.
    marked: bool


def graph_rows(
    samples: Sequence[Sample | None],
    shown: int,
    sides: tuple[str, str],
    width: int,
    half: int,
    look: DisplayProfile,
    go_to: Callable[[int], None],
) -> list[Row]:
    """It has `half` rows on either side of the axis."""
    columns = min(max(width - 2, 1), len(samples) * _WIDEST_BAR)
    labels = [sides[0][0], *" " * (2 * half - 1), sides[1][0]]
    rows = [[Span(f"{label} ", Style(color=Role.MUTED))] for label in labels]
    for column in range(columns):
        first = column * len(samples) // columns
        held = range(first, max((column + 1) * len(samples) // columns, first + 1))
        # Where a column holds several positions, it stands for the one that matters most.
        at = max(held, key=lambda n: (n == shown, bool((it := samples[n]) and it.marked), n))
        cells = _column(samples[at], at == shown, half, look)
        for row, (glyph, style) in zip(rows, cells, strict=True):
            row.append(Span(glyph, style, partial(go_to, at)))
    return [*rows]


def _column(
    sample: Sample | None, is_shown: bool, half: int, look: DisplayProfile
) -> list[tuple[str, Style]]:
    lead, exact, marked = sample or (0.0, False, False)
    ink = Role.FOCUS if is_shown else Role.ACCENT if exact else Role.MUTED
    glyph = "◆" if is_shown else "?" if marked else "━" if exact else "─" if sample else "·"
    if is_shown and look.ascii_only:
        glyph = "O"
    axis = glyph, Style(color=Role.BAD if marked and not is_shown else ink)
    height = round(abs(lead) * half * 8)
    bar = [_cell(min(max(height - 8 * n, 0), 8), lead < 0, ink, look) for n in range(half)]
    empty = [(" ", Style())] * half
    return [*empty, axis, *bar] if lead < 0 else [*bar[::-1], axis, *empty]


def _cell(eighths: int, hangs: bool, ink: Role, look: DisplayProfile) -> tuple[str, Style]:
    if look.ascii_only:
        return "#" if eighths > 5 else ".'"[hangs] if eighths > 1 else " ", Style(color=ink)
    if hangs and 0 < eighths < 8:  # Blocks grow only from below, so the gap is what is drawn.
        return _EIGHTHS[8 - eighths], Style(color=Role.BACKGROUND, bgcolor=ink)
    return _EIGHTHS[eighths], Style(color=ink)
