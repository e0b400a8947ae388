"""Every key of the settings: its default, and how its value is read."""

import re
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
from core.storage.settings.bindings import BINDINGS, read_binding
from core.storage.settings.reasons import BadValue

Value = str | int | float | bool

SIDES = ("black", "white")
AUTO = "auto"
THEMES = ("dark", "light", "high-contrast", "colour-blind")
COLOURS = (AUTO, "truecolor", "256", "16", "none")
GLYPHS = (AUTO, "unicode", "ascii")
_ALIASES = {"first": "black", "second": "white", "colors": "colours"}
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


@dataclass(frozen=True)
class SettingKey:
    table: str
    name: str
    default: Value
    #: Takes the value as TOML or a command line gives it. Raises `UnreadableText`.
    read: Callable[[object], Value]
    names_a_file: bool = False

    def __str__(self) -> str:
        return f"{self.table}.{self.name}"

    def is_called(self, name: str) -> bool:
        return _ALIASES.get(fold(name), fold(name)) == fold(self.name)


def all_keys() -> list[SettingKey]:
    return [
        *(key for game in GAMES.values() for key in _keys_of(game)),
        SettingKey("play", "game", next(iter(GAMES)), _one_of(GAMES, "a game")),
        SettingKey("play", "think_time", 1.0, _seconds(0.01, 3600)),
        SettingKey("play", "threads", AUTO, _threads),
        SettingKey("play", "pass_notice", 3.0, _seconds(0, 60)),
        SettingKey("play", "pace", 0.7, _seconds(0, 60)),
        SettingKey("play", "confirm_click", False, _switch),
        SettingKey("review", "time", 12.0, _seconds(0.1, 3600)),
        SettingKey("display", "markers", True, _switch),
        SettingKey("display", "warnings", False, _switch),
        SettingKey("display", "line", False, _switch),
        SettingKey("display", "numbers", False, _switch),
        SettingKey("display", "animation", AUTO, _switch_or_auto),
        SettingKey("display", "theme", THEMES[0], _one_of(THEMES, "a theme")),
        SettingKey("display", "colours", AUTO, _one_of(COLOURS, "a set of colours")),
        SettingKey("display", "glyphs", AUTO, _one_of(GLYPHS, "a glyph set")),
        SettingKey("music", "play", True, _switch),
        SettingKey("music", "play_over_ssh", False, _switch),
        SettingKey("music", "volume", 60, _percent),
        SettingKey("music", "file", "", _file_name, names_a_file=True),
        *(
            SettingKey("keys", name, binding.default, read_binding)
            for name, binding in BINDINGS.items()
        ),
    ]


def find_key(dotted: str) -> SettingKey:
    """Raises `UnreadableText`, with the nearest keys."""
    table, _, name = dotted.partition(".")
    if fold(table) == "engines":
        raise UnreadableText(BadValue.ENGINE_KEY())
    keys, folded = all_keys(), fold(table)
    for key in keys:
        if key.table == folded and key.is_called(name):
            return key
    near = [str(key) for key in keys if key.is_called(name or table)]
    keys = [key for key in keys if key.table == folded] or keys
    by_name = {key.name: str(key) for key in keys}
    near = near or [by_name[guess] for guess in nearest(name or table, by_name)]
    if near:
        raise UnreadableText(BadValue.MISSPELT_KEY(text=quoted(dotted), nearest=near[0]))
    raise UnreadableText(BadValue.UNKNOWN_KEY(text=quoted(dotted), keys=", ".join(map(str, keys))))


@cache
def _keys_of(game: type[Rules]) -> list[SettingKey]:
    ladder = LADDERS[game.name]
    names = [HUMAN, *(opponent.name for opponent in ladder.opponents)]
    player = _one_of(names, f"a {game.title} player")
    mode = _one_of((mode.value for mode in Mode), "a mode")
    return [
        *(_key_of_option(game, option) for option in game.options),
        SettingKey(game.name, "mode", Mode.PERSON_FIRST.value, mode),
        *(SettingKey(game.name, side, ladder.default, player) for side in SIDES),
        SettingKey(game.name, "clock", NO_CLOCK, lambda value: write_clock(read_clock(str(value)))),
        SettingKey(game.name, "lot", False, _switch),
    ]


def _key_of_option(game: type[Rules], option: Option) -> SettingKey:
    def read(value: object) -> Value:
        text = option.read(str(value))
        return int(text) if text.isdecimal() else text

    return SettingKey(game.name, option.name, read(option.default), read)


def _one_of(names: Iterable[str], what: str) -> Callable[[object], str]:
    choices = tuple(names)
    either_spelling = {fold(it).replace("our", "or"): it for it in choices}
    return lambda value: (
        either_spelling.get(fold(str(value)).replace("our", "or"))
        or choose_name(str(value), choices, what)
    )


def _switch(value: object) -> bool:
    word = fold(str(value))
    if word not in _SWITCHES:
        raise UnreadableText(BadValue.NOT_A_SWITCH(text=quoted(value)))
    return _SWITCHES[word]


def _switch_or_auto(value: object) -> Value:
    word = fold(str(value))
    if word not in (AUTO, *_SWITCHES):
        raise UnreadableText(BadValue.NOT_A_SWITCH_OR_AUTO(text=quoted(value)))
    return _SWITCHES.get(word, AUTO)


def _threads(value: object) -> Value:
    text = str(value).strip().lower()
    if text != AUTO and not re.fullmatch("[1-9][0-9]?", text):
        raise UnreadableText(BadValue.NOT_THREADS(text=quoted(value)))
    return text if text == AUTO else int(text)


def _percent(value: object) -> int:
    number = re.fullmatch(r"\s*([0-9]{1,3})(?:\.0)?\s*%?\s*", str(value))
    if not number or int(number[1]) > 100:
        raise UnreadableText(BadValue.NOT_A_PERCENTAGE(text=quoted(value)))
    return int(number[1])


def _file_name(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise UnreadableText(BadValue.NOT_A_FILE_NAME(text=quoted(value)))
    return value.strip()


def _seconds(least: float, most: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        try:
            if least <= (seconds := float(str(value))) <= most:
                return seconds
        except ValueError:
            pass
        raise UnreadableText(BadValue.NOT_SECONDS(text=quoted(value), least=least, most=most))

    return read
