"""The page's scripts, styles and font, served from memory.

aiohttp's own route for files leaks one, and breaks a later connection, if a transfer is aborted.
"""

import hashlib
from pathlib import Path

import textual_serve
from aiohttp import web

_OURS = Path(__file__).with_name("static")
_THEIRS = Path(textual_serve.__file__).with_name("static")
_THEIR_NAMES = ("js/textual.js", "css/xterm.css", "fonts/RobotoMono-VariableFont_wght.ttf")
#: Python's own table follows the registry on Windows, where a script may be `text/plain`.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def static_routes(prefix: str) -> list[web.RouteDef]:
    files = {f"static/{path.name}": path for path in _OURS.iterdir() if path.suffix in _TYPES}
    files |= {f"textual/{name}": _THEIRS / name for name in _THEIR_NAMES}
    return [web.get(f"{prefix}/{name}", _StaticFile(path).send) for name, path in files.items()]


class _StaticFile:
    def __init__(self, path: Path) -> None:
        self._content, self._type = path.read_bytes(), _TYPES[path.suffix]
        self._etag = hashlib.sha256(self._content).hexdigest()[:16]

    async def send(self, request: web.Request) -> web.Response:
        if any(cached.value == self._etag for cached in request.if_none_match or ()):
            response = web.Response(status=web.HTTPNotModified.status_code)
        else:
            response = web.Response(body=self._content, content_type=self._type)
        response.etag = self._etag
        return response
