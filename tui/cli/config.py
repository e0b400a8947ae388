"""`stonehall config`."""

import json
import os
import sys
from pathlib import Path

import click

from core.files.folders import Folders
from core.rules.actions import UnreadableText
from core.storage.settings.file import change_settings, load_settings
from core.storage.settings.keys import find_key
from tui.cli.output import BAD_INPUT, complain, json_option, say, say_json


@click.group(short_help="Show or change the settings.", no_args_is_help=False)
def config() -> None:
    """Show or change the settings.

    \b
    Examples:
      stonehall config path
      stonehall config show --json
      stonehall config set reversi.white search-3
    """


@config.command()
@json_option
def path(as_json: bool) -> None:
    """Print where the settings file is, or would be.

    \b
    Example:
      nano "$(stonehall config path)"
    """
    settings = str(Folders.of_user().settings)
    say_json({"path": settings}) if as_json else say(settings)


@config.command()
@json_option
def show(as_json: bool) -> None:
    """Print the settings in force.

    \b
    Example:
      stonehall config show --json
    """
    settings = load_settings(Folders.of_user().settings)
    tables = settings.by_table()
    engines = {
        it.name: {k: v for k, v in vars(it).items() if k != "name"} for it in settings.engines
    }
    if as_json:
        say_json(tables | {"engines": engines})
    else:
        tables |= {f"engines.{json.dumps(name)}": table for name, table in engines.items()}
        say(
            "\n\n".join(
                "\n".join([f"[{name}]", *(f"{k} = {json.dumps(v)}" for k, v in table.items())])
                for name, table in tables.items()
            )
        )
    for problem in settings.problems:
        complain(problem)
    if settings.file_is_broken:
        sys.exit(BAD_INPUT)


@config.command("set", context_settings={"ignore_unknown_options": True})
@click.argument("key")
@click.argument("value")
@json_option
def set_(key: str, value: str, as_json: bool) -> None:
    """Change one setting. Comments and other keys are kept.

    \b
    Examples:
      stonehall config set reversi.white search-3
      stonehall config set display.markers false
    """
    found, path = find_key(key), Folders.of_user().settings
    if found.names_a_file and value.strip() and not value.startswith("~"):
        value = str(Path(value.strip()).absolute())  # In the file, it would count from there.
    settings = load_settings(path)
    try:
        checked = settings.read(found, value)
    except UnreadableText as error:
        raise UnreadableText(f"{found}: {error}") from None
    changes = {found: checked, **settings.overruling(found)}
    after = settings.with_values({str(found): checked})
    for other, reason in after.without_conflicts()[1].items():
        conflict = reason if found.table == "keys" else f"{other}: {reason}"
        raise UnreadableText(f"{found} was not changed. {conflict}")
    change_settings(path, changes)
    if found.names_a_file and checked and not Path(os.path.expanduser(str(checked))).is_file():  # noqa: PTH111
        complain(f"{found} is set, but there is no file {checked}.")
    for loss in after.lost_bindings:
        complain(str(loss))
    if as_json:
        say_json({str(changed): new for changed, new in changes.items()})
    else:
        say("\n".join(f"{changed} = {json.dumps(new)}" for changed, new in changes.items()))
