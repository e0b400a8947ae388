"""The `[engines.NAME]` tables, each of which makes another program an opponent."""

import os
import re
from collections.abc import Mapping
from pathlib import Path

from core.errors import quoted
from core.game.setup import HUMAN
from core.protocols.external_engine import PROTOCOLS, ExternalEngineConfig
from core.rules.actions import UnreadableText
from core.rules.games import GAMES
from core.rules.names import choose_name, fold
from core.storage.settings.reasons import BadEngine, ValueKind

TABLE = "engines"
_KEYS = ("command", "protocol", "game", "folder", "depth", "timeout")
NAME = re.compile(r"[^\W_][\w.+-]{0,31}")


def read_engine(name: str, table: object, settings_folder: Path) -> ExternalEngineConfig:
    """Read an engine's table. Raises `UnreadableText`.

    The engine runs in `settings_folder`, or in a folder that is named from there.
    """
    name = name.strip()
    if not NAME.fullmatch(name) or fold(name) == HUMAN:
        raise UnreadableText(BadEngine.NAME())
    if not isinstance(table, Mapping):
        raise UnreadableText(BadEngine.NOT_A_TABLE())
    given = {choose_name(key, _KEYS, ValueKind.ENGINE_KEY()): value for key, value in table.items()}
    command = given.get("command")
    if not (isinstance(command, list) and command and all(map(_is_text, command))):
        raise UnreadableText(BadEngine.COMMAND())
    if "protocol" not in given:
        raise UnreadableText(BadEngine.NO_PROTOCOL(choices=", ".join(PROTOCOLS)))
    protocol = choose_name(str(given["protocol"]), PROTOCOLS, ValueKind.PROTOCOL())
    games = [game for game in GAMES if game in PROTOCOLS[protocol].games]
    kind = ValueKind.GAME_OF_PROTOCOL(protocol=protocol)
    game = choose_name(str(given.get("game", games[0])), games, kind)
    folder = given.get("folder", "")
    if not _is_text(folder):
        raise UnreadableText(BadEngine.NOT_A_FOLDER(text=quoted(folder)))
    return ExternalEngineConfig(
        name,
        tuple(command),
        protocol,
        game,
        str(settings_folder.absolute() / os.path.expanduser(folder)),  # noqa: PTH111
        int(_read_number(given, "depth", ExternalEngineConfig.depth, 1, 60)),
        _read_number(given, "timeout", ExternalEngineConfig.timeout, 0.1, 86400),
    )


def _is_text(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _read_number(
    given: Mapping[str, object], key: str, default: float, least: float, most: float
) -> float:
    text = str(given.get(key, default)).strip()
    if not (re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) and least <= float(text) <= most):
        raise UnreadableText(
            BadEngine.NOT_A_NUMBER(key=key, text=quoted(given[key]), least=least, most=most)
        )
    return float(text)
