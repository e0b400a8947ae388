"""Byte-compiling the guests' app, where the installer has not: `uv tool install` does not.

A guest's process may write only in its home. Each would compile the whole app for itself, which
more than doubles the wait for the first screen, and leaves it a tenth larger.
"""

import compileall
import os
from collections.abc import Iterable
from importlib.util import find_spec

_APP_PACKAGES = ("core", "tui", "textual", "rich", "click", "platformdirs")


def compile_ahead(packages: Iterable[str] = _APP_PACKAGES) -> None:
    """Byte-compile the packages, except what is up to date or cannot be written."""
    for spec in filter(None, map(find_spec, packages)):
        for folder in spec.submodule_search_locations or ():
            if os.access(folder, os.W_OK):
                compileall.compile_dir(folder, quiet=2)
