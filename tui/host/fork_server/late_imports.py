"""Importing all that a guest's app may need, so that the guests' processes can share it."""

import os
import re
import sys
from contextlib import suppress
from pathlib import Path

_OUR_PACKAGES = ("core.", "tui.")
#: An import in a function or under an `if`: `from MODULE import NAMES`, or `import NAMES`.
_LATE_IMPORT = re.compile(r"^ +(?:from ([\w.]+) )?import (?:\(([^)]+)\)|([\w., ]+))", re.MULTILINE)
#: The commands would bring in the server. `filelock` runs code at each fork, and so costs every
#: guest memory, though only a game against the computer needs it.
_LEFT_OUT = ("tui.cli.commands", "filelock")


def import_late_imports(packages: tuple[str, ...] = _OUR_PACKAGES) -> None:
    """Import what the loaded modules of these packages would import later, and so on from there.

    The imports are read from the source, so there is no list of modules to keep up.
    """
    done: set[str] = set()
    while unread := sorted({name for name in sys.modules if name.startswith(packages)} - done):
        for name in unread:
            for module, names in _late_imports_of(name):
                if module not in _LEFT_OUT:
                    with suppress(ImportError):  # It is for another system, or optional.
                        __import__(module, fromlist=names)
        done.update(unread)


def _late_imports_of(name: str) -> list[tuple[str, list[str]]]:
    """Return each module that this one imports late, with the names that it takes from there."""
    source = Path(sys.modules[name].__file__ or os.devnull).read_text("utf-8")
    imports = []
    for module, in_brackets, in_line in _LATE_IMPORT.findall(source):
        names = [part.split()[0] for part in (in_brackets or in_line).split(",") if part.strip()]
        if module:
            imports.append((module, names))
        else:
            imports += [(name, []) for name in names]
    return imports
