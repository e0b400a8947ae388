"""A hall's web server."""

from aiohttp import web

from core.hall.club.accounts import PublicKey
from core.hall.club.browser_key import browser_key
from core.hall.database import ClubFileError
from tui.host.gate import ConnectionGate
from tui.host.web.admission import AdmissionForm, decide_admission
from tui.host.web.session import WebConnection
from tui.i18n import in_language
from tui.web.guards import visitors_address
from tui.web.options import WebOptions
from tui.web.page_request import PageRequest, language_for
from tui.web.relay import PageLimits, Relay
from tui.web.site import Site

_COOKIE_SECONDS = 400 * 24 * 3600  # The most that browsers allow. Each visit renews it.


class HallSite(Site):
    """Knows a member by the secret in their browser's cookie."""

    def __init__(self, gate: ConnectionGate, options: WebOptions) -> None:
        rules = gate.hall.rules
        super().__init__(
            options, PageLimits((rules.columns, rules.rows), int(rules.upload * 2**20))
        )
        self._gate = gate

    async def answer_admission(self, request: web.Request) -> web.Response:
        form = AdmissionForm.read(await request.read())
        if form is None:
            raise web.HTTPBadRequest
        address = visitors_address(request, self._options)
        with in_language(language_for(request)):
            answer = decide_admission(self._gate, form, self._secret_of(request), address)
        response = web.json_response({"state": answer.state, "text": answer.text})
        if answer.secret:
            response.set_cookie(
                self._cookie_name,
                answer.secret,
                max_age=_COOKIE_SECONDS,
                httponly=True,
                samesite="Strict",  # A link from elsewhere works, since the page needs no cookie.
                secure=self._has_tls,
            )
        return response

    def visitor_of(self, request: web.Request) -> str:
        key = self._key_of(request)
        try:
            is_member = self._gate.begin_login("", "?").is_member(key)
        except ClubFileError:  # The page asks for admission next, and is told.
            is_member = False
        if not is_member:
            raise web.HTTPForbidden
        return key.id

    def new_visit(self, request: web.Request, page: PageRequest, relay: Relay) -> WebConnection:
        address = visitors_address(request, self._options)
        return WebConnection(self._gate, address, self._key_of(request), page, relay)

    @property
    def _has_tls(self) -> bool:
        return self.url.startswith("https:")

    @property
    def _cookie_name(self) -> str:
        """The name has any port in it, since a browser gives a cookie to all ports of a host."""
        port = self.url.rpartition(":")[2]
        name = f"stonehall-{port}" if port.isdecimal() else "stonehall"
        return f"__Host-{name}" if self._has_tls else name  # No other subdomain can then set it.

    def _secret_of(self, request: web.Request) -> str:
        return request.cookies.get(self._cookie_name, "")

    def _key_of(self, request: web.Request) -> PublicKey:
        return browser_key(self._secret_of(request))
