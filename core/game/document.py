"""A game as JSON data, for saves and for the worker. docs/save-format.md describes it."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Any, TypeVar

from core.errors import quoted
from core.files.text import has_controls
from core.game.clock import read_clock, write_clock
from core.game.game import Ending, Entry, Game
from core.game.reasons import BadDocument
from core.game.setup import Lot, Player, Seat, Setup
from core.rules.actions import Action, UnreadableText
from core.rules.games import rules_for
from core.rules.grid import Grid
from core.rules.notation import read_action, read_position, write_action, write_position

Document = dict[str, Any]
T = TypeVar("T")

_WRONG_TYPE = {
    str: BadDocument.NOT_TEXT,
    int: BadDocument.NOT_A_WHOLE_NUMBER,
    float: BadDocument.NOT_A_NUMBER,
    bool: BadDocument.NOT_A_BOOLEAN,
    list: BadDocument.NOT_A_LIST,
    dict: BadDocument.NOT_A_TABLE,
}
_ENDINGS = {ending.value: ending for ending in Ending}
_SEATS = {int(seat): seat for seat in Seat}
_LONGEST_MOVE = 1e9  # Seconds. It keeps out infinity, which JSON cannot write back.


def write_game(game: Game) -> Document:
    setup = game.setup
    return {
        "game": setup.rules.name,
        "options": dict(setup.rules.chosen),
        "start": write_position(setup.rules.grid, setup.start),
        "seats": [_write_player(player) for player in setup.players],
        "seed": setup.seed,
        "clock": write_clock(setup.clock),
        "lot": list(setup.lot or ()),
        **({"borrowed": setup.given_entries} if setup.given_entries else {}),
        **({"coached": True} if setup.coached else {}),
        **({"balanced": True} if setup.balanced else {}),
        "history": [
            {
                "seat": int(entry.seat),
                "action": write_entry(setup.rules.grid, entry),
                "seconds": entry.seconds,
            }
            for entry in game.history
        ],
    }


def write_entry(grid: Grid, entry: Entry) -> str:
    """Return an entry's action as a word: `f5`, `swap` or `resign`."""
    return (
        entry.action.value if isinstance(entry.action, Ending) else write_action(grid, entry.action)
    )


def read_game(document: object) -> Game:
    """Return the game. Whatever is wrong, it raises only `UnreadableText` or `IllegalAction`."""
    options = field(document, "options", dict)
    rules = rules_for(
        field(document, "game", str), {name: field(options, name, str) for name in options}
    )
    players = [_read_player(seat) for seat in field(document, "seats", list)]
    if len(players) != len(Seat):
        raise UnreadableText(BadDocument.SEAT_COUNT(count=len(players)))
    start = read_position(rules, field(document, "start", str))
    seed, clock = field(document, "seed", int), read_clock(field(document, "clock", str))
    handfuls = field(document, "lot", list)
    if [type(handful) for handful in handfuls] not in ([], [int, int]):
        raise UnreadableText(BadDocument.LOT(value=quoted(handfuls)))
    lot = Lot(*handfuls) if handfuls else None
    assert isinstance(document, dict)
    given = field({"borrowed": 0} | document, "borrowed", int)
    coached = field({"coached": False} | document, "coached", bool)
    balanced = field({"balanced": False} | document, "balanced", bool)
    seats = players[0], players[1]
    setup = Setup(rules, start, seats, seed, clock, lot, given, coached, balanced)
    game = Game.replay(setup, read_history(rules.grid, field(document, "history", list)))
    # Earlier releases kept the number when moves were undone.
    return game.with_given_entries(min(max(given, 0), len(game.history))) if given else game


def read_history(grid: Grid, entries: Iterable[object]) -> Iterator[Entry]:
    return (_read_entry(grid, entry) for entry in entries)


def field(document: object, name: str, kind: type[T]) -> T:
    """Return the value of a key that must be there, and be of this kind."""
    if not isinstance(document, dict) or name not in document:
        raise UnreadableText(BadDocument.MISSING(key=quoted(name)))
    value = document[name]
    is_whole_float = kind is float and type(value) is int
    if type(value) is not kind and not is_whole_float:
        raise UnreadableText(_WRONG_TYPE[kind](key=quoted(name), value=quoted(value)))
    checked: T = value
    return checked


def seconds_field(document: object, name: str) -> float:
    """Return the value of a key that must be a number of seconds."""
    seconds = field(document, name, float)
    if not 0 <= seconds < _LONGEST_MOVE:
        raise UnreadableText(BadDocument.SECONDS(value=quoted(seconds)))
    return seconds


def _write_player(player: Player) -> Document:
    return {"player": player.name, "remote": True} if player.remote else {"player": player.name}


def _read_player(seat: Document) -> Player:
    name = field(seat, "player", str)
    remote = field({"remote": False} | seat, "remote", bool)
    if remote and has_controls(name):
        raise UnreadableText(BadDocument.NAME(name=quoted(name)))
    return Player(name, remote)


def _read_entry(grid: Grid, entry: object) -> Entry:
    seat, word = field(entry, "seat", int), field(entry, "action", str)
    if seat not in _SEATS:
        raise UnreadableText(BadDocument.NO_SUCH_SEAT(seat=quoted(seat)))
    return Entry(_SEATS[seat], _read_word(grid, word), seconds_field(entry, "seconds"))


@lru_cache(maxsize=2048)
def _read_word(grid: Grid, word: str) -> Action | Ending:
    return _ENDINGS.get(word) or read_action(grid, word)
