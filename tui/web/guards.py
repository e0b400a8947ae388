"""Which requests are answered, whom they come from, and what every answer forbids a browser."""

from contextlib import suppress
from ipaddress import ip_address

from aiohttp import hdrs, web
from yarl import URL

from core.hall.club.address import is_loopback
from tui.web.options import WebOptions

#: textual-serve's script puts a stylesheet into the page: first empty, and then with its rules.
_STYLE_HASHES = (
    "'sha256-47DEQpj8HBSa+/TImW+5JCeuQeRkm5NMpJWZG3hSuFU=' "
    "'sha256-03EiY9OLVCaCQVNKUgCYxdI11BJ8pKsqSKUlTlszVsE='"
)
_CONTENT_SECURITY_POLICY = (
    f"default-src 'none'; script-src 'self'; style-src 'self' {_STYLE_HASHES}; font-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
SECURITY_HEADERS = {
    "Content-Security-Policy": _CONTENT_SECURITY_POLICY,
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def has_known_host(request: web.Request, own_url: str) -> bool:
    """Return whether the header `Host` names this server.

    Another site could point its own name at our address, and its scripts would then pass for ours.
    """
    try:
        host = URL.build(scheme="http", authority=request.headers[hdrs.HOST]).raw_host
    except (KeyError, ValueError):
        return False
    local = request.get_extra_info("sockname", ("",))[0]
    return host in (URL(own_url).raw_host, local) or is_loopback(host or "")


def has_own_origin(request: web.Request, options: WebOptions) -> bool:
    """Return whether a request has come from our page, and not from that of another site."""
    own = options.public_url or f"http://{request.host.lower()}"
    return request.headers.get(hdrs.ORIGIN) == own


def is_proxy(address: str, options: WebOptions) -> bool:
    with suppress(ValueError):
        return any(ip_address(address) in proxy for proxy in options.proxies)
    return False


def visitors_address(request: web.Request, options: WebOptions) -> str:
    """Return the address of the last one on the way here who is not a proxy of the host's."""
    address = request.remote or "?"
    forwarded = ",".join(request.headers.getall(hdrs.X_FORWARDED_FOR, ())).split(",")
    with suppress(ValueError):
        while forwarded and is_proxy(address, options):
            # Without an IPv6 address's zone, which can be any text.
            address = str(ip_address(forwarded.pop().strip().partition("%")[0]))
    return address
