"""A filter as a condition on the table `games`."""

from typing import NamedTuple

from core.rules.position import Colour
from core.storage.database.names import folded
from core.storage.database.query import GameFilter
from core.storage.database.schema import BLACK_WON, DRAW, NO_RESULT, WHITE_WON

_RESULTS = {"black": BLACK_WON, "white": WHITE_WON, "drawn": DRAW, "unfinished": NO_RESULT}
_WINS = {Colour.BLACK: BLACK_WON, Colour.WHITE: WHITE_WON}


class Condition(NamedTuple):
    sql: str
    #: The values of its named parameters.
    values: dict[str, object]


def condition_of(wanted: GameFilter) -> Condition:
    """Return the condition for all of a filter but `reached`, which the position index answers."""
    terms = ["games.deleted" if wanted.deleted else "NOT games.deleted"]
    texts = ("game", "collection", "player", "event", "opening")
    values: dict[str, object] = {name: folded(getattr(wanted, name)) for name in texts}
    if wanted.game:
        terms.append("games.game = :game")
    if wanted.collection:
        terms.append("games.collection = (SELECT id FROM collections WHERE folded = :collection)")
    if wanted.own_only:
        terms.append("games.is_own")
    terms += [_has_name(column, column) for column in ("event", "opening") if values[column]]
    if wanted.years:
        first, last = (min(max(year, 0), 10_000) for year in wanted.years)
        terms.append(f"games.date != '' AND CAST(games.date AS INTEGER) BETWEEN {first} AND {last}")
    if wanted.result in _RESULTS:
        terms.append(f"games.result = {_RESULTS[wanted.result]}")
    has_player = bool(values["player"])
    if has_player or wanted.colour or wanted.result in ("won", "lost"):
        colours = [wanted.colour] if wanted.colour else list(Colour)
        sides = (_has_side(colour, has_player, wanted.result) for colour in colours)
        terms.append(f"({' OR '.join(sides)})")
    return Condition(" AND ".join(terms), values)


def _has_side(colour: Colour, has_player: bool, result: str) -> str:
    """Return the condition that the player, or else the user, had a colour and that result."""
    side = (
        _has_name(colour.value, "player") if has_player else f"games.own_colour = '{colour.value}'"
    )
    if result not in ("won", "lost"):
        return side
    winner = colour if result == "won" else colour.opponent
    return f"({side} AND games.result = {_WINS[winner]})"


def _has_name(column: str, parameter: str) -> str:
    return f"games.{column} IN (SELECT id FROM names WHERE instr(folded, :{parameter}))"
