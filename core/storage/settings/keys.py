"""Every key of the settings: its default, and how its value is read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache

from core.errors import quoted
from core.game.clock import NO_CLOCK, read_clock, write_clock
from core.game.setup import HUMAN, Mode
from core.players.catalogue import LADDERS
from core.rules.actions import UnreadableText
from core.rules.games import GAMES
from core.rules.names import choose_name, fold, nearest
from core.rules.rules import Option, Rules

Value = str | int | float | bool

SIDES = ("black", "white")
_ALIASES = {"first": "black", "second": "white"}
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class Key:
    table: str
    name: str
    default: Value
    #: Takes the value as TOML or a command line gives it. Raises `UnreadableText`.
    read: Callable[[object], Value]

    def __str__(self) -> str:
        return f"{self.table}.{self.name}"

    def is_called(self, name: str) -> bool:
        return _ALIASES.get(fold(name), fold(name)) == fold(self.name)


def all_keys() -> list[Key]:
    return [
        *(key for game in GAMES.values() for key in _keys_of(game)),
        Key("play", "game", next(iter(GAMES)), _one_of(GAMES, "a game")),
        Key("play", "think_time", 1.0, _seconds(0.01, 3600)),
        Key("play", "pass_notice", 3.0, _seconds(0, 60)),
        Key("play", "pace", 0.7, _seconds(0, 60)),
        Key("play", "confirm_click", False, _switch),
        Key("display", "markers", True, _switch),
        Key("display", "numbers", False, _switch),
        Key("display", "animation", True, _switch),
        Key("display", "glyphs", "auto", _one_of(("auto", "unicode", "ascii"), "a glyph set")),
    ]


def find_key(dotted: str) -> Key:
    """Raises `UnreadableText`, with the nearest keys."""
    table, _, name = dotted.partition(".")
    keys = all_keys()
    for key in keys:
        if fold(key.table) == fold(table) and key.is_called(name):
            return key
    near = [str(key) for key in keys if key.is_called(name or table)]
    keys = [key for key in keys if key.table == fold(table)] or keys
    by_name = {key.name: str(key) for key in keys}
    near = near or [by_name[guess] for guess in nearest(name or table, by_name)]
    advice = f"Did you mean {near[0]}?" if near else f"Keys: {', '.join(map(str, keys))}."
    raise UnreadableText(f"{quoted(dotted)} is not a setting. {advice}")


@cache
def _keys_of(game: type[Rules]) -> list[Key]:
    ladder = LADDERS[game.name]
    names = [HUMAN, *(opponent.name for opponent in ladder.opponents)]
    player = _one_of(names, f"a {game.title} player")
    mode = _one_of((mode.value for mode in Mode), "a mode")
    return [
        *(_key_of_option(game, option) for option in game.options),
        Key(game.name, "mode", Mode.PERSON_FIRST.value, mode),
        *(Key(game.name, side, ladder.default, player) for side in SIDES),
        Key(game.name, "clock", NO_CLOCK, lambda value: write_clock(read_clock(str(value)))),
        Key(game.name, "lot", False, _switch),
    ]


def _key_of_option(game: type[Rules], option: Option) -> Key:
    def read(value: object) -> Value:
        text = option.read(str(value))
        return int(text) if text.isdecimal() else text

    return Key(game.name, option.name, read(option.default), read)


def _one_of(names: Iterable[str], what: str) -> Callable[[object], str]:
    choices = tuple(names)
    return lambda value: choose_name(str(value), choices, what)


def _switch(value: object) -> bool:
    word = fold(str(value))
    if word not in _SWITCHES:
        raise UnreadableText(f"{quoted(value)} is neither true nor false.")
    return _SWITCHES[word]


def _seconds(least: float, most: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            if least <= (seconds := float(str(value))) <= most:
                return seconds
        except ValueError:
            pass
        raise UnreadableText(f"{quoted(value)} is not a number of seconds from {least} to {most}.")

    return read
