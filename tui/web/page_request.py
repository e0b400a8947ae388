"""What a page says of itself when it connects, and the app's environment that follows from it."""

import re
from typing import NamedTuple

from aiohttp import hdrs, web

from core.storage.settings.languages import ENGLISH, language_of
from tui.places import PLACE
from tui.terminal.environment import BROWSER_DRIVER, PLACE_VARIABLE, TOUCH_VARIABLE

_WORD = re.compile(PLACE)
_NUMBER = re.compile(r"[1-9][0-9]{0,3}")


class PageRequest(NamedTuple):
    #: Random, and the same when a page connects again. Its earlier app then gives way.
    page_id: str
    columns: int
    rows: int
    #: Where the app is to begin: a `PageState.place`, or nothing.
    place: str
    language: str
    #: Whether a finger is the main way to point.
    is_touch_screen: bool = False

    @classmethod
    def read(cls, request: web.Request, largest: tuple[int, int]) -> "PageRequest":
        """Read the request for a WebSocket. Whatever makes no sense gets a default."""

        def value(name: str, pattern: re.Pattern[str], default: str) -> str:
            text = request.query.get(name, "")
            return text if pattern.fullmatch(text) else default

        size = int(value("width", _NUMBER, "80")), int(value("height", _NUMBER, "24"))
        columns, rows = map(min, size, largest)
        page_id, place = value("page", _WORD, ""), value("place", _WORD, "")
        is_touch_screen = request.query.get("touch") == "1"
        return cls(page_id, columns, rows, place, language_for(request), is_touch_screen)

    @property
    def environment(self) -> dict[str, str]:
        """The variables that an app in a browser has, besides its own or the hall's."""
        return {
            "TEXTUAL_DRIVER": BROWSER_DRIVER,
            "TERM": "xterm-256color",
            "TEXTUAL_COLOR_SYSTEM": "truecolor",
            "NO_COLOR": "",
            "LC_ALL": "C.UTF-8",
            "LANGUAGE": self.language,
            "PYTHONIOENCODING": "utf-8:replace",
            "COLUMNS": str(self.columns),
            "ROWS": str(self.rows),
            PLACE_VARIABLE: self.place,
            TOUCH_VARIABLE: "1" if self.is_touch_screen else "",
        }


def language_for(request: web.Request) -> str:
    """Return the first of a browser's languages that we have. It lists its favourite first."""
    wishes = request.headers.get(hdrs.ACCEPT_LANGUAGE, "").split(",")
    known = filter(None, (language_of(wish.partition(";")[0]) for wish in wishes))
    return next(known, ENGLISH)
