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

TABLE = "engines"
_KEYS = ("command", "protocol", "game", "folder", "depth", "timeout")
NAME = re.compile(r"[^\W_][\w.+-]{0,31}")


def read_engine(name: str, table: object, beside: Path) -> ExternalEngineConfig:
    """Raises `UnreadableText`. It runs in `beside`, or in a folder that is named from there."""
    if not NAME.fullmatch(name := name.strip()) or fold(name) == HUMAN:
        raise UnreadableText("a name is up to 32 letters, digits and hyphens, and not human.")
    if not isinstance(table, Mapping):
        raise UnreadableText(f"this should be a table, headed [{TABLE}.NAME].")
    given = {choose_name(key, _KEYS, "a key of an engine"): value for key, value in table.items()}
    command = given.get("command")
    if not (isinstance(command, list) and command and all(map(_is_word, command))):
        raise UnreadableText('command should be a list of words, such as ["gtp-rhino", "-l", "3"].')
    if "protocol" not in given:
        raise UnreadableText(f"protocol is missing. Choices: {', '.join(PROTOCOLS)}.")
    protocol = choose_name(str(given["protocol"]), PROTOCOLS, "a protocol")
    games = [game for game in GAMES if game in PROTOCOLS[protocol][0]]
    game = choose_name(str(given.get("game", games[0])), games, f"a game of {protocol}")
    if not _is_word(folder := given.get("folder", "")):
        raise UnreadableText(f"{quoted(folder)} is not the name of a folder.")
    return ExternalEngineConfig(
        name,
        tuple(command),
        protocol,
        game,
        str(beside.absolute() / os.path.expanduser(folder)),  # noqa: PTH111
        int(_number(given, "depth", ExternalEngineConfig.depth, 1, 60)),
        _number(given, "timeout", ExternalEngineConfig.timeout, 0.1, 86400),
    )


def _is_word(value: object) -> bool:
    return isinstance(value, str) and "\0" not in value


def _number(
    given: Mapping[str, object], key: str, default: float, least: float, most: float
) -> float:
    text = str(given.get(key, default)).strip()
    if not (re.fullmatch(r"[0-9]+(\.[0-9]+)?", text) and least <= float(text) <= most):
        raise UnreadableText(f"{key}: {quoted(given[key])} is not a number from {least} to {most}.")
    return float(text)
