"""What the engine thinks, in words and on the board."""

from core.rules.grid import Point
from core.rules.position import Colour
from core.strategies.analysis import Analysis, Line
from core.table.events import TableState
from tui.i18n import _, pgettext
from tui.widgets.board.cells import Cell, MoveValue, mark_reason
from tui.wording.players import word_side
from tui.wording.turns import word_decision
from tui.wording.values import (
    format_line,
    format_value,
    moves_to_the_end,
    word_plain_value,
    word_value,
)


def advice_texts(state: TableState, with_line: bool) -> list[str]:
    """Return a headline, and perhaps a line of play. What was asked for comes before the rest."""
    advice = state.advice
    if advice.compiling:
        return [_("Compiling the engine…")]
    if advice.analysis:
        best, headline = advice.analysis.best, _headline(state, advice.analysis, with_line)
    elif advice.working:
        return [_("Thinking…")]
    elif with_line and state.thought:
        best, side = state.thought.best, word_side(_thinking_side(state), state.game)
        headline = _("For {side}: {value}").format(side=side, value=word_value(best))
    else:
        return []
    return [headline, format_line(state.game.rules.grid, best)] if with_line else [headline]


def hint_reason(state: TableState) -> str:
    """Return why the hint's move is good. It is empty if the coach has nothing to say."""
    if not state.advice.explanation:
        return ""
    from tui.wording.coach import word_explanation  # Later than the first frame.

    return word_explanation(state.advice.explanation, state.game, addressed=True)


def add_advice(cells: dict[Point, Cell], state: TableState) -> None:
    """Put the hint and the moves' values on the board."""
    advice, analysis = state.advice, state.advice.analysis
    if analysis and advice.values:
        add_values(cells, analysis)
    best = analysis.best.actions[0].point if analysis and advice.hint else None
    if best:
        cells[best] = cells[best]._replace(hinted=True)
    if advice.explanation:
        mark_reason(cells, advice.explanation.points)


def add_values(cells: dict[Point, Cell], analysis: Analysis) -> None:
    """Put each line's value on the point of its first move."""
    for line in analysis.lines:
        point = line.actions[0].point
        if point:
            value = MoveValue(
                _ways_to_write(line),
                exact=line.exact and not line.is_chance,
                best=(line.value, line.ends_in) == (analysis.best.value, analysis.best.ends_in),
                striped=point.column % 2 == 1,
            )
            cells[point] = cells[point]._replace(value=value)


def _headline(state: TableState, analysis: Analysis, with_depth: bool) -> str:
    game, best = state.game, analysis.best
    if state.advice.hint:
        action = best.actions[0]
        move = game.rules.grid.name(action.point) if action.point else word_decision(game, action)
        value = word_value(best) if with_depth else word_plain_value(best)
        text = _("Book hint: {move}, {value}") if analysis.from_book else _("Hint: {move}, {value}")
        return text.format(move=move, value=value)
    if best.ends_in and not best.value:
        return _("Values: every move loses")
    if analysis.exact:
        return _("Values: exact")
    return _("Values: depth {depth}").format(depth=analysis.depth)


def _thinking_side(state: TableState) -> Colour:
    """Return the side whose move is being chosen, or else whose move the computer last chose."""
    game = state.game
    movers = (game.positions[index].to_move for index in reversed(game.choices))
    computers = (colour for colour in movers if not game.player_of(colour).is_person)
    return game.position.to_move if state.thinking else next(computers, game.position.to_move)


def _ways_to_write(line: Line) -> tuple[str, ...]:
    """Return ever shorter texts for a line's value, for ever smaller cells."""
    if line.ends_in:
        letter = pgettext("a win", "W") if line.value else pgettext("a loss", "L")
        return f"{letter}{moves_to_the_end(line)}", letter
    if line.is_chance:
        if not line.exact:
            return (format_value(line).removesuffix("%"),)
        draw = pgettext("on a point of the board", "draw")
        return (draw, "=") if draw.isascii() else ("=",)  # A point has no room for wide letters.
    margin = round(line.value)
    return f"{margin:+}" if margin else "0", str(margin) if margin > 0 else "--"
