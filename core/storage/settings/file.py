"""Reading and changing the settings file."""

import re
import tomllib
from collections.abc import Iterator, Mapping, MutableMapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from core.errors import Reason, StonehallError
from core.files import text
from core.files.atomic import make_folder, write_atomically
from core.files.reasons import os_reason
from core.protocols.external_engine import ExternalEngineConfig
from core.rules.actions import UnreadableText
from core.rules.names import fold, nearest
from core.storage.settings import engines
from core.storage.settings.keys import SettingKey, Value, all_keys, find_key
from core.storage.settings.reasons import SettingsProblem
from core.storage.settings.settings import Settings

# Text pasted from a web page or typed in CJK has spaces that look like TOML's, and are not.
_BEFORE_VALUE = re.compile(r"(?m)^[^#\"'\n]*[\xa0\u3000]")
# TOML knows only `true` and `false`, but letter case is to change nothing.
_SWITCH = re.compile(r"(?im)^([^#=\n]*=[ \t]*)(true|false)(?=[ \t]*(?:#|$))")


class SettingsFileError(StonehallError):
    """The file as a whole cannot be read or written. It is left as it is."""


def load_settings(path: Path) -> Settings:
    """Never fails: what is wrong is listed in `faults`, and falls back to its default."""
    try:
        tables = _parse(path, _read(path))[1]
    except SettingsFileError as error:
        return Settings(
            {}, (SettingsProblem.FILE_IGNORED(reason=_reason_of(error)),), file_is_broken=True
        )
    given: dict[str, Value] = {}
    outside, problems = _engines(path, tables)
    settings = Settings(engines=outside)
    for dotted, raw in _entries(tables):
        try:
            key = find_key(dotted)
        except UnreadableText as error:
            problems.append(SettingsProblem.IN_FILE(path=path, reason=_reason_of(error)))
            continue
        try:
            value = settings.read(key, raw)
        except UnreadableText as error:
            problems.append(
                SettingsProblem.VALUE_IGNORED(path=path, key=str(key), reason=_reason_of(error))
            )
            continue
        if given.get(str(key), value) != value:
            problems.append(SettingsProblem.SET_TWICE(path=path, key=str(key)))
        given[str(key)] = value
    settings, conflicts = settings.with_values(given).without_conflicts()
    problems += [
        SettingsProblem.VALUE_IGNORED(path=path, key=str(key), reason=reason)
        for key, reason in conflicts.items()
    ]
    problems += [SettingsProblem.IN_FILE(path=path, reason=loss) for loss in settings.lost_bindings]
    return replace(settings, faults=tuple(problems))


def change_settings(path: Path, changes: Mapping[SettingKey, Value]) -> None:
    """Write these values. Comments, other keys and the file's encoding stay as they are."""
    import tomlkit  # It keeps the layout, but is too slow to import at every start.

    content = _read(path)
    try:
        document = tomlkit.parse(_parse(path, content)[0])
        for key, value in changes.items():
            _set(document, key, value)
        changed = text.encode(tomlkit.dumps(document), like=content)
    except (UnreadableText, ValueError) as error:
        cause = _reason_of(error) if isinstance(error, UnreadableText) else str(error)
        raise SettingsFileError(SettingsProblem.UNCHANGEABLE(path=path, cause=cause)) from None
    _parse(path, changed)
    try:
        target = path.resolve()  # A link into someone's dotfiles stays a link.
        make_folder(target.parent)
        write_atomically(target, changed)
    except OSError as error:
        raise SettingsFileError(
            SettingsProblem.UNWRITABLE(path=path, cause=os_reason(error))
        ) from None


def _read(path: Path) -> bytes:
    try:
        return text.read_bytes(path)
    except (FileNotFoundError, NotADirectoryError):
        return b""
    except OSError as error:
        raise SettingsFileError(
            SettingsProblem.UNREADABLE(path=path, cause=os_reason(error))
        ) from None


def _parse(path: Path, content: bytes) -> tuple[str, dict[str, Any]]:
    source = _BEFORE_VALUE.sub(lambda match: re.sub(r"\s", " ", match[0]), text.decode(content))
    source = _SWITCH.sub(lambda match: match[1] + match[2].lower(), source)
    try:
        return source, tomllib.loads(source)
    except (ValueError, RecursionError) as error:
        reason, _, place = str(error).partition(" (at ")
        number = re.match(r"line (\d+)", place)
        line = number[1] if number else len(source.splitlines())
        detail = SettingsProblem.INVALID_VALUE() if reason == "Invalid value" else reason
        raise SettingsFileError(
            SettingsProblem.SYNTAX(path=path, line=line, detail=detail)
        ) from None


def _reason_of(error: StonehallError) -> Reason | str:
    return error.reason or str(error)


def _engines(
    path: Path, tables: dict[str, Any]
) -> tuple[tuple[ExternalEngineConfig, ...], list[Reason]]:
    """Takes their tables out. A fault in one leaves only that one out."""
    found: dict[str, ExternalEngineConfig] = {}
    problems = []
    for spelling in [name for name in tables if fold(name) in (engines.TABLE, "engine")]:
        content = tables.pop(spelling)
        for name, table in content.items() if isinstance(content, dict) else [("NAME", content)]:
            try:
                found[fold(name)] = engines.read_engine(name, table, path.parent)
            except UnreadableText as error:
                problems.append(
                    SettingsProblem.ENGINE_IGNORED(path=path, name=name, reason=_reason_of(error))
                )
    return tuple(found.values()), problems


def _entries(tables: Mapping[str, object]) -> Iterator[tuple[str, object]]:
    """Each key, dotted. A table unlike any of ours is someone else's, and is passed over."""
    ours = {key.table for key in all_keys()}
    for table, content in tables.items():
        if not isinstance(content, dict):
            yield table, content
        elif fold(table) in ours or nearest(table, ours):
            yield from ((f"{table}.{name}", value) for name, value in content.items())


def _set(document: MutableMapping[str, Any], key: SettingKey, value: Value) -> None:
    """Set the key under every spelling that the file has for it, or else add it."""
    tables = [document[name] for name in document if fold(name) == key.table]
    if not all(isinstance(table, MutableMapping) for table in tables):
        raise UnreadableText(SettingsProblem.NOT_A_TABLE(table=key.table))
    places = [(table, name) for table in tables for name in table if key.is_called(name)]
    if not tables:
        document[key.table] = {key.name: value}
        return
    for table, name in places or [(tables[-1], key.name)]:
        table[name] = value
