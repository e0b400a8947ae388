"""What the engine thinks, in the panel and on the board."""

from core.rules.grid import Point
from core.rules.position import Colour
from core.strategies.analysis import Line
from core.table.events import TableState
from tui.terminal import palette
from tui.widgets.board.cells import Cell, MoveValue
from tui.widgets.rows import Row, Span, fitted
from tui.wording.turns import word_decision
from tui.wording.values import format_line, format_value, moves_to_the_end, word_value


def advice_rows(state: TableState, with_line: bool, width: int) -> list[Row]:
    texts = zip(advice_texts(state, with_line), (palette.FOCUS, palette.QUIET), strict=False)
    return [[Span(fitted(text, width), style)] for text, style in texts]


def advice_texts(state: TableState, with_line: bool) -> list[str]:
    """At most two. What the person has asked for comes before what the computer thought."""
    advice, grid = state.advice, state.game.rules.grid
    if advice.compiling:
        return ["Compiling the engine…"]
    if advice.analysis:
        best = advice.analysis.best
        move = (
            grid.name(at)
            if (at := best.actions[0].point)
            else word_decision(state.game, best.actions[0])
        )
        depth = "exact" if advice.analysis.exact else f"depth {advice.analysis.depth}"
        depth = "every move loses" if best.ends_in and not best.value else depth
        title = f"Hint: {move}, {word_value(best)}" if advice.hint else f"Values: {depth}"
    elif advice.working:
        return ["Thinking…"]
    elif with_line and state.thought:
        best = state.thought.best
        title = f"For {_thinker(state)}: {word_value(best)}"
    else:
        return []
    return [title, format_line(grid, best)] if with_line else [title]


def _thinker(state: TableState) -> Colour:
    """The side whose move is being chosen, or else whose move the computer last chose."""
    game = state.game
    movers = (game.positions[index].to_move for index in reversed(game.choices))
    last = (colour for colour in movers if not game.player_of(colour).is_person)
    return game.position.to_move if state.thinking else next(last, game.position.to_move)


def _texts_of(line: Line) -> tuple[str, ...]:
    if line.ends_in:
        letter = "W" if line.value else "L"
        return f"{letter}{moves_to_the_end(line)}", letter
    if line.is_chance:
        return ("draw", "=") if line.exact else (format_value(line).removesuffix("%"),)
    margin = round(line.value)
    return f"{margin:+}" if margin else "0", str(margin) if margin > 0 else "--"


def add_advice(cells: dict[Point, Cell], state: TableState) -> None:
    if not (analysis := state.advice.analysis):
        return
    for line in analysis.lines:
        if point := line.actions[0].point:
            best = (line.value, line.ends_in) == (analysis.best.value, analysis.best.ends_in)
            value = MoveValue(
                _texts_of(line), line.exact and not line.is_chance, best, point.column % 2 == 1
            )
            cells[point] = cells[point]._replace(
                value=value if state.advice.values else None,
                hinted=state.advice.hint and line is analysis.best,
            )
