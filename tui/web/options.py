"""Where a web server listens, and how it is reached."""

import re
from ipaddress import IPv4Network, IPv6Network, ip_network
from typing import NamedTuple

from core.errors import N_, ReasonCode, StonehallError, quoted

_URL = re.compile(r"(https?)://([\w.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}


class WebOptionProblem(ReasonCode):
    BAD_URL = N_(
        "--public-url: {text} is not like https://club.example, "
        "which begins with http:// or https:// and has no path."
    )
    BAD_PROXY = N_("--proxy: {text} is no IP address or range, such as 127.0.0.1 or 10.0.0.0/8.")


class WebOptions(NamedTuple):
    host: str
    port: int
    #: Where browsers reach the server, if that is not where it listens. It is an `origin_of`.
    public_url: str = ""
    #: The proxies whose word is taken for a visitor's address.
    proxies: tuple[IPv4Network | IPv6Network, ...] = ()


def origin_of(scheme: str, host: str, port: int) -> str:
    """Return a server's address as a browser writes it in the header `Origin`."""
    name = f"[{host}]" if ":" in host else host.lower()
    return f"{scheme}://{name}" if port == _USUAL_PORTS[scheme] else f"{scheme}://{name}:{port}"


def read_public_url(text: str) -> str:
    """Return the origin of an address that a host has typed. Raises `StonehallError`."""
    match = _URL.fullmatch(text.strip().lower())
    try:
        if match and int(match[3] or 0) <= 65535:
            scheme, host, port = match.groups()
            host = host.strip("[]").encode("idna").decode()
            return origin_of(scheme, host, int(port or _USUAL_PORTS[scheme]))
    except UnicodeError:
        pass
    raise StonehallError(WebOptionProblem.BAD_URL(text=quoted(text)))


def read_proxy(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        raise StonehallError(WebOptionProblem.BAD_PROXY(text=quoted(text))) from None
