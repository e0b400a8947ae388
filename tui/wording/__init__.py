"""Games, players and times in words, alike on every screen and on the command line."""

import math
import re
from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from core.game.game import Game
from core.game.setup import Mode, Seat, Setup
from core.rules.grid import Grid, Point
from core.rules.notation import write_action
from core.rules.position import Colour, Danger, Position
from core.rules.rules import Rules
from core.storage.slots import Slot
from core.strategies.analysis import Line

_MOST_LISTED = 40  # Legal points.
_MOST_WARNED_OF = 6
_BAR = 16  # Columns.
COMPILING = "Compiling the engine for this machine. It takes some seconds, once."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def bar(share: float) -> str:
    done = round(share * _BAR)
    return f"{'━' * done}{'─' * (_BAR - done)} {share:.0%}"


def stones_before_the_first_move(game: Game) -> int:
    """From which moves are numbered. Reversi's first four discs are no moves."""
    given = game.rules.start.score(Colour.BLACK) or 0
    return max(game.setup.stones_at_start - 2 * given, 0)


def seat_name(setup: Setup, seat: Seat) -> str:
    player = setup.players[seat]
    if not player.is_person:
        return player.name
    return f"Player {seat + 1}" if setup.mode is Mode.TWO_PEOPLE else "You"


def side_name(game: Game, colour: Colour) -> str:
    return seat_name(game.setup, game.seat_of(colour))


def in_looks(game: Game, text: str) -> str:
    """A sentence about Black and White, with each called as the screen shows it: X, perhaps."""
    names = dict(zip(Colour, game.rules.side_names, strict=True))
    return re.sub(
        r"\b(Black|White)\b", lambda it: names[game.looks_of(Colour(it[0].lower()))], text
    )


def central_move(grid: Grid, points: Sequence[Point]) -> str:
    """The name of the most central of these, as an example."""
    middle = (grid.width // 2, grid.height // 2)
    return grid.name(min(points or grid.points, key=lambda point: math.dist(point, middle)))


def typed_move(grid: Grid, points: Sequence[Point]) -> str:
    name = central_move(grid, points)
    return name if len(name) == 1 else f"{name} Enter"


def choices(grid: Grid, position: Position) -> str:
    """All that may be done, such as `any of 220 points, or pass`."""
    points = " ".join(map(grid.name, position.legal_points))
    if len(position.legal_points) > _MOST_LISTED:
        points = f"any of {len(position.legal_points)} points"
    return ", or ".join(filter(None, (points, " ".join(it.word for it in position.decisions))))


def diagram(grid: Grid, mark: Callable[[Point], str]) -> list[str]:
    labels = " ".join(map(grid.column_label, range(grid.width)))
    rows = [
        f"{grid.row_label(y):>2} {' '.join(mark(Point(x, y)) for x in range(grid.width))}"
        for y in range(grid.height)
    ]
    return [f"   {labels}", *rows] if labels.strip() else rows


def drawing_of_lots(setup: Setup) -> str:
    assert setup.lot
    first, second = (seat_name(setup, seat) for seat in Seat)
    took = f"{first} took {setup.lot.first} stones. {second} took {setup.lot.second}"
    verdict = "odd, so the colours are exchanged" if setup.lot.exchanges else "even, so they stay"
    return f"Colours by lot: {took}. The difference is {verdict}."


def value(line: Line) -> str:
    """An estimate never passes for a certainty: a margin has a decimal, and no chance is 100%."""
    if line.is_chance:
        return f"{min(max(round(line.value), 1), 99)}%"
    return f"{line.value:+z.0f}" if line.exact else f"{line.value:+z.1f}"


def moves_to_the_end(line: Line) -> int:
    """The winner's."""
    return (line.ends_in + 1) // 2


def verdict(line: Line) -> str:
    if line.ends_in:
        return f"{'wins' if line.value else 'loses'} in {moves_to_the_end(line)}"
    if line.exact:
        return "a draw" if line.is_chance else f"{value(line)}, exact"
    return f"{value(line)} at depth {line.depth}" if line.depth else "as good as any"


def dangers(game: Game) -> tuple[Danger, ...]:
    """Those of which a person who is to move should be told: only the most pressing."""
    found = game.position.dangers if game.player_to_move.is_person and not game.outcome else ()
    return tuple(it for it in found if it.is_urgent) or found


def warning(game: Game) -> str:
    if not (found := dangers(game)):
        return ""
    points = " ".join(game.rules.grid.name(it.point) for it in found[:_MOST_WARNED_OF])
    opponent = game.position.to_move.opponent
    fouls = game.position.forbidden_points(game.position.to_move)
    barred = ", where a stone is a foul" * all(it.point in fouls for it in found)
    return in_looks(game, f"Careful: {opponent} has {found[0].shape}. Look at {points}{barred}.")


def play_of(grid: Grid, line: Line) -> str:
    return " ".join(write_action(grid, action) for action in line.actions)


def cannot_save(reason: str) -> str:
    return f"Cannot save: {reason}. Play goes on, and saving resumes when it can."


def draw_offer(game: Game) -> str:
    colour = game.position.to_move
    return in_looks(game, f"{colour} offers a draw. Does {colour.opponent} agree?")


def clock_face(seconds: float) -> str:
    minutes, second = divmod(math.ceil(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"


def span(seconds: float) -> str:
    return count(int(seconds // 60), "minute") if seconds and not seconds % 60 else f"{seconds:g} s"


def matchup(setup: Setup) -> str:
    return " vs ".join(seat_name(setup, seat) for seat in Seat)


def score(position: Position) -> str:
    """Such as `Black 6, White 7`. Empty in a game without a score."""
    scores = ((colour, position.score(colour)) for colour in Colour)
    return ", ".join(f"{colour} {points}" for colour, points in scores if points is not None)


def progress(game: Game) -> str:
    moves = len(game.points_played)
    black, white = (game.position.score(colour) for colour in Colour)
    return count(moves, "move") if black is None else f"{black}-{white} at move {moves}"


def variant(rules: Rules, opening: str) -> str:
    """The options that are not as usual, and the opening: `swap2, Kagetsu (D4)`."""
    words = {"size": f"{rules.grid.width}x{rules.grid.height}"}
    words |= {name: f"{name} {rules.chosen.get(name)}" for name in ("win", "fouls")}
    unusual = (it.name for it in rules.options if rules.chosen[it.name] != it.default)
    shown = [words.get(name, rules.chosen[name]) for name in unusual]
    return ", ".join(filter(None, [*(it for it in shown if it not in opening.lower()), opening]))


def summary(game: Game) -> str:
    return f"{game.rules.title}, {matchup(game.setup)}, {progress(game)}"


def when(moment: datetime) -> str:
    minutes = int((datetime.now(UTC) - moment).total_seconds() // 60)
    if minutes == 0:
        return "just now"
    if 0 < minutes < 60:
        return f"{count(minutes, 'minute')} ago"
    if 0 < minutes < 24 * 60:
        return f"{count(minutes // 60, 'hour')} ago"
    this_year = moment.year == datetime.now(UTC).year
    return f"{moment.day} {moment:%b, %H:%M}" if this_year else f"{moment.day} {moment:%b %Y}"


def slot_content(slot: Slot) -> tuple[str, str]:
    """What the slot holds, and since when."""
    if slot.save:
        return summary(slot.save.game), when(slot.save.played_at)
    return "Cannot be read" if slot.problem else "Empty", ""


def sentence(text: str) -> str:
    """With a capital, unless it begins with a name such as f5 or search-3."""
    return capitalised(text) if re.match("(the|this|there|nobody) ", text) else text


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
