"""The environment of a guest's app. It is made from nothing, and not from the host's."""

import os
import re
from collections.abc import Mapping

from tui.music.client import BACKEND_VARIABLE
from tui.terminal.environment import locale_encoding

_LOCALE = r"[A-Za-z]{1,8}([_-][A-Za-z0-9]{2,4}){0,2}(\.[\w-]{1,16})?(@\w{1,16})?|UTF-8"
#: All that is taken from the client, each with what it must look like.
CLIENT_VARIABLES = {
    "TERM": r"[A-Za-z0-9][\w.+-]{0,39}",
    "COLORTERM": "truecolor|24bit",
    "NO_COLOR": r"\w{1,8}",
    **dict.fromkeys(("LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES"), _LOCALE),
    "LANGUAGE": r"[\w.@:-]{1,100}",
}
_HOST_VARIABLES = ("PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH", "TZ")


def host_environment() -> dict[str, str]:
    """Return the part of the environment that is the same for all guests."""
    environment = {name: os.environ[name] for name in _HOST_VARIABLES if name in os.environ}
    if "PYTHONPATH" in environment:  # A guest may read there, and `.` would be the root folder.
        folders = environment["PYTHONPATH"].split(os.pathsep)
        environment["PYTHONPATH"] = os.pathsep.join(filter(os.path.isabs, folders))
    return environment | {"SSH_TTY": "guest", BACKEND_VARIABLE: "none"}


def environment_for(term: str, sent: Mapping[bytes, bytes]) -> dict[str, str]:
    """Return the app's environment, from the client's terminal type and variables."""
    environment = host_environment() | {"TERM": "xterm"}
    for name, pattern in CLIENT_VARIABLES.items():
        value = term if name == "TERM" else sent.get(name.encode(), b"").decode("latin-1")
        if re.fullmatch(pattern, value, re.ASCII):
            environment[name] = value
    # The host may lack the guest's locale, and Python would then write UTF-8 to any terminal.
    environment["PYTHONIOENCODING"] = f"{encoding_for(environment)}:replace"
    return environment


def encoding_for(environment: Mapping[str, str]) -> str:
    """Return the encoding of a guest's terminal."""
    return locale_encoding(environment) or "utf-8"
