"""Where WorkMate may send requests, and how much it reads back."""

import ipaddress
import socket
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from functools import cache, lru_cache

import httpx2
from django.conf import settings

TIMEOUT = httpx2.Timeout(20, connect=5)
MAX_ANSWER_MEGABYTES = 20
MAX_ANSWER_SECONDS = 60
MAX_REDIRECTS = 5
_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")


class PrivateAddress(Exception):
    pass


class OtherHost(Exception):
    pass


class AnswerTooLarge(Exception):
    pass


def _unwrapped(address: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address:
    """An IPv6 address can stand for an IPv4 one."""
    parsed = ipaddress.ip_address(address)
    if isinstance(parsed, ipaddress.IPv4Address):
        return parsed
    if parsed in _NAT64:
        return ipaddress.IPv4Address(parsed.packed[-4:])
    return parsed.ipv4_mapped or parsed.sixtofour or parsed


def is_off_limits(address: str) -> bool:
    """Link-local addresses hold cloud machines' credentials, and no company site lives there."""
    return _unwrapped(address).is_link_local


def is_public(address: str) -> bool:
    parsed = _unwrapped(address)
    if any(parsed in ipaddress.ip_network(network) for network in settings.WEB_ALLOWED_NETWORKS):
        return not parsed.is_link_local
    is_unusual = parsed.is_multicast or parsed.is_reserved or getattr(parsed, "is_site_local", False)
    return parsed.is_global and not is_unusual


def _public_addresses(host: str, flags: int = 0) -> list[str]:
    addresses = [str(one[4][0]) for one in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM, flags=flags)]
    if not all(map(is_public, addresses)):
        raise PrivateAddress(host)
    return addresses


def refuse_plainly_private(host: str) -> None:
    """Refuses a host that is private by its very spelling. It makes no DNS query, which could itself leak data."""
    with suppress(OSError, UnicodeError):
        _public_addresses(host, socket.AI_NUMERICHOST)
    local_names = (".localhost",) if settings.WEB_ALLOWED_NETWORKS else (".localhost", ".local", ".internal")
    if f".{host.rstrip('.')}".endswith(local_names):
        raise PrivateAddress(host)


def _read_within_limits(response: httpx2.Response) -> httpx2.Response:
    """Counts after decompression."""
    content, deadline = bytearray(), time.monotonic() + MAX_ANSWER_SECONDS
    with closing(response):
        for part in response.iter_bytes():
            content += part
            if len(content) > MAX_ANSWER_MEGABYTES * 2**20:
                raise AnswerTooLarge
            if time.monotonic() > deadline:
                raise httpx2.ReadTimeout("The answer took too long.")
    headers = [pair for pair in response.headers.raw if pair[0].lower() not in (b"content-encoding", b"content-length")]
    return httpx2.Response(response.status_code, headers=headers, content=bytes(content))


@lru_cache(maxsize=256)
def _pool(origin: tuple[str, str, int | None]) -> httpx2.HTTPTransport:
    # Many servers close an idle socket after 2 or 5 seconds, and a request that is sent just then is lost.
    return httpx2.HTTPTransport(verify=_certificates(), limits=httpx2.Limits(max_connections=100, keepalive_expiry=1))


_certificates = cache(httpx2.create_ssl_context)


class _Confined(httpx2.BaseTransport):
    def __init__(self, url: httpx2.URL) -> None:
        self.origin = (url.scheme, url.host, url.port)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if (request.url.scheme, request.url.host, request.url.port) != self.origin:
            raise OtherHost
        return _read_within_limits(_pool(self.origin).handle_request(request))


def client_confined_to(address: str, headers: Mapping[str, str]) -> httpx2.Client:
    """Cheap to make: sockets are pooled by host, while cookies and credentials stay with this one client."""
    url = httpx2.URL(address)
    return httpx2.Client(base_url=url, headers=headers, timeout=TIMEOUT, transport=_Confined(url), trust_env=False)


class _PublicOnly(httpx2.BaseTransport):
    """Connects to the very address that it checked, so a name cannot change its meaning in between."""

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        host = request.url.raw_host.decode()
        try:
            *earlier, last = _public_addresses(host)[:3]
        except (OSError, UnicodeError) as error:
            raise httpx2.ConnectError("The name is not known.") from error
        for address in earlier:
            with suppress(httpx2.ConnectError, httpx2.ConnectTimeout):
                return self._send(request, host, address)
        return self._send(request, host, last)

    def _send(self, request: httpx2.Request, host: str, address: str) -> httpx2.Response:
        extensions = {**request.extensions, "sni_hostname": host}
        url = request.url.copy_with(host=address)
        pinned = httpx2.Request(request.method, url, headers=request.headers, extensions=extensions)
        with httpx2.HTTPTransport(verify=_certificates()) as transport:
            return _read_within_limits(transport.handle_request(pinned))


def get_public(url: str, headers: Mapping[str, str]) -> httpx2.Response:
    with httpx2.Client(transport=_PublicOnly(), timeout=TIMEOUT, max_redirects=MAX_REDIRECTS, trust_env=False) as web:
        return web.get(url, headers=headers, follow_redirects=True)
