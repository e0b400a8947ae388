"""What an engine thinks of a move."""

from core.rules.grid import Grid
from core.strategies.analysis import Line
from tui.i18n import _, ngettext, pgettext
from tui.wording.moves import word_action

_DISCS_FOR_A_LEAD = 2


def format_value(line: Line) -> str:
    """Return a line's value as a figure: `+4`, `+3.5` or `62%`.

    An estimate never passes for a certainty: a margin has a decimal, and no chance is 100%.
    """
    if line.is_chance:
        return f"{min(max(round(line.value), 1), 99)}%"
    return f"{line.value:+z.0f}" if line.exact else f"{line.value:+z.1f}"


def format_brief_value(line: Line) -> str:
    """Return a line's value for a narrow column: a figure, or if proved `W3`, `L3` or `draw`."""
    if line.ends_in:
        letter = pgettext("a win", "W") if line.value else pgettext("a loss", "L")
        return f"{letter}{moves_to_the_end(line)}"
    if line.exact and line.is_chance:
        return pgettext("on a point of the board", "draw")
    return format_value(line)


def word_depth(line: Line) -> str:
    """Return how sure a value is, for a narrow column: `d12`, or `exact`."""
    if line.exact:
        return pgettext("in place of a depth", "exact")
    return pgettext("a depth", "d{depth}").format(depth=f"{line.depth:<2}")


def format_line(grid: Grid, line: Line, most: int | None = None) -> str:
    """Return the moves of a line, or only the first `most`."""
    return " ".join(word_action(grid, action) for action in line.actions[:most])


def moves_to_the_end(line: Line) -> int:
    """Return how many moves the winner of a proved line still makes."""
    return (line.ends_in + 1) // 2


def word_value(line: Line) -> str:
    """Return the value for the mover, and how sure it is: `wins in 3`, `+3.5 at depth 12`."""
    if line.ends_in:
        text = _("wins in {moves}") if line.value else _("loses in {moves}")
        return text.format(moves=moves_to_the_end(line))
    if line.exact:
        if line.is_chance:
            return _("a draw")
        return _("{value}, exact").format(value=format_value(line))
    if not line.depth:
        return _("as good as any")
    return _("{value} at depth {depth}").format(value=format_value(line), depth=line.depth)


def word_rough_value(line: Line) -> str:
    """Return the value as a review gives it, where an estimate has no depth: `about +3.5`."""
    return word_value(line) if line.exact else _("about {value}").format(value=format_value(line))


def word_plain_value(line: Line) -> str:
    """Return the value as a hint gives it, where an estimate is in words: `about 4 discs ahead`."""
    if line.exact or not line.depth:
        return word_value(line)
    if line.is_chance:
        return _("chances about {value}").format(value=format_value(line))
    discs = abs(round(line.value))
    if discs < _DISCS_FOR_A_LEAD:
        return _("about even")
    if line.value > 0:
        text = ngettext("about {count} disc ahead", "about {count} discs ahead", discs)
    else:
        text = ngettext("about {count} disc behind", "about {count} discs behind", discs)
    return text.format(count=discs)


def word_search_cost(nodes: int, seconds: float) -> str:
    """Return what a search took: `1200 nodes, 0.031 s`."""
    text = ngettext("{nodes} node, {seconds} s", "{nodes} nodes, {seconds} s", nodes)
    return text.format(nodes=nodes, seconds=f"{seconds:.3f}")
