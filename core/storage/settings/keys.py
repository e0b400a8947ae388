"""Every key of the settings: its default, and how its value is read."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from core.errors import Reason, quoted
from core.game.clock import NO_CLOCK, read_clock, write_clock
from core.game.setup import HUMAN, Mode
from core.players.balanced_start import BOOK_GAMES
from core.players.catalogue import BUILT_IN, LADDERS
from core.protocols.external_engine import PROTOCOLS
from core.rules.actions import UnreadableText
from core.rules.aliases import PLAYER_ALIASES, SETTING_ALIASES
from core.rules.games import GAMES, game_named
from core.rules.names import choose_name, fold, nearest, plain_form, unalias
from core.rules.reasons import NameKind
from core.rules.rules import Option, Rules
from core.storage.settings.bindings import COMMANDS, read_binding
from core.storage.settings.languages import LANGUAGES, language_of
from core.storage.settings.reasons import BadValue, ValueKind

Value = str | int | float | bool

SIDES = ("black", "white")
AUTO = "auto"
THEMES = ("dark", "light", "high-contrast", "colour-blind")
COLOURS = (AUTO, "truecolor", "256", "16", "none")
GLYPHS = (AUTO, "smooth", "unicode", "cjk", "ascii")
_ALIASES = {"first": "black", "second": "white", "colors": "colours"}
_SWITCHES = {"true": True, "on": True, "yes": True, "false": False, "off": False, "no": False}


class SettingKey(NamedTuple):
    """One setting, such as `display.theme`."""

    table: str
    name: str
    default: Value
    #: Takes the value as TOML or a command line gives it. Raises `UnreadableText`.
    read: Callable[[object], Value]
    names_a_file: bool = False

    def __str__(self) -> str:
        return f"{self.table}.{self.name}"

    def is_called(self, name: str) -> bool:
        """Return whether a name, without its table, is a spelling of this key's."""
        return _ALIASES.get(fold(name), fold(name)) == fold(self.name)


def all_keys() -> Sequence[SettingKey]:
    """Return every setting, in the order in which they are shown."""
    return _keys_with(tuple(GAMES.values()))


@cache
def _keys_with(games: tuple[type[Rules], ...]) -> Sequence[SettingKey]:
    return [
        *(key for game in games for key in _keys_of(game)),
        SettingKey("play", "game", next(iter(GAMES)), lambda value: game_named(str(value)).name),
        SettingKey("play", "think_time", 1.0, _seconds(0.01, 3600)),
        SettingKey("play", "threads", AUTO, _threads),
        SettingKey("play", "book", True, _switch),
        SettingKey("play", "ponder", False, _switch),
        SettingKey("play", "pass_notice", 3.0, _seconds(0, 60)),
        SettingKey("play", "pace", 0.7, _seconds(0, 60)),
        SettingKey("play", "confirm_click", False, _switch),
        SettingKey("play", "bell", True, _switch),
        SettingKey("play", "coach", False, _switch),
        SettingKey("review", "time", 12.0, _seconds(0.1, 3600)),
        SettingKey("analysis", "time", 60.0, _seconds(0.1, 3600)),
        SettingKey("analysis", "lines", 3, _line_count),
        SettingKey("display", "language", AUTO, _language),
        SettingKey("display", "markers", True, _switch),
        SettingKey("display", "warnings", False, _switch),
        SettingKey("display", "line", False, _switch),
        SettingKey("display", "numbers", False, _switch),
        SettingKey("display", "animation", AUTO, _switch_or_auto),
        SettingKey("display", "theme", THEMES[0], _one_of(THEMES, ValueKind.THEME())),
        SettingKey("display", "colours", AUTO, _one_of(COLOURS, ValueKind.COLOURS())),
        SettingKey("display", "glyphs", AUTO, _one_of(GLYPHS, ValueKind.GLYPHS())),
        SettingKey("music", "play", True, _switch),
        SettingKey("music", "play_over_ssh", False, _switch),
        SettingKey("music", "volume", 60, _percent),
        SettingKey("music", "file", "", _file_name, names_a_file=True),
        *(
            SettingKey("keys", name, command.default, partial(read_binding, name))
            for name, command in COMMANDS.items()
        ),
    ]


def find_key(dotted: str) -> SettingKey:
    """Return the key that `table.name` spells, or raise `UnreadableText` with the nearest."""
    table, _, name = plain_form(dotted).partition(".")
    table_name = fold(table)
    if table_name == "engines":
        raise UnreadableText(BadValue.ENGINE_KEY())
    keys = all_keys()
    in_table = [key for key in keys if key.table == table_name]
    for key in in_table:
        if key.is_called(name):
            return key
    name = name or table
    candidates = in_table or keys
    by_name = {key.name: key for key in candidates}
    in_other_tables = [key for key in keys if key.is_called(name)]
    guesses = in_other_tables or [by_name[guess] for guess in nearest(name, by_name)]
    if guesses:
        raise UnreadableText(BadValue.MISSPELT_KEY(text=quoted(dotted), nearest=str(guesses[0])))
    listed = ", ".join(map(str, candidates))
    raise UnreadableText(BadValue.UNKNOWN_KEY(text=quoted(dotted), keys=listed))


@cache
def _keys_of(game: type[Rules]) -> list[SettingKey]:
    ladder = LADDERS[game.name]
    names = [HUMAN, *(opponent.name for opponent in ladder.opponents)]
    player = _one_of(names, ValueKind.PLAYER(game=game.title))
    mode = _one_of((mode.value for mode in Mode), ValueKind.MODE())
    analyst = _one_of([BUILT_IN], NameKind.ANALYST(game=game.title))
    has_engines = any(game.name in protocol.games for protocol in PROTOCOLS.values())
    return [
        *(_key_of_option(game, option) for option in game.options),
        SettingKey(game.name, "mode", Mode.PERSON_FIRST.value, mode),
        *(SettingKey(game.name, side, ladder.default, player) for side in SIDES),
        SettingKey(game.name, "clock", NO_CLOCK, lambda value: write_clock(read_clock(str(value)))),
        SettingKey(game.name, "lot", False, _switch),
        *([SettingKey(game.name, "balanced", False, _switch)] if game.name in BOOK_GAMES else []),
        *([SettingKey(game.name, "analyst", BUILT_IN, analyst)] if has_engines else []),
    ]


def _key_of_option(game: type[Rules], option: Option) -> SettingKey:
    def read(value: object) -> Value:
        text = option.read(str(value))
        return int(text) if text.isdecimal() else text

    return SettingKey(game.name, option.name, read(option.default), read)


def _one_of(names: Iterable[str], kind: Reason) -> Callable[[object], str]:
    """Return a reader for a choice among these names, in British or American spelling."""
    choices = tuple(names)
    by_spelling = {_americanised(choice): choice for choice in choices}

    def read(value: object) -> str:
        text, aliases = str(value), SETTING_ALIASES | PLAYER_ALIASES
        return by_spelling.get(_americanised(text)) or choose_name(text, choices, kind, aliases)

    return read


def _americanised(name: str) -> str:
    return fold(name).replace("our", "or")


def _language(value: object) -> str:
    """Read a language by its code, by its own name, or by a locale such as `zh_CN`."""
    text = unalias(str(value), SETTING_ALIASES)
    by_name = {fold(name): code for code, name in LANGUAGES.items()}
    found = by_name.get(fold(text)) or language_of(text)
    return found or choose_name(text, (AUTO, *LANGUAGES), ValueKind.LANGUAGE())


def _switch(value: object) -> bool:
    word = fold(unalias(str(value), SETTING_ALIASES))
    if word not in _SWITCHES:
        raise UnreadableText(BadValue.NOT_A_SWITCH(text=quoted(value)))
    return _SWITCHES[word]


def _switch_or_auto(value: object) -> Value:
    word = fold(unalias(str(value), SETTING_ALIASES))
    if word not in (AUTO, *_SWITCHES):
        raise UnreadableText(BadValue.NOT_A_SWITCH_OR_AUTO(text=quoted(value)))
    return _SWITCHES.get(word, AUTO)


def _threads(value: object) -> Value:
    text = unalias(plain_form(str(value)), SETTING_ALIASES).strip().lower()
    if text != AUTO and not re.fullmatch("[1-9][0-9]?", text):
        raise UnreadableText(BadValue.NOT_THREADS(text=quoted(value)))
    return text if text == AUTO else int(text)


def _line_count(value: object) -> int:
    text = plain_form(str(value)).strip()
    if not re.fullmatch("[1-5]", text):
        raise UnreadableText(BadValue.NOT_A_LINE_COUNT(text=quoted(value)))
    return int(text)


def _percent(value: object) -> int:
    number = re.fullmatch(r"\s*([0-9]{1,3})(?:\.0)?\s*%?\s*", plain_form(str(value)))
    if not number or int(number[1]) > 100:
        raise UnreadableText(BadValue.NOT_A_PERCENTAGE(text=quoted(value)))
    return int(number[1])


def _file_name(value: object) -> str:
    if not isinstance(value, str) or "\0" in value:
        raise UnreadableText(BadValue.NOT_A_FILE_NAME(text=quoted(value)))
    return value.strip()


def _seconds(least: float, most: float) -> Callable[[object], float]:
    def read(value: object) -> float:
        with suppress(ValueError):
            seconds = float(plain_form(str(value)))
            if least <= seconds <= most:
                return seconds
        raise UnreadableText(BadValue.NOT_SECONDS(text=quoted(value), least=least, most=most))

    return read
