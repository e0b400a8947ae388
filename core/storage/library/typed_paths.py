"""The paths that a user types.

A guest of the hall gets no path from `named_path`, and so has only the paste.
"""

import os
import re
from contextlib import suppress
from pathlib import Path

from core.errors import StonehallError
from core.files.confinement import named_path


def typed_path(typed: str) -> Path:
    """Return the path that was typed, without the quoting that a terminal gives a dropped file."""
    name = typed.strip()
    if re.fullmatch(r"""'.*'|".*\"""", name):
        name = name[1:-1]
    elif os.sep == "/":
        name = name.replace("\\ ", " ")
    return named_path(name)


def is_existing_file(text: str) -> bool:
    """Return whether a text names a file that this user may open."""
    with suppress(OSError, ValueError, StonehallError):
        return typed_path(text).is_file()
    return False


def completions(typed: str) -> list[str]:
    """Return the paths that begin with what was typed. A folder ends in a slash."""
    folder, prefix = os.path.split(typed)
    found = []
    try:
        for path in typed_path(folder).iterdir():
            is_hidden = path.name.startswith(".") and not prefix
            if path.name.startswith(prefix) and not is_hidden:
                name = path.name + os.sep if path.is_dir() else path.name
                found.append(os.path.join(folder, name))  # noqa: PTH118
    except (OSError, ValueError):
        return []
    return sorted(found)
