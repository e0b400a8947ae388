"""A game in sentences, which say Black and White. `wording.in_looks` may call them X and O."""

from core.game.game import Ending, Game
from core.game.setup import Mode
from core.rules.actions import Action, Verb
from core.rules.grid import Point
from core.rules.notation import LETTERS
from core.rules.position import Colour
from core.table.events import TableState
from tui import wording

_DECISIONS = {
    Verb.PASS: "passes",
    Verb.STAY: "does not swap",
    Verb.ADD: "adds two more stones",
    Verb.CLAIM: "claims the foul",
}


def introduction(game: Game) -> list[str]:
    title = ", ".join(filter(None, (game.rules.title, wording.variant(game.rules, ""))))
    lines = [f"Stonehall: {title}. {_sides(game)}"]
    if game.setup.lot and not game.history:
        lines.append(wording.drawing_of_lots(game.setup))
    return lines


def _sides(game: Game) -> str:
    def letter(colour: Colour) -> str:
        named = game.rules.side_names[0] == LETTERS[Colour.BLACK]
        return "" if named else f" ({LETTERS[colour]})"

    return " ".join(f"{it}{letter(it)}: {wording.side_name(game, it)}." for it in Colour)


def last_deed(game: Game) -> str:
    """Empty for resigning and the like, which the result tells of."""
    action, before, after = game.history[-1].action, game.positions[-2], game.position
    if isinstance(action, Ending):
        return ""
    who = before.to_move
    if before.forced_action:
        return f"{who} has no move, and passes."
    if action.verb is Verb.SWAP:
        return f"{who} swaps. {_sides(game)}"
    if action.verb is Verb.COUNT:
        return f"{who} chooses {wording.count(action.number or 0, 'offer')}."
    if action.point is None:
        return f"{who} {_DECISIONS[action.verb]}."
    name = after.caption.removesuffix(" Opening")
    opening = f" The opening is {name}." * (after.caption not in ("", before.caption))
    return f"{who} {_on_the_board(game, action, action.point)}.{opening}"


def _on_the_board(game: Game, action: Action, point: Point) -> str:
    grid, before, after = game.rules.grid, game.positions[-2], game.position
    name = grid.name(point)
    if action.verb is not Verb.PLACE:
        return f"{action.word}s {name}"
    if before.next_stone is not before.to_move:
        return f"plays {name} for {before.next_stone}"
    flips = sum(before.stone_at(it) not in (None, after.stone_at(it)) for it in grid.points)
    return f"plays {name}" + f" and flips {flips}" * bool(flips)


def board(state: TableState) -> list[str]:
    game, position = state.game, state.game.position
    marked = position.marked_points if state.markers and game.player_to_move.is_person else ()
    marks = dict.fromkeys(marked, "*") | dict.fromkeys(position.offered_points, "?")
    marks |= dict.fromkeys(position.forbidden_points(position.next_stone), "!")

    def mark(point: Point) -> str:
        if stone := position.stone_at(point):
            return LETTERS[game.looks_of(stone)]
        name = game.rules.grid.name(point)
        return name if len(name) == 1 else "-" if game.outcome else marks.get(point, "-")

    return wording.diagram(game.rules.grid, mark)


def stones(game: Game) -> list[str]:
    """The board without a picture, which a screen reader reads more easily."""
    grid, position = game.rules.grid, game.position
    held = {it: [at for at in grid.points if position.stone_at(at) is it] for it in Colour}
    return [f"{it}: {' '.join(map(grid.name, held[it])) or 'none'}." for it in Colour]


def choices(game: Game) -> str:
    position = game.position
    if position.legal_points:
        return f"Moves: {wording.choices(game.rules.grid, position)}."
    named = (str(it.number or f"{it.word} ({position.label(it)})") for it in position.decisions)
    return f"Choices: {', '.join(named)}."


def situation(state: TableState) -> list[str]:
    """What stands under the board: the score and the clocks, and the result or what is due."""
    game, grid, position = state.game, state.game.rules.grid, state.game.position
    lines = [f"{score}." for score in [wording.score(position)] if score]
    if outcome := game.outcome:
        row = " ".join(grid.name(point) for point in sorted(position.winning_points))
        return [*lines, f"{outcome}: {outcome.reason}{f' ({row})' * bool(row)}."]
    if game.setup.clock:
        times = (f"{it} {wording.clock_face(state.time_left(game.seat_of(it)))}" for it in Colour)
        lines.append(f"Time left: {', '.join(times)}.")
    if game.player_to_move.is_person:
        fouls = position.forbidden_points(position.next_stone)
        for title, points in (("Fouls", fouls), ("On offer", position.offered_points)):
            lines += [f"{title}: {' '.join(map(grid.name, points))}."] * bool(points)
        lines.append(turn(state))
    return lines


def turn(state: TableState) -> str:
    game, position = state.game, state.game.position
    if state.stalled:
        return f"{game.player_to_move.name} could not move. An empty line asks it again."
    who = f"{position.to_move} to {'move' if position.legal_points else 'decide'}"
    who += f" ({wording.side_name(game, position.to_move)})."
    if game.setup.mode is Mode.COMPUTERS:
        return f"{who} An empty line plays one move, and run plays on."
    listed = (state.markers and position.marked_points) or not position.legal_points
    others = f"You may also {' or '.join(it.word for it in position.decisions)}." * bool(
        position.decisions
    )
    return " ".join(filter(None, (who, position.instruction, choices(game) if listed else others)))
